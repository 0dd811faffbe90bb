"""A fight has up to three fronts: between the main bodies, and at the rear of each.

On any of them, a combatant's depth is measured back from it, so that the gap between two who face each
other is the sum of their depths.
"""

from firstblow.engine.enums import NEVER, REACH
from firstblow.engine.rule import rule, seldom
from firstblow.engine.state import Combatant, Fight, Side

MAIN = 0
FRONTS = 3


@rule
def rear_of(side: Side) -> int:
    return 1 + side.index


@rule
def depth(me: Combatant, front: int) -> int:
    return me.place if front == MAIN else -me.place


@rule
def set_depth(me: Combatant, front: int, feet: int) -> None:
    me.place = feet if front == MAIN else -feet


@rule
def count_on(side: Side, front: int) -> int:
    return side.flankers if front == rear_of(side.foe) else len(side.line) - side.flankers


@rule
def nth_on(side: Side, front: int, nth: int) -> Combatant:
    """Nearest first, so that at the rear the last rank is the first."""
    main = len(side.line) - side.flankers
    return side.line[nth if front == MAIN else main - 1 - nth if front == rear_of(side) else main + nth]


@rule
def edge(side: Side, front: int) -> int:
    """The depth of its first rank."""
    if front == MAIN:
        return side.front
    return -nth_on(side, front, 0).place if count_on(side, front) else NEVER


@rule
def is_joined(side: Side, front: int) -> bool:
    """Whether the first ranks are in reach."""
    return edge(side, front) + edge(side.foe, front) <= REACH


@rule
def is_full(side: Side, front: int) -> bool:
    """Whether its first rank fills the frontage."""
    if not 0 < side.frontage <= count_on(side, front):
        return False
    return depth(nth_on(side, front, side.frontage - 1), front) == edge(side, front)


@rule
def front_towards(me: Combatant, foe: Combatant) -> int:
    return rear_of(foe.side) if me.in_rear else rear_of(me.side) if foe.in_rear else MAIN


@rule
def gap_on(me: Combatant, front: int) -> int:
    """Feet to the enemy there, if he knows of any."""
    foe = me.side.foe
    if not count_on(foe, front) or nth_on(foe, front, 0).unseen:
        return NEVER
    return depth(me, front) + edge(foe, front)


@rule
def front_faced(fight: Fight, me: Combatant) -> int:
    return _front_chosen(me) if fight.two_fronts else MAIN


@seldom
def _front_chosen(me: Combatant) -> int:
    """The nearer, unless it has no place for him and the other has."""
    side, rear = me.side, rear_of(me.side)
    if me.in_rear:
        return rear_of(side.foe)
    ahead, behind = gap_on(me, MAIN), gap_on(me, rear)
    if min(ahead, behind) > REACH and max(ahead, behind) < NEVER:
        shut_ahead = is_joined(side, MAIN) and is_full(side, MAIN)
        if shut_ahead != (is_joined(side, rear) and is_full(side, rear)):
            return rear if shut_ahead else MAIN
    return rear if behind < ahead else MAIN


@seldom
def nearest_gap(me: Combatant) -> int:
    if me.in_rear:
        return gap_on(me, rear_of(me.side.foe))
    return min(gap_on(me, MAIN), gap_on(me, rear_of(me.side)))
