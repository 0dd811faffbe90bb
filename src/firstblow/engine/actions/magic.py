"""Spells, breath, gazes, potions and turning: whom they catch, and what then befalls them."""

from firstblow.engine.actions.attacks import hits
from firstblow.engine.actions.effects import EFFECTS_APART, afflict, befall, roll_effect, susceptible
from firstblow.engine.actions.targets import draw_candidate
from firstblow.engine.choices import needs_room
from firstblow.engine.dice import pick, total
from firstblow.engine.enums import Aim, Does, Purpose, Tactic, Unsettled
from firstblow.engine.field import (
    burst_is_safe,
    distance,
    enemies,
    engaged,
    in_burst,
    is_beset,
    keep_to_one_body,
    meet_in_melee,
)
from firstblow.engine.order.declaring import spend
from firstblow.engine.rule import rule, seldom
from firstblow.engine.specs import CANNOT_TURN, DESTROYS, Action, Effect
from firstblow.engine.state import Combatant, Fight, on_the_field


@rule
def would_change(effect: Effect, other: Combatant) -> bool:
    if effect.does == Does.HEAL:
        return other.hp < other.max_hp and susceptible(other, effect)
    if effect.does == Does.CURE:
        return other.conditions & effect.condition != 0
    if effect.timer >= 0 and effect.does != Does.DAMAGE and other.timers[effect.timer] > 0:
        return False
    return susceptible(other, effect)


@rule
def open_to(fight: Fight, action: Action, other: Combatant) -> bool:
    if other.kit.hd_grade > action.max_hd or (action.unengaged and engaged(fight, other)):
        return False
    if len(action.turning) and action.turning[other.kit.turned_as] == CANNOT_TURN:
        return False
    for effect in action.effects:
        if would_change(effect, other):
            return True
    return False


@seldom
def list_subjects(fight: Fight, me: Combatant, action: Action) -> None:
    """Fills the candidates with those in range on whom a power would have some effect."""
    fight.candidates.clear()
    if action.aim >= Aim.SELF:
        _list_friends(fight, me, action)
    else:
        _list_foes(fight, me, action)


@rule
def _list_friends(fight: Fight, me: Combatant, action: Action) -> None:
    for other in fight.combatants:
        if other.side is not me.side or not on_the_field(other):
            continue
        near = other is me if action.aim == Aim.SELF else distance(fight, me, other) <= action.range
        if near and open_to(fight, action, other):
            fight.candidates.append(other)


@rule
def _list_foes(fight: Fight, me: Combatant, action: Action) -> None:
    careful = action.aim == Aim.BURST and me.kit.tactic == Tactic.AUTO
    foes, nearest = fight.candidates, action.range
    for foe in enemies(me):
        if foe.unseen or distance(fight, me, foe) > action.range or not open_to(fight, action, foe):
            continue
        if not careful or burst_is_safe(fight, me, foe, action.radius):
            foes.append(foe)
    if fight.two_fronts and action.aim == Aim.FOES:
        keep_to_one_body(foes)
    if action.depth:
        for foe in foes:
            nearest = min(nearest, distance(fight, me, foe))
        for spot in range(len(foes) - 1, -1, -1):
            if distance(fight, me, foes[spot]) > nearest + action.depth:
                foes.pop(spot)


@rule
def list_burst(fight: Fight, me: Combatant, action: Action, centre: Combatant) -> None:
    """Fills the candidates with friend and foe near the centre."""
    fight.candidates.clear()
    for other in fight.combatants:
        if on_the_field(other) and in_burst(fight, me, centre, action.radius, other):
            fight.candidates.append(other)


