"""Undo, the database and exported files."""

import gzip
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from helpers.scenes import beast, caster, hero, man, scene
from helpers.tabling import Table, export, import_fight

from firstblow.errors import InputError
from firstblow.model.catalogue import built_in
from firstblow.model.tables import classes, weapons
from firstblow.reading.encounters import load_encounter
from firstblow.table.commands.by_name import command
from firstblow.table.fight.live import LiveFight, Stale, saved_fights, set_deleted
from firstblow.table.storage import fight_file
from firstblow.table.storage.database import FILE_NAME, SCHEMA_VERSION, Store
from firstblow.web.log import as_markdown
from firstblow.web.view import view

SAVED = Path(__file__).parents[2] / "released" / "version-1"


def seen(live):
    return view(live) | {"version": 0, "redoes": None}


def duel(table, **options):
    return table(scene(man("Red"), man("Blue")), **options)


def test_undo_and_redo_cover_the_whole_fight_across_a_restart(table, store):
    encounter = scene(
        [caster("Red", "sleep"), man("Ann")], beast("orc", count=5, hp=3, morale=6), distance=30
    )
    played = table(encounter, "detailed", ("typed", "page"))
    history = [seen(played.live), seen(played.say("").live), seen(played.say("red sleep").live)]
    while played.live.question:
        history.append(seen(played.go_on().live))
    assert played["Red"].uses == [0]
    live = LiveFight(store, played.live.id)
    for earlier in history[-2::-1]:
        live.undo()
        assert seen(live) == earlier
    assert (live.undoes, live.fight.combatants[0].uses) == (None, [1])
    live = LiveFight(store, live.id)
    for later in history[1:]:
        live.redo()
        assert seen(live) == later


def test_going_back_and_playing_on_rerolls_nothing(table):
    played = duel(table, rolling=("page", "page")).finish()
    story = played.log
    while played.live.undoes:
        played.live.undo()
    assert played.finish().log == story


def test_a_typed_roll_outlives_an_undo_until_another_is_typed(table, store):
    played = duel(table).begin(6, 1).say("17 5")
    played.live.undo()
    played.live = LiveFight(store, played.live.id)
    assert view(played.live)["prompt"]["go"] == "Keep 17"
    played.do("side_rolling", side=0, rolling="page").say("")
    assert (played["Blue"].hp, "17, needs 10" in played.log) == (5, True)
    played.live.undo()
    played.live.undo()
    assert played.say("3")["Blue"].hp == 10


def test_a_command_for_an_earlier_version_is_refused(table):
    live = duel(table).live
    version = live.version
    live.do(command("advance", {}), version)
    with pytest.raises(Stale):
        live.do(command("advance", {}), version)
    with pytest.raises(Stale):
        live.undo(version)
    assert live.step == 1


def test_two_servers_on_one_folder_cannot_overwrite_each_other(table, store):
    played = duel(table)
    other = LiveFight(store, played.live.id)
    played.say("b-3")
    with pytest.raises(Stale):
        other.do(command("advance", {}))
    assert seen(other) == seen(played.live)


def test_a_full_disk_gives_a_plain_message_and_the_fight_stays_as_it_was_saved(table, store):
    played = table(load_encounter("orcs-at-the-gate"))
    store.db.execute("PRAGMA max_page_count = 1")  # SQLite takes this for "no more than now"
    with pytest.raises(InputError, match=r"could not be saved.*disk is full.*Free some space"):
        while True:
            before = seen(played.live)
            played.go_on()
    assert seen(played.live) == before == seen(LiveFight(store, played.live.id))
    store.db.execute("PRAGMA max_page_count = 100000")
    assert seen(played.go_on().live) != before


def test_a_new_fight_leaves_a_paused_one_alone_and_deletion_can_be_undone(table, store):
    paused = duel(table).begin(6, 1).say("15").live
    duel(table).finish()
    set_deleted(store, paused.id, True)
    assert [each.id for each in saved_fights(store, deleted=True)] == [paused.id]
    set_deleted(store, paused.id, False)
    assert [each.result is None for each in saved_fights(store)] == [False, True]
    assert seen(LiveFight(store, paused.id)) == seen(paused)


def test_an_exported_fight_imports_with_its_history(table, tmp_path):
    played = table(load_encounter("orcs-at-the-gate"), "semper").say("", "o2-1")
    played.do("add_condition", "Orc 1", text="hasted", rounds=3).do("hide", "Orc 9", hidden=True).say(
        "", "4", "5"
    )
    played.live.undo()
    with closing(Store(tmp_path / "elsewhere")) as elsewhere:
        copy = LiveFight(elsewhere, import_fight(elsewhere, export(played.live)))
        assert copy.encounter == played.live.encounter
        for change in (LiveFight.redo, *[LiveFight.undo] * 7):
            assert seen(copy) == seen(played.live)
            change(copy), change(played.live)


