"""Finds and changes what a house-rule file extends, and leaves the rest of its text alone."""

import re
from contextlib import suppress
from pathlib import Path

from firstblow.errors import InputError
from firstblow.model.procedure import Procedure
from firstblow.reading import files
from firstblow.reading.procedures import file_of
from firstblow.reading.writing import as_toml

_TEXT_VALUE = re.compile(
    rb"""=[ \t]*(?=("{3}.*?"{3}|'{3}.*?'{3}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'))""", re.DOTALL
)


def extends(data: bytes) -> str | None:
    """As it is written, whatever else may be wrong with the rule."""
    with suppress(InputError):
        for key, value in files.parse_toml(files.decode(data)).items():
            if Procedure.key_for(key) == "extends" and isinstance(value, str):
                return value.strip()
    return None


def parent_in(folder: Path, data: bytes) -> str | None:
    """The name of the file in that folder that it extends, if any."""
    with suppress(InputError, OSError, ValueError):
        if (written := extends(data)) and (path := file_of(written, folder, folder)):
            listed = {file.stem: file for file in folder.glob("*.toml")}
            if path.parent.samefile(folder):
                # Where the file system is blind to case, it may be listed otherwise than it is written.
                alike = (name for name, file in listed.items() if file.exists() and file.samefile(path))
                return path.stem if path.stem in listed else next(alike, None)
    return None


def extending(data: bytes, parent: str) -> bytes:
    """The same file, with `parent` for what it extends. One that named a file still does."""
    ending = ".toml" if (extends(data) or "").lower().endswith(".toml") else ""
    for found in _TEXT_VALUE.finditer(data):
        changed = data[: found.start(1)] + as_toml(parent + ending).encode() + data[found.end(1) :]
        if extends(changed) == parent + ending != extends(data):
            return changed
    return data
