"""A member of the party: his sheet, and what the evening has done to him."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any, Literal

from pydantic import BaseModel

from firstblow.errors import InputError
from firstblow.model import tables
from firstblow.model.arms import split_count
from firstblow.model.catalogue import Catalogue, built_in
from firstblow.model.creature import Creature
from firstblow.model.entry import Entry
from firstblow.model.power import Power
from firstblow.model.resolve import resolve_creature
from firstblow.reading.creatures import spelt_out

Standing = Literal["present", "away", "captive", "dead"]

_UNARMED = {"armour": "none", "weapon": "dagger"}  # a normal man


# All that a class's kit may supply, each with what it comes to where the kit is silent.
KIT = {"weapon": None, "armour": "none", "shield": False, "items": (), "powers": (), "size": "medium"}


class Usual(BaseModel, frozen=True, extra="forbid"):
    """What his class filled in when the sheet was written. He keeps it, whatever the class later says."""

    kit: Entry
    spells: tuple[tuple[str, ...], ...]  # at each level up to his own, since he may be drained

    @classmethod
    def of(cls, entry: Entry) -> "Usual | None":
        if not entry.class_:
            return None
        calling = tables.character_class(entry.class_)
        spells = [calling.usual_spells(level + 1) for level in range(entry.level or 1)]
        return cls(kit=Entry.read(KIT | calling.kit), spells=spells)

    def fill_in(self, entry: Entry) -> Entry:
        level = 1 if entry.level is None else entry.level
        usual = {key: getattr(self.kit, key) for key in KIT if key != "weapon" or not entry.attacks}
        usual["spells"] = self.spells[level - 1] if level else ()
        said = {key for key in entry.model_fields_set if getattr(entry, key) is not None}
        return entry.model_copy(update={key: value for key, value in usual.items() if key not in said})


class Sheet(BaseModel, frozen=True, extra="forbid"):
    """One person, with fixed hit points. It needs no bestiary to be read again."""

    entry: Entry  # as it was typed
    powers: tuple[Power, ...] = ()  # the user's own
    usual: Usual | None = None

    def in_place_of(self, earlier: "Sheet") -> "Sheet":
        """As an edit of that one. Only a new class, or a new level's spells, are filled in afresh."""
        callings = {tables.character_class(it.entry.class_).name for it in (self, earlier) if it.entry.class_}
        if not (self.usual and earlier.usual and len(callings) == 1):
            return self
        spells = earlier.usual.spells + self.usual.spells[len(earlier.usual.spells) :]
        return self.model_copy(update={"usual": Usual(kit=earlier.usual.kit, spells=spells)})

    @property
    def catalogue(self) -> Catalogue:
        return built_in().including(powers=self.powers)


class Change(BaseModel, frozen=True, extra="forbid"):
    """What one fight, rest or ruling does to one member."""

    wounds: int = 0  # healing is negative
    spells: dict[str, int] = {}  # spent, or if negative regained
    items: dict[str, int] = {}
    levels_drained: int = 0
    hp_drained: int = 0
    standing: Standing | None = None
    rested: bool = False  # every spell is back
    healed: bool = False  # of every wound
    rewritten: bool = False  # his sheet now allows for the items and levels that he has lost


def own_powers(catalogue: Catalogue) -> tuple[Power, ...]:
    return tuple(power for key, power in catalogue.powers.items() if built_in().powers.get(key) is not power)


def usual_hp(creature: Creature) -> int:
    """The average of his dice, rounded up."""
    roll = creature.hp_roll
    if roll is None:
        return creature.hp[0]
    return max(1, roll.count, ceil(roll.mean + roll.count * creature.hp_per_die))


def as_meant(typed: dict[str, Any]) -> dict[str, Any]:
    """A form's keys, where one box says more: `F3` or `normal man`, `chain + shield` or `AC 4`."""
    meant = dict(typed)
    with suppress(InputError):
        if re.match(r"\D", typed.get("class", "")):
            calling, level = tables.parse_saves_as(typed["class"])
            meant = (_UNARMED if level == 0 else {}) | typed | {"class": calling.name, "level": level}
    if "level" in typed and str(typed["level"]) != str(meant["level"]):
        raise InputError(f"the class says level {meant['level']}", "Give the level once.", key="level")
    armour = meant.get("armour", "")
    if figure := re.fullmatch(r"(?i)(?:AC:? *)?(-?\d)", armour):
        meant["ac"] = figure[1]
        del meant["armour"]
    elif worn := re.fullmatch(r"(?i)(?:(.+?) *(?:[+&,/]|and|with) *(?:a )?)?shield", armour):
        meant |= {"armour": worn[1] or "none", "shield": True}
    return meant


