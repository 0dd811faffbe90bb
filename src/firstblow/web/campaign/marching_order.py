"""The party's marching order: set once, and used by every room."""

from nicegui import ui

from firstblow.engine.enums import RANK_DEPTH
from firstblow.report.phrases import grouped
from firstblow.table.campaign import party
from firstblow.web.campaign.pieces import box, heading, icon_button, live_part, saving
from firstblow.web.tracker import Tracker


def marching_order(tracker: Tracker) -> None:
    def state() -> object:
        return [(me.id, me.name, me.sheet.entry.behind) for me in party.present(tracker.store)]

    live_part(tracker, lambda: _draw(tracker), state)


def _draw(tracker: Tracker) -> None:
    members = party.present(tracker.store)
    if len(members) < 2:
        return
    ranks = grouped(members, lambda me: me.sheet.entry.behind)
    with box("panel", "section").props("id=marching"):
        with box("line"):
            heading("Marching order").classes("grow")
            ui.label("Every room uses it. Where a rank is too wide, the frail give way.").classes("faint")
        for behind in sorted(ranks):
            with box("line rank"):
                ui.label(f"{behind} feet behind" if behind else "In front").classes("faint place")
                for me in ranks[behind]:
                    with box("marcher"):
                        forward = saving(tracker, party.set_rank, me.id, max(0, behind - RANK_DEPTH))
                        icon_button("arrow_upward", f"Move {me.name} forward", forward).set_enabled(
                            behind > 0
                        )
                        ui.label(me.name)
                        back = saving(tracker, party.set_rank, me.id, behind + RANK_DEPTH)
                        icon_button("arrow_downward", f"Move {me.name} back", back)
