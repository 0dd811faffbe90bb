"""House rules are the files that the commands read. One that is deleted or replaced goes to the database."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from firstblow.errors import InputError, quoted
from firstblow.files import write_whole
from firstblow.table.storage.documents import Damaged

if TYPE_CHECKING:
    from firstblow.table.storage.database import Store

UNFINISHED = "restoring"  # a setting: the folder has yet to be made like the files in the database


def folder(store: Store) -> Path:
    return store.folder / "procedures"


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"that could not be done ({error.strerror})"
        raise InputError(cause, "Check the folder and its free space.", (str(path),)) from None


def contents(store: Store) -> dict[str, bytes]:
    """Every file in the folder, whether or not it is a sound rule."""
    with _explained(folder(store)):
        return {path.stem: path.read_bytes() for path in sorted(folder(store).glob("*.toml"))}


def check_file(name: object, data: object) -> None:
    """A name from the database must not lead out of the folder."""
    file = f"{name}.toml"
    if PureWindowsPath(file).name != file or "\0" in file or not isinstance(data, bytes | None):
        raise Damaged(f"the house rule {quoted(name)} is damaged")


def put(store: Store, name: str, data: bytes | None) -> None:
    """Writes that file or, with no data, deletes it. What it held can be brought back."""
    check_file(name, data)
    path, before = folder(store) / f"{name}.toml", contents(store).get(name)
    if before == data:
        return
    if before is None:
        _make_room(store, path)
    latest = store.rows("SELECT name, text FROM rule_files WHERE deleted ORDER BY id DESC LIMIT 1")
    if before is not None and [(name, before)] != [tuple(row) for row in latest]:  # unless this was cut short
        with store.saving() as db:
            db.execute(
                "INSERT INTO rule_files (name, text, deleted) VALUES (?, ?, ?)", (name, before, time.time())
            )
    write(store, name, data)


def _make_room(store: Store, path: Path) -> None:
    """Where the file system is blind to case or accents, another's file may answer to this name."""
    with _explained(path):
        twins = [file for file in path.parent.glob("*.toml") if path.exists() and path.samefile(file)]
    for twin in twins:
        put(store, twin.stem, None)


def write(store: Store, name: str, data: bytes | None) -> None:
    """As `put`, but nothing is kept."""
    path = folder(store) / f"{name}.toml"
    with _explained(path):
        path.parent.mkdir(exist_ok=True)
        path.unlink() if data is None else write_whole(path, data)


def rename(store: Store, old: str, new: str) -> None:
    """To a name that no other file has. Its earlier versions go with it."""
    check_file(old, None)
    check_file(new, None)
    path, goal = (folder(store) / f"{name}.toml" for name in (old, new))
    with store.saving() as db, _explained(path):
        db.execute("UPDATE rule_files SET name = ? WHERE name = ? AND deleted IS NOT NULL", (new, old))
        if goal.exists():  # it is the same file, and some systems would see nothing to do
            path = path.rename(path.with_name(f"{new} (being renamed).toml"))
        path.rename(goal)


def put_in(db: sqlite3.Connection, files: Mapping[str, bytes]) -> None:
    """For a backup."""
    db.execute("DELETE FROM rule_files WHERE deleted IS NULL")
    db.executemany("INSERT INTO rule_files (name, text) VALUES (?, ?)", files.items())


def finish_restore(store: Store) -> None:
    """A restore is done once the database is replaced. The files follow, if need be at the next start."""
    if not store.setting(UNFINISHED):
        return
    files = dict(map(tuple, store.rows("SELECT name, text FROM rule_files WHERE deleted IS NULL")))
    for name in sorted({*contents(store), *files}):
        put(store, name, files.get(name))
    with store.saving() as db:
        put_in(db, {})
        db.execute("DELETE FROM settings WHERE name = ?", (UNFINISHED,))
