"""A paused fight has marked the party. Before they go into another, the referee says what comes of it."""

from collections.abc import Callable

from nicegui import ui

from firstblow.table.campaign import conflicts
from firstblow.table.fight.live import LiveFight
from firstblow.web.campaign.pieces import box, sheet_over_the_page
from firstblow.web.frame import telling_errors
from firstblow.web.tracker import Tracker
from firstblow.web.unsaved import mark_saved


def once_free(tracker: Tracker, go_in: Callable[[], LiveFight]) -> None:
    """Opens the fight that `go_in` starts, when the party is in no other."""
    with telling_errors():
        if paused := conflicts.unfinished(tracker.store):
            _ask(tracker, tracker.fight(paused[0].id), go_in)
        else:
            mark_saved(then_open=f"/fight/{go_in().id}")
            tracker.changed()


def _ask(tracker: Tracker, live: LiveFight, go_in: Callable[[], LiveFight]) -> None:
    def settle(how: Callable[[LiveFight], None]) -> None:
        if dialog.value:  # not a double click
            dialog.close()
            with dialog.client.content, telling_errors():
                how(live)
                tracker.changed()
                once_free(tracker, go_in)

    when = f"in round {live.fight.round}" if live.fight.round else "before its first round"
    with sheet_over_the_page(f"The party is still in {live.name}") as dialog:
        ui.label(f"That fight is paused {when}, and the party bears its wounds so far.")
        for label, meaning, click in (
            ("End it there", "Its wounds and deaths stand.", lambda: settle(conflicts.end_there)),
            ("Take it back", "It never happened to the party.", lambda: settle(conflicts.take_back)),
            ("Resume it", "The new fight waits.", lambda: ui.navigate.to(f"/fight/{live.id}")),
        ):
            with box("line no-wrap"):
                ui.button(label, on_click=click).props("outline no-wrap").style("min-width: 130px")
                ui.label(meaning).classes("faint")
