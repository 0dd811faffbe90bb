"""Prepared rooms. Each is an encounter whose first side is left empty, for the party as it stands."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pydantic import TypeAdapter

from firstblow.errors import InputError
from firstblow.model.catalogue import Catalogue, built_in
from firstblow.model.encounter import Encounter, EncounterFile, SideEntry
from firstblow.model.entry import Entry
from firstblow.model.names import find, fold
from firstblow.reading.creatures import spelt_out
from firstblow.reading.encounters import prepare
from firstblow.reading.sides import USUAL_NAMES, against
from firstblow.table.campaign import party
from firstblow.table.campaign.house_rules import at_the_table
from firstblow.table.campaign.sheets import Member, own_powers
from firstblow.table.fight.live import POSITION, LiveFight, Saved, saved_fights
from firstblow.table.fight.position import Rolling
from firstblow.table.storage.database import Store
from firstblow.table.storage.documents import Damaged, Document, or_damaged

ROOM = Document("room", lambda: TypeAdapter(EncounterFile), only_what_was_said=True)
_ANYONE = Entry.model_construct(class_="fighter")


@dataclass(frozen=True)
class Room:
    id: int
    written: EncounterFile

    @property
    def name(self) -> str:
        return self.written.name or ""

    def against(self, members: Sequence[Member], procedure: str) -> Encounter:
        if not members:
            raise InputError(
                "nobody in the party can fight", "Enter or bring back someone on the party's page."
            )
        spells = {power.name: power for member in members for power in member.sheet.powers}
        spells |= {power.name: power for power in self.written.spells}
        written = self.written.model_copy(update={"procedure": procedure, "spells": tuple(spells.values())})
        return prepare(_with_party(written, [member.entry() for member in members]))

    def alone(self) -> Encounter:
        """With a stand-in for the party, to check or describe its monsters."""
        return prepare(_with_party(self.written, [_ANYONE]))


def _with_party(written: EncounterFile, entries: Sequence[Entry]) -> EncounterFile:
    ours, theirs = written.sides
    return written.model_copy(
        update={"sides": (ours.model_copy(update={"combatants": tuple(entries)}), theirs)}
    )


def rooms(store: Store, deleted: bool = False) -> list[Room]:
    found = store.rows("SELECT id, encounter FROM rooms WHERE deleted = ? ORDER BY id", deleted)
    with or_damaged("a room is damaged"):
        return [Room(id, ROOM.read(stored)) for id, stored in found]


def as_room(written: EncounterFile) -> EncounterFile:
    """The encounter without its party. A lone side is the monsters, and sides are named as they are spelt."""
    if len(written.sides) < 2:
        foes = written.sides or (SideEntry(name=USUAL_NAMES[1]),)
        ours = written.model_copy(update={"sides": (SideEntry(name=USUAL_NAMES[0]),)})
        written = against(ours, EncounterFile(sides=foes))
    first, second = written.sides
    sides = (second, first) if second.players and not first.players else (first, second)
    changes: dict[str, object] = {
        "sides": tuple(side.model_copy(update={"players": None}) for side in sides),
        "attacker": written.sides[written.side_named_by("attacker") or 0].name,
    }
    if fold(written.surprised or "") == "roll":
        changes["surprised"] = "roll"
    elif (surprised := written.side_named_by("surprised")) is not None:
        changes["surprised"] = written.sides[surprised].name
    return _with_party(written.model_copy(update=changes), ())


def with_monsters(written: EncounterFile, entries: Sequence[Entry], catalogue: Catalogue) -> EncounterFile:
    """Whatever comes from the user's own bestiary is spelt out, so that the room opens without it."""

    def alone(entry: Entry) -> Entry:
        name = entry.monster or ""
        shipped = not entry.stats and find(name, catalogue.monsters) is find(name, built_in().monsters)
        return entry if shipped else spelt_out(entry, catalogue, written.rules, [])

    ours, theirs = written.sides
    theirs = theirs.model_copy(update={"combatants": tuple(map(alone, entries))})
    spells = {power.name: power for power in (*own_powers(catalogue), *written.spells)}
    return written.model_copy(update={"sides": (ours, theirs), "spells": tuple(spells.values())})


def save(store: Store, written: EncounterFile, id: int | None = None) -> Room:
    """A new room or, with `id`, that one changed. With no name it is called after its monsters."""
    if not any(entry.arrives == 1 for entry in written.sides[1].combatants):
        raise InputError("the room is empty", "Add monsters that are there from the start.")
    monsters = Room(0, written).alone().sides[1].creatures
    named = written.model_copy(update={"name": written.name or ", ".join(map(str, monsters))[:80].strip()})
    with store.saving() as db:
        saved = db.execute("REPLACE INTO rooms (id, encounter) VALUES (?, ?)", (id, ROOM.write(named)))
    return Room(saved.lastrowid or 0, named)


def set_deleted(store: Store, id: int, deleted: bool) -> None:
    with store.saving() as db:
        db.execute("UPDATE rooms SET deleted = ? WHERE id = ?", (deleted, id))


def tracks_distances(store: Store) -> bool:
    return not store.setting("mapless")


def track_distances(store: Store, tracked: bool) -> None:
    store.set_setting("mapless", "" if tracked else "yes")


def _rolling(store: Store) -> list[Rolling] | None:
    """Each side's dice as they were in the room last played."""
    query = """SELECT position, encounter FROM room_fights JOIN fights ON id = room_fights.fight
        JOIN steps ON steps.fight = id AND number = step ORDER BY played DESC, id DESC LIMIT 1"""
    with suppress(Damaged), or_damaged("it is only a default"):
        return next((POSITION.read(*row).rolling for row in store.rows(query)), None)
    return None


def start(store: Store, room: Room, seed: int | None = None) -> LiveFight:
    """A fight on a copy of the room, run as the table runs its fights."""
    members, procedure = party.present(store), at_the_table(store)
    encounter, mapless = room.against(members, procedure.name), not tracks_distances(store)
    with store.saving() as db:
        live = LiveFight.start(
            store, encounter, procedure, seed=seed, mapless=mapless, rolling=_rolling(store)
        )
        ids = json.dumps([member.id for member in members])
        db.execute("INSERT INTO room_fights VALUES (?, ?, ?)", (live.id, room.id, ids))
    return live


def room_of(store: Store, fight: int) -> int | None:
    return next((room for (room,) in store.rows("SELECT room FROM room_fights WHERE fight = ?", fight)), None)


def latest_fights(store: Store) -> dict[int, Saved]:
    """By room."""
    room_by_fight = {row["fight"]: row["room"] for row in store.rows("SELECT fight, room FROM room_fights")}
    return {room_by_fight[each.id]: each for each in saved_fights(store)[::-1] if each.id in room_by_fight}
