"""Varies how many there are of one monster in all, however many rows it has."""

from collections.abc import Iterable, Sequence

from firstblow.analysis.sweep.varying import Axis, Plan, Value, edited
from firstblow.errors import InputError, quoted
from firstblow.model.creature import Creature
from firstblow.model.encounter import Encounter
from firstblow.model.names import fold, singular
from firstblow.model.resolve import resolve

_FOES = 1


def monsters(encounter: Encounter) -> list[str]:
    """The name of each kind on the second side."""
    creatures = encounter.sides[_FOES].creatures
    return list(dict.fromkeys(next(iter(rows_of(encounter, it.name).values())).name for it in creatures))


def rows_of(encounter: Encounter, monster: str) -> dict[int, Creature]:
    """By their places on the second side."""
    creatures = enumerate(encounter.sides[_FOES].creatures)
    rows = {at: each for at, each in creatures if fold(singular(each.name)) == fold(singular(monster))}
    if not rows:
        raise InputError(f"there is no {quoted(monster)} in this room", "Choose another.", key="monster")
    return rows


def shared(total: int, rows: Sequence[Creature]) -> list[int]:
    """In the rows' proportions. They are dealt one by one, so that no row shrinks as the total grows."""
    counts = [0] * len(rows)
    counts[min(range(len(rows)), key=lambda at: (rows[at].arrives != 1, -rows[at].count))] = 1
    for _ in range(total - 1):
        counts[max(range(len(rows)), key=lambda at: rows[at].count / (2 * counts[at] + 1))] += 1
    return counts


def plan_totals(encounter: Encounter, monster: str, totals: Iterable[int]) -> Plan:
    """Its axis is named in words, as nobody typed it."""
    rows, label, values = rows_of(encounter, monster), f"{monster} count", tuple(totals)
    axes = [Axis(label, "count", (), entries=((_FOES, at),)) for at in rows]
    files = (edited(encounter.written, axes, shared(total, [*rows.values()])) for total in values)
    variants: tuple[tuple[dict[str, Value], Encounter], ...] = tuple(
        ({label: total}, resolve(file, encounter.notes)) for total, file in zip(values, files, strict=True)
    )
    notes = [f"{label} is the total of its {len(rows)} rows, which keep their proportions."] * (len(rows) > 1)
    return Plan((Axis(label, "count", values),), variants, tuple(notes))
