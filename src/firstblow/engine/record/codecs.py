"""How each kind of value is written in a record: by names and ids, and never by the engine's own numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from firstblow.engine.actions.effects import timer_bit
from firstblow.engine.enums import WHOLE_FIGHT, Named
from firstblow.engine.specs import ALWAYS_FIRST, GOES_FIRST, PER_PLACE, PER_POINT
from firstblow.engine.state import Combatant, Fight

VARIES = object()


@dataclass(frozen=True)
class Codec:
    """`write` and `read` are given the fight, the field's owner, and the value."""

    shape: tuple[str, ...]  # all the names that it may write, so that a change to any of them shows
    write: Callable[[Fight, Any, Any], Any]
    read: Callable[[Fight, Any, Any], Any]
    blank: Any  # what is written by leaving the key out
    empty: Any = VARIES  # the field's own value for that, if it is always the same, for speed


def _only(kind: type, value: Any) -> Any:
    if type(value) is not kind or (isinstance(value, int) and abs(value) >= 1 << 40):
        raise ValueError(f"{value!r} is no {kind.__name__} that a fight could hold")
    return value


def _nth(things: list[Any], number: Any) -> Any:
    if _only(int, number) < 0:
        raise IndexError(number)
    return things[number]


NUMBER = Codec(("number",), lambda _, __, number: int(number), lambda _, __, number: _only(int, number), 0, 0)
FLAG = Codec(("flag",), lambda _, __, flag: bool(flag), lambda _, __, flag: _only(bool, flag), False, False)
NUMBER_OR_NONE = Codec(
    ("number or null",),
    lambda _, __, number: None if number < 0 else number,
    lambda _, __, number: -1 if number is None else _only(int, number),
    None,
)
SIDE = Codec(("side",), lambda _, __, side: side.index, lambda fight, _, id: _nth(fight.sides, id), 0)
ANYONE = Codec(
    ("combatant or null",),
    lambda _, __, me: None if me is None else me.id,
    lambda fight, _, id: None if id is None else _nth(fight.combatants, id),
    None,
)
COMBATANTS = Codec(
    ("combatants",),
    lambda _, __, listed: [me.id for me in listed],
    lambda fight, _, ids: [_nth(fight.combatants, id) for id in ids],
    [],
)
PHASE = Codec(
    ("phase of the fight's own procedure",),
    lambda fight, _, phase: fight.sequence.phases.index(phase),
    lambda fight, _, number: _nth(fight.sequence.phases, number),
    0,
)
ACTION = Codec(
    ("action",), lambda _, __, action: action.id, lambda _, me, id: me.kit.action_with(id), "nothing"
)


def one_of(blank: Named) -> Codec:
    kind = type(blank)
    terms = ("one of", *(each.term for each in kind))
    return Codec(
        terms, lambda _, __, it: it.term, lambda _, __, term: kind.from_term(term), blank.term, blank
    )


def set_of(kind: type[Named]) -> Codec:
    members = sorted((each.term, each.value) for each in kind if each)
    return Codec(
        ("any of", *(term for term, _ in members)),
        lambda _, __, bits: [term for term, bit in members if bits & bit] if bits else [],
        lambda _, __, terms: sum({kind.from_term(term).value for term in terms}) if terms else 0,
        [],
        0,
    )


_PARTS = {
    "always": ALWAYS_FIRST,
    "first_round": GOES_FIRST,
    "placed": PER_PLACE,
    "total": PER_POINT,
    "tiebreak": 1,
}


def precedence_parts(precedence: int) -> dict[str, int]:
    """The greatest first, without those that are 0."""
    parts = {}
    for name, unit in _PARTS.items():
        if precedence and (count := (precedence + unit // 2) // unit):
            parts[name], precedence = count, precedence - count * unit
    return parts


PRECEDENCE = Codec(
    ("numbers for", *_PARTS),
    lambda _, __, precedence: precedence_parts(precedence),
    lambda _, __, parts: sum(_PARTS[name] * _only(int, count) for name, count in parts.items()),
    {},
    0,
)


def _read_uses(fight: Fight, me: Combatant, left: dict[str, int]) -> list[int]:
    if not (left or me.uses):
        return []
    pools = {action.pool: _only(int, left[action.id]) for action in me.kit.actions if action.pool >= 0}
    return [pools[pool] for pool in range(len(me.uses))]


USES = Codec(
    ("a number for each counted action",),
    lambda _, me, uses: {action.id: uses[action.pool] for action in me.kit.actions if action.pool >= 0},
    _read_uses,
    {},
)


def _timer_of(fight: Fight, id: str) -> int:
    return {effect.id: effect.timer for effect in fight.lasting}[id]


def _write_timers(fight: Fight, me: Combatant, timers: list[int]) -> dict[str, Any]:
    return {
        effect.id: {"rounds": abs(left) if abs(left) < WHOLE_FIGHT else None, "settled": left > 0}
        for effect, left in zip(fight.lasting, timers, strict=True)
        if left
    }


def _read_timers(fight: Fight, me: Combatant, effects: dict[str, Any]) -> list[int]:
    timers = [0] * len(fight.lasting)
    for id, effect in effects.items():
        left = WHOLE_FIGHT if effect["rounds"] is None else _only(int, effect["rounds"])
        timers[_timer_of(fight, id)] = left if effect["settled"] else -left
    return timers


TIMERS = Codec(("by effect", "rounds", "settled"), _write_timers, _read_timers, {})
FRESH_TIMERS = Codec(
    ("effects",),
    lambda fight, me, bits: [
        it.id for it in fight.lasting if bits & timer_bit(it.timer) and me.timers[it.timer]
    ],
    lambda fight, _, ids: sum({timer_bit(_timer_of(fight, id)) for id in ids}) if ids else 0,
    [],
    0,
)
