"""The ground, behind one door. Nothing outside this folder reads a place, or whether there is a map."""

from firstblow.engine.field.distances import (
    count_engaged,
    distance,
    enemies,
    enemies_within,
    engaged,
    front_has_room,
    gap,
    gap_between_fronts,
    has_just_closed,
    in_burst,
    in_reach,
    is_alone_in_front,
    is_beset,
    is_measured,
    is_narrow,
    range_modifier,
    unsafe_range,
)
from firstblow.engine.field.line import (
    close_ranks,
    cross_over,
    dress,
    enter_line,
    forget_place,
    is_in_order,
    leave_line,
    meet_in_melee,
    put_at,
    recentre,
    redraw,
    return_to_line,
    set_gap,
    strike_from_map,
)
from firstblow.engine.field.movement import move_actors, pace

__all__ = [
    "close_ranks", "count_engaged", "cross_over", "distance", "dress", "enemies", "enemies_within", "engaged",
    "enter_line", "forget_place", "front_has_room", "gap", "gap_between_fronts", "has_just_closed",
    "in_burst", "in_reach", "is_alone_in_front", "is_beset", "is_in_order", "is_measured", "is_narrow",
    "leave_line", "meet_in_melee", "move_actors", "pace", "put_at", "range_modifier", "recentre", "redraw",
    "return_to_line", "set_gap", "strike_from_map", "unsafe_range",
]  # fmt: skip
