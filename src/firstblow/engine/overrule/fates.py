"""The referee's word on anyone's state. It takes hold at once, and settles nothing else that is waiting."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from firstblow.engine.actions.effects import befall
from firstblow.engine.actions.settling import settle, stand_up
from firstblow.engine.choices import can_act
from firstblow.engine.enums import DISABLING, WHOLE_FIGHT, Condition, Fate, Outcome, Stage, Unsettled
from firstblow.engine.field import form_up
from firstblow.engine.order.declaring import ready
from firstblow.engine.setup.mustering import arrive, roll_up
from firstblow.engine.specs import Effect
from firstblow.engine.state import Combatant, Fight
from firstblow.engine.tactics.scripts import declare_by_tactic

_EXITS = {Fate.DEAD: Unsettled.SLAIN, Fate.FLED: Unsettled.LEAVING, Fate.SURRENDERED: Unsettled.YIELDING}


@contextmanager
def _at_once(fight: Fight, me: Combatant) -> Iterator[None]:
    """Settles what is done to him inside, and that alone."""
    others, fight.unsettled = fight.unsettled, []
    befallen, due = me.unsettled, (me.damage_due, me.healing_due, me.drain_due)
    me.unsettled = me.damage_due = me.healing_due = me.drain_due = 0
    beginning = [min(0, left) for left in me.timers]
    me.timers = [max(0, left) for left in me.timers]
    with _still_declaring(fight, me):
        yield
        befall(fight, me, Unsettled.AFFLICTED)
        settle(fight)
    fight.unsettled, me.unsettled = others, befallen
    me.damage_due, me.healing_due, me.drain_due = (0, 0, 0) if me.fate == Fate.DEAD else due
    me.timers = [left or begun for left, begun in zip(me.timers, beginning, strict=True)]
    if fight.stage == Stage.OVER:
        settle(fight)


@contextmanager
def _still_declaring(fight: Fight, me: Combatant) -> Iterator[None]:
    """Until the round begins he has no spell to spoil and no action to lose, and may yet have a turn."""
    if fight.stage != Stage.INITIATIVE:
        yield
        return
    deeds, me.deeds_left = me.deeds_left, 0
    fate, side, able = me.fate, me.side, can_act(me)
    yield
    if me.fate != Fate.STANDING:
        return
    if fate != Fate.STANDING:
        _join_round(fight, me)
    elif (me.side, can_act(me)) == (side, able):
        me.deeds_left = deeds
    else:
        declare_afresh(fight, me)


@contextmanager
def _maybe_back(fight: Fight, me: Combatant) -> Iterator[None]:
    with _at_once(fight, me):
        yield
    _reopen(fight)


def _join_round(fight: Fight, me: Combatant) -> None:
    die = me.roller.die
    ready(fight, me)
    me.roller.die = die  # he may share one that is already rolled
    declare_afresh(fight, me)


def declare_afresh(fight: Fight, me: Combatant) -> None:
    """If the round is still being declared."""
    if fight.stage == Stage.INITIATIVE and me.fate == Fate.STANDING:
        declare_by_tactic(fight, me)
        fight.referee.declares_late(me)


def _reopen(fight: Fight) -> None:
    """A fight that was over goes on from the end of its last round, once both sides have someone."""
    if fight.stage == Stage.OVER and all(side.line for side in fight.sides):
        fight.stage = Stage.END_ROUND if fight.round else Stage.MUSTER
        fight.outcome, fight.made_progress = Outcome.UNDECIDED, True
        fight.just_moved = False
        for me in (*fight.reacting, *fight.waiting):
            me.reaction, me.waiting = 0, False
        fight.reacting, fight.waiting = [], []


def hurt(fight: Fight, wounded: list[Combatant], damage: int) -> None:
    """Like any other damage, it waits if people are acting together."""

    def wound(me: Combatant) -> None:
        me.damage_due += damage
        befall(fight, me, Unsettled.HURT)
        befall(fight, me, Unsettled.AFFLICTED)  # he may be asleep

    waits = fight.stage == Stage.REACT or (fight.stage == Stage.ACT and fight.together)
    for me in wounded:
        if me.fate == Fate.DEAD or not damage:
            continue
        if waits:
            wound(me)
        else:
            with _at_once(fight, me):
                wound(me)


def set_hp(fight: Fight, me: Combatant, hp: int) -> None:
    """No more than his most. Above 0 it brings back the dead."""
    with _maybe_back(fight, me):
        me.hp = min(hp, me.max_hp)
        if hp and me.fate == Fate.DEAD:
            stand_up(fight, me)


def heal(fight: Fight, me: Combatant, amount: int) -> None:
    """What his hit points have no room for goes against the damage that waits to settle."""
    me.damage_due = max(0, me.damage_due - max(0, me.hp + amount - me.max_hp))
    set_hp(fight, me, me.hp + amount)


def set_max_hp(fight: Fight, me: Combatant, hp: int) -> None:
    """Makes room for that many. Before round 1 they are what he starts with, and his most if he is unhurt."""
    if not fight.round and hp:
        me.max_hp = hp if me.hp == me.max_hp else me.max_hp
        me.starting_hp = hp
    me.max_hp = max(me.max_hp, hp)


def set_fate(fight: Fight, me: Combatant, fate: Fate) -> None:
    if me.fate == Fate.COMING and fate == Fate.STANDING:
        bring_on(fight, me)
    elif me.fate != fate:
        with _maybe_back(fight, me):
            _stop_timers(fight, me, lambda effect: bool(effect.condition & DISABLING))
            me.hp = max(1, me.hp)
            if fate != Fate.STANDING:
                befall(fight, me, _EXITS[fate])
            elif me.fate != Fate.HELPLESS:
                stand_up(fight, me)
    _reopen(fight)


def bring_on(fight: Fight, me: Combatant) -> None:
    """He acts from this round if it is still being declared, and otherwise from the next."""
    roll_up(fight, me)
    arrive(fight, me)
    form_up(fight)
    fight.referee.arrives(me)
    _join_round(fight, me)
    _reopen(fight)


def rally(fight: Fight, me: Combatant) -> None:
    """His group, and his side if it is in retreat."""
    me.group.broken = me.side.retreating = False
    for each in me.group.members:
        declare_afresh(fight, each)


def change_side(fight: Fight, me: Combatant) -> None:
    """To the rules, whoever fights for the other side is charmed."""
    me.target = None
    if me.side is me.home:
        lay_on(fight, me, Condition.CHARMED)
    else:
        with _at_once(fight, me):
            _stop_timers(fight, me, lambda effect: effect.condition == Condition.CHARMED)


def lay_on(fight: Fight, me: Combatant, condition: Condition, rounds: int | None = None) -> None:
    """The fight must have been built with that condition among its `other_effects`."""
    plain = next(each for each in fight.lasting if (each.condition, each.name) == (condition, condition.term))
    with _at_once(fight, me):
        me.timers[plain.timer] = rounds or WHOLE_FIGHT


def lift(fight: Fight, me: Combatant, name: str) -> None:
    """Ends every effect of that name."""
    with _maybe_back(fight, me):
        _stop_timers(fight, me, lambda effect: effect.name == name)


def _stop_timers(fight: Fight, me: Combatant, ends: Callable[[Effect], bool]) -> None:
    for effect in filter(ends, fight.lasting):
        me.timers[effect.timer] = 0


def end_fight(fight: Fight) -> None:
    """Whoever alone holds the field has won it, whatever help was on its way."""
    settle(fight)
    if fight.stage != Stage.OVER and len(holders := [side for side in fight.sides if side.line]) == 1:
        fight.outcome = Outcome(holders[0].index)
    fight.stage = Stage.OVER
