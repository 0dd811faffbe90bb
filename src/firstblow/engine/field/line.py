"""The line of battle: who stands where."""

from firstblow.engine.enums import RANK_DEPTH, REACH, Fate
from firstblow.engine.rule import rule, seldom
from firstblow.engine.state import Combatant, Fight, Side, on_the_field


@rule
def count_within(side: Side, depth: int) -> int:
    """How many of a side stand no further back than `depth`."""
    size = len(side.line)
    return size if size and side.line[size - 1].place <= depth else _search(side, depth)


@seldom
def _search(side: Side, depth: int) -> int:
    low, high = 0, len(side.line)
    while low < high:
        middle = (low + high) >> 1
        if side.line[middle].place <= depth:
            low = middle + 1
        else:
            high = middle
    return low


@rule
def _sort(side: Side) -> None:
    """Foremost first. Equals keep their order, which is what "first come" means."""
    line = side.line
    for unsorted in range(1, len(line)):
        me, spot = line[unsorted], unsorted
        while spot and line[spot - 1].place > me.place:
            line[spot] = line[spot - 1]
            spot -= 1
        line[spot] = me


@seldom
def dress(fight: Fight, side: Side) -> None:
    """Puts a line in order after moves or arrivals, and keeps its front within the frontage."""
    if len(side.line):
        _sort(side)
        side.front = side.line[0].place
    if fight.frontage and count_within(side, side.front) > fight.frontage:
        for spot in range(fight.frontage, count_within(side, side.front + RANK_DEPTH)):
            side.line[spot].place = side.front + RANK_DEPTH


@rule
def _join_line(fight: Fight, me: Combatant, place: int) -> None:
    me.fate = Fate.STANDING
    me.place = me.last_place = 0 if fight.mapless else place
    me.side.line.append(me)


@rule
def enter_line(fight: Fight, me: Combatant) -> None:
    """`behind` his side's front. The caller dresses the line once all who are arriving have come."""
    _join_line(fight, me, me.side.front + me.kit.behind)


@rule
def return_to_line(fight: Fight, me: Combatant) -> None:
    """Where he lay, but no further forward than his side's front."""
    _join_line(fight, me, max(me.place, me.side.front))
    dress(fight, me.side)


@rule
def cross_over(fight: Fight, me: Combatant) -> None:
    """To the other side's front."""
    leave_line(fight, me)
    me.side = me.side.foe
    _join_line(fight, me, me.side.front)
    dress(fight, me.side)


@rule
def leave_line(fight: Fight, me: Combatant) -> None:
    """The caller closes ranks once all who are leaving have left."""
    side = me.side
    spot = min(me.line_hint, len(side.line) - 1)
    while side.line[spot] is not me:  # he has moved up by as many as have left from ahead of him
        spot = (spot if spot else len(side.line)) - 1
    side.line.pop(spot)
    if len(side.line):
        side.front = side.line[0].place


@rule
def close_ranks(fight: Fight) -> None:
    if fight.frontage:
        for side in fight.sides:
            dress(fight, side)


@rule
def strike_from_map(me: Combatant) -> None:
    """Where the dead lie makes no difference."""
    me.place = 0


@rule
def meet_in_melee(fight: Fight, me: Combatant, foe: Combatant) -> None:
    """With no map, blows are how we know who is in melee."""
    if fight.mapless:
        me.has_engaged = foe.has_engaged = True


@rule
def forget_place(fight: Fight, me: Combatant) -> None:
    """Where he stood before his move, once nothing can look at it."""
    if not (fight.just_moved or fight.unseen_moves):
        me.last_place = 0


def is_in_order(side: Side) -> bool:
    places = [me.place for me in side.line]
    return places == sorted(places) and places[:1] in ([], [side.front])


def put_at(fight: Fight, me: Combatant, feet: int) -> None:
    """So far from the enemy's front."""
    if on_the_field(me) and not fight.mapless:
        me.place = me.last_place = feet - me.side.foe.front
        dress(fight, me.side)


def set_gap(fight: Fight, feet: int) -> None:
    """Moves the whole of the second side."""
    first, second = fight.sides
    shift = 0 if fight.mapless else feet - first.front - second.front
    for me in fight.combatants:
        if me.side is second and on_the_field(me):
            me.place = me.last_place = me.place + shift
    dress(fight, second)


def redraw(fight: Fight, feet: int) -> None:
    """After the map is taken up or put away. Those in melee are in reach, and the rest in their ranks."""
    first, second = fight.sides
    in_melee = all(any(me.has_engaged for me in side.line) for side in fight.sides)
    first.front, second.front = 0, 0 if fight.mapless else REACH if in_melee else feet
    for me in fight.combatants:
        behind = 0 if fight.mapless or me.has_engaged else me.kit.behind
        me.place = me.last_place = me.side.front + behind
    for side in fight.sides:
        dress(fight, side)


@rule
def recentre(fight: Fight) -> None:
    """Measures every place from the first side's front, so that equal positions are equal states."""
    if fight.sides[0].front:
        _shift_places(fight)


@seldom
def _shift_places(fight: Fight) -> None:
    shift = fight.sides[0].front
    for me in fight.combatants:
        if on_the_field(me):
            me.place += shift if me.side.index else -shift
    fight.sides[0].front -= shift
    fight.sides[1].front += shift
