"""The round, from top to bottom."""

from firstblow.engine.actions.settling import settle, take_stock
from firstblow.engine.actions.upkeep import check_morale, regenerate, run_down
from firstblow.engine.dice import check, die, key_round, total
from firstblow.engine.enums import LAST_ROUND, REACH, Deed, Fate, Purpose, Rolled, Stage
from firstblow.engine.field.line import dress, engaged, join_line, recentre
from firstblow.engine.order.initiative import roll_initiative
from firstblow.engine.order.moments import next_actor, next_answer, open_moment
from firstblow.engine.rule import rule, seldom
from firstblow.engine.state import Combatant, Fight
from firstblow.engine.tactics.scripts import clear_the_way, declare_by_tactic


@rule
def step(fight: Fight) -> None:
    """Moves a fight on by one step. It is finished when its stage is OVER."""
    stage = fight.stage
    if stage == Stage.ACT:
        next_actor(fight)
    elif stage == Stage.ANSWER:
        next_answer(fight)
    elif stage == Stage.MOMENT:
        open_moment(fight)
    elif stage == Stage.DECLARE:
        _begin_round(fight)
    elif stage == Stage.INITIATIVE:
        fight.referee.has_declared()
        if fight.sequence.sorted:
            roll_initiative(fight)
        fight.stage = Stage.MOMENT
    elif stage == Stage.END_ROUND:
        _end_round(fight)
    elif stage == Stage.MUSTER:
        _muster(fight)


@rule
def _muster(fight: Fight) -> None:
    """Rolls what is rolled once a fight."""
    if fight.rolls_muster:
        for me in fight.combatants:
            roll_up(fight, me)
    if fight.rolls_surprise:
        first, second = fight.sides[0], fight.sides[1]
        first_unready = not check(fight, first.line[0], Purpose.SURPRISE, 0, 1, 6, 3)
        second_unready = not check(fight, second.line[0], Purpose.SURPRISE, 0, 1, 6, 3)
        first.surprised = first_unready and not second_unready
        second.surprised = second_unready and not first_unready
    fight.referee.musters()
    fight.stage = Stage.DECLARE


@seldom
def roll_up(fight: Fight, me: Combatant) -> None:
    """His hit points, if they are not given, and his Dexterity, if the procedure needs one."""
    kit = me.kit
    if not me.max_hp:
        if kit.hp_per_die >= 0:
            me.max_hp = (
                total(fight, me, Purpose.HIT_POINTS, 0, kit.hp_roll) + kit.hp_per_die * kit.hp_roll.count
            )
        else:
            me.max_hp = kit.hp_roll.plus
            for index in range(kit.hp_roll.count):
                me.max_hp += max(
                    1, die(fight, me, Purpose.HIT_POINTS, index, kit.hp_roll.faces) + kit.hp_per_die
                )
        me.max_hp = max(1, me.max_hp)
        me.hp = me.starting_hp = max(1, me.max_hp - kit.wounds)
    if fight.sequence.missing_dex.count and not kit.dex and not me.rolled_dex:
        me.rolled_dex = total(fight, me, Purpose.DEXTERITY, 0, fight.sequence.missing_dex)


@rule
def arrive(fight: Fight, me: Combatant) -> None:
    """He takes his place `behind` his side's front. The caller dresses the line afterwards."""
    take_stock(fight, me)
    join_line(fight, me, me.side.front + me.kit.behind)
    me.side.arrived += 1


@seldom
def _admit_reinforcements(fight: Fight) -> None:
    for me in fight.combatants:
        if me.fate == Fate.COMING and me.kit.arrives <= fight.round:
            arrive(fight, me)
            fight.referee.arrives(me)
    for side in fight.sides:
        dress(fight, side)


@rule
def _begin_round(fight: Fight) -> None:
    fight.round += 1
    key_round(fight)
    fight.referee.round_begins()
    if 1 < fight.round <= fight.last_arrival:
        _admit_reinforcements(fight)
    fight.phase = fight.sequence.phases[0]
    fight.phase_number = -1
    fight.declared = fight.uncalled = fight.up = fight.moment_end = 0
    fight.actors.clear()
    fight.stirred = fight.order_mattered = fight.spell_spoiled = fight.unseen_moves = False
    fight.in_contact |= fight.sides[0].front + fight.sides[1].front <= REACH
    for side in fight.sides:
        for spot in range(len(side.line)):
            me = side.line[spot]
            me.spot = spot
            ready(fight, me)
            declare_by_tactic(fight, me)
    if fight.declared & Deed.MAGIC:
        clear_the_way(fight)
    fight.stage = Stage.INITIATIVE


@rule
def ready(fight: Fight, me: Combatant) -> None:
    """Clears what is left of his last round."""
    me.opening = not me.seasoned
    if me.opening and engaged(fight, me):
        me.seasoned = True
    me.target = None
    me.called_in = -1
    me.moved = 0
    me.struck_free = False
    if fight.sequence.rolled != Rolled.ONCE:
        me.roller.die = 0


@rule
def _end_round(fight: Fight) -> None:
    fight.stage = Stage.DECLARE
    if fight.has_upkeep:
        _keep_up(fight)
    if fight.stage == Stage.OVER:
        return
    if fight.sequence.rolled != Rolled.ONCE:
        fight.untold_dice = 0
    if fight.sides[0].front:
        recentre(fight)
    fight.sides[0].surprised = fight.sides[1].surprised = False
    stalemate = not fight.stirred and fight.round > fight.last_arrival and not fight.mapless
    if fight.referee.calls_it_off(stalemate or fight.round >= LAST_ROUND):
        fight.stage = Stage.OVER


@seldom
def _keep_up(fight: Fight) -> None:
    fight.referee.round_ends()
    for me in fight.combatants:
        me.pending = 0  # whatever befalls him now costs him no action
        if me.fate == Fate.STANDING or me.fate == Fate.HELPLESS:
            if me.kit.regenerates:
                regenerate(fight, me)
            run_down(fight, me)
    settle(fight)
    if fight.stage == Stage.OVER:
        return
    for side in fight.sides:
        if side.lost:
            check_morale(fight, side)
    settle(fight)


@rule
def play(fight: Fight) -> None:
    while fight.stage != Stage.OVER:
        step(fight)
