"""A fight as one file, with all its steps: JSON, compressed with gzip.

Each step has a line to itself, so that a fight of any length is written and read a step at a time.
Neither `pack` nor `unpack` touches the database, so both can run on another thread.
"""

import gzip
import io
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from firstblow.errors import InputError
from firstblow.table.fight.live import (
    ENCOUNTER,
    EVENTS,
    POSITION,
    LiveFight,
    Step,
    add_fight,
    add_rolls,
    add_step,
    result_of,
)
from firstblow.table.fight.play import Play
from firstblow.table.fight.position import Answer
from firstblow.table.storage.database import Store
from firstblow.table.storage.documents import Damaged, Stored, TooNew, or_damaged, packed, unpacked
from firstblow.table.storage.upgrades import FORMAT

SUFFIX = ".firstblow"
LARGEST_FILE = 500_000_000
_LARGEST_UNPACKED = 5_000_000_000
_LONGEST_LINE = 200_000_000  # format 1 is all one line
_STEPS_FOLLOW, _STEPS_END = b'"steps":[\n', b"]}\n"
_NOT_A_FIGHT = ("it is not a saved fight, or it is damaged", f"Choose a {SUFFIX} file.")


class Heading(BaseModel, extra="forbid"):
    firstblow_fight: int
    encounter: Any
    step: int = Field(ge=0)
    rolls: dict[str, Answer]
    steps: list[Any]


@dataclass(frozen=True)
class WholeFight:
    encounter: Stored
    step: int
    steps: list[Step]
    rolls: dict[str, Answer]


def whole_fight(live: LiveFight) -> WholeFight:
    return WholeFight(live.stored_encounter, live.step, live.stored_steps(), dict(live.play.referee.typed))


def _too_large(fix: str) -> InputError:
    limits = f"{LARGEST_FILE // 10**6} MB, or {_LARGEST_UNPACKED // 10**9} GB unpacked"
    return InputError(f"it is larger than the limit of {limits}", fix)


def pack(fight: WholeFight) -> bytes:
    """Whatever it gives, `unpack` takes."""
    file = io.BytesIO()
    with (
        or_damaged("a step of it is damaged"),
        gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6) as text,
    ):
        heading = (FORMAT, unpacked(fight.encounter), fight.step, _json(fight.rolls), _STEPS_FOLLOW)
        text.write(b'{"firstblow_fight":%d,"encounter":%s,"step":%d,"rolls":%s,%s' % heading)
        for number, (label, events, position) in enumerate(fight.steps, 1):
            parts = (_json(label), unpacked(events), unpacked(position), b"," * (number < len(fight.steps)))
            text.write(b'{"label":%s,"events":%s,"position":%s}%s\n' % parts)
        size = text.tell() + text.write(_STEPS_END)
    if size > _LARGEST_UNPACKED or file.tell() > LARGEST_FILE:
        raise _too_large("Keep a copy of the data folder instead.")
    return file.getvalue()


def _json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def unpack(data: bytes) -> WholeFight:
    """Comes to rest at every step, so that nothing is taken in that could not be undone or redone."""
    if len(data) > LARGEST_FILE:
        raise _too_large("Choose another file.")
    with or_damaged(*_NOT_A_FIGHT):
        lines = _lines(data, _LARGEST_UNPACKED)
        first = next(lines, b"")
        by_line = first.endswith(_STEPS_FOLLOW)
        top = json.loads(
            first + (_STEPS_END if by_line else b"".join(_lines(data, _LONGEST_LINE))[len(first) :])
        )
        if top["firstblow_fight"] > FORMAT:
            raise TooNew
        heading = Heading.model_validate(top)
        listed = (
            (json.loads(line.rstrip(b",\n")) for line in lines if line != _STEPS_END)
            if by_line
            else heading.steps
        )
        encounter = packed(_json(heading.encounter))
        play, steps = Play(ENCOUNTER.read(encounter), {}), []
        for step in listed:
            steps.append(
                Step(str(step["label"]), packed(_json(step["events"])), packed(_json(step["position"])))
            )
            play.events[:] = EVENTS.read(steps[-1].events)
            play.take_up(POSITION.read(steps[-1].position, encounter))
        if heading.step >= len(steps):
            raise Damaged(*_NOT_A_FIGHT)
    return WholeFight(encounter, heading.step, steps, heading.rolls)


def _lines(data: bytes, most: int) -> Iterator[bytes]:
    text = gzip.GzipFile(fileobj=io.BytesIO(data))
    while line := text.readline(_LONGEST_LINE + 1):
        if len(line) > _LONGEST_LINE or text.tell() > most:
            raise _too_large("Choose another file.")
        yield line


def add_whole_fight(
    store: Store, fight: WholeFight, check: Callable[[LiveFight], object] = lambda live: None
) -> int:
    """Adds it as a new fight, and returns its id. Nothing is kept of one on which `check` fails."""
    with store.saving() as db:
        id = add_fight(store, ENCOUNTER.read(fight.encounter).name, fight.encounter, fight.step)
        for number, step in enumerate(fight.steps):
            add_step(store, id, number, step)
        add_rolls(store, id, fight.rolls)
        live = LiveFight(store, id)
        with or_damaged(*_NOT_A_FIGHT):
            check(live)
        summary = (live.fight.round, result_of(live.fight), id)
        db.execute("UPDATE fights SET round = ?, result = ? WHERE id = ?", summary)
    return id
