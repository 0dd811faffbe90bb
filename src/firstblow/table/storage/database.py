"""The tracker's database: one SQLite file in the data folder."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from firstblow.errors import InputError

FILE_NAME = "tracker.sqlite"

# Script n takes a database from version n to n + 1. One that has been released is never edited.
MIGRATIONS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        encounter TEXT NOT NULL,
        step INTEGER NOT NULL,      -- the present one; any later ones can be redone
        version INTEGER NOT NULL,   -- rises with every change, an undo included
        round INTEGER NOT NULL,
        result TEXT,                -- null until it is over
        played REAL NOT NULL,       -- seconds since 1970
        deleted INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE steps (
        fight INTEGER NOT NULL REFERENCES fights,
        number INTEGER NOT NULL,
        label TEXT NOT NULL,
        events TEXT NOT NULL,
        position BLOB NOT NULL,     -- JSON, compressed with zlib
        PRIMARY KEY (fight, number)
    );
    -- Typed rolls outlive an undo, so that the page never puts a roll of its own in their place.
    CREATE TABLE rolls (
        fight INTEGER NOT NULL REFERENCES fights,
        key TEXT NOT NULL,
        answer TEXT NOT NULL,
        PRIMARY KEY (fight, key)
    );
    CREATE TABLE members (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        sheet TEXT NOT NULL,
        place INTEGER NOT NULL,     -- in the party's order
        deleted INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE happenings (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        label TEXT NOT NULL,        -- empty if it is not listed
        changes TEXT NOT NULL,      -- by member
        fight INTEGER UNIQUE REFERENCES fights,
        deleted INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE rooms (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        encounter TEXT NOT NULL,
        deleted INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE room_fights (
        fight INTEGER PRIMARY KEY REFERENCES fights,
        room INTEGER NOT NULL REFERENCES rooms,
        members TEXT NOT NULL       -- their ids, in the order of the first side
    );
    CREATE TABLE rule_files (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        text BLOB NOT NULL,
        deleted REAL                -- when; null only in a backup, for a file that is in the folder
    );
    """,
)
SCHEMA_VERSION = len(MIGRATIONS)

_FIXES = {
    "SQLITE_FULL": "Free some space on the disk, and try again.",
    "SQLITE_BUSY": "Close whatever else has it open, and try again.",
    "SQLITE_NOTADB": "Move it aside, or name another folder with --data.",
    "SQLITE_CORRUPT": "Move it aside, or name another folder with --data.",
}


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        with self._explained("it cannot be opened"):
            folder.mkdir(parents=True, exist_ok=True)
            self.db = sqlite3.connect(self.path, isolation_level=None, timeout=2)
            self.db.row_factory = sqlite3.Row
            self.migrate()
            self.db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")

    def migrate(self) -> None:
        (found,) = self.db.execute("PRAGMA user_version").fetchone()
        if found > SCHEMA_VERSION:
            raise InputError("a later firstblow wrote it", "Upgrade firstblow.", (str(self.path),))
        for version in range(found, SCHEMA_VERSION):
            self.db.executescript(
                f"BEGIN; {MIGRATIONS[version]} PRAGMA user_version = {version + 1}; COMMIT;"
            )

    @contextmanager
    def _explained(self, what: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            fix = _FIXES.get(getattr(error, "sqlite_errorname", ""), "Check the folder and its free space.")
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{what} ({cause})", fix, (str(self.path),)) from None

    @contextmanager
    def saving(self) -> Iterator[sqlite3.Connection]:
        """All that is written inside is on the disk when the block ends, or none of it is. Blocks nest."""
        if self.db.in_transaction:
            yield self.db
            return
        with self._explained("that could not be saved, so it was not done"), self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield self.db

    def rows(self, query: str, *values: Any) -> list[sqlite3.Row]:
        with self._explained("it cannot be read"):
            return self.db.execute(query, values).fetchall()

    def setting(self, name: str, usual: str = "") -> str:
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return str(found[0]["value"]) if found else usual

    def set_setting(self, name: str, value: str) -> None:
        with self.saving() as db:
            db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def secret(self, name: str) -> str:
        """Made once and kept, so that a link still works after a restart."""
        if not self.setting(name):
            self.set_setting(name, secrets.token_urlsafe(16))
        return self.setting(name)

    def close(self) -> None:
        self.db.close()
