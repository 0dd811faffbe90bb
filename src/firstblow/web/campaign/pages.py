"""Registers every page of the campaign."""

from firstblow.web.campaign import backup_page, compare_page, party_page, room_form, rooms_page, rules_page
from firstblow.web.tracker import Tracker


def add(tracker: Tracker) -> None:
    for module in (party_page, rooms_page, room_form, compare_page, rules_page, backup_page):
        module.add(tracker)
