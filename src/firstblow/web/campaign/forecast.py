"""Odds that are worked out behind the page, and fill it in as they come."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from nicegui import background_tasks, ui

from firstblow.analysis import compute
from firstblow.analysis.method import COMPILING, USUAL_FIGHTS
from firstblow.analysis.results import Comparison
from firstblow.errors import InputError
from firstblow.model.encounter import Encounter
from firstblow.model.procedure import Procedure
from firstblow.reading.encounters import load_encounter
from firstblow.reading.procedures import load_procedure
from firstblow.web.tracker import Tracker
from firstblow.web.wording import sentence

FIRST_LOOK = 2000  # fights
WORKING = "Working out the odds…"
_MOST_KEPT = 200
_PAUSE = 0.25  # seconds

_kept: dict[str, tuple[int, Comparison]] = {}  # for each question, the most fights asked for, and the figures


class Errand:
    """One piece of work at a time for the page that is being built. It stops while the page is away."""

    def __init__(self) -> None:
        self._work: Callable[[], Coroutine[Any, Any, None]] | None = None
        self._task: asyncio.Task[None] | None = None
        self._client = ui.context.client
        self._client.on_connect(self._resume)
        self._client.on_disconnect(self._pause)
        self._client.on_delete(self.stop)

    def start(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self.stop()
        self._work = work
        self._resume()

    def stop(self) -> None:
        self._pause()
        self._work = None

    def _resume(self) -> None:
        if self._work and not self._task:
            self._task = background_tasks.create(self._run(self._work), name="odds")

    def _pause(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    async def _run(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        with self._client.content:
            await work()
        self._work = self._task = None


def warm_up(tracker: Tracker) -> None:
    """Has the worker start, and compile if it must, while the referee is still typing."""

    async def work() -> None:
        with suppress(InputError):  # whoever asks for real odds is told
            await tracker.worker.run(compute.odds, load_encounter("duel"), load_procedure("bx"), fights=1)

    Errand().start(work)


def after_typing(then: Callable[[], object]) -> Callable[[], None]:
    """Call what it returns at each change to a form, and `then` follows once the changes pause."""
    errand = Errand()

    async def wait() -> None:
        await asyncio.sleep(_PAUSE)
        then()

    return lambda: errand.start(wait)


@dataclass(frozen=True)
class Forecast:
    """A question, and the part of the page that answers it."""

    encounter: Encounter
    procedures: Sequence[Procedure]
    part: ui.element
    draw: Callable[[Comparison], object]

    @property
    def key(self) -> str:
        return "".join(each.model_dump_json() for each in (self.encounter, *self.procedures))

    def show(self, comparison: Comparison) -> None:
        with self.part.clear():
            self.draw(comparison)


def foretell(
    tracker: Tracker, errand: Errand, forecasts: Sequence[Forecast], fights: int = USUAL_FIGHTS
) -> None:
    """A first look at each, and then for each as many fights as the command has."""
    waiting: dict[str, list[ui.label]] = {}
    for forecast in forecasts:
        if known := _kept.get(forecast.key):
            forecast.show(known[1])
        else:
            with forecast.part.clear():
                label = ui.label(WORKING).classes("faint waiting").props("role=status")
            waiting.setdefault(forecast.key, []).append(label)

    def say(text: str) -> None:
        for label in (label for labels in waiting.values() for label in labels):
            label.text = text

    async def work() -> None:
        for count, forecast in ((count, each) for count in (FIRST_LOOK, fights) for each in forecasts):
            key = forecast.key
            try:
                if key not in _kept or _kept[key][0] < count:
                    compared = await tracker.worker.run(
                        compute.compare,
                        forecast.encounter,
                        forecast.procedures,
                        on_progress=lambda _: say(WORKING),
                        on_compiling=lambda: say(f"{COMPILING} Everything else works meanwhile."),
                        fights=count,
                        fewer_if_plain=True,
                    )
                    _keep(key, count, compared)
                waiting.pop(key, None)
                forecast.show(_kept[key][1])
            except InputError as error:
                waiting.pop(key, None)
                with forecast.part.clear():
                    ui.label(sentence(error)).classes("mistake")

    errand.start(work)


def _keep(key: str, fights: int, comparison: Comparison) -> None:
    _kept[key] = fights, comparison
    if len(_kept) > _MOST_KEPT:
        del _kept[next(iter(_kept))]
