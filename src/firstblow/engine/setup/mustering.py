"""Takes the field: hit points, surprise and arrivals."""

from firstblow.engine.actions.settling import take_stock
from firstblow.engine.dice import check, die, total
from firstblow.engine.enums import Fate, Purpose
from firstblow.engine.field import dress, enter_line
from firstblow.engine.rule import rule, seldom
from firstblow.engine.state import Combatant, Fight


@seldom
def roll_up(fight: Fight, me: Combatant) -> None:
    """His hit points, if they are not given, and his Dexterity, if the procedure needs one."""
    kit = me.kit
    if not me.max_hp:
        if kit.hp_per_die >= 0:
            me.max_hp = (
                total(fight, me, Purpose.HIT_POINTS, 0, kit.hp_roll) + kit.hp_per_die * kit.hp_roll.count
            )
        else:
            me.max_hp = kit.hp_roll.plus
            for index in range(kit.hp_roll.count):
                me.max_hp += max(
                    1, die(fight, me, Purpose.HIT_POINTS, index, kit.hp_roll.faces) + kit.hp_per_die
                )
        me.max_hp = max(1, me.max_hp)
        me.hp = me.starting_hp = max(1, me.max_hp - kit.wounds)
    if fight.sequence.missing_dex.count and not kit.dex and not me.rolled_dex:
        me.rolled_dex = total(fight, me, Purpose.DEXTERITY, 0, fight.sequence.missing_dex)


@rule
def roll_surprise(fight: Fight) -> None:
    first, second = fight.sides[0], fight.sides[1]
    first_unready = not check(fight, first.line[0], Purpose.SURPRISE, 0, 1, 6, 3)
    second_unready = not check(fight, second.line[0], Purpose.SURPRISE, 0, 1, 6, 3)
    first.surprised = first_unready and not second_unready
    second.surprised = second_unready and not first_unready


@rule
def arrive(fight: Fight, me: Combatant) -> None:
    """The caller dresses the line afterwards."""
    take_stock(fight, me)
    enter_line(fight, me)
    me.side.arrived += 1


@seldom
def admit_reinforcements(fight: Fight) -> None:
    for me in fight.combatants:
        if me.fate == Fate.COMING and me.kit.arrives <= fight.round:
            arrive(fight, me)
            fight.referee.arrives(me)
    for side in fight.sides:
        dress(fight, side)
