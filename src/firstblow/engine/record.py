"""A fight's state as plain data, by the names of its fields, and back again.

Nothing here lists the fields. One that the engine has since gained takes its default, and one that it has
lost is ignored, so an old fight still opens.
"""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from firstblow.engine.dice import key_round
from firstblow.engine.referee import Referee
from firstblow.engine.specs import Action, Phase
from firstblow.engine.state import Combatant, Fight, Group, Roller, Side

# For each kind of thing, each field's value for every one of them.
Snapshot = dict[str, dict[str, list[Any]]]

_NOT_STATE = ("name", "referee", "procedure")


@dataclass(frozen=True)
class _Codec:
    save: Callable[[Fight, Any, Any], Any]  # of the fight, the owner and the value
    load: Callable[[Fight, Any, Any], Any]


def actions_of(me: Combatant) -> list[Action]:
    return [me.kit.no_action, *me.kit.actions]


def _load_roller(fight: Fight, me: Combatant, seat: int) -> Roller:
    return next((side.roller for side in fight.sides if side.roller.seat == seat), me.roller)


_REFERENCES: dict[type, _Codec] = {
    Combatant: _Codec(lambda fight, _, me: me.id, lambda fight, _, id: fight.combatants[id]),
    Side: _Codec(lambda fight, _, side: side.index, lambda fight, _, index: fight.sides[index]),
    Roller: _Codec(lambda fight, _, roller: roller.seat, _load_roller),
    Action: _Codec(lambda _, me, action: actions_of(me).index(action), lambda _, me, at: actions_of(me)[at]),
    Phase: _Codec(
        lambda fight, _, phase: fight.sequence.phases.index(phase),
        lambda fight, _, at: fight.sequence.phases[at],
    ),
}
_TIMERS = _Codec(
    lambda fight, _, timers: {
        effect.likeness: left for effect, left in zip(fight.lasting, timers, strict=True) if left
    },
    lambda fight, _, saved: [int(saved.get(effect.likeness, 0)) for effect in fight.lasting],
)


def _codec(kind: Any) -> _Codec:
    if get_origin(kind) is list:
        item = _codec(get_args(kind)[0])
        return _Codec(
            lambda fight, owner, values: [item.save(fight, owner, each) for each in values],
            lambda fight, owner, values: [item.load(fight, owner, each) for each in values],
        )
    if get_origin(kind) in (Union, UnionType):
        some = _codec(next(each for each in get_args(kind) if each is not NoneType))
        return _Codec(
            lambda fight, owner, value: None if value is None else some.save(fight, owner, value),
            lambda fight, owner, value: None if value is None else some.load(fight, owner, value),
        )
    if issubclass(kind, Enum):
        return _Codec(lambda _, __, word: kind(word).name, lambda _, __, name: kind[name])
    if kind in (int, bool, float):
        return _Codec(lambda _, __, value: kind(value), lambda _, __, value: kind(value))
    return _REFERENCES[kind]


@cache
def _hints(kind: type) -> dict[str, tuple[Any, ...]]:
    """Each field's type, then its marks."""
    hints = get_type_hints(kind, localns={"Referee": Referee}, include_extras=True)
    return {
        name: get_args(hint) if get_origin(hint) is Annotated else (hint,) for name, hint in hints.items()
    }


@cache
def _codecs(kind: type) -> dict[str, _Codec]:
    return {
        name: _TIMERS if name == "timers" else _codec(plain)
        for name, (plain, *marks) in _hints(kind).items()
        if name not in _NOT_STATE and not {"fixed", "scratch"} & {*marks}
    }


def _things(fight: Fight) -> dict[str, tuple[type, list[Any]]]:
    return {
        "fight": (Fight, [fight]),
        "sides": (Side, fight.sides),
        "combatants": (Combatant, fight.combatants),
        "groups": (Group, list(dict.fromkeys(me.group for me in fight.combatants))),
        "side_rollers": (Roller, [side.roller for side in fight.sides]),
    }


def _with_rollers(fight: Fight) -> dict[str, tuple[type, list[Any]]]:
    """A roller is saved with each of those who roll it."""
    return {"rollers": (Roller, [me.roller for me in fight.combatants])}


def snapshot(fight: Fight) -> Snapshot:
    return {
        label: {
            name: [codec.save(fight, each, getattr(each, name)) for each in things]
            for name, codec in _codecs(kind).items()
        }
        for label, (kind, things) in (_things(fight) | _with_rollers(fight)).items()
    }


def restore(fight: Fight, saved: Snapshot) -> None:
    """`fight` may have latecomers whom `saved` lacks. They are left as they are."""
    dice = fight.fight_key  # the seed's, and so no part of any snapshot
    for listed in (_things, _with_rollers):  # who rolls which die is known only once the rest is back
        for label, (kind, things) in listed(fight).items():
            _restore_all(fight, kind, things, saved.get(label, {}))
    fight.fight_key = dice
    key_round(fight)


def _restore_all(fight: Fight, kind: type, things: list[Any], columns: dict[str, list[Any]]) -> None:
    codecs = _codecs(kind)
    for field in fields(kind):
        if field.name in codecs and field.name in columns:
            load = codecs[field.name].load
            for each, value in zip(things, columns[field.name], strict=False):
                setattr(each, field.name, load(fight, each, value))
        elif field.default is not MISSING and (
            (columns and field.name in codecs) or "scratch" in _hints(kind)[field.name]
        ):  # a step that was cut short leaves its scratch behind
            for each in things:
                setattr(each, field.name, field.default)
