"""Sets up a fight from an encounter and a procedure."""

from collections import Counter
from collections.abc import Iterable
from collections.abc import Sequence as Listed

from firstblow.engine.actions.morale import FEARLESS
from firstblow.engine.dice import key_fight
from firstblow.engine.enums import NEVER, Condition, Deed, FirstBlow, Rolled, Tactic
from firstblow.engine.referee import Referee
from firstblow.engine.setup.equipping import Armoury, circumstances_tested
from firstblow.engine.setup.mustering import take_the_field
from firstblow.engine.specs import NO_DICE, Kit, Phase, Sequence
from firstblow.engine.state import Combatant, Fight, Group, Roller, Side
from firstblow.model import procedure as written
from firstblow.model.creature import Creature
from firstblow.model.encounter import Encounter
from firstblow.model.modifier import Situation
from firstblow.model.power import Effect
from firstblow.model.procedure import Initiative, Procedure

_SIDE_SEATS = 4000  # seats for the sides' own dice, past any combatant's


def build_fight(
    encounter: Encounter,
    procedure: Procedure,
    *,
    seed: int = 0,
    number: int = 1,
    referee: Referee | None = None,
    mapless: bool = False,
    latecomers: Listed[tuple[int, Creature]] = (),
    other_effects: Iterable[Effect] = (),
    former: Iterable[Creature] = (),
) -> Fight:
    """Fight `number` of `seed`, before its first step.

    The table adds `latecomers`, each with his side, and `other_effects` that it may lay on anyone.
    They come after the encounter's own, so that ids never change. What the `former` cast may still last.
    """
    entries = [(index, creature) for index, side in enumerate(encounter.sides) for creature in side.creatures]
    entries += latecomers
    wary = any(creature.harmed_only_by or "enchanted" in creature.tags for _, creature in entries)
    armoury = Armoury(procedure, wary, mapless, encounter.darkness)
    situations = [
        Situation(creature, None, encounter.sides[index].players, encounter.sides[index].high_ground)
        for index, creature in entries
    ]
    armed = [armoury.actions(situation) for situation in situations]
    for creature in former:
        armoury.actions(Situation(creature, None))
    for effect in other_effects:
        armoury.effect(effect, effect.name or effect.does)

    sides = _sides(encounter, mapless)
    combatants: list[Combatant] = []
    names = iter(_names([creature for _, creature in entries], len(entries) - len(latecomers)))
    for (index, creature), situation, (actions, uses) in zip(entries, situations, armed, strict=True):
        only_retainers = all(other.retainer for other in encounter.sides[index].creatures)
        sends = any(other.sentry for other in encounter.sides[index].creatures)
        fetched = sends and creature.arrives != 1 and not creature.sentry
        kit = armoury.kit(situation, actions, only_retainers or not creature.retainer, fetched)
        _enlist(combatants, sides[index], kit, [next(names) for _ in range(creature.count)], uses, armoury)

    kits = {me.kit for me in combatants}
    has_latecomers, narrow = any(kit.arrives > 1 for kit in kits), not mapless and any(encounter.frontages)
    has_sleep = any(effect.condition == Condition.ASLEEP for effect in armoury.lasting.values())
    sequence = _sequence(procedure, reinforced=has_latecomers)
    fight = Fight(
        referee=referee or Referee(),
        procedure=procedure,
        sequence=sequence,
        phase=sequence.phases[0],
        sides=sides,
        combatants=combatants,
        lasting=list(armoury.lasting.values()),
        distance=0 if mapless else encounter.distance,
        narrow=narrow,
        ranks_screen=narrow and encounter.ranks_screen,
        pursuit=encounter.pursuit and not mapless,
        range_bonus=int(encounter.rules == "odd"),
        rolls_muster=sequence.missing_dex.count > 0 or any(not me.max_hp for me in combatants),
        rolls_surprise=encounter.surprised == "roll",
        goes_first=None if encounter.first is None else sides[encounter.first],
        attacker=sides[encounter.attacker],
        has_latecomers=has_latecomers,
        last_arrival=max(kit.arrives for kit in kits if kit.arrives < NEVER),
        has_sleep=has_sleep,
        has_second_thoughts=narrow
        or has_sleep
        or any(kit.tactic in (Tactic.AUTO, Tactic.RECEIVE) for kit in kits),
        has_upkeep=bool(armoury.lasting)
        or any(side.groups or side.retreat_at for side in sides)
        or any(me.kit.regenerates for me in combatants),
        mapless=mapless,
    )
    fight.referee.fight = fight
    key_fight(fight, seed, number)
    take_the_field(fight)
    return fight


