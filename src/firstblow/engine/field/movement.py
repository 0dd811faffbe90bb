"""Step 1 of a moment: its actors move, all at once."""

from firstblow.engine.enums import RANK_DEPTH, REACH, Condition, Deed, Gait
from firstblow.engine.field.distances import engaged, front_has_room
from firstblow.engine.field.line import count_within, dress
from firstblow.engine.rule import rule, seldom
from firstblow.engine.state import Combatant, Fight, Side


@rule
def pace(me: Combatant) -> int:
    feet = me.kit.move
    if me.conditions & Condition.HASTED:
        feet *= 2
    return feet // 2 if me.conditions & Condition.SLOWED else feet


@rule
def _stride(fight: Fight, me: Combatant) -> int:
    """How far he would go forward, unhindered; negative if he withdraws."""
    if not me.deeds_left & Deed.MOVE or me.gait >= Gait.FLEE:
        return 0
    if me.gait == Gait.WITHDRAW:
        return -(pace(me) // 2)
    if fight.mapless:
        return pace(me) if me.gait == Gait.ADVANCE else 0
    side = me.side
    feet = min(pace(me), me.place - side.front) if me.gait == Gait.STEP_UP else pace(me)
    halted = me.gait == Gait.STEP_UP or side.front + side.foe.front <= REACH
    if halted and not front_has_room(fight, side):
        return max(0, min(feet, me.place - side.front - RANK_DEPTH))
    return 0 if engaged(fight, me) else feet


@seldom
def move_actors(fight: Fight) -> None:
    movers = fight.candidates
    movers.clear()
    for spot in range(fight.up, fight.moment_end):
        me = fight.actors[spot]
        stride = _stride(fight, me)
        if stride:
            me.moved = stride
            movers.append(me)
        if me.deeds_left & Deed.MOVE and me.gait < Gait.FLEE:
            me.deeds_left = me.deeds_left - Deed.MOVE | me.after_move
    if len(movers):
        _move_together(fight, movers)


@rule
def _move_together(fight: Fight, movers: list[Combatant]) -> None:
    """Each mover's `moved` holds his stride on the way in, and how far he really advanced on the way out."""
    first, second = fight.sides[0], fight.sides[1]
    for me in fight.combatants:
        me.last_place = me.place
    fight.just_moved = True
    if not fight.mapless:
        for me in movers:
            me.place -= min(0, me.moved)
        dress(fight, first)
        dress(fight, second)
        _advance(fight, movers)
    for me in movers:
        if not fight.mapless:
            me.moved = me.last_place - me.place
        if me.moved:
            fight.made_progress = fight.phase_used = True
            fight.referee.moves(me)
        me.moved = max(0, me.moved)


@rule
def _advance(fight: Fight, movers: list[Combatant]) -> None:
    first, second = fight.sides[0], fight.sides[1]
    room = first.front + second.front - REACH
    first_gain, second_gain = _front_would_gain(first, movers), _front_would_gain(second, movers)
    first_share, second_share = first_gain, second_gain
    if first_gain + second_gain > room:
        first_share = room * first_gain // (first_gain + second_gain)
        second_share = room - first_share
    for me in movers:
        limit = me.side.front - (second_share if me.side.index else first_share)
        me.place = max(me.place - max(0, me.moved), limit)
    dress(fight, first)
    dress(fight, second)
    if first.front + second.front > REACH:
        return
    if not fight.in_contact and (first_gain == 0) != (second_gain == 0):
        fight.attacker = first if first_gain else second
    fight.in_contact = True
    for side in fight.sides:
        for spot in range(count_within(side, side.front)):
            side.line[spot].has_engaged = True


@rule
def _front_would_gain(side: Side, movers: list[Combatant]) -> int:
    gain = 0
    for me in movers:
        if me.side is side:
            gain = max(gain, side.front - me.place + me.moved)
    return gain
