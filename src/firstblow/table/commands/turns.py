"""The referee's say in who does what, and when. None of it moves anyone but those whom it names."""

from typing import Annotated, Literal

from pydantic import Field

from firstblow.engine.enums import Deed, Fate, FirstBlow, Gait, Stage
from firstblow.engine.field.movement import move_actors
from firstblow.engine.order.declaring import has_uses, may_move_before
from firstblow.engine.order.initiative import roll_initiative
from firstblow.engine.record import actions_of
from firstblow.engine.state import Combatant, Fight
from firstblow.errors import InputError, printable
from firstblow.table.commands.answering import in_hand
from firstblow.table.fight.orders import give
from firstblow.table.fight.play import Play
from firstblow.table.fight.position import Order

Manner = Literal["stand", "close", "advance", "withdraw", "flee", "busy"]
Words = Annotated[str, Field(max_length=200)]


def up_now(play: Play) -> list[Combatant]:
    """Those who have yet to act in the present moment, in the order that they will. Works at rest too."""
    state, fight = play.position.state["fight"], play.fight
    if state["stage"] == [Stage.ANSWER.name]:
        ids = state["answering"][0]
    elif state["stage"] == [Stage.ACT.name]:
        ids = state["actors"][0][state["up"][0] : state["moment_end"][0]]
    else:
        return []
    return [fight.combatants[id] for id in ids if fight.combatants[id].pending]


def declare(
    play: Play, who: list[int], action: int, gait: Manner, holds_fire: bool = False, words: Words = ""
) -> str:
    """For this round if he has yet to act, and otherwise for the next."""
    fight = play.fight
    for me in map(play.combatant, who):
        if not 0 <= action < len(actions_of(me)) or not has_uses(me, actions_of(me)[action]):
            raise InputError(f"{me.name} has none of that left", "Choose another action.")
        if gait == "advance" and not may_move_before(fight, actions_of(me)[action]):
            raise InputError(
                f"under {fight.procedure.name} nobody moves before that", "Choose one or the other."
            )
        declaring = fight.stage == Stage.INITIATIVE and me.fate == Fate.STANDING
        now = declaring or bool(me.pending and fight.stage != Stage.OVER)
        order = Order(
            round=fight.round + (not now),
            action=action,
            gait=gait.upper(),
            holds_fire=holds_fire,
            words=printable(words).strip(),
        )
        play.position.orders[me.id] = order
        if declaring:
            give(fight, me, order)
        elif now:
            _change_of_mind(play, me, order)
    return f"{play.names(who)}'s declaration"


def _change_of_mind(play: Play, me: Combatant, order: Order) -> None:
    """He keeps his place in the order, and does not move a second time."""
    fight, is_up = play.fight, me in up_now(play)
    give(fight, me, order)
    if me.gait == Gait.BUSY and is_up:
        me.pending = 0
        play.referee.note("other", me, words=order.words)
        return
    if me.pending & Deed.MOVE and me.gait < Gait.FLEE:
        if is_up and fight.stage == Stage.ACT and fight.phase.admits & Deed.MOVE and not me.moved:
            move_actors(fight)
        elif me.moved or not _to_come(fight, me, is_up) & Deed.MOVE:
            me.pending = me.pending & ~Deed.MOVE.value | me.after_move
    wanted = me.action.deed or me.pending
    if wanted and not wanted & _to_come(fight, me, is_up):
        raise InputError("no phase that is left of this round admits it", "Undo, or declare it next round.")
    if fight.phase_number >= 0:
        fight.uncalled += 1  # so that the phase looks again for those whom it admits


def _to_come(fight: Fight, me: Combatant, is_up: bool) -> int:
    passed = me.called_in == fight.phase_number and not (is_up or me.waiting)
    deeds = 0
    for phase in fight.sequence.phases[max(0, fight.phase_number + passed) :]:
        deeds |= phase.admits
    return deeds


