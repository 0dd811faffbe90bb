"""Declarations, whether they come from a tactic or from the table."""

from firstblow.engine.choices import may_move_before
from firstblow.engine.enums import Deed, Gait, Rolled
from firstblow.engine.field import engaged
from firstblow.engine.rule import rule
from firstblow.engine.specs import Action
from firstblow.engine.state import Combatant, Fight


@rule
def ready(fight: Fight, me: Combatant) -> None:
    """Clears what is left of his last round."""
    me.opening = not me.has_engaged
    if me.opening and engaged(fight, me):
        me.has_engaged = True
    me.target = None
    me.called_in = -1
    me.moved = 0
    me.struck_free = False
    if fight.sequence.rolled != Rolled.ONCE:
        me.roller.die = 0


@rule
def declare(fight: Fight, me: Combatant, action: Action, gait: Gait) -> None:
    """To only move, withdraw, flee or do something else, declare `kit.no_action` with that gait."""
    deeds = action.deed.value
    if action.deed == Deed.MISSILE:
        deeds |= Deed.PASS_THROUGH
    me.action, me.gait, me.after_move = action, gait, 0
    if gait == Gait.ADVANCE:
        me.deeds_left = Deed.MOVE.value
        if may_move_before(fight, action):
            me.after_move = deeds
    else:
        me.deeds_left = deeds if gait == Gait.STAND else deeds | Deed.MOVE
    fight.declared |= deeds | me.deeds_left


def hold_fire(fight: Fight, me: Combatant) -> None:
    """Keeps a declared shot for pass-through fire, where the procedure has any."""
    if fight.sequence.pass_through:
        me.deeds_left &= ~Deed.MISSILE
        me.after_move &= ~Deed.MISSILE


@rule
def spend(me: Combatant) -> None:
    if me.action.pool >= 0:
        me.uses[me.action.pool] = max(0, me.uses[me.action.pool] - 1)
