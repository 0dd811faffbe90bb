"""A finished run's answers, charts and tables, and their downloads."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import replace

from nicegui import ui

from firstblow.report.document import Chart, Paragraph, Table
from firstblow.report.page import block_html
from firstblow.web.campaign import jobs
from firstblow.web.campaign.pieces import box, file_name, named, quiet_button
from firstblow.web.frame import telling_errors
from firstblow.web.worker import Worker


def show_report(drawn: jobs.Drawn, drawer: Worker) -> None:
    """`drawer` makes the downloads."""
    document = drawn.document

    def offer(label: str, ending: str, job: Callable[..., bytes | str], what: object) -> ui.button:
        async def download() -> None:
            button.props("loading")
            with button.client.content, telling_errors():  # a later run may replace the button meanwhile
                ui.download.content(await drawer.run(job, what), file_name(document.title, ending))
            if not button.is_deleted:
                button.props(remove="loading")

        button = quiet_button(label, download, "download")
        return button

    def figure(chart: Chart) -> None:
        svg, narrow = drawn.svgs[chart.name]
        with ui.element("figure"):
            with ui.element("picture"):
                ui.element("source").props('media="(max-width: 600px)"').props["srcset"] = _link(narrow)
                image = ui.element("img")
                image.props["src"], image.props["alt"] = _link(svg), chart.title
            with box("line"):
                named(
                    offer("PNG", f"-{chart.name}.png", jobs.picture, svg), f"Download as PNG: {chart.title}"
                )
                name = file_name(document.title, f"-{chart.name}.svg")
                named(
                    quiet_button("SVG", lambda: ui.download.content(svg, name), "download"),
                    f"Download as SVG: {chart.title}",
                )

    for answer in drawn.answers:
        with ui.element("div"):
            ui.label(answer.count).classes("answer")
            ui.label(answer.cost).classes("cost")
    if drawn.note:
        ui.label(drawn.note).classes("note")
    # Words lead, then the charts side by side, then the tables.
    for block in sorted(
        document.blocks, key=lambda it: (not isinstance(it, Paragraph), isinstance(it, Table))
    ):
        if isinstance(block, Chart):
            figure(block)
        else:
            shown = _difference_early(block) if isinstance(block, Table) else block
            ui.html(block_html(shown), sanitize=False)  # which escapes all its text
    offer("Download the whole report", ".html", jobs.whole_report, drawn)


def _link(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def _difference_early(table: Table) -> Table:
    """Beside the wins that it is a difference in, where a phone has room for it."""

    def moved(cells: Sequence[str]) -> list[str]:
        return [*cells[:2], cells[-1], *cells[2:-1]]

    if table.header[-1] != "Difference":
        return table
    return replace(table, header=moved(table.header), rows=[*map(moved, table.rows)])
