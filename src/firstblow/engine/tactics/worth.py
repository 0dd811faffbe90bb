"""What an action is worth to a sensible player, roughly in hit points."""

from firstblow.engine.actions.magic import list_burst, list_subjects, neediest, room_in_area, would_change
from firstblow.engine.actions.targets import can_harm
from firstblow.engine.choices import has_uses
from firstblow.engine.enums import DISABLING, REACH, Aim, Condition, Deed, Does, Save
from firstblow.engine.field import enemies
from firstblow.engine.rule import rule, seldom
from firstblow.engine.specs import Action, Effect
from firstblow.engine.state import Combatant, Fight

HIT_CHANCE = 0.4
_SAVE_CHANCE = 0.35
_SMALL_BOON = 0.5


@seldom
def weapon_worth(me: Combatant, action: Action) -> float:
    """Nothing, if it is used up, can harm no enemy, or is a missile that he cannot see to aim."""
    if not has_uses(me, action) or (action.deed == Deed.MISSILE and action.range <= REACH):
        return 0.0
    harmable = 0
    if me.kit.picks_targets or action.flask:
        for foe in enemies(me):
            harmable += can_harm(action, foe)
    else:
        harmable = len(enemies(me))
    mean = 0.0
    for attack in action.attacks:
        mean += attack.mean
    return mean * HIT_CHANCE * harmable / max(1, len(enemies(me)))


@seldom
def best_weapon(me: Combatant, deed: Deed) -> Action | None:
    """Of those that can do any harm. Flasks are judged apart."""
    best: Action | None = None
    most = 0.0
    for action in me.kit.actions:
        if action.deed == deed and not action.flask:
            worth = weapon_worth(me, action)
            if worth > most:
                best, most = action, worth
    return best


@rule
def melee_weapon(me: Combatant) -> Action:
    best = best_weapon(me, Deed.MELEE)
    return me.kit.melee if best is None else best


@rule
def _effect_worth(me: Combatant, effect: Effect, other: Combatant) -> float:
    if not would_change(effect, other):
        return 0.0
    worth = _SMALL_BOON
    if effect.does == Does.DAMAGE:
        worth = min(me.hp if effect.own_hp else effect.mean, other.hp)
    elif effect.does == Does.HEAL:
        healed = min(effect.mean, other.max_hp - other.hp) if 2 * other.hp <= other.max_hp else 0.0
        worth = 2 * healed * min(1.0, healed / max(1, other.hp))  # a little is no help to one with much left
    elif effect.condition == Condition.HASTED:
        worth = 6 * _SMALL_BOON
    elif effect.does != Does.MODIFIER and (
        effect.does != Does.CONDITION or effect.condition & (DISABLING | Condition.CHARMED)
    ):
        worth = other.hp / (4 if effect.timed or effect.does == Does.DRAIN else 1)
    if effect.save != Save.NONE:
        worth *= 1 - (_SAVE_CHANCE + effect.save_modifier / 20) / (2 if effect.half else 1)
    return max(0.0, worth)


@seldom
def power_worth(fight: Fight, me: Combatant, action: Action) -> float:
    list_subjects(fight, me, action)
    if not len(fight.candidates):
        return 0.0
    if action.aim == Aim.BURST:
        list_burst(fight, me, action, fight.candidates[0])
    patient = neediest(fight, me)
    worth, hit_dice = 0.0, 0
    for other in fight.candidates:
        hit_dice += other.kit.hd
        if action.aim != Aim.ALLY or other is patient:
            for effect in action.effects:
                worth += _effect_worth(me, effect, other)
    most, budget = action.most, action.hit_dice
    room = 1.0 if action.aim == Aim.FOE else most.count * (most.faces + 1) / 2 + most.plus
    if room:
        worth *= min(room, room_in_area(fight, me, action)) / len(fight.candidates)
    if budget.count or budget.plus:
        worth *= min(1.0, (budget.count * (budget.faces + 1) / 2 + budget.plus) / hit_dice)
    return worth * action.bolts * (HIT_CHANCE if action.needs_hit else 1.0)
