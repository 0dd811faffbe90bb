"""Effects land on a combatant here, and wait for the next settling."""

from firstblow.engine.dice import check, total
from firstblow.engine.enums import WHOLE_FIGHT, Condition, Does, Purpose, Save, Unsettled
from firstblow.engine.rule import rule, seldom
from firstblow.engine.specs import Effect
from firstblow.engine.state import Combatant, Fight

EFFECTS_APART = 64  # between the roll indexes of two attacks or bolts
_SOURCES_APART = 1 << 20


@rule
def befall(fight: Fight, me: Combatant, what: Unsettled) -> None:
    if not me.unsettled:
        fight.unsettled.append(me)
    me.unsettled |= what


@rule
def wound(fight: Fight, me: Combatant, damage: int) -> None:
    damage = fight.referee.deals(damage, me)
    befall(fight, me, Unsettled.HURT)
    me.damage_due += damage
    fight.referee.wounded(me, damage)


@rule
def susceptible(me: Combatant, effect: Effect) -> bool:
    tags = me.kit.tags
    return not tags & effect.spares and (effect.only == 0 or tags & effect.only != 0)


@rule
def _saves(fight: Fight, me: Combatant, effect: Effect, index: int) -> bool:
    needed = me.kit.saves[me.drained][effect.save.value] - effect.save_modifier
    if effect.magical:
        needed -= me.kit.magic_save_bonus
    for timer in range(len(me.timers)):
        if me.timers[timer] > 0:
            needed -= fight.lasting[timer].to_saves
    fight.referee.must_save(me, effect)
    saved = check(fight, me, Purpose.SAVE, index, 1, 20, max(1, min(21, needed)))
    fight.referee.saves(me, effect, saved)
    return saved


@rule
def roll_effect(fight: Fight, source: Combatant, effect: Effect, index: int) -> int:
    """Its damage, healing or drain: rolled once, for all whom it catches."""
    return source.hp if effect.own_hp else max(1, total(fight, source, Purpose.EFFECT, index, effect.dice))


@seldom
def afflict(fight: Fight, source: Combatant, me: Combatant, effect: Effect, amount: int, index: int) -> None:
    index += source.id * _SOURCES_APART
    if not (susceptible(me, effect) and fight.referee.goes_on(True, me, Purpose.SAVE, index)):
        return
    fight.made_progress = True
    if effect.save != Save.NONE:
        if not _saves(fight, me, effect, index):
            befall(fight, me, Unsettled.SHAKEN)
        elif effect.half:
            amount = max(1, amount // 2)
        else:
            return
    if effect.timer >= 0:
        rounds = (
            max(1, total(fight, me, Purpose.DURATION, index, effect.rounds)) if effect.timed else WHOLE_FIGHT
        )
        _start_timer(fight, me, effect.timer, rounds)
    if effect.does == Does.DAMAGE:
        burn(fight, me, effect, amount)
        return
    fight.referee.afflicted(me, effect, amount)
    if effect.does == Does.HEAL:
        me.healing_due += amount
        befall(fight, me, Unsettled.HEALED)
    elif effect.does == Does.DRAIN:
        me.drain_due += amount
        befall(fight, me, Unsettled.AFFLICTED)
    elif effect.does == Does.CURE:
        end_condition(fight, me, effect.condition)
    elif effect.does == Does.SLAY:
        befall(fight, me, Unsettled.SLAIN)
    elif effect.does == Does.TURN:
        befall(fight, me, Unsettled.LEAVING)


@rule
def _start_timer(fight: Fight, me: Combatant, timer: int, rounds: int) -> None:
    """Like effects do not add up: the longest stands."""
    left = me.timers[timer]
    me.timers[timer] = max(left, rounds) if left > 0 else min(left, -rounds)
    if not left:
        me.fresh_timers |= timer_bit(timer)
    befall(fight, me, Unsettled.AFFLICTED)


@rule
def timer_bit(timer: int) -> int:
    return 1 << min(timer, 62)


@rule
def burn(fight: Fight, me: Combatant, effect: Effect, damage: int) -> None:
    """Damage from an effect, which no immunity to weapons turns aside."""
    if effect.stops_regeneration and me.kit.regenerates:
        me.lasting_wounds += damage
    if me.conditions & Condition.ASLEEP:  # a wound will wake him
        befall(fight, me, Unsettled.AFFLICTED)
    wound(fight, me, damage)


@seldom
def end_condition(fight: Fight, me: Combatant, condition: int) -> None:
    for timer in range(len(me.timers)):
        if me.timers[timer] > 0 and fight.lasting[timer].condition == condition:
            me.timers[timer] = 0
            befall(fight, me, Unsettled.AFFLICTED)
