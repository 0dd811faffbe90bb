"""The end of a round: durations, regeneration and morale."""

from firstblow.engine.actions.effects import befall, burn, timer_bit
from firstblow.engine.dice import check, total
from firstblow.engine.enums import WHOLE_FIGHT, Does, Fate, Purpose, Unsettled
from firstblow.engine.rule import rule
from firstblow.engine.state import Combatant, Fight, Group, Side

FEARLESS = 12
_PASSES_NEEDED = 2
_ROUNDS_BEFORE_REGENERATING = 3


@rule
def run_down(fight: Fight, me: Combatant) -> None:
    """Lasting effects wear off, and those that burn do so again in each round after their first."""
    for timer in range(len(me.timers)):
        if not 0 < me.timers[timer] < WHOLE_FIGHT:
            continue
        effect = fight.lasting[timer]
        fight.stirred = True
        if effect.does == Does.DAMAGE and not me.kindled & timer_bit(timer):
            fight.referee.lingers(me, effect)
            burn(fight, me, effect, max(1, total(fight, me, Purpose.LINGERING, timer, effect.dice)))
        me.timers[timer] -= 1
        if not me.timers[timer]:
            befall(fight, me, Unsettled.AFFLICTED)
            fight.referee.wears_off(me, effect)
    me.kindled = 0


@rule
def regenerate(fight: Fight, me: Combatant) -> None:
    room = me.max_hp - me.scars - me.hp
    if room <= 0:
        me.hurt_for = 0
    elif me.hurt_for < _ROUNDS_BEFORE_REGENERATING:
        me.hurt_for += 1
    else:
        me.hp += min(room, me.kit.regenerates)
        fight.referee.regenerates(me, min(room, me.kit.regenerates))


@rule
def check_morale(fight: Fight, side: Side) -> None:
    """One check at most in a round, however many reasons there are for it."""
    halved = 2 * side.lost >= side.arrived
    due = side.leader_fell or not side.blooded or (halved and not side.halved)
    side.blooded, side.halved, side.leader_fell = True, side.halved or halved, False
    if side.retreat_at and side.lost >= side.retreat_at and not side.retreating:
        side.retreating = fight.stirred = True
        fight.referee.retreats(side)
    if not due or side.retreating:
        return
    for group in side.groups:
        if not group.broken and group.passes < _PASSES_NEEDED:
            _check_group(fight, side, group)


@rule
def _check_group(fight: Fight, side: Side, group: Group) -> None:
    spokesman: Combatant | None = None
    for me in group.members:
        if spokesman is None and me.fate == Fate.STANDING and me.side is side:
            spokesman = me
    if spokesman is None:
        return
    score = _morale_of(fight, spokesman)
    if score >= FEARLESS:
        return
    fight.referee.must_check_morale(spokesman, score)
    group.broken = check(fight, group.members[0], Purpose.MORALE, 0, 2, 6, max(1, score) + 1)
    group.passes += not group.broken
    fight.stirred = True
    fight.referee.checks_morale(spokesman, score)
    if group.broken and spokesman.kit.surrenders:
        for me in group.members:
            if me.fate == Fate.STANDING and me.side is side:
                befall(fight, me, Unsettled.YIELDING)


@rule
def _morale_of(fight: Fight, me: Combatant) -> int:
    score = me.kit.morale
    for ally in me.side.line:
        if ally.kit.leader:
            score = max(score, ally.kit.morale)
    for timer in range(len(me.timers)):
        if me.timers[timer] > 0:
            score += fight.lasting[timer].to_morale
    return score
