"""The end of a round: durations and regeneration."""

from firstblow.engine.actions.effects import befall, burn, timer_bit
from firstblow.engine.dice import total
from firstblow.engine.enums import WHOLE_FIGHT, Does, Purpose, Unsettled
from firstblow.engine.rule import rule
from firstblow.engine.state import Combatant, Fight

_ROUNDS_BEFORE_REGENERATING = 3


@rule
def run_down(fight: Fight, me: Combatant) -> None:
    """Lasting effects wear off, and those that burn do so again in each round after their first."""
    for timer in range(len(me.timers)):
        if not 0 < me.timers[timer] < WHOLE_FIGHT:
            continue
        effect = fight.lasting[timer]
        fight.made_progress = True
        if effect.does == Does.DAMAGE and not me.fresh_timers & timer_bit(timer):
            fight.referee.lingers(me, effect)
            burn(fight, me, effect, max(1, total(fight, me, Purpose.LINGERING, timer, effect.dice)))
        me.timers[timer] -= 1
        if not me.timers[timer]:
            befall(fight, me, Unsettled.AFFLICTED)
            fight.referee.wears_off(me, effect)
    me.fresh_timers = 0


@rule
def regenerate(fight: Fight, me: Combatant) -> None:
    room = me.max_hp - me.lasting_wounds - me.hp
    if room <= 0:
        me.rounds_hurt = 0
    elif me.rounds_hurt < _ROUNDS_BEFORE_REGENERATING:
        me.rounds_hurt += 1
    else:
        me.hp += min(room, me.kit.regenerates)
        fight.referee.regenerates(me, min(room, me.kit.regenerates))
