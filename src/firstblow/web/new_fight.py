"""The form that sets up a fight."""

from functools import partial
from typing import Any

from nicegui import events, html, ui

from firstblow.errors import InputError, located, quoted
from firstblow.model.encounter import EncounterFile, SideEntry
from firstblow.model.entry import Entry
from firstblow.model.names import find, fold
from firstblow.model.tables import DATA
from firstblow.reading.encounters import as_written, examples, prepare
from firstblow.reading.procedures import load_procedure, procedure_names
from firstblow.reading.sides import USUAL_NAMES
from firstblow.table.fight.live import LiveFight
from firstblow.table.fight.position import Rolling
from firstblow.web.adding import Adder, show_creature, understood
from firstblow.web.frame import file_button, sentence
from firstblow.web.tracker import Tracker

ROLLING = {"page": "The page rolls", "typed": "I type the dice", "said": "I say miss or damage"}
_EMPTY = EncounterFile(sides=tuple(SideEntry(name=name) for name in USUAL_NAMES), distance=30)


class NewFight:
    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self.written = _EMPTY
        self.notes: list[str] = []
        self.rolling: list[Rolling] = ["typed", "page"]
        self.started = False
        self.adders = [
            Adder("Add combatants", tracker.catalogue, partial(self._setting, side), partial(self._add, side))
            for side in (0, 1)
        ]
        with ui.element("section").classes("panel"):
            self._build_sources()
            self.sides = ui.element("div").classes("columns")
            self.remarks = ui.element("div").props("aria-live=polite")
            self._build_settings()
        self._clear()

    def _build_sources(self) -> None:
        with ui.element("div").classes("line"):
            html.h2("A new fight").classes("grow text-no-wrap").style("min-width: fit-content")
            names = {name: name.replace("-", " ").capitalize() for name in examples()}
            self.example = ui.select(names, label="Example", on_change=self._take_example)
            self.example.props("outlined dense options-dense").style("min-width: 190px")
            file_button("From a file", self._take_file)
            ui.button("Clear", on_click=self._clear).props("flat")

    def _build_settings(self) -> None:
        with ui.element("div").classes("line"):
            self.name = ui.input("Name of the fight").props("outlined dense").classes("grow wide-field")
            self.procedure = ui.select(procedure_names(), label="Procedure", on_change=self._explain)
            self.procedure.props("outlined dense options-dense").style("min-width: 170px")
            self.measured = ui.checkbox("Track distances", value=True)
            self.distance = ui.input("Feet apart").props("outlined dense size=7 inputmode=numeric")
            self.distance.bind_visibility_from(self.measured, "value")
            ui.button("Start the fight", on_click=self._start)
        self.summary = ui.label().classes("faint")

    def _clear(self) -> None:
        self.example.value = None
        self._take(_EMPTY.model_copy(update={"procedure": self.tracker.store.setting("procedure", "bx")}))

    def _take_example(self) -> None:
        if self.example.value:
            name = f"{self.example.value}.toml"
            self._read(name, (DATA / "examples" / name).read_bytes())

    async def _take_file(self, upload: events.UploadEventArguments) -> None:
        self.example.value = None
        self._read(upload.file.name, await upload.file.read())

    def _read(self, name: str, data: bytes) -> None:
        notes: list[str] = []
        try:
            with located(name):
                self._take(as_written(name, data, self.tracker.catalogue, notes), notes)
        except InputError as error:
            self._show(error)

    def _take(self, written: EncounterFile, notes: list[str] | None = None) -> None:
        sides = (*written.sides, *_EMPTY.sides[len(written.sides) :])
        self.written, self.notes = written.model_copy(update={"sides": sides}), notes or []
        self.rolling = ["typed" if self._setting(side)[0] else "page" for side in (0, 1)]
        self.name.value, self.distance.value = written.name or "", str(written.distance)
        known = find(
            written.procedure.removesuffix(".toml"), {fold(name): name for name in procedure_names()}
        )
        if known is None:
            self.notes.append(f"The procedure {quoted(written.procedure)} is not here, so choose another.")
        self.procedure.value = known or "bx"
        self._show()

    def _setting(self, side: int) -> tuple[bool, EncounterFile]:
        players = self.written.sides[side].players
        return side == 0 if players is None else players, self.written

    def _set_entries(self, side: int, entries: list[Entry]) -> None:
        sides = [*self.written.sides]
        sides[side] = sides[side].model_copy(update={"combatants": tuple(entries)})
        self.written = self.written.model_copy(update={"sides": tuple(sides)})
        self._show()

    def _add(self, side: int, entries: list[Entry], _: object) -> None:
        self._set_entries(side, [*self.written.sides[side].combatants, *entries])

    def _remove(self, side: int, entry: Entry) -> None:
        self._set_entries(side, [each for each in self.written.sides[side].combatants if each is not entry])

    def _show(self, mistake: InputError | None = None) -> None:
        notes = [*self.notes]
        with self.sides.clear():
            for side in (0, 1):
                with ui.element("div").classes("muster"):
                    self._show_side(side, notes)
        with self.remarks.clear():
            for note in dict.fromkeys(notes):
                ui.label(note).classes("note")
            if mistake:
                ui.label(sentence(mistake)).classes("mistake")

    def _show_side(self, side: int, notes: list[str]) -> None:
        def set_rolling(change: Any) -> None:
            self.rolling[side] = change.value

        written = self.written.sides[side]
        with ui.element("div").classes("line"):
            ui.label(written.name).classes("heading grow")
            choice = ui.select(ROLLING, value=self.rolling[side], on_change=set_rolling)
            choice.props('dense borderless options-dense aria-label="Who rolls"')
        for entry in written.combatants:
            with ui.element("div").classes("line no-wrap"):
                try:
                    (creature,), noted = understood([entry], *self._setting(side), self.tracker.catalogue)
                    notes += noted
                    show_creature(creature)
                except InputError as error:
                    ui.label(sentence(error)).classes("mistake grow")
                remove = ui.button(icon="close", color=None, on_click=partial(self._remove, side, entry))
                remove.props('flat round dense size=sm aria-label="Remove"')
        ui.button("Add combatants", icon="add", on_click=self.adders[side].open).props("flat dense")

    def _explain(self) -> None:
        try:
            self.summary.text = load_procedure(self.procedure.value).summary
        except InputError as error:
            self.summary.text = sentence(error)

    def _start(self) -> None:
        if self.started:  # a double click
            return
        try:
            for side in self.written.sides:
                if not side.combatants:
                    raise InputError(f"nobody is on the side {quoted(side.name)}", "Add combatants to it.")
            typed = {"name": self.name.value.strip() or None, "procedure": self.procedure.value}
            top = EncounterFile.read(typed | {"distance": self.distance.value if self.measured.value else 5})
            changes = {key: getattr(top, key) for key in top.model_fields_set}
            encounter = prepare(self.written.model_copy(update=changes), self.tracker.catalogue)
            procedure, mapless = load_procedure(self.procedure.value), not self.measured.value
            live = LiveFight.start(
                self.tracker.store, encounter, procedure, mapless=mapless, rolling=self.rolling
            )
        except InputError as error:
            self._show(error)
            return
        self.started = True
        self.tracker.changed()
        ui.navigate.to(f"/fight/{live.id}")