@rule
def room_in_area(fight: Fight, me: Combatant, action: Action) -> int:
    """How many of the candidates one area can take in: half at most of a side that has spread out."""
    foe, friends = me.side.foe, 0
    if not (foe.spread and action.hostile and action.most.plus) or action.most.count or foe.surprised:
        return len(fight.candidates)
    for other in fight.candidates:
        friends += other.side is me.side
    return min(len(fight.candidates), friends + (len(foe.line) + 1) // 2)


@rule
def _catch_some(fight: Fight, me: Combatant, action: Action, bolt: int) -> None:
    """As many as the area holds, each as likely as another to be among them."""
    present = len(fight.candidates)
    room = room_in_area(fight, me, action)
    if action.most.count or action.most.plus:
        room = min(room, total(fight, me, Purpose.CAUGHT, bolt, action.most))
    start = pick(fight, me, Purpose.TARGET, bolt + EFFECTS_APART, present) if room < present else 0
    for spot in range(start, start + room):
        fight.caught.append(fight.candidates[spot % present])


@rule
def _catch_weakest(fight: Fight, me: Combatant, action: Action, bolt: int) -> None:
    turning = len(action.turning) > 0
    if turning:
        _keep_those_turned(fight, me, action)
    if not len(fight.candidates):
        return
    budget = total(fight, me, Purpose.CAUGHT, bolt, action.hit_dice)
    while len(fight.candidates):
        weakest = fight.candidates[0]
        for other in fight.candidates:
            if other.kit.hd_grade < weakest.kit.hd_grade:
                weakest = other
        budget -= weakest.kit.hd
        if budget < 0 and (len(fight.caught) or not turning):  # turning always affects one
            return
        fight.candidates.remove(weakest)
        fight.caught.append(weakest)


@rule
def _keep_those_turned(fight: Fight, me: Combatant, action: Action) -> None:
    rolled, kept = 0, 0
    for other in fight.candidates:
        needed = action.turning[other.kit.turned_as]
        if needed > 2 and not rolled:
            rolled = total(fight, me, Purpose.TURNING, 0, action.turning_dice)
        if needed <= max(2, rolled):
            fight.candidates[kept] = other
            kept += 1
    while len(fight.candidates) > kept:
        fight.candidates.pop(kept)


@rule
def _catch(fight: Fight, me: Combatant, action: Action, bolt: int) -> None:
    """Narrows the candidates to those caught."""
    fight.caught.clear()
    if not len(fight.candidates):
        return
    if action.aim == Aim.FOE or action.aim == Aim.BURST:
        target = draw_candidate(fight, me, bolt)
        if action.aim == Aim.FOE:
            fight.caught.append(target)
            return
        list_burst(fight, me, action, target)
    if action.aim == Aim.ALLY:
        fight.caught.append(neediest(fight, me))
    elif action.hit_dice.count or action.hit_dice.plus:
        _catch_weakest(fight, me, action, bolt)
    else:
        _catch_some(fight, me, action, bolt)


@rule
def neediest(fight: Fight, me: Combatant) -> Combatant:
    """The ally that he has named, or else the candidate with the least of his hit points left."""
    worst = fight.candidates[0]
    for ally in fight.candidates:
        if ally is me.target:
            return ally
        if ally.hp * worst.max_hp < worst.hp * ally.max_hp:
            worst = ally
    return worst


@rule
def _finds_target(fight: Fight, me: Combatant, action: Action) -> bool:
    if needs_room(fight, action) and is_beset(fight, me):
        return False
    list_subjects(fight, me, action)
    if len(fight.candidates) or me.kit.tactic != Tactic.CAST:
        return len(fight.candidates) > 0
    # One who casts by rote casts even what cannot work.
    for foe in enemies(me):
        if action.aim >= Aim.SELF or distance(fight, me, foe) <= action.range:
            return True
    return False


@seldom
def use_power(fight: Fight, me: Combatant) -> bool:
    """Returns whether it found a target."""
    action = me.action
    if not fight.referee.allows(_finds_target(fight, me, action), me, action):
        return False
    fight.made_progress, me.unseen = True, False
    fight.referee.casts(me)
    turning, caught_any = len(action.turning) > 0, False
    if not turning:
        spend(me)
    for bolt in range(action.bolts):
        if bolt:
            list_subjects(fight, me, action)
        _catch(fight, me, action, bolt)
        caught = fight.referee.catches(fight.caught, me, action, bolt)
        _land(fight, me, action, caught, bolt)
        caught_any = len(caught) > 0
    if turning and not caught_any:  # a cleric may turn again until he fails
        spend(me)
    return True


@rule
def _land(fight: Fight, me: Combatant, action: Action, caught: list[Combatant], bolt: int) -> None:
    if not len(caught):
        return
    if action.needs_hit:
        meet_in_melee(fight, me, caught[0])
        fight.referee.swings(me, action, action.name, False)
        if not hits(fight, me, action, caught[0], action.to_hit, bolt):
            return
    index = bolt * EFFECTS_APART
    for effect in action.effects:
        amount = roll_effect(fight, me, effect, index)
        for other in caught:
            if effect.does == Does.TURN and action.turning[other.kit.turned_as] == DESTROYS:
                fight.referee.destroyed(other)
                befall(fight, other, Unsettled.SLAIN)
            else:
                afflict(fight, me, other, effect, amount, index)
        index += 1
