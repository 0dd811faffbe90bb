"""Declarations, whether they come from a tactic or from the table."""

from firstblow.engine.enums import Deed, Gait
from firstblow.engine.rule import rule
from firstblow.engine.specs import Action
from firstblow.engine.state import Combatant, Fight


@rule
def declare(fight: Fight, me: Combatant, action: Action, gait: Gait) -> None:
    """To only move, withdraw, flee or do something else, declare `kit.no_action` with that gait."""
    deeds = action.deed.value
    if action.deed == Deed.MISSILE:
        deeds |= Deed.PASS_THROUGH
    me.action, me.gait, me.after_move = action, gait, 0
    if gait == Gait.ADVANCE:
        me.pending = Deed.MOVE.value
        if may_move_before(fight, action):
            me.after_move = deeds
    else:
        me.pending = deeds if gait == Gait.STAND else deeds | Deed.MOVE
    fight.declared |= deeds | me.pending


@rule
def may_move_before(fight: Fight, action: Action) -> bool:
    if action.deed == Deed.MAGIC:
        return fight.sequence.move_and_cast
    return action.deed != Deed.MISSILE or fight.sequence.move_and_shoot


def hold_fire(fight: Fight, me: Combatant) -> None:
    """Keeps a declared shot for pass-through fire, where the procedure has any."""
    if fight.sequence.pass_through:
        me.pending &= ~Deed.MISSILE
        me.after_move &= ~Deed.MISSILE


@rule
def has_uses(me: Combatant, action: Action) -> bool:
    return action.pool < 0 or me.uses[action.pool] > 0


@rule
def spend(me: Combatant) -> None:
    if me.action.pool >= 0:
        me.uses[me.action.pool] = max(0, me.uses[me.action.pool] - 1)
