"""One room under several procedures, and how many of its monsters make an even fight."""

from base64 import b64encode
from collections.abc import Callable
from typing import Annotated, Any

from nicegui import ui

from firstblow.analysis.method import COMPILING, FIGHTS_EACH, LARGEST_SEED, MOST_FIGHTS, USUAL_SEED
from firstblow.errors import InputError, located
from firstblow.model.base import Name, Several, Written, between
from firstblow.reading.procedures import CORE, load_procedure, own_files, procedure_names
from firstblow.report.document import Chart, Paragraph, Table
from firstblow.report.page import block_html
from firstblow.report.run import Run
from firstblow.table.campaign import house_rules, party, rooms
from firstblow.table.campaign.rooms import Room
from firstblow.web.campaign import jobs
from firstblow.web.campaign.forecast import Errand
from firstblow.web.campaign.forms import Form
from firstblow.web.campaign.pieces import box, campaign_frame, file_name, heading, named, quiet_button
from firstblow.web.frame import telling_errors
from firstblow.web.tracker import Tracker


class _Asked(Written):
    fights: Annotated[int, between(1, MOST_FIGHTS)] = FIGHTS_EACH
    seed: Annotated[int, between(0, LARGEST_SEED)] = USUAL_SEED
    procedures: Several[Name] = ()
    monster: Name = ""


# A job for the worker, with its arguments.
_Plan = Callable[[_Asked], tuple[Any, ...]]


def add(tracker: Tracker) -> None:
    @ui.page("/compare")
    async def page(room: str = "") -> None:
        with campaign_frame("Compare"):
            prepared = {str(each.id): each for each in rooms.rooms(tracker.store)}
            with box("line"):
                heading("Compare", 1).classes("grow title")
                if prepared:
                    chosen = prepared.get(room) or next(iter(prepared.values()))
                    names = {id: each.name for id, each in prepared.items()}
                    picker = Form({"room": str(chosen.id)}).choice("room", "Room", names).classes("broad")
                    picker.on_value_change(lambda: ui.navigate.to(f"/compare?room={picker.value}"))
            if not party.present(tracker.store):
                ui.link("Enter the party first: a comparison is of how it fares in a room.", "/party")
            elif not prepared:
                ui.link("Prepare a room first: a comparison is of how the party fares in it.", "/rooms")
            else:
                _side_by_side(tracker, chosen)
                _how_many(tracker, chosen)


def _run(tracker: Tracker, room: Room, names: tuple[str, ...]) -> Run:
    """With the room and the party as they are at the click."""
    room = next((each for each in rooms.rooms(tracker.store) if each.id == room.id), room)
    with located(key="procedures"):
        if not names:
            raise InputError("none is chosen", "Choose at least one.")
        procedures = [load_procedure(name) for name in names]
    return Run(room.against(party.present(tracker.store), names[0]), procedures)


def _procedures(form: Form, label: str) -> ui.select:
    return form.choice("procedures", label, {name: name for name in procedure_names()}, several=True)


def _known(*names: str) -> list[str]:
    return [name for name in dict.fromkeys(names) if name in procedure_names()]


def _side_by_side(tracker: Tracker, room: Room) -> None:
    def plan(asked: _Asked) -> tuple[Any, ...]:
        return jobs.side_by_side, _run(tracker, room, asked.procedures)

    form = Form({"procedures": _known(house_rules.name_at_the_table(tracker.store), *own_files(), *CORE)})
    with box("panel", "section").props("id=side-by-side"):
        heading("The procedures side by side")
        _procedures(form, "Procedures; differences are from the first").props("use-chips")
        _runner(tracker, form, box("line inputs"), "Compare", plan)


def _how_many(tracker: Tracker, room: Room) -> None:
    def plan(asked: _Asked) -> tuple[Any, ...]:
        return jobs.how_many, _run(tracker, room, asked.procedures), asked.monster

    form = Form({"procedures": _known(house_rules.name_at_the_table(tracker.store))})
    with box("panel", "section").props("id=how-many"):
        heading("How many of these make it even?")
        with box("line inputs") as line:
            form.choice("monster", "Monster", {it.name: it.name for it in room.alone().sides[1].creatures})
            _procedures(form, "Under")
        _runner(tracker, form, line, "Find out", plan)


def _runner(tracker: Tracker, form: Form, line: ui.element, verb: str, plan: _Plan) -> None:
    """The button that starts a long run, its progress, and its report."""
    errand = Errand()

    def running(now: bool) -> None:
        progress.visible = now
        go.enabled = not now

    def tell(done: float) -> None:
        bar.value = done
        doing.text = (
            "Starting…" if not done else f"Fighting: {done:.0%}" if done < 1 else "Drawing the charts…"
        )

    def start(table: dict[str, Any]) -> None:
        asked = _Asked.read(table)
        job = plan(asked)

        async def work() -> None:
            try:
                drawn = await tracker.long_worker.run(
                    *job,
                    on_progress=tell,
                    on_compiling=lambda: doing.set_text(COMPILING),
                    fights=asked.fights,
                    fewer_if_plain="fights" not in asked.model_fields_set,
                    seed=asked.seed,
                )
                with report.clear():
                    _report(tracker, drawn)
            except InputError as error:
                form.blame(error)
            running(False)

        tell(0)
        running(True)
        errand.start(work)

    def cancel() -> None:
        errand.stop()
        running(False)

    with line:
        form.number("fights", "Fights each", str(FIGHTS_EACH))
        form.number("seed", "Seed", str(USUAL_SEED))
        go = ui.button(verb, on_click=lambda: form.attempt(start))
    form.message()
    with box("line") as progress:
        bar = (
            ui.linear_progress(show_value=False, size="8px").props("rounded instant-feedback").classes("grow")
        )
        doing = ui.label().classes("faint")
        quiet_button("Cancel", cancel)
    report = box("report")
    running(False)


def _report(tracker: Tracker, drawn: jobs.Drawn) -> None:
    document = drawn.document

    async def download(name: str, job: Callable[..., bytes | str], what: object) -> None:
        with telling_errors():
            ui.download.content(await tracker.long_worker.run(job, what), file_name(document.title, name))

    def figure(chart: Chart) -> None:
        svg = drawn.svgs[chart.name]
        with ui.element("figure"):
            with box("wide"):
                image = ui.element("img")
                image.props["src"] = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
                image.props["alt"] = chart.title
            with box("line"):
                png = quiet_button(
                    "PNG", lambda: download(f"-{chart.name}.png", jobs.picture, chart), "download"
                )
                named(png, f"Download as PNG: {chart.title}")
                name = file_name(document.title, f"-{chart.name}.svg")
                named(
                    quiet_button("SVG", lambda: ui.download.content(svg, name), "download"),
                    f"Download as SVG: {chart.title}",
                )

    for answer in drawn.answers:
        ui.label(answer).classes("answer")
    if drawn.note:
        ui.label(drawn.note).classes("note")
    # Words lead, then the charts side by side, then the tables.
    for block in sorted(
        document.blocks, key=lambda it: (not isinstance(it, Paragraph), isinstance(it, Table))
    ):
        if isinstance(block, Chart):
            figure(block)
        else:
            ui.html(block_html(block), sanitize=False)  # which escapes all its text
    quiet_button(
        "Download the whole report", lambda: download(".html", jobs.whole_report, document), "download"
    )
