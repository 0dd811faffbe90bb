"""The house rules' pages and the compare page, in Chromium."""

import re

import pytest
from helpers.doing import COMPILING, button, downloaded, field, fill, go, leads_to
from helpers.preparing import ALDRIC, enlist, prepare
from helpers.tabling import restore
from playwright.sync_api import expect

from firstblow.table.campaign import house_rules
from firstblow.table.storage.backup import backup


@pytest.fixture
def served(server, store):
    enlist(store, ALDRIC)
    prepare(store, "3 orcs")
    for name, text in {
        "ours": 'extends = "bx"',
        "child": 'extends = "ours"',
        "semper": "spoil = false",
    }.items():
        house_rules.put(store, name, text.encode())
    house_rules.put(store, "broken", b"die = 6")
    house_rules.use_at_the_table(store, "ours")
    with server.store() as held:
        restore(held, backup(store))
        yield held


def test_a_rule_is_renamed_deleted_and_brought_back_and_the_table_follows(served, server, tabs):
    page = tabs(server.url + "/rules/write?edit=ours")
    fill(page, {"Name": "tuesday"})
    leads_to(page, button(page, "Save"), "/rules$")
    expect(page.locator(".listed", has_text="At the table")).to_contain_text("tuesday")

    expect(page.locator("#own")).to_contain_text("not used, because a built-in procedure has its name")
    button(page, "Rename it our-semper").click()
    expect(button(page, "Edit our-semper")).to_be_visible()
    button(page, "Delete tuesday").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("child extends it.*go back to bx"))
    button(page, "Delete it").click()
    expect(page.locator("#built-in .listed", has_text="At the table")).to_contain_text("bx")
    page.get_by_label("Bring back tuesday").first.click()
    expect(page.locator(".listed", has_text="At the table")).to_contain_text("tuesday")


def test_on_a_phone_a_comparison_waits_its_turn_downloads_meanwhile_and_is_kept(served, server, tabs):
    page = tabs(server.url + "/compare")
    page.set_viewport_size({"width": 390, "height": 800})
    compare, even = page.locator("#side-by-side"), page.locator("#how-many")
    expect(compare).to_contain_text('broken is left out. broken.toml: "die" is in the wrong place')
    even.locator(".q-select", has=field(page, "Under")).locator(".q-field__append").click()
    expect(page.get_by_role("option", name="child")).to_contain_text("A house rule that extends ours.")
    page.keyboard.press("Escape")
    fill(compare, {"Fights each": "1,000"})
    button(compare, "Compare").click()
    expect(compare.locator("table").first).to_contain_text("ours", timeout=COMPILING)
    difference = compare.locator("tbody tr").nth(5).locator("td").nth(2).bounding_box()
    expect(compare.locator("th").nth(2)).to_have_text("Difference")
    assert difference["x"] + difference["width"] <= 390 - 32
    assert compare.locator("img").evaluate_all("all => all.every(it => it.width > 0.85 * it.naturalWidth)")

    fill(even, {"Fights each": "1,000,000,000"})
    button(even, "Find out").click()
    expect(even).to_contain_text("Fighting: ")
    button(compare, "Compare").click()
    expect(compare).to_contain_text("Waiting for another run to finish:How many of these")
    assert downloaded(page, compare.get_by_label("Download as PNG").first).startswith(b"\x89PNG")
    button(compare, "Cancel").click()
    button(even, "Cancel").click()

    go(page, "Backup")
    enlist(served, {"name": "Zed", "class": "thief"})
    house_rules.put(served, "child", b'extends = "d20"')
    page.go_back()
    expect(field(compare, "Fights each")).to_have_value("1,000")
    expect(compare.locator("table").first).to_contain_text("ours")
    expect(compare.locator(".outdated")).to_contain_text("The party and the rule child have changed")
