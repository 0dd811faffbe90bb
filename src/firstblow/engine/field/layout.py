"""The field as an onlooker sees it. No rule reads it."""

from itertools import groupby
from typing import NamedTuple

from firstblow.engine.state import Combatant, Fight, Side


class Rank(NamedTuple):
    side: Side
    members: list[Combatant]
    feet: int  # along the field, from the first side towards the second


def lay_out(fight: Fight) -> list[Rank]:
    """From one end of the field to the other. With no map, a whole body is one rank."""
    first, second = fight.sides
    bodies = [(second, True), (first, False), (second, False), (first, True)]
    found = []
    for side, in_rear in bodies:
        along = 1 if side.index else -1
        body = sorted(
            (me for me in side.line if me.in_rear == in_rear), key=lambda me: (me.place, me.id * along)
        )[::along]
        found += [Rank(side, [*alike], along * at) for at, alike in groupby(body, lambda me: me.place)]
    return found
