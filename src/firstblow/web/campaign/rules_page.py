"""House rules: the list of procedures, and the page on which one is copied or changed."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from urllib.parse import quote

from nicegui import ui

from firstblow.analysis.method import FIGHTS_EACH
from firstblow.analysis.results import Comparison
from firstblow.errors import InputError
from firstblow.model.encounter import Encounter
from firstblow.model.names import one_of
from firstblow.model.procedure import Procedure
from firstblow.reading.encounters import load_encounter
from firstblow.reading.procedures import built_in_names, load_procedure, own_files, procedure_names
from firstblow.report.comparison import direction
from firstblow.report.explain import rules
from firstblow.report.numbers import first_side_wins, fixed, percent, points, rough_because
from firstblow.table.campaign import house_rules, party, rooms
from firstblow.table.storage import rule_files
from firstblow.web.campaign.forecast import Errand, Forecast, after_typing, foretell
from firstblow.web.campaign.forms import Form
from firstblow.web.campaign.pieces import (
    bin_of,
    box,
    campaign_frame,
    heading,
    icon_button,
    live_part,
    named,
    quiet_button,
    saving,
)
from firstblow.web.campaign.rule_form import RuleForm
from firstblow.web.frame import sentence
from firstblow.web.tracker import Tracker
from firstblow.web.unsaved import mark_saved, mark_unsaved

_EXAMPLE = "orcs-at-the-gate"
_LEAST_SHOWN = 0.0005  # less would print as 0.0 points


def add(tracker: Tracker) -> None:
    store = tracker.store

    @ui.page("/rules")
    async def listing() -> None:
        def state() -> object:
            return (
                rule_files.contents(store),
                house_rules.discarded(store),
                house_rules.name_at_the_table(store),
            )

        with campaign_frame("House rules"):
            heading("House rules", 1)
            live_part(tracker, lambda: _procedures(tracker), state)

    @ui.page("/rules/write")
    async def writing(copy: str = "bx", edit: str = "") -> None:
        with campaign_frame("House rule"):
            try:
                # By name only: an address must not be able to name a file.
                name = (
                    one_of("house rule", edit, own_files())
                    if edit
                    else one_of("procedure", copy, procedure_names())
                )
                original = load_procedure(name).model_copy(update={"name": name})
            except InputError as error:
                ui.label(sentence(error)).classes("mistake")
                ui.link("Back to the house rules", "/rules")
                return
            _Editor(tracker, original, editing=name if edit else None)


def _procedures(tracker: Tracker) -> None:
    with box("panel", "section").props("id=own"):
        heading("Your own")
        for name in own_files():
            _procedure(tracker, name, own=True)
        if not own_files():
            ui.label("None yet. Copy the procedure below that is nearest to what you play, and change it.")
    gone = house_rules.discarded(tracker.store)
    labels = [
        (each.id, f"{each.name}, as it was until {datetime.fromtimestamp(each.when):%d %b, %H:%M}")
        for each in gone
    ]
    bin_of(tracker, "Deleted rules and earlier versions", labels, house_rules.bring_back)
    with box("panel", "section").props("id=built-in"):
        heading("Built in")
        for name in built_in_names():
            _procedure(tracker, name, own=False)


def _procedure(tracker: Tracker, name: str, own: bool) -> None:
    def download() -> None:
        ui.download.content(rule_files.contents(tracker.store).get(name, b""), f"{name}.toml")

    def opens(verb: str) -> None:
        address = f"/rules/write?{verb.lower()}={quote(name)}"
        named(quiet_button(verb, lambda: ui.navigate.to(address)), f"{verb} {name}")

    with box("line listed"):
        with box("grow"):
            ui.label(name).classes("text-weight-medium")
            try:
                ui.label(load_procedure(name).summary).classes("faint")
                sound = True
            except InputError as error:
                ui.label(sentence(error)).classes("mistake")
                sound = False
        if name == house_rules.name_at_the_table(tracker.store):
            ui.label("At the table").classes("badge good")
        elif sound:
            named(
                quiet_button("Use", saving(tracker, house_rules.use_at_the_table, name)),
                f"Use {name} at the table",
            )
        for verb in ("Edit", "Copy")[not own :] if sound else ():
            opens(verb)
        if own:
            icon_button("download", f"Download {name}", download)
            icon_button("delete", f"Delete {name}", saving(tracker, house_rules.delete, name))


def _encounters(tracker: Tracker) -> list[Encounter]:
    """Each room against the party, then an example for one who has neither."""
    members, found = party.present(tracker.store), []
    for room in rooms.rooms(tracker.store):
        with suppress(InputError):  # the rooms' page says why it cannot be fought
            found.append(room.against(members, "bx"))
    return [*found, load_encounter(_EXAMPLE)]


class _Editor:
    def __init__(self, tracker: Tracker, original: Procedure, editing: str | None) -> None:
        self.tracker, self.original, self.editing = tracker, original, editing
        self.odds = Errand()
        self.encounters = _encounters(tracker)
        fresh = {
            "name": house_rules.free_name(tracker.store, original.name),
            "summary": f"A house rule, from {original.name}.",
            "source": None,
            "rulings": (),
        }
        heading(f"Change {editing}" if editing else f"A house rule, from {original.name}", 1)
        self.show_soon = after_typing(self._show)
        with box("editor") as self.editor:
            with box("stack"):
                self.form = RuleForm(
                    original if editing else original.model_copy(update=fresh),
                    self._changed,
                    self._check_name,
                )
            with box("stack beside"):
                self._preview()
        self._show()

    def _changed(self) -> None:
        mark_unsaved(self.editor)
        self.show_soon()

    def _check_name(self, name: str) -> None:
        house_rules.check_name(self.tracker.store, name, self.editing)

    def _preview(self) -> None:
        with box("panel", "section").props("id=words"):
            heading("In plain words")
            self.words = box("sentences")
        with box("panel", "section").props("id=effect"):
            heading("What it does to the odds")
            names = [each.name for each in self.encounters]
            self.where = Form(on_change=self._show).choice(
                "room", "In", dict(enumerate([*names[:-1], f"{names[-1]} (an example)"]))
            )
            self.effect = box("stack")
        with box("line"):
            ui.button("Save and use at the table", on_click=lambda: self._save(use=True))
            ui.button("Save", on_click=lambda: self._save(use=False)).props("outline")
        self.trouble = ui.label().classes("mistake").props("role=alert")

    def _show(self) -> Procedure | None:
        procedure = self.form.read()
        self.trouble.text = "" if procedure else "Something in the form needs mending: it is marked in red."
        for part in (self.words, self.effect):
            part.classes(**{"remove" if procedure else "add": "stale"})
        if procedure is None:
            return None
        with self.words.clear():
            for section in rules(procedure):
                heading(section.title, 3)
                for point in section.points:
                    ui.label(point)
        encounter = self.encounters[self.where.value]
        # Its name and summary change no odds, so typing them starts no new run.
        pair = [self.original, procedure.model_copy(update={"name": "this rule", "summary": "-"})]
        draw = partial(_effect, before="As saved" if self.editing else self.original.name)
        foretell(self.tracker, self.odds, [Forecast(encounter, pair, self.effect, draw)], FIGHTS_EACH)
        return procedure

    def _save(self, use: bool) -> None:
        def save(_: object) -> None:
            assert procedure is not None
            house_rules.save(self.tracker.store, procedure, self.editing)
            self.editing = procedure.name  # so that a second click saves the same rule
            if use:
                house_rules.use_at_the_table(self.tracker.store, procedure.name)

        if (procedure := self._show()) and self.form.top.attempt(save):
            self.tracker.changed()
            mark_saved(then_open="/rooms" if use else "/rules")
        else:
            self.trouble.text = "It is not saved yet: mend what is marked in red."
            ui.run_javascript("document.querySelector('.q-field--error')?.scrollIntoView({block: 'center'})")


def _effect(comparison: Comparison, before: str) -> None:
    old, new = comparison.results
    rows = [
        ("", before, "This rule"),
        (f"{old.sides[0].name} wins", *(percent(first_side_wins(odds).value) for odds in (old, new))),
        ("A character dies", *(percent(odds.sides[0].any_death.value) for odds in (old, new))),
        ("Rounds", *(fixed(odds.rounds.value, 1) for odds in (old, new))),
        ("Initiative dice a round", *(fixed(odds.table_cost.initiative_dice, 1) for odds in (old, new))),
    ]
    with box("figures"):
        for cell in (cell for row in rows for cell in row):
            ui.label(cell)
    assert new.difference is not None
    change = f"Wins change by {points(new.difference.value)} points"
    verdict = f"{change}, which is {'a real difference' if direction(new) else 'within sampling error'}."
    ui.label(
        verdict if abs(new.difference.value) >= _LEAST_SHOWN else "The chance of a win does not change."
    ).classes("verdict")
    ui.label(f"{new.fights:,} fights each, seed {new.seed}. {rough_because(new)}".strip()).classes("faint")
