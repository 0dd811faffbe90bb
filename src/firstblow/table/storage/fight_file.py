"""A fight as one file, with all its steps: JSON, compressed with gzip."""

import gzip
import io
import zlib
from collections.abc import Callable
from typing import Literal

from pydantic import BaseModel, Field

from firstblow.engine.referee import Event
from firstblow.errors import InputError
from firstblow.model.encounter import Encounter
from firstblow.model.entry import MOST_COMBATANTS
from firstblow.reading.files import within_limit
from firstblow.table.fight.live import EVENTS, LiveFight, add_fight, add_rolls, add_step, result_of, unpacked
from firstblow.table.fight.play import Play
from firstblow.table.fight.position import Answer, Position
from firstblow.table.storage.database import Store

SUFFIX = ".firstblow"
FORMAT = 1
_LARGEST_UNPACKED = 200_000_000


class _Heading(BaseModel):
    firstblow_fight: int


class _Step(BaseModel):
    label: str
    events: list[Event]
    position: Position


class _Archive(BaseModel):
    firstblow_fight: Literal[1]
    encounter: Encounter
    step: int = Field(ge=0)
    steps: list[_Step]
    rolls: dict[str, Answer]


def export(live: LiveFight) -> bytes:
    rows = live.store.rows("SELECT * FROM steps WHERE fight = ? ORDER BY number", live.id)
    archive = _Archive(
        firstblow_fight=1,
        encounter=live.encounter,
        step=live.step,
        steps=[
            _Step(
                label=row["label"],
                events=EVENTS.validate_json(row["events"]),
                position=unpacked(row["position"]),
            )
            for row in rows
        ],
        rolls=live.play.referee.typed,
    )
    return gzip.compress(archive.model_dump_json(by_alias=True, exclude_unset=True).encode(), 6)


def import_fight(store: Store, data: bytes, check: Callable[[LiveFight], object] = lambda live: None) -> int:
    """Adds it as a new fight, and returns its id. Nothing is kept of one on which `check` fails."""
    try:
        archive = _read(within_limit(data))
        play = Play(archive.encounter, {})
        for step in archive.steps:
            play.events.extend(step.events)
            play.take_up(step.position.model_copy())
        with store.saving() as db:
            id = add_fight(store, archive.encounter, archive.step)
            for number, step in enumerate(archive.steps):
                add_step(store, id, number, step.label, step.events, step.position)
            add_rolls(store, id, archive.rolls)
            live = LiveFight(store, id)
            check(live)
            summary = (live.fight.round, result_of(live.fight), id)
            db.execute("UPDATE fights SET round = ?, result = ? WHERE id = ?", summary)
    except InputError:
        raise
    except (
        OSError,
        EOFError,
        zlib.error,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
    ):
        raise InputError("it is not a saved fight, or it is damaged", f"Choose a {SUFFIX} file.") from None
    return id


def _read(data: bytes) -> _Archive:
    text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_LARGEST_UNPACKED + 1)
    if len(text) > _LARGEST_UNPACKED:
        raise InputError("it unpacks to more than the limit of 200 MB", "Choose another file.")
    if _Heading.model_validate_json(text).firstblow_fight > FORMAT:
        raise InputError("a later firstblow saved it", "Upgrade firstblow.")
    archive = _Archive.model_validate_json(text)
    present = sum(abs(each.count) for side in archive.encounter.sides for each in side.creatures)
    for step in archive.steps:
        if present + sum(abs(each.count) for _, each in step.position.latecomers) > MOST_COMBATANTS:
            raise InputError(
                f"it has more than the limit of {MOST_COMBATANTS:,} combatants", "Choose another."
            )
    return archive
