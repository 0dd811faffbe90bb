"""The things that are stored. Each says which format it is in, and is upgraded as it is read.

So the database, a backup and a `.firstblow` file share their upgraders, and an upgrade rewrites nothing.
"""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from firstblow.errors import InputError
from firstblow.table.storage.upgrades import FORMAT, UPGRADES

T = TypeVar("T")

Stored = bytes | str  # JSON under zlib, whose checksum shows damage; format 1 kept some as text

RESTORE = "Restore a backup on the Backup page."
# What damage can come to, on its way from bytes to a fight.
_SYMPTOMS = (
    zlib.error,
    gzip.BadGzipFile,
    EOFError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RecursionError,
)


class Damaged(InputError):
    """What was stored is no longer as it was written."""


class TooNew(InputError):
    def __init__(self) -> None:
        super().__init__("a later firstblow wrote it", "Upgrade firstblow.")


@contextmanager
def or_damaged(cause: str, fix: str = RESTORE) -> Iterator[None]:
    try:
        yield
    except _SYMPTOMS as error:
        if isinstance(error, InputError):  # it already says what is wrong
            raise
        raise Damaged(cause, fix) from error


def packed(text: bytes) -> bytes:
    return zlib.compress(text)


def unpacked(stored: Stored) -> bytes:
    return stored.encode() if isinstance(stored, str) else zlib.decompress(stored)


def upgraded(kind: str, stored: Stored, fight: Stored | None = None, to: int = FORMAT) -> Any:
    """A position is read with its fight's encounter, which is never in a later format than it."""
    data, version = json.loads(unpacked(stored)), 1
    if isinstance(data, dict) and "format" in data:
        data, version = data["data"], data["format"]
    if version > FORMAT:
        raise TooNew
    for each in range(version, to):
        if upgrade := UPGRADES[each].get(kind):
            data = upgrade(data) if fight is None else upgrade(data, upgraded("encounter", fight, to=each))
    return data


@dataclass(frozen=True)
class Document(Generic[T]):
    kind: str
    shape: Callable[[], TypeAdapter[T]]
    # What a user left unsaid stays unsaid, since a class fills in only the keys that are not given.
    only_what_was_said: bool = False

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return self.shape()

    def write(self, value: T) -> bytes:
        data = self.adapter.dump_json(value, by_alias=True, exclude_unset=self.only_what_was_said)
        return packed(b'{"format":%d,"data":%s}' % (FORMAT, data))

    def read(self, stored: Stored, fight: Stored | None = None) -> T:
        return self.adapter.validate_python(upgraded(self.kind, stored, fight))
