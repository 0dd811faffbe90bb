"""House rules' files, backups, and what earlier releases saved."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest
from helpers.commands import firstblow
from helpers.preparing import ALDRIC, DAGNY, InRoom, enlist, everything, member, prepare
from helpers.tabling import restore
from nicegui import Client, ui

from firstblow.errors import InputError
from firstblow.model.catalogue import built_in
from firstblow.model.entry import Entry
from firstblow.reading.procedures import built_in_names, load_procedure
from firstblow.table.campaign import house_rules, party, rooms
from firstblow.table.campaign.sheets import sheets_from
from firstblow.table.fight.live import LiveFight, Stale
from firstblow.table.storage import rule_files
from firstblow.table.storage.backup import backup, kept_backups
from firstblow.table.storage.database import FILE_NAME, Store
from firstblow.web.campaign.rule_form import RuleForm

VERSION_1 = Path(__file__).parents[2] / "released" / "version-1" / "campaign.sqlite"


def rule(name, like="semper"):
    return load_procedure(like).model_copy(update={"name": name})


@pytest.fixture
def evening(store):
    enlist(store, ALDRIC, DAGNY)
    InRoom(store, prepare(store, "2 orcs")).say("aldric-7").win()
    rooms.set_deleted(store, prepare(store, "1 ogre", "Larder").id, True)
    house_rules.save(store, rule("ours"))
    house_rules.use_at_the_table(store, "ours")
    return store


@pytest.fixture
def other(tmp_path):
    with closing(Store(tmp_path / "other")) as opened:
        yield opened


@pytest.mark.parametrize("name", built_in_names())
def test_an_untouched_form_gives_back_the_procedure(name):
    with Client(ui.page("/form")):
        assert RuleForm(load_procedure(name), lambda: None, lambda name: None).read() == load_procedure(name)


def test_a_saved_rule_is_the_file_that_the_commands_read(store, monkeypatch):
    monkeypatch.setenv("FIRSTBLOW_DATA", str(store.folder))
    house_rules.save(store, rule("Ælfric's way"))
    assert firstblow('procedures "Ælfric\'s way" --toml').out == firstblow("procedures semper --toml").out


@pytest.mark.parametrize("name", ["", "BX", "Ours", "../ours", "a/b", "a:b", "nul", "x.toml", "x" * 61])
def test_a_name_that_is_taken_or_is_no_file_name_is_refused(store, name):
    house_rules.save(store, rule("ours"))
    with pytest.raises(InputError) as raised:
        house_rules.save(store, rule(name, "bx"))
    assert (raised.value.key, [path.name for path in store.folder.rglob("*.toml")]) == ("name", ["ours.toml"])


def test_a_rule_that_is_changed_or_deleted_comes_back_with_its_comments(store):
    by_hand = b'# as we played in 1979\r\nextends = "bx"\r\n'
    house_rules.put(store, "ours", by_hand)
    house_rules.use_at_the_table(store, "ours")
    house_rules.save(store, rule("ours"), editing="ours")
    house_rules.delete(store, "ours")
    assert (rule_files.contents(store), house_rules.at_the_table(store).name) == ({}, "bx")
    deleted, replaced = house_rules.discarded(store)
    house_rules.bring_back(store, deleted.id)
    assert load_procedure("ours", house_rules.folder(store)) == rule("ours")
    house_rules.bring_back(store, replaced.id)
    assert (rule_files.contents(store), len(house_rules.discarded(store))) == ({"ours": by_hand}, 1)


def test_one_file_restores_everything_and_the_restore_can_be_undone(evening, other):
    enlist(other, {"name": "Zed", "class": "thief"})
    house_rules.save(other, rule("theirs", "d20"))
    before = everything(other)
    restore(other, backup(evening))
    assert everything(other) == everything(evening) != before
    restore(other, kept_backups(other)[0].read_bytes())
    assert everything(other) == before


def test_the_secret_links_neither_leave_in_a_backup_nor_change_in_a_restore(evening, other):
    leaving, staying = evening.secret("referee's key"), other.secret("referee's key")
    data = backup(evening)
    restore(other, data)
    assert leaving.encode() not in data
    assert other.secret("referee's key") == staying


def test_a_fight_opened_before_a_restore_cannot_write_over_it(evening):
    live = LiveFight(evening, 1)
    restore(evening, backup(evening))
    with pytest.raises(Stale):
        live.undo()


def spoil_sheet(data):
    at = data.index(party.SHEET.write(sheets_from(Entry.read(ALDRIC), built_in())[0])) + 20
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a firstblow backup"),
        (lambda data: b"my notes " * 100, "not a firstblow backup"),
        (lambda data: data[: len(data) // 2], "cannot be restored"),
        (lambda data: data[:63] + b"\x63" + data[64:], "a later firstblow"),
        (lambda data: spoil_sheet(data), "the party's record is damaged"),
        (lambda data: data.replace(b"ourssummary", b"../xsummary"), 'house rule "../x" is damaged'),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_is_lost(evening, spoil, message):
    before = everything(evening)
    with pytest.raises(InputError, match=message):
        restore(evening, spoil(backup(evening)))
    assert everything(evening) == before


def test_what_version_one_saved_still_opens_and_restores(store, tmp_path):
    """Never make this file anew. If this fails, so do the parties and backups that users have saved."""
    shutil.copy(VERSION_1, tmp_path / FILE_NAME)
    restore(store, VERSION_1.read_bytes())
    with closing(Store(tmp_path)) as opened:
        assert everything(opened)[:2] == everything(store)[:2]
    standing = [(each.name, each.hp, each.standing) for each in party.members(store)]
    assert standing == [("Aldric", 13, "present"), ("Dagny", 6, "present"), ("Gorm", 0, "dead")]
    assert member(store, "Dagny").entry().spells == ("magic missile", "sleep")
    assert member(store, "Aldric").entry().items == ("healing potion",)
    assert [each.name for each in (*party.members(store, True), *rooms.rooms(store, True))] == [
        "Zed",
        "Cellar",
    ]
    assert [each.name for each in house_rules.discarded(store)] == ["old"]
    guard_room, larder = rooms.rooms(store)
    played = InRoom(store, larder)
    assert (guard_room.name, played["Ogre"].hp, played["Aldric"].hp) == ("Guard room", 19, 13)
    assert (played.live.position.procedure.name, played.live.position.procedure.initiative.die) == ("ours", 8)
    fought = LiveFight(store, rooms.latest_fights(store)[guard_room.id].id)
    while fought.undoes:
        fought.undo()
    assert member(store, "Aldric").hp == 20
