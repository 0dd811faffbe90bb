"""The house rules that the pages keep, and which procedure is used at the table."""

import re
from itertools import chain, count

from pydantic.dataclasses import dataclass

from firstblow.errors import InputError, quoted
from firstblow.model.names import fold
from firstblow.model.procedure import Procedure
from firstblow.reading.procedures import built_in_names, load_procedure, own_files, procedure_toml
from firstblow.table.storage.database import Store
from firstblow.table.storage.rule_files import folder, put

_SETTING, _USUAL = "procedure", "bx"
_NAME = re.compile(r"[^\W_][\w '’+-]{0,59}")
_RESERVED_BY_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)\d")


@dataclass(frozen=True)
class Discarded:
    id: int
    name: str
    when: float


def name_at_the_table(store: Store) -> str:
    return store.setting(_SETTING, _USUAL)


def at_the_table(store: Store) -> Procedure:
    return load_procedure(name_at_the_table(store), folder(store))


def use_at_the_table(store: Store, name: str) -> None:
    store.set_setting(_SETTING, name)


def check_name(store: Store, name: str, editing: str | None = None) -> None:
    if name == editing:
        return
    if not name:
        raise InputError("it has no name", "Give it one.", key="name")
    if not _NAME.fullmatch(name) or _RESERVED_BY_WINDOWS.fullmatch(name):
        fix = "Use up to 60 letters, digits, spaces and hyphens."
        raise InputError(f"{quoted(name)} cannot be a file's name", fix, key="name")
    if fold(name) in map(fold, (*built_in_names(), *own_files(folder(store)))):
        raise InputError(
            f"there is already a procedure called {quoted(name)}", "Choose another name.", key="name"
        )


def free_name(store: Store, original: str) -> str:
    """For a copy."""
    taken, stem = [*map(fold, own_files(folder(store)))], f"our-{original.removeprefix('our-')}"
    return next(name for name in chain([stem], (f"{stem}-{n}" for n in count(2))) if fold(name) not in taken)


def save(store: Store, procedure: Procedure, editing: str | None = None) -> None:
    """Under a name other than `editing` it is a new rule, and the old one stays."""
    check_name(store, procedure.name, editing)
    put(store, procedure.name, procedure_toml(procedure).encode())


def delete(store: Store, name: str) -> None:
    put(store, name, None)
    if name_at_the_table(store) == name:
        use_at_the_table(store, _USUAL)


def discarded(store: Store) -> list[Discarded]:
    """The latest comes first."""
    query = "SELECT id, name, deleted FROM rule_files WHERE deleted IS NOT NULL ORDER BY id DESC"
    return store.listed(Discarded, query)


def bring_back(store: Store, id: int) -> None:
    """A rule that has since taken its name changes places with it."""
    for name, text in store.rows("SELECT name, text FROM rule_files WHERE id = ?", id):
        put(store, name, text)
    with store.saving() as db:
        db.execute("DELETE FROM rule_files WHERE id = ?", (id,))
