"""Renaming and deleting house rules, and telling their names apart."""

import unicodedata
from pathlib import Path

import pytest
from helpers.commands import firstblow
from helpers.tabling import restore

from firstblow.errors import InputError
from firstblow.reading.procedures import load_procedure
from firstblow.table.campaign import house_rules
from firstblow.table.campaign.house_rules import load, name_at_the_table, now_called, put
from firstblow.table.storage import rule_files
from firstblow.table.storage.backup import backup
from firstblow.table.storage.rule_files import contents

CAFE, CAFE_APART = "café", unicodedata.normalize("NFD", "café")


def die(faces):
    return f'extends = "bx"\ninitiative.die = {faces}\n'.encode()


def save_as(store, old, new, **changes):
    return house_rules.save(store, load(store, old).model_copy(update={"name": new, **changes}), old)


def bring_back(store, name):
    house_rules.bring_back(store, next(it.id for it in house_rules.discarded(store) if it.name == name))


@pytest.fixture
def blind_to_case(monkeypatch):
    """Makes the rules' folder behave as it does on Windows and macOS, at their least helpful."""
    exists, samefile, rename, write = Path.exists, Path.samefile, Path.rename, rule_files.write_whole

    def held(path):
        listed = path.parent.glob("*") if path.suffix == ".toml" else ()
        return next((each for each in listed if each.name.lower() == path.name.lower()), path)

    monkeypatch.setattr(Path, "exists", lambda path: exists(held(path)))
    monkeypatch.setattr(Path, "samefile", lambda path, other: samefile(held(path), held(other)))
    monkeypatch.setattr(Path, "rename", lambda path, goal: rename(held(path), held(goal)))
    monkeypatch.setattr(rule_files, "write_whole", lambda path, data: write(held(path), data))


@pytest.fixture
def by_hand(store):
    """Puts files in the folder that only some file systems can hold together."""

    def place(files):
        house_rules.folder(store).mkdir()
        for name, data in files.items():
            (house_rules.folder(store) / f"{name}.toml").write_bytes(data)
        if contents(store).keys() != files.keys():
            pytest.skip("this file system cannot tell these names apart")

    return place


def test_a_rename_is_followed_by_the_table_the_heirs_and_the_earlier_versions(store):
    put(store, "ours", die(8))
    put(store, "ours", b"# 1979\n" + die(10))
    child = '\ufeff# once extends = "ours"\r\nsummary = "ours"\r\nExtends = {} # ours\r\n'
    put(store, "child", child.format("'Ours'").encode())
    put(store, "by-file", b'extends = "ours.toml"')
    house_rules.use_at_the_table(store, "ours")
    save_as(store, "ours", "Ælfric's way")
    assert contents(store) == {
        "Ælfric's way": b"# 1979\n" + die(10),
        "child": child.format('"Ælfric\'s way"').encode(),
        "by-file": 'extends = "Ælfric\'s way.toml"'.encode(),
    }
    assert name_at_the_table(store) == now_called(store, "ours") == "Ælfric's way"
    bring_back(store, "Ælfric's way")
    assert [load(store, name).initiative.die for name in contents(store)] == [8, 8, 8]


def test_an_old_name_leads_through_every_rename_until_it_is_taken_again(store):
    put(store, "a", die(8))
    save_as(store, "a", "b", spoil=False)
    save_as(store, "b", "c")
    restore(store, backup(store))
    assert [now_called(store, name) for name in ("a", "b", "c", "bx", "z")] == ["c", "c", "c", "bx", "z"]
    assert not load(store, "c").spoil
    house_rules.save(store, load_procedure("d20").model_copy(update={"name": "a"}))
    assert now_called(store, "a") == "a"
    house_rules.delete(store, "a")
    save_as(store, "c", "b")
    assert [now_called(store, name) for name in "abc"] == ["a", "b", "b"]


def test_a_deleted_heir_comes_back_extending_the_new_name(store):
    put(store, "ours", die(8))
    put(store, "child", b'extends = "ours"')
    house_rules.delete(store, "child")
    save_as(store, "ours", "new")
    bring_back(store, "child")
    assert load(store, "child").initiative.die == 8


