"""The line of battle: who stands where, and how far apart."""

from firstblow.engine.enums import RANK_DEPTH, REACH, Deed, Fate, Gait
from firstblow.engine.rule import rule, seldom
from firstblow.engine.state import Combatant, Fight, Side


@rule
def engaged(fight: Fight, me: Combatant) -> bool:
    """Whether he has an enemy in reach."""
    if fight.mapless:
        return me.seasoned and me.action.deed == Deed.MELEE
    return me.place + me.side.foe.front <= REACH


@rule
def seen_at(fight: Fight, foe: Combatant) -> int:
    """Where a missile or spell finds him: it ignores the moves of its own moment."""
    return foe.was if fight.unseen_moves else foe.place


@rule
def feet_to_foe(fight: Fight, me: Combatant, foe: Combatant) -> int:
    """The range of a missile or spell."""
    return me.place + seen_at(fight, foe)


@rule
def feet_to_friend(me: Combatant, friend: Combatant) -> int:
    return abs(friend.place - me.place)


@rule
def in_reach(fight: Fight, me: Combatant, foe: Combatant) -> bool:
    """Whether he can strike `foe`, before or after the moves of this moment."""
    if fight.mapless:
        return foe.gait != Gait.ADVANCE or foe.moved > 0 or me.moved > 0
    return me.place + foe.place <= REACH or (fight.unseen_moves and me.was + foe.was <= REACH)


@rule
def finds_enemy_in_reach(fight: Fight, me: Combatant) -> bool:
    """Whether a shooter or caster is beset, as far as he can know."""
    if not fight.unseen_moves:
        return engaged(fight, me)
    for foe in me.side.foe.line:
        if me.place + foe.was <= REACH:
            return not fight.mapless
    return False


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
def join_line(fight: Fight, me: Combatant, place: int) -> None:
    """The caller dresses the line afterwards."""
    me.fate = Fate.STANDING
    me.place = me.was = 0 if fight.mapless else place
    me.side.line.append(me)


@rule
def leave_line(fight: Fight, me: Combatant) -> None:
    """With a frontage, the caller dresses the line once all who are leaving have left."""
    side = me.side
    spot = min(me.spot, len(side.line) - 1)
    while side.line[spot] is not me:  # he has moved up by as many as have left from ahead of him
        spot = (spot if spot else len(side.line)) - 1
    side.line.pop(spot)
    if len(side.line):
        side.front = side.line[0].place


@seldom
def recentre(fight: Fight) -> None:
    """Measures every place from the first side's front, so that equal positions are equal states."""
    shift = fight.sides[0].front
    for me in fight.combatants:
        if me.fate == Fate.STANDING or me.fate == Fate.HELPLESS:
            me.place += shift if me.side.index else -shift
    fight.sides[0].front -= shift
    fight.sides[1].front += shift
