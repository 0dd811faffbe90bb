"""The ground, behind one door. Nothing outside this folder reads a place, or whether there is a map."""

from firstblow.engine.field.distances import (
    burst_is_safe,
    distance,
    enemies,
    enemies_within,
    engaged,
    faces_anyone,
    front_has_room,
    gap,
    gap_between_fronts,
    has_just_closed,
    in_burst,
    in_reach,
    is_alone_in_front,
    is_beset,
    is_cut_off,
    is_measured,
    is_narrow,
    is_plain,
    keep_to_one_body,
    range_modifier,
)
from firstblow.engine.field.layout import lay_out
from firstblow.engine.field.line import (
    await_help,
    close_ranks,
    cross_over,
    enter_line,
    forget_place,
    form_up,
    is_in_order,
    leave_line,
    meet_in_melee,
    notice_lurkers,
    recentre,
    return_to_line,
    strike_from_map,
)
from firstblow.engine.field.movement import RUNNING, move_actors, nearest_sleeper, pace, run_down, run_off
from firstblow.engine.field.placing import put_at, put_in_rear, redraw, set_gap
from firstblow.engine.field.ranks import cover, has_place, in_second_rank, is_screened, relief_for

__all__ = [
    "RUNNING", "await_help", "burst_is_safe", "close_ranks", "cover", "cross_over", "distance", "enemies",
    "enemies_within", "engaged", "enter_line", "faces_anyone", "forget_place", "form_up", "front_has_room",
    "gap", "gap_between_fronts", "has_just_closed", "has_place", "in_burst", "in_reach", "in_second_rank",
    "is_alone_in_front", "is_beset", "is_cut_off", "is_in_order", "is_measured", "is_narrow", "is_plain",
    "is_screened", "keep_to_one_body", "lay_out", "leave_line", "meet_in_melee", "move_actors",
    "nearest_sleeper", "notice_lurkers", "pace", "put_at", "put_in_rear", "range_modifier", "recentre",
    "redraw", "relief_for", "return_to_line", "run_down", "run_off", "set_gap", "strike_from_map",
]  # fmt: skip