def test_nothing_is_lost_where_the_file_system_is_blind_to_case(store, blind_to_case):
    put(store, "ours", die(8))
    kept = backup(store)
    save_as(store, "ours", "OURS")
    assert contents(store) == {"OURS": die(8)}
    put(store, "OURS", die(10))
    restore(store, kept)
    assert contents(store) == {"ours": die(8)}
    bring_back(store, "OURS")
    assert contents(store) == {"OURS": die(10)}
    bring_back(store, "ours")
    assert contents(store) == {"ours": die(8)}


@pytest.mark.parametrize("name", ["CAFÉ", "cafe", "cafè", CAFE, CAFE_APART, "Sémper"])
@pytest.mark.parametrize("held", [CAFE, CAFE_APART])
def test_a_name_that_differs_only_in_case_or_accents_is_taken(store, held, name):
    put(store, held, die(8))
    put(store, "other", die(10))
    for editing in (None, "other"):
        with pytest.raises(InputError, match="there is already a procedure called"):
            house_rules.save(store, load_procedure("bx").model_copy(update={"name": name}), editing)
    assert contents(store) == {held: die(8), "other": die(10)}


def test_either_spelling_of_an_accent_finds_the_one_file(store):
    put(store, CAFE_APART, die(8))
    assert save_as(store, CAFE_APART, CAFE, spoil=False) == CAFE_APART
    assert ([*contents(store)], load(store, CAFE).spoil) == ([CAFE_APART], False)


def test_files_that_differ_only_in_case_or_accents_are_never_mistaken(store, by_hand):
    dice = {"Ours": 4, "ours": 8, CAFE: 10, CAFE_APART: 12, "cafe": 20}
    by_hand({name: die(faces) for name, faces in dice.items()} | {"child": b'extends = "Ours"'})
    assert {name: load(store, name).initiative.die for name in dice} == dice
    assert '"OURS" could be the procedure "Ours" or "ours". Spell it' in firstblow("procedures OURS").err
    assert (house_rules.heirs(store, "Ours"), house_rules.heirs(store, "ours")) == (["child"], [])
    house_rules.use_at_the_table(store, "Ours")
    save_as(store, "ours", "new")
    house_rules.delete(store, CAFE)
    assert house_rules.at_the_table(store).initiative.die == load(store, "child").initiative.die == 4
    bring_back(store, CAFE)
    assert [load(store, name).initiative.die for name in (CAFE, CAFE_APART, "new")] == [10, 12, 8]


@pytest.mark.parametrize("used", ["ours", "grandchild"])
@pytest.mark.parametrize("chosen_since", [None, "bx", "d20"])
def test_bringing_back_puts_the_rule_at_the_table_unless_another_was_chosen(store, used, chosen_since):
    put(store, "ours", die(8))
    put(store, "child", b'extends = "ours"')
    put(store, "grandchild", b'extends = "child.toml"')
    house_rules.use_at_the_table(store, used)
    assert house_rules.heirs(store, "ours") == ["child", "grandchild"]
    house_rules.delete(store, "ours")
    assert name_at_the_table(store) == "bx"
    if chosen_since:
        house_rules.use_at_the_table(store, chosen_since)
    bring_back(store, "ours")
    assert name_at_the_table(store) == (chosen_since or used)


def test_renaming_a_file_with_a_built_in_name_leaves_those_who_meant_the_built_in(store):
    put(store, "semper", die(8))
    put(store, "by-name", b'extends = "semper"')
    put(store, "by-file", b'extends = "semper.toml"')
    house_rules.use_at_the_table(store, "semper")
    assert not house_rules.leaves_the_table(store, "semper")
    house_rules.rename(store, "semper", "our-semper")
    assert name_at_the_table(store) == now_called(store, "semper") == "semper"
    assert [load(store, name).initiative.die for name in ("our-semper", "by-file", "by-name")] == [8, 8, 6]
