"""The party: who is in it, how each stands, and what is done between fights."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from firstblow.model.encounter import EncounterFile
from firstblow.model.entry import Entry
from firstblow.table.campaign import party
from firstblow.table.campaign.sheets import Change, Member, Standing, sheets_from
from firstblow.web.adding import Adder
from firstblow.web.campaign.forecast import warm_up
from firstblow.web.campaign.forms import Form
from firstblow.web.campaign.member_form import QuickForm, edit_sheet, offer_upload
from firstblow.web.campaign.pieces import (
    bin_of,
    box,
    campaign_frame,
    heading,
    icon_button,
    live_part,
    meter,
    named,
    quiet_button,
    saving,
    upload_button,
)
from firstblow.web.tracker import Tracker

_RESTS: dict[party.Rest, tuple[str, str]] = {
    "night": ("Sleep a night", "Spells come back."),
    "day": ("Rest a day", "Spells come back, and each heals 1d3."),
    "whole": ("Rest until healed", "Spells come back, and every wound heals."),
}
_ABSENCES = {"away": "Staying behind", "captive": "Captive", "dead": "Dead"}
_RETURNS = {"away": "Rejoins the party", "captive": "Is freed", "dead": "Lives after all"}
_LATELY = 6


def add(tracker: Tracker) -> None:
    store = tracker.store

    @ui.page("/party")
    async def page() -> None:
        def fold_away() -> None:
            adding.visible = False

        def draw() -> None:
            with box("line"):
                heading("The party", 1).classes("grow title")
                if party.members(store):
                    _rest_buttons(tracker)
            _roster(tracker, unfold=lambda: adding.set_visibility(True))

        with campaign_frame("The party"):
            warm_up(tracker)
            live_part(tracker, draw, lambda: party.members(store))
            with box("panel", "section").props("id=adding") as adding:
                _ways_in(tracker, fold_away)
            adding.visible = not party.members(store)
            live_part(
                tracker,
                lambda: _history(tracker),
                lambda: (party.happenings(store, _LATELY), party.members(store, True)),
            )


def _rest_buttons(tracker: Tracker) -> None:
    def rest(length: party.Rest) -> Callable[[], None]:
        return saving(tracker, lambda store: ui.notify(party.rest(store, length)))

    with box("line rests"):
        for length, (label, meaning) in _RESTS.items():
            ui.button(label, on_click=rest(length)).props(f'outline no-wrap title="{meaning}"')


def _ways_in(tracker: Tracker, done: Callable[[], object]) -> None:
    def join(entries: list[Entry], _: object) -> None:
        party.join(
            tracker.store, [sheet for entry in entries for sheet in sheets_from(entry, tracker.catalogue)]
        )
        tracker.changed()
        done()

    with ui.context.client.content:
        adder = Adder("Add to the party", tracker.catalogue, lambda: (True, EncounterFile()), join)
    with box("line"):
        ui.label("A class is enough: whatever you leave empty is filled in, as shown in grey.").classes(
            "grow title"
        )
        ui.button("Paste", icon="content_paste", on_click=adder.open).props("flat")
        upload_button("Upload a sheet or export", lambda name, data: offer_upload(tracker, name, data, done))
    QuickForm(tracker, done)


def _roster(tracker: Tracker, unfold: Callable[[], object]) -> None:
    members = party.members(tracker.store)
    if not members:
        quiet_button("Add members", unfold, "add").classes("unfold self-start")
        return
    with box("panel members", "section"):
        for member in members:
            _member(tracker, member)
        with box("line"):
            quiet_button("Add members", unfold, "add")
            ui.space()
            ui.link("On to the rooms", "/rooms")


def _happens(tracker: Tracker, member: Member, what: str, change: Change) -> Callable[[], None]:
    return saving(tracker, party.record, f"{member.name} {what}", {member.id: change})


def _member(tracker: Tracker, member: Member) -> None:
    entry, it = member.rested(), member.creature()
    calling = f"{entry.class_} {it.level}" if entry.class_ else f"HD {it.hd}"
    kit = [
        calling + ", retainer" * it.retainer,
        f"AC {it.ac}",
        *(each.name for each in it.routines if not each.item),
    ]
    kit += [item for item in entry.items if item not in kit]
    kit += [f"drained of {member.levels_drained}"] * bool(member.levels_drained)
    with box(f"member {member.standing}", "article") as row:
        named(row, member.name)
        with box("sheet-line"):
            ui.label(member.name).classes("text-weight-medium")
            ui.label(" · ".join(kit)).classes("faint")
        with box("line spells"):
            if member.standing != "present":
                ui.label(_ABSENCES[member.standing]).classes(
                    "badge bad" if member.standing != "away" else "badge"
                )
            if member.standing in ("dead", "captive"):
                quiet_button("Replace", partial(edit_sheet, tracker, member, replacing=True))
            for name, ready in member.spells if member.standing != "dead" else ():
                change = Change(spells={name: 1 if ready else -1})
                spell = box("spell", "button").on(
                    "click", _happens(tracker, member, f"{'casts' if ready else 'regains'} {name}", change)
                )
                named(
                    spell.props(f"aria-pressed={str(not ready).lower()}"),
                    f"{name}, {'ready' if ready else 'spent'}",
                )
                with spell:
                    ui.label(name)
        _hit_points(tracker, member)
        with icon_button("more_vert", f"More for {member.name}"), ui.menu():
            _menu(tracker, member)


def _hit_points(tracker: Tracker, member: Member) -> None:
    def set_hp(typed: str) -> None:
        if form.attempt(lambda _: party.set_hp(tracker.store, member, typed)):
            tracker.changed()

    form = Form({"hp": member.hp}, tight=True)
    with box("health"):
        if member.standing != "dead":
            meter(member.hp / member.max_hp, "good" if member.hp * 2 > member.max_hp else "bad")
            field = form.text("hp", "hp").props(
                f'suffix="/ {member.max_hp}" title="Type a total, or +4 to heal 4"'
            )
            field.on("change", lambda event: set_hp(str(event.args)))
            field.on("focus", js_handler="(event) => event.target.select?.()")
    form.message()


def _menu(tracker: Tracker, member: Member) -> None:
    def becomes(standing: Standing, label: str) -> None:
        ui.menu_item(label, _happens(tracker, member, label.lower(), Change(standing=standing)))

    ui.menu_item("Edit the sheet", lambda: edit_sheet(tracker, member))
    if 0 < member.hp < member.max_hp:
        ui.menu_item("Heal fully", _happens(tracker, member, "is healed", Change(healed=True)))
    if member.standing == "present":
        becomes("away", "Stays behind")
    else:
        becomes("present", _RETURNS[member.standing])
    ui.menu_item("Replace with someone new", lambda: edit_sheet(tracker, member, replacing=True))
    ui.menu_item("Delete", saving(tracker, party.set_deleted, member.id, True))


def _history(tracker: Tracker) -> None:
    if lately := party.happenings(tracker.store, _LATELY):
        with box("panel", "section").props("id=lately"):
            heading("Lately")
            for each in lately:
                with box("line no-wrap"):
                    ui.label(each.label).classes("grow struck" if each.deleted else "grow")
                    change = saving(tracker, party.take_back, each.id, not each.deleted)
                    quiet_button("Let it stand" if each.deleted else "Take back", change)
    gone = [(each.id, each.name) for each in party.members(tracker.store, deleted=True)]
    bin_of(tracker, "Deleted and replaced", gone, partial(party.set_deleted, deleted=False))