def set_target(play: Play, who: list[int], target: int | None) -> str:
    for me in map(play.combatant, who):
        me.target = None if target is None else play.combatant(target)
        play.position.targets.pop(me.id, None)
        if target is not None:
            play.position.targets[me.id] = target
    if play.question and play.question.who in who:
        play.position.answers.pop(play.question.aim_key, None)
    return f"{play.names(who)}'s target"


def call(play: Play, who: int) -> str:
    """He goes next."""
    fight, me = play.fight, play.combatant(who)
    if me not in up_now(play):
        raise InputError(f"it is not {me.name}'s moment", "Call one of those who are up.")
    queue, front = (fight.answering, 0) if fight.stage == Stage.ANSWER else (fight.actors, fight.up)
    queue.remove(me)
    queue.insert(front, me)
    return f"calling {me.name}"


def end_turn(play: Play, alone: bool = False) -> str:
    """Whoever is up does nothing more this round, and nor do his allies who share the moment."""
    in_hand(play)
    up = up_now(play)
    if not up:
        raise InputError("it is nobody's turn", "Enter goes on.")
    passing = up[:1] if alone else [me for me in up if me.side is up[0].side]
    for me in passing:
        me.pending = me.owed = 0
    return play.ruling(f"No action from {play.names([me.id for me in passing])}")


def correct_initiative(play: Play, who: int, die: int) -> str:
    """Changes the die that he rolled or shares. Whoever has already acted has acted."""
    fight, roller = play.fight, play.combatant(who).roller
    least, most = fight.sequence.dice, fight.sequence.dice * fight.sequence.die
    if not roller.die or fight.stage in (Stage.INITIATIVE, Stage.OVER):
        raise InputError(f"{roller.name} has no initiative to correct", "Wait until it is rolled.")
    if not least <= die <= most:
        raise InputError(f"the dice cannot show {die}", f"Type {least} to {most}, with nothing added.")
    label = play.ruling(f"The initiative of {roller.name} is corrected from {roller.die} to {die}")
    roller.die = die
    _place_again(play, [me for me in play.referee.standing() if me.roller is roller])
    if fight.phase_number >= 0:
        _call_again(fight)
    return label


def _place_again(play: Play, members: list[Combatant]) -> None:
    fight = play.fight
    before = {me: (me.initiative, me.rank, me.lot) for me in play.referee.standing()}
    regains_turn = fight.sequence.failure_loses_turn and fight.phase_number < 0
    idle = [me for me in before if not me.pending and me.roller.die]
    for me in idle:
        me.pending = Deed.MOVE.value  # or he would be left out of the order
    for me in members:
        me.placed = False
        if regains_turn and me in idle:
            idle.remove(me)
            give(fight, me, Order(round=0, action=actions_of(me).index(me.action), gait=me.gait.name))
    fight.lead_seat = -1
    with play.referee.asking_nothing():
        roll_initiative(fight)
    for me in idle:
        me.pending = 0
    ties = {me.initiative for me in members}
    for me, (initiative, rank, lot) in before.items():
        if initiative not in ties and me not in members and not fight.sequence.round_the_table:
            me.initiative, me.rank, me.lot = initiative, rank, lot
        if fight.phase_number >= 0 and fight.phase.first_blow != FirstBlow.NONE:
            me.rank = rank


def _call_again(fight: Fight) -> None:
    """Those who were called and have not acted go back among the rest. Blows struck together all land."""
    breaks_off = fight.stage == Stage.ACT and not (fight.together and fight.up > fight.moment_start)
    if breaks_off and not fight.unsettled:
        fight.moment_end, fight.stage = fight.up, Stage.MOMENT
        fight.unseen_moves &= not fight.just_moved
        fight.just_moved = False
    for me in fight.actors[fight.moment_end :]:
        me.called_in = -1
    del fight.actors[fight.moment_end :]
    fight.uncalled += 1
