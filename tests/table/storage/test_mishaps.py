"""Damaged files, and a plug pulled in the middle of an upgrade or a restore."""

import math
import multiprocessing
import random
import shutil
import signal
import sys
from contextlib import closing
from pathlib import Path

import pytest
from helpers.dying import upgrade_or_restore
from helpers.preparing import ALDRIC, InRoom, enlist, everything, prepare
from helpers.tabling import Table, restore

from firstblow.errors import InputError
from firstblow.table.campaign import house_rules
from firstblow.table.fight.live import LiveFight, saved_fights
from firstblow.table.storage import backup as backups
from firstblow.table.storage.backup import backup, kept_backups, read_backup
from firstblow.table.storage.database import FILE_NAME, Store
from firstblow.web.view import view

RELEASED = Path(__file__).parents[2] / "released"
KILLS = 9


@pytest.fixture
def evening(store):
    enlist(store, ALDRIC)
    InRoom(store, prepare(store, "2 orcs")).say("aldric-7", "", "")
    house_rules.put(store, "ours", b'extends = "bx"')
    return store


def flipped(data, at, bit=0):
    return data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]


def in_a_step(store, data):
    return flipped(data, data.index(LiveFight(store, 1).stored_steps()[-1].position[:60]) + 50)


def test_a_copy_of_the_database_alone_holds_every_step(evening, tmp_path):
    shutil.copy(evening.path, tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as copy:
        assert view(LiveFight(copy, 1)) == view(LiveFight(evening, 1))


def test_a_backup_with_a_damaged_step_names_the_fight_and_if_restored_spoils_no_other(evening):
    sound = InRoom(evening, prepare(evening, "1 ogre", "Larder"))
    contents = read_backup(in_a_step(evening, backup(evening)))
    assert contents.damage == ['the fight "Guard room" is damaged']
    backups.restore(evening, contents)
    with pytest.raises(InputError, match=r'"Guard room" is damaged.*Restore a backup'):
        LiveFight(evening, 1)
    assert Table.resumed(evening, 2).asks == sound.asks


def test_no_flipped_bit_gets_into_a_restore_unseen(evening):
    data, rng = backup(evening), random.Random(1)
    sound, seen = read_backup(data).tables, 0
    for at in rng.sample([at for at, byte in enumerate(data) if byte], 120):
        try:
            contents = read_backup(flipped(data, at, rng.randrange(8)))
        except InputError as error:
            assert error.fix
            seen += 1
            continue
        assert contents.damage or contents.tables | {"settings": []} == sound | {"settings": []}
        seen += bool(contents.damage)
    assert seen > 60


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"my notes " * 999,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data[:-4096] + b"\xff" * 4096,
    ],
)
def test_a_good_backup_restores_over_a_damaged_database_which_is_kept(evening, spoil):
    good, before = backup(evening), everything(evening)
    evening.close()
    evening.path.write_bytes(spoilt := spoil(evening.path.read_bytes()))
    with closing(Store(evening.folder, even_if_damaged=True)) as store:
        with pytest.raises(InputError, match=r"damaged.*[Rr]estore a backup"):
            everything(store), [LiveFight(store, each.id) for each in saved_fights(store)], backup(store)
        restore(store, good)
        assert everything(store) == before
    assert [it.read_bytes() for it in (evening.folder / "backups").glob("damaged-*.sqlite")] == [spoilt]


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGKILL, and no fork to start quickly")
@pytest.mark.parametrize("job", ["upgrade", "restore"])
def test_killed_at_any_point_it_leaves_everything_old_or_everything_new(evening, tmp_path, job):
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(["firstblow.table.storage.backup", "pytest"])
    start = RELEASED / "d301777" / "data" if job == "upgrade" else evening.folder
    file = RELEASED / "version-1" / "campaign.sqlite" if job == "restore" else None

    def run(dies_at):
        """How many points it passed, and what the next start finds."""
        folder, points = tmp_path / str(dies_at), forks.RawValue("i")
        shutil.copytree(start, folder)
        child = forks.Process(target=upgrade_or_restore, args=(folder, file, points, dies_at))
        child.start()
        child.join()
        assert child.exitcode == (-signal.SIGKILL if dies_at else 0)
        with closing(Store(folder)) as store:
            assert store.rows("PRAGMA integrity_check")[0][0] == "ok"
            for kept in kept_backups(store):
                assert kept.stat().st_size == int.from_bytes(kept.read_bytes()[28:32]) * 4096
            assert kept_backups(store) or everything(store) == everything(evening)
            return points.value, everything(store)

    points, new = run(0)
    old = everything(evening) if job == "restore" else new
    found = [run(point)[1] for point in range(points, 0, -math.ceil(points / KILLS))]
    assert (found[0], found[-1]) == (new, old)
    assert all(each in (old, new) for each in found)


@pytest.mark.parametrize(
    "change",
    [
        "fights SET step = 99",
        "fights SET played = 'x'",
        "room_fights SET members = '[1'",
        "rolls SET answer = '['",
    ],
)
def test_a_row_that_makes_no_sense_is_called_damaged(evening, change):
    evening.db.execute("INSERT INTO rolls VALUES (1, '1/attack', '3')")
    evening.db.execute(f"UPDATE {change}")
    with pytest.raises(InputError, match=r"is damaged.*Restore a backup"):
        for each in saved_fights(evening):
            Table.resumed(evening, each.id).do("end_fight")