def edited(old, new):
    return lambda data: gzip.compress(gzip.decompress(data).replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"name = 1", "not a saved fight"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (edited(b'"line":[0]', b'"line":[9]'), "damaged"),
        (edited(b'"line":[0]', b'"line":[1]'), "damaged"),
        (edited(b'"max_hp"', b'"most_hp"'), "damaged"),
        (edited(b'"kind":"round"', b'"kind":"turn"'), "damaged"),
        (edited(b'{"format":2', b'{"format":3'), "later firstblow"),
        (edited(b'"step":1', b'"step":7'), "damaged"),
        (edited(b'"count":1,', b'"count":1000000000,'), "limit of 1,000"),
        (edited(b'"firstblow_fight":2', b'"firstblow_fight":3'), "later firstblow"),
    ],
)
def test_a_bad_import_is_refused_and_leaves_nothing_behind(table, store, spoil, cause):
    data = spoil(export(duel(table).say("").live))
    with pytest.raises(InputError, match=cause):
        import_fight(store, data)
    assert len(saved_fights(store)) == 1


def test_the_log_exports_as_markdown_in_which_names_stay_text(table):
    played = table(scene(man("<b>*Red*"), man("Blue"))).begin(6, 1).say("10 damage")
    text = as_markdown(played.live)
    assert "\n## Round 1\n\n- Declared" in text
    assert "\n- &lt;b&gt;\\*Red\\* hits Blue (sword) for 10.\n" in text
    assert text.endswith("**Victory for Reds.**\n")


def test_a_file_that_is_no_database_or_a_later_one_is_left_untouched(tmp_path):
    with closing(Store(tmp_path)) as later:
        later.db.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    with pytest.raises(InputError, match="a later firstblow"):
        Store(tmp_path)
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / FILE_NAME).write_text("my notes " * 100)
    with pytest.raises(InputError, match=r"not a database.*Move it aside"):
        Store(tmp_path / "other")
    assert (tmp_path / "other" / FILE_NAME).read_text() == "my notes " * 100


def test_what_version_one_saved_still_opens_undoes_and_plays_on(table, tmp_path):
    """Never make these files anew. If this fails, so do the fights that users have saved."""
    shutil.copy(SAVED / "fight.sqlite", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        assert store.rows("PRAGMA user_version")[0][0] == SCHEMA_VERSION
        for id in (1, import_fight(store, (SAVED / "fight.firstblow").read_bytes())):
            played = duel(table)
            played.live = LiveFight(store, id)
            assert played.asks == "Aldric hits Orc 2: damage?"
            assert [played[name].hp for name in ("Aldric", "Orc 1", "Ogre")] == [11, 2, 19]
            assert (played["Orc 1"].damage_due, view(played.live)["combatants"][0]["conditions"]) == (
                4,
                [{"text": "hasted", "rounds": 3}, {"text": "on the stair", "rounds": None}],
            )
            assert "Corin hits Orc 1 (short bow: 18" in played.log
            for change in (*[LiveFight.undo] * played.live.step, *[LiveFight.redo] * played.live.step):
                change(played.live)
            assert played.finish().live.question is None


def test_a_shared_best_initiative_shows_the_same_after_undo_redo_and_a_restart(table, store):
    played = table(load_encounter("elf-and-priest"), "shadowdark", ("page", "page"), seed=122)
    shown = set()
    while played.live.question:
        before = seen(played.go_on().live)
        shown |= {each["initiative"] for each in before["combatants"] if each["name"] == "Elf"}
        played.live.undo(), played.live.redo()
        assert seen(played.live) == before == seen(LiveFight(store, played.live.id))
    assert "19" in map(str, shown)


def test_a_paused_fight_keeps_its_numbers_and_spells_whatever_the_books_later_say(table, store, monkeypatch):
    played = table(scene(hero("Elf", "elf", 3), beast("orc", count=3)), rolling=("page", "page")).say("", "")
    before = seen(played.live)
    for book in (built_in().monsters, built_in().powers, classes(), weapons()):
        for name in [*book]:
            monkeypatch.delitem(book, name)
    again = Table.resumed(store, played.live.id)
    assert seen(again.live) == before
    assert again.finish().asks.startswith("Victory")


def test_an_export_that_import_would_refuse_is_not_made(table, monkeypatch):
    live = duel(table, rolling=("page", "page")).finish().live
    size = len(gzip.decompress(data := export(live)))
    monkeypatch.setattr(fight_file, "_LARGEST_UNPACKED", size)
    assert fight_file.unpack(export(live)).step == live.step
    monkeypatch.setattr(fight_file, "_LARGEST_UNPACKED", size - 1)
    for job in (lambda: export(live), lambda: fight_file.unpack(data)):
        with pytest.raises(InputError, match="larger than the limit"):
            job()
