"""Brings what an earlier release stored up to date. An upgrader that has been released is never edited.

To change a stored name: add a module here that turns the last format into the next, and a script to
`schema.MIGRATIONS`, if only an empty one, so that earlier releases know to keep off the database.
"""

from collections.abc import Callable
from typing import Any

from firstblow.table.storage.upgrades import from_1

# From each format to the next, by the kind of document. A kind that is left out did not change.
UPGRADES: dict[int, dict[str, Callable[..., Any]]] = {
    1: {"position": from_1.position, "events": from_1.events, "sheet": from_1.sheet},
}
FORMAT = len(UPGRADES) + 1
