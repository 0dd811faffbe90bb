"""The referee's word on anyone's state. It takes hold at once, and settles nothing else that is waiting."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, get_args

from pydantic import Field

from firstblow.engine.actions.effects import befall
from firstblow.engine.actions.settling import settle, stand_up
from firstblow.engine.enums import DISABLING, REACH, WHOLE_FIGHT, Condition, Fate, Outcome, Stage, Unsettled
from firstblow.engine.field.line import dress
from firstblow.engine.round import arrive, ready, roll_up
from firstblow.engine.state import Combatant, Fight
from firstblow.engine.tactics.scripts import declare_by_tactic
from firstblow.errors import InputError, printable
from firstblow.model import power
from firstblow.model.creature import Creature
from firstblow.model.dice import LARGEST_NUMBER
from firstblow.model.entry import MOST_COMBATANTS
from firstblow.table.commands.turns import Words
from firstblow.table.fight.orders import fill_in
from firstblow.table.fight.play import Play
from firstblow.table.fight.position import Mark
from firstblow.table.fight.referee import on_the_field

Amount = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Feet = Annotated[int, Field(ge=REACH, le=LARGEST_NUMBER)]
Rounds = Annotated[int, Field(ge=1, le=1000)]

CONDITIONS: tuple[power.Condition, ...] = get_args(power.Condition)
_WAITING = ("unsettled", "wounds", "healing", "draining")
_EXITS = {"dead": Unsettled.SLAIN, "fled": Unsettled.LEAVING, "surrendered": Unsettled.YIELDING}


@contextmanager
def _at_once(fight: Fight, me: Combatant) -> Iterator[None]:
    others, fight.unsettled = fight.unsettled, []
    waiting = {name: getattr(me, name) for name in _WAITING}
    beginning = {timer: left for timer, left in enumerate(me.timers) if left < 0}
    for name in _WAITING:
        setattr(me, name, 0)
    me.timers = [max(0, left) for left in me.timers]
    yield
    befall(fight, me, Unsettled.AFFLICTED)
    settle(fight)
    fight.unsettled = others
    for name, value in waiting.items():
        setattr(me, name, value)
    if me.fate == Fate.DEAD:
        me.wounds = me.healing = me.draining = 0
    me.timers = [left or beginning.get(timer, 0) for timer, left in enumerate(me.timers)]
    if fight.stage == Stage.OVER:
        settle(fight)


def _resume(fight: Fight) -> None:
    """A fight that was over goes on from the end of its last round, once both sides have someone."""
    if fight.stage == Stage.OVER and all(side.line for side in fight.sides):
        fight.stage = Stage.END_ROUND if fight.round else Stage.MUSTER
        fight.outcome, fight.stirred = Outcome.UNDECIDED, True
        fight.just_moved = False
        for me in (*fight.answering, *fight.waiting):
            me.owed, me.waiting = 0, False
        fight.answering, fight.waiting = [], []


@contextmanager
def _rejoining(play: Play) -> Iterator[None]:
    """Whoever is back on his feet while the round is still being declared has his turn in it."""
    before = set(play.referee.standing())
    yield
    if play.fight.stage == Stage.INITIATIVE:
        for me in play.referee.standing():
            if me not in before:
                ready(play.fight, me)
                _declare(play, me)


def hurt(play: Play, who: list[int], amount: Amount) -> str:
    """Like any other damage, it waits if people are acting together."""
    fight = play.fight
    label = play.ruling(f"{amount} damage to {play.names(who)}")
    waits = fight.stage == Stage.ANSWER or (fight.stage == Stage.ACT and fight.together)
    for me in map(play.combatant, who):
        if me.fate == Fate.DEAD or not amount:
            continue
        if waits:
            _wound(fight, me, amount)
        else:
            with _at_once(fight, me):
                _wound(fight, me, amount)
    return label


def _wound(fight: Fight, me: Combatant, amount: int) -> None:
    me.wounds += amount
    befall(fight, me, Unsettled.HURT)
    befall(fight, me, Unsettled.AFFLICTED)  # he may be asleep


def heal(play: Play, who: list[int], amount: Amount) -> str:
    label = play.ruling(f"{amount} healed for {play.names(who)}")
    for me in map(play.combatant, who):
        _set_hp(play, me, min(me.max_hp, me.hp + amount))
    return label


def set_hp(play: Play, who: list[int], amount: Amount) -> str:
    label = play.ruling(f"Hit points set to {amount} for {play.names(who)}")
    for me in map(play.combatant, who):
        if not play.fight.round and amount:
            me.max_hp = amount if me.hp == me.max_hp else me.max_hp
            me.starting_hp = amount
        me.max_hp = max(me.max_hp, amount)
        _set_hp(play, me, amount)
    return label


def _set_hp(play: Play, me: Combatant, hp: int) -> None:
    fight = play.fight
    with _rejoining(play), _at_once(fight, me):
        me.hp = hp
        if hp and me.fate == Fate.DEAD:
            stand_up(fight, me)
    _resume(fight)


def set_fate(play: Play, who: list[int], fate: Literal["standing", "dead", "fled", "surrendered"]) -> str:
    fight = play.fight
    for me in map(play.combatant, who):
        if me.fate == Fate.COMING and fate == "standing":
            _bring_on(play, me)
        elif me.fate != Fate[fate.upper()]:
            with _rejoining(play), _at_once(fight, me):
                _lift(fight, me, DISABLING)
                me.hp = max(1, me.hp)
                if fate != "standing":
                    befall(fight, me, _EXITS[fate])
                elif me.fate != Fate.HELPLESS:
                    stand_up(fight, me)
    _resume(fight)
    return f"the fate of {play.names(who)}"


def _lift(fight: Fight, me: Combatant, conditions: int) -> None:
    for timer, effect in enumerate(fight.lasting):
        if effect.condition & conditions:
            me.timers[timer] = 0


def rally(play: Play, who: int) -> str:
    me = play.combatant(who)
    me.group.broken = me.side.retreating = False
    if play.fight.stage == Stage.INITIATIVE:
        for each in me.group.members:
            if each.fate == Fate.STANDING:
                _declare(play, each)
    return play.ruling(f"Morale is restored for {play.names([each.id for each in me.group.members])}")


def change_side(play: Play, who: list[int]) -> str:
    """To the rules, whoever fights for the other side is charmed."""
    for id in who:
        if play.combatant(id).fate != Fate.STANDING:
            raise InputError(f"{play.combatant(id).name} is not in the fight", "Bring him back first.")
    for id in who:
        play.position.targets.pop(id, None)
        me = play.combatant(id)
        me.target = None
        if play.fight.stage == Stage.INITIATIVE:
            me.pending = 0  # he declares afresh, and so loses nothing
        if me.side is me.home:
            _lay_on(play, id, "charmed", WHOLE_FIGHT)
        else:
            with _at_once(play.fight, me):
                _lift(play.fight, me, Condition.CHARMED)
        if play.fight.stage == Stage.INITIATIVE:
            _declare(play, play.combatant(id))
    return f"the change of side of {play.names(who)}"


def add_condition(play: Play, who: list[int], text: Words, rounds: Rounds | None = None) -> str:
    """One that the rules know has its effect. Any other is a reminder. This round counts as the first."""
    text = " ".join(printable(text).split())
    if not text:
        raise InputError("the condition has no name", "Choose one, or type your own.")
    lasting = f", for {rounds} round{'s' * (rounds > 1)}" if rounds else ""
    label = play.ruling(f"{play.names(who)}: {text}{lasting}")
    known = next((each for each in CONDITIONS if each == text.casefold().replace("yzed", "ysed")), None)
    for id in who:
        if known:
            _lay_on(play, id, known, rounds or WHOLE_FIGHT)
        else:
            until = max(1, play.fight.round) + rounds - 1 if rounds else None
            play.position.marks.append(Mark(who=id, text=text, until=until))
    return label


def _lay_on(play: Play, id: int, condition: power.Condition, rounds: int) -> None:
    if condition not in play.position.conditions:
        play.position.conditions.append(condition)
        play.rebuild()
    fight, me = play.fight, play.combatant(id)
    with _at_once(fight, me):
        named = (each for each in fight.lasting if each.condition == Condition[condition.upper()])
        me.timers[next(each.timer for each in named if each.name == condition)] = rounds


def end_condition(play: Play, who: int, text: Words) -> str:
    fight, me = play.fight, play.combatant(who)
    label = play.ruling(f"{me.name}: no longer {text}")
    play.position.marks = [each for each in play.position.marks if (each.who, each.text) != (who, text)]
    with _rejoining(play), _at_once(fight, me):
        for timer, effect in enumerate(fight.lasting):
            if effect.name == text:
                me.timers[timer] = 0
    _resume(fight)
    return label


def place(play: Play, who: list[int], feet: Feet) -> str:
    """So far from the enemy's front."""
    for me in filter(on_the_field, map(play.combatant, who)):
        if not play.fight.mapless:
            me.place = me.was = feet - me.side.foe.front
            dress(play.fight, me.side)
    return play.ruling(f"{play.names(who)}: {feet} feet from the enemy")


