"""Everything in one file: a copy of the database that also holds the house rules' files."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from firstblow.errors import InputError
from firstblow.table.campaign import house_rules, party, rooms
from firstblow.table.storage.database import FILE_NAME, SCHEMA_VERSION, Store

LARGEST_BACKUP = 500_000_000

_MAGIC, _VERSION_AT = b"SQLite format 3\0", slice(60, 64)
# The secret links belong to this computer, and neither leave it nor are replaced.
_SECRETS = "name LIKE '% key'"
_CHOOSE = "Choose a file that was downloaded from this page."


@contextmanager
def _scratch(data: bytes = b"") -> Iterator[Store]:
    try:
        with TemporaryDirectory() as folder:
            (Path(folder) / FILE_NAME).write_bytes(data)
            with closing(Store(Path(folder))) as store:
                yield store
    except (OSError, sqlite3.OperationalError) as error:
        raise InputError(f"no working copy could be made ({error})", "Free some space on the disk.") from None


def backup(store: Store) -> bytes:
    with _scratch() as copy:
        store.db.backup(copy.db)
        copy.db.executemany(
            "INSERT INTO rule_files (name, text) VALUES (?, ?)", house_rules.contents(store).items()
        )
        copy.db.executescript(f"DELETE FROM settings WHERE {_SECRETS}; VACUUM; PRAGMA journal_mode = DELETE;")
        return copy.path.read_bytes()


def _columns(store: Store) -> dict[str, list[str]]:
    tables = store.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return {
        table: [name for (name,) in store.rows("SELECT name FROM pragma_table_info(?)", table)]
        for (table,) in tables
    }


def _read(data: bytes, columns: dict[str, list[str]]) -> dict[str, list[sqlite3.Row]]:
    """The rows of every table, brought up to this release's schema."""
    version = int.from_bytes(data[_VERSION_AT])
    if not data.startswith(_MAGIC) or not version:
        raise InputError("it is not a firstblow backup", _CHOOSE)
    if version > SCHEMA_VERSION:
        raise InputError("a later firstblow wrote it", "Upgrade firstblow.")
    try:
        with _scratch(data) as copy:
            names = [name for (name,) in copy.rows("SELECT name FROM rule_files")]
            if copy.rows("PRAGMA integrity_check")[0][0] != "ok" or any(
                PureWindowsPath(f"{name}.toml").name != f"{name}.toml" for name in names
            ):
                raise InputError("it fails its checks")
            for deleted in (False, True):
                party.members(copy, deleted)
                rooms.rooms(copy, deleted)
            return {
                table: copy.rows(f"SELECT {', '.join(each)} FROM {table}") for table, each in columns.items()
            }
    except ValueError as error:
        why = error.cause if isinstance(error, InputError) else "a sheet or room is damaged"
        raise InputError(f"it cannot be restored: {why}", _CHOOSE) from None


def restore(store: Store, data: bytes) -> None:
    """Replaces everything, having first kept a backup of it, so that a restore can be undone."""
    columns = _columns(store)
    tables = _read(data, columns)
    kept = store.folder / "backups" / f"before-restore-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite"
    house_rules.write_whole(kept, backup(store))
    files = {row["name"]: row["text"] for row in tables["rule_files"] if row["deleted"] is None}
    ((latest,),) = store.rows("SELECT coalesce(max(version), 0) FROM fights")
    with store.saving() as db:
        for table, rows in tables.items():
            db.execute(f"DELETE FROM {table}" + f" WHERE NOT {_SECRETS}" * (table == "settings"))
            places = ", ".join("?" * len(columns[table]))
            db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({places})", rows)
        db.execute("DELETE FROM rule_files WHERE deleted IS NULL")
        db.execute("UPDATE fights SET version = version + ?", (latest + 1,))  # every open tab is now stale
    for name in house_rules.contents(store).keys() - files.keys():
        house_rules.put(store, name, None)
    for name, text in files.items():
        house_rules.put(store, name, text)


def kept_backups(store: Store) -> list[Path]:
    """Those made before each restore, the latest first."""
    return sorted((store.folder / "backups").glob("before-restore-*.sqlite"), reverse=True)
