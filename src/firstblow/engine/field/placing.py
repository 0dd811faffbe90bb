"""A referee's hand on the field."""

from firstblow.engine.enums import RANK_DEPTH, REACH, Fate
from firstblow.engine.field.fronts import MAIN, count_on, edge, rear_of, set_depth
from firstblow.engine.field.line import come_from_behind, form_up, join_line, leave_line
from firstblow.engine.state import Combatant, Fight, on_the_field


def put_at(fight: Fight, me: Combatant, feet: int) -> None:
    """So far from the enemy's front or, if he is behind them, from their rear."""
    if not on_the_field(me) or fight.mapless:
        return
    foe = me.side.foe
    front = rear_of(foe) if me.in_rear and count_on(foe, MAIN) else MAIN
    set_depth(me, front, feet - edge(foe, front))
    me.last_place = me.place
    _make_room(fight)


def put_in_rear(fight: Fight, me: Combatant, in_rear: bool) -> None:
    """A rank behind the enemy's rearmost, or back among his own side."""
    if me.fate != Fate.STANDING or me.in_rear == in_rear or not count_on(me.side.foe, MAIN):
        return
    leave_line(fight, me)
    if in_rear:
        come_from_behind(fight, me, RANK_DEPTH)
    else:
        me.unseen = False
        join_line(fight, me, MAIN, me.side.front + RANK_DEPTH)
    form_up(fight)


def _make_room(fight: Fight) -> None:
    """Those in the rear give way to one who has been put further back than they are."""
    form_up(fight)
    for side in fight.sides:
        rear = rear_of(side.foe)
        if side.flankers and (overlap := REACH - edge(side, rear) - edge(side.foe, rear)) > 0:
            for me in side.line[-side.flankers :]:
                me.place = me.last_place = me.place - overlap
    form_up(fight)


def set_gap(fight: Fight, feet: int) -> None:
    """Moves the second side's main body, and whoever is behind it."""
    first, second = fight.sides
    shift = 0 if fight.mapless else feet - first.front - second.front
    for me in fight.combatants:
        if (me.side is second) != me.in_rear and on_the_field(me):
            me.place = me.last_place = me.place + (-shift if me.in_rear else shift)
    second.front += shift
    form_up(fight)


def redraw(fight: Fight, feet: int) -> None:
    """After the map is taken up or put away. Those in melee are in reach, and the rest in their ranks."""
    first, second = fight.sides
    in_melee = all(any(me.has_engaged and not me.in_rear for me in side.line) for side in fight.sides)
    first.front, second.front = 0, 0 if fight.mapless else REACH if in_melee else feet
    for me in fight.combatants:
        behind = 0 if fight.mapless or me.has_engaged else me.kit.behind
        me.place = me.last_place = me.side.front + behind
    form_up(fight)
    for me in fight.combatants:
        rear = rear_of(me.side.foe)
        if me.in_rear and count_on(me.side.foe, MAIN):
            apart = REACH if me.has_engaged else me.kit.from_behind or RANK_DEPTH
            me.place = me.last_place = 0 if fight.mapless else edge(me.side.foe, rear) - apart
    if fight.mapless:
        form_up(fight)
    else:
        _make_room(fight)