def _sides(encounter: Encounter, mapless: bool) -> list[Side]:
    checking = next((index for index, side in enumerate(encounter.sides) if side.players), 0)
    sides = [
        Side(
            name=side.name,
            index=index,
            players=side.players,
            high_ground=side.high_ground,
            retreat_at=side.retreat_at or 0,
            frontage=0 if mapless else encounter.frontages[index],
            spread=side.spread,
            is_chased=encounter.pursuit
            and not mapless
            and side.players
            and not encounter.sides[1 - index].players,
            makes_checks=index == checking,
            roller=Roller(side.name, _SIDE_SEATS + index),
            front=0 if mapless else index * encounter.distance,
            surprised=encounter.surprised == index,
        )
        for index, side in enumerate(encounter.sides)
    ]
    sides[0].foe, sides[1].foe = sides[1], sides[0]
    return sides


def _names(creatures: list[Creature], original: int) -> list[str]:
    """Those who share a name are numbered. A latecomer never renames anyone who came before."""
    totals: Counter[str] = Counter()
    for creature in creatures[:original]:
        totals[creature.name] += creature.count
    seen: Counter[str] = Counter()
    names = []
    for creature in creatures:
        for _ in range(creature.count):
            seen[creature.name] += 1
            shared = max(totals[creature.name], creature.count, seen[creature.name]) > 1
            names.append(f"{creature.name} {seen[creature.name]}" if shared else creature.name)
    return names


def _enlist(
    combatants: list[Combatant], side: Side, kit: Kit, names: list[str], uses: list[int], armoury: Armoury
) -> None:
    creature, group = kit.creature, Group()
    rolled_by = (armoury.procedure.initiative or Initiative()).rolled_by
    alone = rolled_by == "each" or (side.players and rolled_by.startswith("players-each"))
    by_group = rolled_by in ("group", "players-each-and-groups")
    shared = Roller(creature.name, len(combatants)) if by_group else side.roller
    for member, name in enumerate(names):
        me = Combatant(
            name=name,
            id=len(combatants),
            kit=kit,
            group=group,
            home=side,
            side=side,
            roller=Roller(name, len(combatants)) if alone else shared,
            action=kit.no_action,
            uses=list(uses),
            timers=[0] * len(armoury.lasting),
        )
        if creature.hp:
            me.max_hp = creature.hp[member]
            me.hp = me.starting_hp = me.max_hp - creature.wounds
        group.members.append(me)
        side.members.append(me)
        combatants.append(me)
    if 0 < kit.morale < FEARLESS:
        side.groups.append(group)


def _phase(phase: written.Phase, initiative: Initiative | None) -> Phase:
    admits = sum(Deed[action.upper()] for action in set(phase.admits))
    return Phase(
        name=phase.name,
        admits=Deed.PASS_THROUGH.value if phase.pass_through else admits,
        sorted=phase.first_blow is not None or bool(initiative and phase.initiative),
        by_lot=bool(
            initiative and initiative.ties == "roll-off" and phase.initiative and not phase.first_blow
        ),
        first_blow=FirstBlow[(phase.first_blow or "none").upper()],
        margin=phase.margin,
        unseen=phase.unseen,
    )


def _sequence(procedure: Procedure, reinforced: bool) -> Sequence:
    initiative = procedure.initiative or Initiative()
    varies = any(modifier.varies for modifier in (*initiative.modifiers, *initiative.tiebreaks))
    return Sequence(
        phases=[_phase(phase, procedure.initiative) for phase in procedure.phases],
        in_turn=procedure.allies == "in-turn",
        spoils=procedure.spoil,
        pass_through=any(phase.pass_through for phase in procedure.phases),
        sorted=procedure.initiative is not None,
        die=initiative.die,
        dice=initiative.dice,
        sign=1 if initiative.first == "high" else -1,
        rolled=Rolled[initiative.roll.upper().replace("-", "_")],
        fixed=initiative.roll == "once" and not varies and not reinforced,
        circumstantial=circumstances_tested(procedure) > 0,
        roll_off=initiative.ties == "roll-off",
        is_check=initiative.needs is not None,
        needs=initiative.needs or 0,
        failure_loses_turn=initiative.failure == "lose-turn",
        best_modifier=initiative.shared_modifier == "best",
        round_the_table=initiative.order == "round-the-table",
        missing_dex=initiative.missing_dex or NO_DICE,
        **{key: getattr(procedure, key) for key in _SWITCHES},
    )


_SWITCHES = (
    "move_and_cast", "move_and_shoot", "cast_in_reach", "reach_blow", "brace", "longer_meets_charge",
    "weapon_beats_spell",
)  # fmt: skip
