"""How far apart people are, and who is in whose reach. With no map everyone is at 0, and so in range."""

from firstblow.engine.enums import REACH, Deed, Gait
from firstblow.engine.field.line import count_within
from firstblow.engine.rule import rule
from firstblow.engine.specs import Action
from firstblow.engine.state import Combatant, Fight, Side, on_the_field


@rule
def is_measured(fight: Fight) -> bool:
    """Not if the referee keeps the distances in his head."""
    return not fight.mapless


@rule
def is_narrow(fight: Fight) -> bool:
    return fight.frontage > 0


@rule
def enemies(me: Combatant) -> list[Combatant]:
    """Those standing against him, nearest first."""
    return me.side.foe.line


@rule
def enemies_within(me: Combatant, feet: int) -> int:
    """How many of his `enemies` stand that near."""
    return count_within(me.side.foe, feet - me.place)


@rule
def gap(me: Combatant) -> int:
    """Feet to the nearest enemy."""
    return me.place + me.side.foe.front


@rule
def gap_between_fronts(fight: Fight) -> int:
    return fight.sides[0].front + fight.sides[1].front


@rule
def _seen_at(fight: Fight, foe: Combatant) -> int:
    return foe.last_place if fight.unseen_moves else foe.place


@rule
def distance(fight: Fight, me: Combatant, other: Combatant) -> int:
    """Feet, for a missile or spell: it ignores the enemy's moves of its own moment."""
    return abs(other.place - me.place) if other.side is me.side else me.place + _seen_at(fight, other)


@rule
def range_modifier(fight: Fight, me: Combatant, missile: Action, target: Combatant) -> int:
    if fight.mapless:
        return 0
    feet = distance(fight, me, target)
    return fight.range_bonus + (1 if feet <= missile.short else 0 if feet <= missile.medium else -1)


@rule
def engaged(fight: Fight, me: Combatant) -> bool:
    """Whether he has an enemy in reach."""
    if fight.mapless:
        return me.has_engaged and me.action.deed == Deed.MELEE
    return gap(me) <= REACH


@rule
def count_engaged(side: Side) -> int:
    """How many at the head of its line have an enemy in reach."""
    return count_within(side, REACH - side.foe.front)


@rule
def in_reach(fight: Fight, me: Combatant, foe: Combatant) -> bool:
    """Whether he can strike `foe`, before or after the moves of this moment."""
    if fight.mapless:
        return foe.gait != Gait.ADVANCE or foe.moved > 0 or me.moved > 0
    return me.place + foe.place <= REACH or (fight.unseen_moves and me.last_place + foe.last_place <= REACH)


@rule
def has_just_closed(fight: Fight, me: Combatant, foe: Combatant) -> bool:
    """Whether the latest moves brought `foe` into his reach."""
    was_apart = fight.mapless or me.last_place + foe.last_place > REACH
    return foe.moved != 0 and was_apart and in_reach(fight, me, foe)


@rule
def is_beset(fight: Fight, me: Combatant) -> bool:
    """Whether a shooter or caster has an enemy in reach, as far as he can know."""
    if not fight.unseen_moves:
        return engaged(fight, me)
    for foe in enemies(me):
        if me.place + foe.last_place <= REACH:
            return not fight.mapless
    return False


@rule
def front_has_room(fight: Fight, side: Side) -> bool:
    return not fight.frontage or count_within(side, side.front) < fight.frontage


@rule
def is_alone_in_front(me: Combatant) -> bool:
    return count_within(me.side, me.place) <= 1


@rule
def in_burst(fight: Fight, me: Combatant, centre: Combatant, radius: int, other: Combatant) -> bool:
    """Whether his burst on `centre` takes in `other`. With no map it spares his friends."""
    heart = _seen_at(fight, centre)
    if other.side is me.side:
        return abs(other.place + heart) <= radius and not fight.mapless
    return abs(_seen_at(fight, other) - heart) <= radius


@rule
def unsafe_range(fight: Fight, me: Combatant, radius: int) -> int:
    """At this distance or less, his burst would take in a friend, standing or helpless."""
    if fight.mapless:
        return -1
    foremost = me.place
    for other in fight.combatants:
        if other.side is me.side and on_the_field(other):
            foremost = min(foremost, other.place)
    return radius + me.place - foremost
