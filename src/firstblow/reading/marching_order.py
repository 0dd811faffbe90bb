"""Where a text or a sheet does not say who stands behind, the order that any party would take."""

from collections.abc import Sequence
from contextlib import suppress

from firstblow.errors import InputError
from firstblow.model import tables
from firstblow.model.entry import Entry

SECOND_RANK = 10  # feet behind
_MOST_NAMED = 8


def in_ranks(entries: Sequence[Entry], notes: list[str]) -> list[Entry]:
    """Casters and archers go behind the fighters, if there are any."""
    in_front = [it for it in entries if not it.behind and it.from_behind is None and it.arrives == 1]
    moved = [it for it in in_front if "behind" not in it.model_fields_set and _hangs_back(it)]
    if not moved or len(moved) == len(in_front):
        return list(entries)
    names = list(dict.fromkeys(it.name or it.class_ or it.monster or "?" for it in moved))
    notes.append(
        f"Put {SECOND_RANK} feet behind the fighters, as casters or archers: {', '.join(names[:_MOST_NAMED])}"
        f'{" and more" * (len(names) > _MOST_NAMED)}. For another place, say "behind 0" or "behind 20".'
    )
    ids = set(map(id, moved))
    return [it.model_copy(update={"behind": SECOND_RANK}) if id(it) in ids else it for it in entries]


def _hangs_back(entry: Entry) -> bool:
    """An unarmoured caster, or one with a bow or sling who is not plainly fitted for the front."""
    with suppress(InputError):  # a mistake is told later, with its place
        usual = tables.character_class(entry.class_).kit["armour"] if entry.class_ else None
        armour = tables.parse_armour(entry.armour or usual or "none")[0]
        if usual == "none" or (entry.spells and not entry.class_ and not entry.armour):
            return True
        missile = tables.find_weapon(entry.missile or "")
        shoots = missile is not None and missile[0].ammunition is None
        return shoots and not (
            armour == "plate" or entry.shield or (armour == "chain" and bool(entry.weapon))
        )
    return False
