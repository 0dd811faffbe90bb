"""What a house rule may be called, and what those that were renamed are called now."""

import json
import re
from contextlib import suppress
from itertools import chain, count

from firstblow.errors import InputError, quoted
from firstblow.model.names import composed, unaccented
from firstblow.reading.procedures import procedure_names
from firstblow.table.storage.database import Store
from firstblow.table.storage.rule_files import folder

_RENAMED = "renamed rules"  # a setting: each old name, with the present one
_NAME = re.compile(r"[^\W_][\w '’+-]{0,59}")
_RESERVED_BY_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)\d")


def check_name(store: Store, name: str, editing: str | None = None) -> None:
    if editing is not None and composed(name) == composed(editing):
        return
    if not name:
        raise InputError("it has no name", "Give it one.", key="name")
    if not _NAME.fullmatch(composed(name)) or _RESERVED_BY_WINDOWS.fullmatch(name):
        fix = "Use up to 60 letters, digits, spaces and hyphens."
        raise InputError(f"{quoted(name)} cannot be a file's name", fix, key="name")
    for other in procedure_names(folder(store)):
        if other != editing and unaccented(other) == unaccented(name):
            fix = (
                "Choose another name."
                if other == name
                else "Change more than its capitals, accents or spaces."
            )
            raise InputError(f"there is already a procedure called {quoted(other)}", fix, key="name")


def free_name(store: Store, original: str) -> str:
    """For a copy."""
    taken = [*map(unaccented, procedure_names(folder(store)))]
    stem = "our-" + re.sub(r"[^\w '’+-]", "-", composed(original)).removeprefix("our-")[:50].strip()
    names = chain([stem], (f"{stem}-{n}" for n in count(2)))
    return next(name for name in names if unaccented(name) not in taken)


def now_called(store: Store, name: str) -> str:
    """The present name of the rule that had this one. A name that is in use means the rule that has it."""
    return name if name in procedure_names(folder(store)) else _renames(store).get(name, name)


def note_rename(store: Store, old: str, new: str) -> None:
    renames = {was: new if now == old else now for was, now in _renames(store).items()} | {old: new}
    _keep(store, {was: now for was, now in renames.items() if was != new})


def note_taken(store: Store, name: str) -> None:
    """The name no longer leads to a rule that once had it, even if its new owner is deleted."""
    if (renames := _renames(store)).pop(name, None):
        _keep(store, renames)


def _keep(store: Store, renames: dict[str, str]) -> None:
    store.set_setting(_RENAMED, json.dumps(renames))


def _renames(store: Store) -> dict[str, str]:
    with suppress(ValueError, AttributeError):  # a damaged record only stops old names being followed
        return {old: str(new) for old, new in json.loads(store.setting(_RENAMED, "{}")).items()}
    return {}
