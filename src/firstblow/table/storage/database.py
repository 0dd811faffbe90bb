"""The tracker's database: one SQLite file in the data folder. Between two changes, that file holds it all."""

import secrets
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from firstblow.errors import InputError, located
from firstblow.files import write_whole
from firstblow.table.storage import rule_files
from firstblow.table.storage.documents import Damaged, TooNew, or_damaged
from firstblow.table.storage.schema import MIGRATIONS

T = TypeVar("T")

FILE_NAME = "tracker.sqlite"
SCHEMA_VERSION = len(MIGRATIONS)

_CHECK = "Check the folder and its free space."
# By SQLite's name for the error. Any other is the file's own fault.
_FIXES = {
    "FULL": "Free some space on the disk, and try again.",
    **dict.fromkeys(("BUSY", "LOCKED"), "Close whatever else has it open, and try again."),
    **dict.fromkeys(("CANTOPEN", "IOERR", "READONLY", "PERM", "NOMEM", "NOLFS", "PROTOCOL"), _CHECK),
}
_IF_DAMAGED = "Move it aside to start afresh, or restore a backup on the Backup page."


class Store:
    fault: Damaged | None = None  # why it cannot be opened

    def __init__(self, folder: Path, *, even_if_damaged: bool = False) -> None:
        """A store that is opened though damaged is good only for `replace_with`."""
        self.folder = folder
        self.path = folder / FILE_NAME
        self.secrets: dict[str, str] = {}
        try:
            self._open()
        except Damaged as fault:
            if not even_if_damaged:
                raise
            self.fault = fault

    def _open(self) -> None:
        with self.explained("it cannot be opened"):
            self.folder.mkdir(parents=True, exist_ok=True)
            self.db = sqlite3.connect(self.path, isolation_level=None, timeout=2)
            self.db.row_factory = sqlite3.Row
        try:
            with self.explained("it cannot be opened"):
                self._upgrade()
            rule_files.finish_restore(self)
        except InputError:
            self.close()
            raise

    def _upgrade(self) -> None:
        (found,) = self.db.execute("PRAGMA user_version").fetchone()
        if found > SCHEMA_VERSION:
            with located(str(self.path)):
                raise TooNew
        # With a write-ahead log, a copy of the file alone would lack the latest fights.
        self.db.executescript(
            "PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;"
        )
        if 0 < found < SCHEMA_VERSION:
            with self.copy() as (_, file):
                self.keep("before-upgrade", file.read_bytes())
        if found < SCHEMA_VERSION:
            scripts = "".join(MIGRATIONS[found:])
            self.db.executescript(
                f"BEGIN IMMEDIATE; {scripts} PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;"
            )

    @contextmanager
    def explained(self, what: str) -> Iterator[None]:
        if self.fault:
            raise self.fault.with_traceback(None)
        place = (str(self.path),)
        try:
            yield
        except OSError as error:
            raise InputError(f"{what} ({error.strerror})", _CHECK, place) from None
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if fix := _FIXES.get(getattr(error, "sqlite_errorname", "SQLITE_").split("_")[1]):
                raise InputError(f"{what} ({error})", fix, place) from None
            raise Damaged(f"{what}: the file is damaged ({str(error)[:80]})", _IF_DAMAGED, place) from None

    @contextmanager
    def saving(self) -> Iterator[sqlite3.Connection]:
        """All that is written inside is on the disk when the block ends, or none of it is. Blocks nest."""
        with self.explained("that could not be saved, so it was not done"):
            if self.db.in_transaction:
                yield self.db
                return
            with self.db:
                self.db.execute("BEGIN IMMEDIATE")
                yield self.db

    def rows(self, query: str, *values: Any) -> list[sqlite3.Row]:
        with self.explained("it cannot be read"):
            return self.db.execute(query, values).fetchall()

    def listed(self, kind: Callable[..., T], query: str, *values: Any) -> list[T]:
        """`kind` checks each row, since SQLite gives whatever a damaged page seems to hold."""
        with or_damaged(f"{self.path} is damaged"):
            return [kind(*row) for row in self.rows(query, *values)]

    def setting(self, name: str, usual: str = "") -> str:
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return str(found[0]["value"]) if found else usual

    def set_setting(self, name: str, value: str) -> None:
        with self.saving() as db:
            db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def secret(self, name: str) -> str:
        """Made once and kept, so that a link still works after a restart."""
        self.secrets.setdefault(name, secrets.token_urlsafe(16))
        with suppress(Damaged):  # the page that mends it needs its link too
            if not self.setting(name):
                self.set_setting(name, self.secrets[name])
            self.secrets[name] = self.setting(name)
        return self.secrets[name]

    @contextmanager
    def copy(self) -> Iterator[tuple[sqlite3.Connection, Path]]:
        """A scratch copy and its file. It also holds the house rules' files."""
        with self.explained("no copy of it could be made"), TemporaryDirectory() as folder:
            file = Path(folder) / FILE_NAME
            with closing(sqlite3.connect(file)) as copy:
                self.db.backup(copy, progress=_never_wait)
                with copy:
                    rule_files.put_in(copy, rule_files.contents(self))
                yield copy, file

    def keep(self, why: str, data: bytes) -> None:
        """Among the backups in the data folder."""
        write_whole(self._kept(why), data)

    def _kept(self, why: str) -> Path:
        (self.folder / "backups").mkdir(exist_ok=True)
        return self.folder / "backups" / f"{why}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite"

    def replace_with(self, other: "Store", damaged: bool) -> None:
        """All at once. SQLite cannot write over a damaged file, so that is kept aside and replaced whole."""
        fault, self.fault = self.fault, None
        with self.explained("it could not be replaced"):
            if not damaged:
                other.db.backup(self.db, progress=_never_wait)
                return
            self.close()
            self.fault = fault or Damaged("it is damaged", _IF_DAMAGED, (str(self.path),))
            aside = self._kept("damaged")
            shutil.copyfile(self.path, aside)
            for ending in ("-wal", "-shm", "-journal"):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{ending}").replace(f"{aside}{ending}")
            write_whole(self.path, other.path.read_bytes())
        self.fault = None
        self._open()

    def close(self) -> None:
        self.db.close()


def _never_wait(status: int, remaining: int, pages: int) -> None:
    """Left to itself, Python would try for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise InputError("the database is in use", _FIXES["BUSY"])
