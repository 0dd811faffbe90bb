"""Blows and shots."""

from firstblow.engine.actions.effects import EFFECTS_APART, afflict, befall, end_condition, roll_effect, wound
from firstblow.engine.actions.targets import bites, choose_target
from firstblow.engine.choices import has_uses
from firstblow.engine.dice import check, total
from firstblow.engine.enums import Condition, Deed, Gait, Purpose, Stage, Unsettled
from firstblow.engine.field import cover, meet_in_melee, range_modifier
from firstblow.engine.order.declaring import spend
from firstblow.engine.rule import rule, seldom
from firstblow.engine.specs import Action, Attack
from firstblow.engine.state import Combatant, Fight, on_the_field

FREE_BLOW = 1000  # the roll index of a reach weapon's extra blow
CHARGE = 10  # feet, onto a braced weapon
AT_A_FLEER = 2
BACKSTAB = 4


@rule
def hits(fight: Fight, me: Combatant, action: Action, target: Combatant, bonus: int, index: int) -> bool:
    if action.deed != Deed.MISSILE:
        bonus += target.ac
    else:
        bonus += target.missile_ac + range_modifier(fight, me, action, target) - cover(fight, me, target)
    if target.gait >= Gait.FLEE or target.action.drops_shield or me.unseen:
        bonus += _off_guard(fight, me, action, target)
    hit = check(fight, me, Purpose.ATTACK, index, 1, 20, max(2, min(20, me.thac0 - bonus)))
    fight.referee.attacks(me, target, hit)
    return hit


@seldom
def _off_guard(fight: Fight, me: Combatant, action: Action, target: Combatant) -> int:
    """What it is worth that he has his back turned, or no hand for his shield."""
    flees = Gait.FLEE <= target.gait < Gait.BOLT
    bonus = BACKSTAB if me.unseen and action.deed == Deed.MELEE else AT_A_FLEER if flees else 0
    if not (flees or me.unseen or target.action.drops_shield):
        return bonus
    unshielded = target.kit.ac + target.kit.shield
    for timer in range(len(target.timers)):  # a spell may give him as good an armour class without it
        if target.timers[timer] > 0:
            effect = fight.lasting[timer]
            unshielded = min(unshielded, effect.missile_ac if action.deed == Deed.MISSILE else effect.ac)
    return bonus + max(0, unshielded - target.kit.ac)


@rule
def strike(
    fight: Fight, me: Combatant, action: Action, attack: Attack, target: Combatant, index: int, braced: bool
) -> None:
    if action.deed == Deed.MELEE:
        meet_in_melee(fight, me, target)
    fight.referee.swings(me, action, attack.name, braced)
    _land_blow(fight, me, action, attack, target, index, braced or (me.unseen and action.deed == Deed.MELEE))
    me.unseen = False


@rule
def _land_blow(
    fight: Fight, me: Combatant, action: Action, attack: Attack, target: Combatant, index: int, doubled: bool
) -> None:
    if target.kit.harmed_only_by | target.conditions and not _needs_roll(fight, me, action, attack, target):
        return
    fight.made_progress = True
    if not hits(fight, me, action, target, attack.to_hit, index):
        return
    if attack.does_damage:
        damage = total(fight, me, Purpose.DAMAGE, index, attack.damage) + me.to_damage
        if doubled:
            damage *= 2
        if target.kit.half_from and not attack.made_of & ~target.kit.half_from:
            damage = damage // 2 if attack.made_of else damage
        wound(fight, target, max(1, damage))
    if len(attack.effects):
        _carry_effects(fight, me, attack, target, index)


@seldom
def _needs_roll(fight: Fight, me: Combatant, action: Action, attack: Attack, target: Combatant) -> bool:
    """Not if the weapon cannot bite, nor to kill a sleeper."""
    if attack.does_damage and not bites(attack, target):
        fight.referee.unharmed(me, target)
        return False
    if not target.conditions & Condition.ASLEEP:
        return True
    if action.deed != Deed.MELEE:
        befall(fight, target, Unsettled.AFFLICTED)  # a wound will wake him
        return True
    fight.made_progress = True
    fight.referee.slays_sleeper(me, target)
    befall(fight, target, Unsettled.SLAIN)
    return False


@seldom
def _carry_effects(fight: Fight, me: Combatant, attack: Attack, target: Combatant, index: int) -> None:
    index *= EFFECTS_APART
    for effect in attack.effects:
        afflict(fight, me, target, effect, roll_effect(fight, me, effect, index), index)
        index += 1


@rule
def in_mid_volley(fight: Fight) -> bool:
    return fight.tape is not None and fight.shots_loosed > 0


@rule
def make_attacks(fight: Fight, me: Combatant, target: Combatant) -> None:
    """His whole routine. A few blows all fall on one foe. Each of many, and each shot, finds its own."""
    action = me.action
    braced = me.waiting and fight.sequence.brace and action.brace and not me.moved and target.moved >= CHARGE
    if not in_mid_volley(fight):
        spend(me)
        strike(fight, me, action, action.attacks[0], target, 0, braced)
    if len(action.attacks) > 1 or me.conditions:
        _finish_routine(fight, me, target, braced)


@seldom
def _finish_routine(fight: Fight, me: Combatant, target: Combatant, braced: bool) -> None:
    """The rest of his attacks, and then all of them again if he is hasted."""
    action, attacks = me.action, len(me.action.attacks)
    if me.conditions & Condition.WARDED and action.deed == Deed.MELEE:
        end_condition(fight, me, Condition.WARDED.value)
    afresh: Combatant | None = None
    first, fight.shots_loosed = max(1, fight.shots_loosed), 0
    for index in range(first, 2 * attacks if me.conditions & Condition.HASTED else attacks):
        if fight.tape is not None and index > first and action.scatters and fight.stage == Stage.ACT:
            fight.shots_loosed = index  # six spikes in one step would have 117,649 outcomes
            return
        if not fight.referee.goes_on(True, me, Purpose.ATTACK, index):
            return
        if index == attacks:
            if not has_uses(me, action):
                return
            spend(me)
        gone = not on_the_field(target) or target.side is me.side  # by a ruling between two blows
        if action.scatters and action.deed == Deed.MELEE:
            me.target = None
        if gone or action.scatters:
            afresh = choose_target(fight, me, action, index)
        else:
            afresh = fight.referee.aims(target, me, action, index)
        if afresh is not None:
            target = afresh
        elif gone:
            return
        strike(fight, me, action, action.attacks[index % attacks], target, index, braced)
