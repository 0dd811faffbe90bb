"""A combatant while his stat block is being understood."""

from dataclasses import dataclass, field
from typing import Any

from firstblow.errors import quoted
from firstblow.model.catalogue import Catalogue
from firstblow.model.entry import Entry
from firstblow.reading.statblock.blocks import Block, Blow, Trait
from firstblow.reading.statblock.text import bare, listed


@dataclass
class Draft:
    block: Block
    catalogue: Catalogue
    keys: dict[str, Any] = field(default_factory=dict)
    kin: Entry | None = None  # the bestiary's monster of the same name
    attacks: list[Blow] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    loose: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    left_over: list[str] = field(default_factory=list)
    hints_at_powers: bool = False  # it says "special" or "see below"

    def extend(self, key: str, *values: str) -> None:
        """Adds to a key that holds a list, with no repeats."""
        if values:
            self.keys[key] = list(dict.fromkeys((*self.keys.get(key, ()), *values)))

    def leave_out(self, power: str) -> None:
        words = bare(power)[:80].strip().lower()
        if words and not any(each.startswith(f"{words} ") for each in self.keys.get("unmodelled", ())):
            self.extend("unmodelled", words)

    def keep_rest(self, rest: str) -> None:
        """Holds what follows a value, which may be a class, a weapon or a power with no label."""
        self.loose += listed(rest)

    def cannot_read(self, what: str, value: str, fix: str) -> None:
        self.remarks.append(f"{what} {quoted(value)} was not understood; {fix}")