def set_gap(play: Play, feet: Feet) -> str:
    fight, (first, second) = play.fight, play.fight.sides
    shift = 0 if fight.mapless else feet - first.front - second.front
    for me in fight.combatants:
        if me.side is second and on_the_field(me):
            me.place = me.was = me.place + shift
    dress(fight, second)
    return play.ruling(f"The fronts are {feet} feet apart")


def reinforce(play: Play, side: int, creatures: list[Creature], hidden: bool = False) -> str:
    """They act from this round if it is still being declared, and otherwise from the next."""
    present = len(play.fight.combatants)
    if present + sum(each.count for each in creatures) > MOST_COMBATANTS:
        raise InputError("that is too many combatants", f"The limit is {MOST_COMBATANTS:,}: add fewer.")
    later = {"arrives": max(2, play.fight.round)}  # so that building the fight leaves them off the field
    play.position.latecomers += [(side, each.model_copy(update=later)) for each in creatures]
    play.rebuild()
    newcomers = play.fight.combatants[present:]
    for me in newcomers:
        roll_up(play.fight, me)
        _bring_on(play, me)
    play.position.hidden += [me.id for me in newcomers if hidden]
    _resume(play.fight)
    return f"the arrival of {play.names([me.id for me in newcomers])}"


def _bring_on(play: Play, me: Combatant) -> None:
    fight, die = play.fight, me.roller.die
    arrive(fight, me)
    dress(fight, me.side)
    ready(fight, me)
    me.roller.die = die  # he may share one that is already rolled
    play.referee.arrives(me)
    if fight.stage == Stage.INITIATIVE:
        _declare(play, me)


def _declare(play: Play, me: Combatant) -> None:
    declare_by_tactic(play.fight, me)
    fill_in(play.fight, play.position, me)


def end_fight(play: Play) -> str:
    fight = play.fight
    label = play.ruling("The referee ends the fight")
    settle(fight)
    fight.stage = Stage.OVER
    return label
