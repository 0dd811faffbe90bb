"""Everything in one file, and back again."""

from datetime import date, datetime
from functools import partial
from pathlib import Path

from nicegui import Client, ui

from firstblow.errors import InputError
from firstblow.table.campaign.backup import LARGEST_BACKUP, backup, kept_backups, restore
from firstblow.web.campaign.pieces import box, campaign_frame, heading, quiet_button, upload_button
from firstblow.web.frame import telling_errors
from firstblow.web.tracker import Tracker

_MOST_OFFERED = 5


def add(tracker: Tracker) -> None:
    @ui.page("/backup")
    async def page(restored: str = "") -> None:
        def download() -> None:
            with telling_errors():
                ui.download.content(backup(tracker.store), f"firstblow-{date.today()}.sqlite")

        with campaign_frame("Backup"):
            heading("Backup", 1)
            with box("columns"):
                with box("panel", "section"):
                    heading("Keep a copy")
                    ui.label("One file holds the party, the rooms, your house rules and every fight.")
                    with box("line"):
                        ui.button("Download a backup", icon="download", on_click=download)
                    ui.label(f"Every change is already saved in {tracker.store.folder}.").classes("faint")
                with box("panel", "section"):
                    heading("Restore")
                    ui.label(
                        "A backup replaces all that is here. What it replaces is kept, so you can go back."
                    )
                    with box("line"):
                        upload_button(
                            "Restore from a backup", lambda _, data: _restore(tracker, data), LARGEST_BACKUP
                        )
                    if restored:
                        ui.label("The backup is restored.").classes("badge good").props("role=status")
                    for path in kept_backups(tracker.store)[:_MOST_OFFERED]:
                        with box("line"):
                            when = datetime.fromtimestamp(path.stat().st_mtime)
                            ui.label(f"As it was before the restore of {when:%d %b, %H:%M:%S}").classes(
                                "grow"
                            )
                            quiet_button("Go back", partial(_go_back, tracker, path), "undo")


def _go_back(tracker: Tracker, path: Path) -> None:
    with telling_errors():
        try:
            _restore(tracker, path.read_bytes())
        except OSError as error:
            raise InputError(f"it cannot be read ({error.strerror})", "", (str(path),)) from None


def _restore(tracker: Tracker, data: bytes) -> None:
    restore(tracker.store, data)
    tracker.forget_fights()
    for client in [*Client.instances.values()]:
        if client is not ui.context.client:
            client.run_javascript("location.reload()")
    ui.navigate.to("/backup?restored=yes")
