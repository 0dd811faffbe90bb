"""The party. How it stands is its sheets with every happening applied, so that any can be taken back."""

import secrets
from collections.abc import Sequence
from itertools import chain, count
from typing import Literal

from pydantic import TypeAdapter
from pydantic.dataclasses import dataclass

from firstblow.errors import InputError
from firstblow.table.campaign.sheets import Change, Member, Sheet
from firstblow.table.storage.database import Store
from firstblow.table.storage.documents import Document, or_damaged

MOST_MEMBERS = 100
SHEET = Document("sheet", lambda: TypeAdapter(Sheet), only_what_was_said=True)
CHANGES = Document("changes", lambda: TypeAdapter(dict[int, Change]), only_what_was_said=True)  # by member

Rest = Literal["night", "day", "whole"]


@dataclass(frozen=True)
class Happening:
    id: int
    label: str
    deleted: bool


def members(store: Store, deleted: bool = False) -> list[Member]:
    """Characters in the order that they joined, then retainers."""
    found = {}
    sheets = store.rows("SELECT id, sheet FROM members WHERE deleted = ? ORDER BY place, id", deleted)
    with or_damaged("the party's record is damaged"):
        for id, stored in sheets:
            sheet = SHEET.read(stored)
            found[id] = Member(id, sheet, sheet.entry.wounds)
        for (changes,) in store.rows("SELECT changes FROM happenings WHERE NOT deleted ORDER BY id"):
            for id, change in CHANGES.read(changes).items():
                if id in found:
                    found[id] = found[id].after(change)
    return sorted(found.values(), key=lambda member: member.sheet.entry.retainer)


def present(store: Store) -> list[Member]:
    return [member for member in members(store) if member.standing == "present"]


def join(store: Store, sheets: Sequence[Sheet], instead_of: int | None = None) -> None:
    """With `instead_of`, the first takes that member's place in the order, and he is deleted."""
    with store.saving() as db:
        if instead_of is not None:
            set_deleted(store, instead_of, True)
        ((heads, last),) = store.rows("SELECT total(NOT deleted), coalesce(max(place), 0) FROM members")
        if heads + len(sheets) > MOST_MEMBERS:
            raise InputError(
                f"the party would have {int(heads) + len(sheets):,} members", f"The limit is {MOST_MEMBERS}."
            )
        vacant = [place for (place,) in store.rows("SELECT place FROM members WHERE id = ?", instead_of)]
        rows = zip(map(SHEET.write, sheets), chain(vacant, count(last + 1)), strict=False)
        db.executemany("INSERT INTO members (sheet, place) VALUES (?, ?)", rows)


def rewrite(store: Store, member: Member, sheet: Sheet) -> None:
    """`sheet` is an edit of `member.rested()`. His wounds and spent spells stay."""
    entry = sheet.entry.model_copy(update={"wounds": member.sheet.entry.wounds})
    with store.saving() as db:
        stored = SHEET.write(sheet.in_place_of(member.sheet).model_copy(update={"entry": entry}))
        db.execute("UPDATE members SET sheet = ? WHERE id = ?", (stored, member.id))
        if member.used or member.levels_drained:
            record(store, "", {member.id: Change(rewritten=True)})


def set_deleted(store: Store, id: int, deleted: bool) -> None:
    with store.saving() as db:
        db.execute("UPDATE members SET deleted = ? WHERE id = ?", (deleted, id))


def record(store: Store, label: str, changes: dict[int, Change], fight: int | None = None) -> None:
    """A fight has one happening, which keeps its place in time however often its end is played again."""
    with store.saving() as db:
        db.execute(
            "INSERT INTO happenings (label, changes, fight) VALUES (?, ?, ?)"
            " ON CONFLICT (fight) DO UPDATE SET label = excluded.label, changes = excluded.changes",
            (label, CHANGES.write(changes), fight),
        )


def strike_out(store: Store, fight: int) -> None:
    """A fight that goes on again has left no marks, but its happening keeps its place in time."""
    with store.saving() as db:
        db.execute(
            "UPDATE happenings SET label = '', changes = ? WHERE fight = ?", (CHANGES.write({}), fight)
        )


def happenings(store: Store, most: int) -> list[Happening]:
    """The latest comes first."""
    query = "SELECT id, label, deleted FROM happenings WHERE label != '' ORDER BY id DESC LIMIT ?"
    return store.listed(Happening, query, most)


def take_back(store: Store, id: int, deleted: bool = True) -> None:
    with store.saving() as db:
        db.execute("UPDATE happenings SET deleted = ? WHERE id = ?", (deleted, id))


def rest(store: Store, length: Rest) -> str:
    """A night brings spells back, and a full day heals 1d3 as well. Returns what happened."""
    resting = [member for member in members(store) if member.standing in ("present", "away")]
    hurt = [member for member in resting if member.hp < member.max_hp and length == "day"]
    mends = {member.id: min(member.max_hp - member.hp, 1 + secrets.randbelow(3)) for member in hurt}
    label = {
        "night": "A night's sleep: spells are back",
        "day": ", ".join(
            ["A day's rest: spells are back", *(f"{me.name} +{mends[me.id]} hp" for me in hurt)]
        ),
        "whole": "A long rest: everyone is healed, and spells are back",
    }[length]
    changes = {
        me.id: Change(rested=True, healed=length == "whole", wounds=-mends.get(me.id, 0)) for me in resting
    }
    record(store, label, changes)
    return label


def set_hp(store: Store, member: Member, typed: str) -> None:
    """`typed` is his hit points, or with a sign the change in them."""
    text = "".join(typed.split()).replace("−", "-")
    digits = text[1:] if text.startswith(("+", "-")) else text
    if not digits.isdecimal() or len(digits) > 6:
        raise InputError("that is not a number", "Type the hit points, or +4 to heal 4.", key="hp")
    if digits == text and int(text) > member.max_hp:
        raise InputError(f"{member.name} has {member.max_hp} at most", "For more, edit the sheet.", key="hp")
    hp = max(0, min(member.max_hp, int(text) + (0 if digits == text else member.hp)))
    if hp != member.hp:
        change = Change(wounds=max(1, member.hp) - hp, standing=None if hp else "dead")
        record(store, f"{member.name}: from {member.hp} to {hp} hp", {member.id: change})
