"""The house rules that the pages keep, and which procedure is used at the table."""

from contextlib import suppress

from pydantic.dataclasses import dataclass

from firstblow.errors import InputError
from firstblow.model.names import composed
from firstblow.model.procedure import Procedure
from firstblow.reading.extending import extending, extends, parent_in
from firstblow.reading.procedures import load_procedure, own_files, procedure_toml
from firstblow.table.campaign.rule_names import check_name, free_name, note_rename, note_taken, now_called
from firstblow.table.storage import rule_files
from firstblow.table.storage.database import Store
from firstblow.table.storage.rule_files import folder, put

__all__ = [
    "USUAL", "Discarded", "at_the_table", "bring_back", "check_name", "delete", "discarded", "folder",
    "free_name", "heirs", "leaves_the_table", "load", "name_at_the_table", "now_called", "put", "rename",
    "save", "use_at_the_table",
]  # fmt: skip

USUAL = "bx"
_SETTING = "procedure"
_UNSEATED = "unseated procedure"  # a setting: the rule that a deletion took from the table


@dataclass(frozen=True)
class Discarded:
    id: int
    name: str
    when: float


def name_at_the_table(store: Store) -> str:
    return store.setting(_SETTING, USUAL)


def at_the_table(store: Store) -> Procedure:
    return load_procedure(name_at_the_table(store), folder(store))


def use_at_the_table(store: Store, name: str) -> None:
    with store.saving():
        store.set_setting(_SETTING, name)
        store.set_setting(_UNSEATED, "")


def load(store: Store, name: str) -> Procedure:
    """Called as it is listed, whatever `name` its file gives."""
    return load_procedure(name, folder(store)).model_copy(update={"name": name})


def save(store: Store, procedure: Procedure, editing: str | None = None) -> str:
    """A new rule or, with `editing`, that one changed and if need be renamed. Gives its name."""
    check_name(store, procedure.name, editing)
    name = composed(procedure.name)
    if editing is None or not _says(store, editing, procedure):
        put(store, editing or name, procedure_toml(procedure).encode())
    if editing is None:
        note_taken(store, name)
    elif name == composed(editing):
        return editing
    else:
        rename(store, editing, name)
    return name


def _says(store: Store, name: str, procedure: Procedure) -> bool:
    """Whether the file needs no rewriting, which would lose its comments."""
    with suppress(InputError):
        if name in own_files(folder(store)):
            return load_procedure(name, folder(store)) == procedure.model_copy(update={"name": name})
    return False


def rename(store: Store, old: str, new: str) -> None:
    """The table, the rule's earlier versions and the rules that extend it all follow."""
    check_name(store, new, old)
    children = _children(store, old)
    with store.saving():
        if old in own_files(folder(store)):  # and so is not a built-in procedure's name
            note_rename(store, old, new)
            for setting in (_SETTING, _UNSEATED):
                if store.setting(setting) == old:
                    store.set_setting(setting, new)
        note_taken(store, new)
        rule_files.rename(store, old, new)
    for name, data in children.items():
        rule_files.write(store, new if name == old else name, extending(data, new))


def _children(store: Store, name: str) -> dict[str, bytes]:
    files = rule_files.contents(store).items()
    return {child: data for child, data in files if parent_in(folder(store), data) == name}


def heirs(store: Store, name: str) -> list[str]:
    """The rules that extend it, directly or through others."""
    found = [name]
    for each in found:
        found += [child for child in _children(store, each) if child not in found]
    return found[1:]


def leaves_the_table(store: Store, name: str) -> bool:
    """Whether the table's rule cannot do without that file."""
    used = name_at_the_table(store)
    return used in own_files(folder(store)) and used in (name, *heirs(store, name))


def delete(store: Store, name: str) -> None:
    unseats = leaves_the_table(store, name)
    put(store, name, None)
    if unseats:
        with store.saving():
            store.set_setting(_UNSEATED, name_at_the_table(store))
            store.set_setting(_SETTING, USUAL)


def discarded(store: Store) -> list[Discarded]:
    """The latest comes first."""
    query = "SELECT id, name, deleted FROM rule_files WHERE deleted IS NOT NULL ORDER BY id DESC"
    return store.listed(Discarded, query)


def bring_back(store: Store, id: int) -> None:
    """A rule that has since taken its name changes places with it. One that lost the table has it again."""
    for name, text in store.rows("SELECT name, text FROM rule_files WHERE id = ?", id):
        put(store, name, _up_to_date(store, text))
        note_taken(store, name)
        if (unseated := store.setting(_UNSEATED)) in (name, *heirs(store, name)):
            with suppress(InputError):  # it may still lack a rule that it extends
                load(store, unseated)
                use_at_the_table(store, unseated)
    with store.saving() as db:
        db.execute("DELETE FROM rule_files WHERE id = ?", (id,))


def _up_to_date(store: Store, data: bytes) -> bytes:
    """What it extends may have been renamed while it was away."""
    parent = (extends(data) or "").removesuffix(".toml")
    return data if (now := now_called(store, parent)) == parent else extending(data, now)