def sheets_from(entry: Entry, catalogue: Catalogue) -> list[Sheet]:
    """A sheet for each of those whom the entry counts."""
    entry = spelt_out(entry, catalogue, "bx", [])
    creature = resolve_creature(entry, "bx", catalogue, players=True)
    totals = creature.hp or (max(usual_hp(creature), entry.wounds + 1),) * creature.count
    sheets = []
    for number, hp in enumerate(totals, 1):
        name = f"{creature.name[:190]} {number}" if creature.count > 1 else creature.name
        one = entry.model_copy(update={"name": name, "count": None, "hp": (hp,)})
        sheets.append(Sheet(entry=one, powers=own_powers(catalogue), usual=Usual.of(one)))
    return sheets


def _each(listed: Iterable[str]) -> list[str]:
    return [name for name, count in map(split_count, listed) for _ in range(count)]


def _ticked_off(names: list[str], gone: Counter[str]) -> list[tuple[str, bool]]:
    """Each name, and whether it is still there."""
    seen: Counter[str] = Counter()
    ticked = []
    for name in names:
        seen[name] += 1
        ticked.append((name, seen[name] > gone[name]))
    return ticked


@dataclass(frozen=True)
class Member:
    id: int
    sheet: Sheet
    wounds: int = 0
    spent: Counter[str] = field(default_factory=Counter)
    used: Counter[str] = field(default_factory=Counter)
    levels_drained: int = 0
    hp_drained: int = 0
    standing: Standing = "present"

    @property
    def name(self) -> str:
        return self.sheet.entry.name or ""

    @property
    def max_hp(self) -> int:
        return max(1, self.sheet.entry.hp[0] - self.hp_drained)

    @property
    def hp(self) -> int:
        return 0 if self.standing == "dead" else max(1, self.max_hp - self.wounds)

    @property
    def spells(self) -> list[tuple[str, bool]]:
        """Each that he prepares, and whether it is ready."""
        listed, catalogue = self._equipped().spells, self.sheet.catalogue
        return _ticked_off([catalogue.power(name).name for name in _each(listed or ())], self.spent)

    def rested(self) -> Entry:
        """His sheet, less what no rest gives back."""
        entry = self.sheet.entry
        changes: dict[str, object] = {"hp": (self.max_hp,)}
        if self.used:
            left = Counter(_each(entry.items)) - self.used
            changes["items"] = tuple(
                name if count == 1 else f"{count} × {name}" for name, count in left.items()
            )
        if self.levels_drained and entry.level:
            changes["level"] = max(1, entry.level - self.levels_drained)
        if self.levels_drained and entry.hd and entry.hd.dice:
            changes["hd"] = replace(entry.hd, dice=max(1, entry.hd.dice - self.levels_drained))
        return entry.model_copy(update=changes)

    def _equipped(self) -> Entry:
        return self.sheet.usual.fill_in(self.rested()) if self.sheet.usual else self.rested()

    def entry(self) -> Entry:
        """As he would go into a fight now."""
        changes: dict[str, object] = {"wounds": self.max_hp - max(1, self.hp)}
        if self.spent:
            changes["spells"] = tuple(name for name, ready in self.spells if ready)
        return self._equipped().model_copy(update=changes)

    def creature(self) -> Creature:
        return resolve_creature(self._equipped(), "bx", self.sheet.catalogue, players=True)

    def after(self, change: Change) -> "Member":
        # Neither sleep nor time mends the dead.
        mended = change.healed and self.standing != "dead"
        kept = replace(self, used=Counter(), levels_drained=0, hp_drained=0) if change.rewritten else self
        return replace(
            kept,
            wounds=0 if mended else max(0, min(self.wounds, self.max_hp - 1) + change.wounds),
            spent=Counter() if change.rested else self.spent + Counter(change.spells),
            used=kept.used + Counter(change.items),
            levels_drained=kept.levels_drained + change.levels_drained,
            hp_drained=kept.hp_drained + change.hp_drained,
            standing=change.standing or self.standing,
        )
