"""What each combatant declares when nobody tells him."""

from firstblow.engine.choices import can_act, goes_with, has_uses, must_flee, needs_room
from firstblow.engine.dice import check
from firstblow.engine.enums import REACH, Aim, Deed, Gait, Purpose, Tactic
from firstblow.engine.field import (
    engaged,
    front_has_room,
    gap,
    is_alone_in_front,
    is_narrow,
    pace,
)
from firstblow.engine.order.declaring import declare
from firstblow.engine.rule import rule, seldom
from firstblow.engine.specs import Action
from firstblow.engine.state import Combatant, Fight, Side
from firstblow.engine.tactics.prospects import costly, has_guard, has_hope, hopeless, well_in_hand
from firstblow.engine.tactics.worth import best_weapon, melee_weapon, power_worth, weapon_worth


@rule
def declare_by_tactic(fight: Fight, me: Combatant) -> None:
    kit = me.kit
    if not can_act(me):
        declare(fight, me, kit.no_action, Gait.STAND)
    elif must_flee(me):
        declare(fight, me, kit.no_action, Gait.FLEE)
    elif kit.tactic == Tactic.MELEE:
        declare(fight, me, kit.melee, Gait.CLOSE)
    elif kit.tactic == Tactic.AUTO:
        _play_sensibly(fight, me)
    else:
        _follow_script(fight, me)


@seldom
def _follow_script(fight: Fight, me: Combatant) -> None:
    kit = me.kit
    beset = engaged(fight, me)
    action, gait = kit.melee, Gait.STAND
    missile = best_weapon(me, Deed.MISSILE)
    spell = _next_spell(fight, me) if kit.tactic == Tactic.CAST else None
    if spell is not None:
        action = spell
    elif kit.tactic == Tactic.WITHDRAW and beset:
        action, gait = kit.no_action, Gait.WITHDRAW
    elif kit.tactic != Tactic.HOLD and missile is not None and not beset:
        action = missile
    elif kit.tactic == Tactic.HOLD and is_narrow(fight) and not kit.behind:
        gait = Gait.STEP_UP
    declare(fight, me, action, gait)


@rule
def _may_cast(fight: Fight, me: Combatant, action: Action) -> bool:
    barred = needs_room(fight, action) and engaged(fight, me)
    return action.deed == Deed.MAGIC and has_uses(me, action) and not barred


@rule
def _next_spell(fight: Fight, me: Combatant) -> Action | None:
    """The first that is left, in whichever of its forms is worth most."""
    best: Action | None = None
    most = -1.0
    for action in me.kit.actions:
        if action.spell and _may_cast(fight, me, action) and (best is None or action.pool == best.pool):
            worth = power_worth(fight, me, action)
            if worth > most:
                best, most = action, worth
    return best


@seldom
def _play_sensibly(fight: Fight, me: Combatant) -> None:
    beset = engaged(fight, me)
    feet = gap(me)
    weapon, gait = melee_weapon(me), Gait.CLOSE
    missile = best_weapon(me, Deed.MISSILE)
    if missile is not None and not beset:
        weapon = missile
        gait = Gait.STAND if feet <= missile.range or _someone_closes(me.side.foe) else Gait.ADVANCE
    elif me.kit.frail and has_guard(me.side):
        gait = Gait.STAND
    lands = feet <= weapon.range + (pace(me) if gait == Gait.CLOSE and front_has_room(fight, me.side) else 0)
    better = _better_than(fight, me, weapon_worth(me, weapon) if lands else 0.0, feet)
    if better is not None:
        weapon, gait = better, Gait.STAND
    elif beset and me.kit.frail and has_guard(me.side) and not is_alone_in_front(me):
        weapon, gait = me.kit.no_action, Gait.WITHDRAW
    elif beset and missile is not None and not me.kit.frail:
        gait = Gait.STAND  # a shooter defends himself, but does not give chase
    elif me.kit.picks_targets and weapon_worth(me, weapon) == 0:
        if hopeless(fight, me.side):
            weapon, gait = me.kit.no_action, Gait.FLEE
        elif not has_hope(fight, me):
            gait = Gait.STAND
    declare(fight, me, weapon if goes_with(fight, weapon, gait) else me.kit.no_action, gait)


@rule
def _better_than(fight: Fight, me: Combatant, most: float, feet: int) -> Action | None:
    """The power or flask that is worth more than `most`, if he has one."""
    best: Action | None = None
    for index in range(len(me.kit.actions)):
        action = me.kit.actions[index]
        worth = 0.0
        if action.flask and REACH < feet <= action.range:
            worth = weapon_worth(me, action)
        elif _may_cast(fight, me, action):
            worth = power_worth(fight, me, action)
        if worth > 0 and action.chance < 6:  # breath comes by the dice, not by reason
            first_use = action.pool >= 0 and me.uses[action.pool] == action.opens_at
            if first_use or check(fight, me, Purpose.TACTIC, index, 1, 6, 7 - action.chance):
                return action
        elif worth > most and not (costly(action) and well_in_hand(me.side)):
            best, most = action, worth
    return best


@rule
def _someone_closes(side: Side) -> bool:
    for me in side.line:
        if me.kit.move and me.kit.tactic == Tactic.MELEE:
            return True
        if me.kit.move and me.kit.tactic == Tactic.AUTO and not (me.kit.frail and has_guard(side)):
            missile = best_weapon(me, Deed.MISSILE)
            if missile is None:
                return True
    return False


@seldom
def clear_the_way(fight: Fight) -> None:
    """Sensible fighters stand their ground sooner than run into a friend's fire ball."""
    for phase in fight.sequence.phases:
        if phase.admits & Deed.MOVE:
            break
        if phase.admits & Deed.MAGIC:
            return
    for side in fight.sides:
        radius = 0
        for me in side.line:
            if me.action.aim == Aim.BURST:
                radius = max(radius, me.action.radius)
        if not radius:
            continue
        for me in side.line:
            feet = gap(me)
            if me.gait == Gait.CLOSE and me.kit.sensible and feet - pace(me) <= radius < feet:
                declare(fight, me, me.action, Gait.STAND)
