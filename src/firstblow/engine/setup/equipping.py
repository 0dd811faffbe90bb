"""Turns creatures into the kits that the rules read. All that can be worked out beforehand is, here."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from firstblow.engine import specs as gear
from firstblow.engine.enums import (
    NEVER,
    REACH,
    UNLIMITED,
    Aim,
    Circumstance,
    Condition,
    Deed,
    Does,
    Save,
    Tactic,
    Targets,
)
from firstblow.errors import InputError
from firstblow.model import power as magic
from firstblow.model import tables
from firstblow.model.creature import Attack, Creature, Known, Lure, Routine
from firstblow.model.dice import MOST_DICE, Dice
from firstblow.model.modifier import Reason, Situation, reasons
from firstblow.model.names import fold
from firstblow.model.procedure import Procedure

_MOST_TAGS = 62
_MATERIALS = {"silver": 1, "magic": 2}
_NO_BETTER = 1000  # an armour class or hit dice that never comes into it
_PER_PLACE_IN_A_TIE = gear.PER_POINT // 32  # more than any sum of tie-breaks, and far less than a point
_IN_THE_DARK = -4
_FEW_BLOWS = 3  # claw, claw and bite go at one foe
_BULK = {"large": 1, "huge": 2, "gargantuan": 3}
_CIRCUMSTANCES = range(2 ** len(Circumstance))


def situation_in(circumstances: int, usual: Situation) -> Situation:
    changes: dict[str, Any] = {each.term: bool(circumstances & each) for each in Circumstance}
    return replace(usual, **changes)


def circumstances_tested(procedure: Procedure) -> int:
    initiative = procedure.initiative
    modifiers = (*initiative.modifiers, *initiative.tiebreaks) if initiative else ()
    tested = {key for modifier in modifiers for key in modifier.when.given()}
    return sum(each for each in Circumstance if each.term in tested)


@dataclass
class Armoury:
    """Equips the creatures of one fight, who share a numbering of tags and lasting effects."""

    procedure: Procedure
    wary: bool  # someone cannot be harmed by everything
    mapless: bool
    darkness: bool
    lures: dict[str, int] = field(default_factory=dict)
    lasting: dict[str, gear.Effect] = field(default_factory=dict)
    tags: dict[str, int] = field(default_factory=dict)

    def actions(self, usual: Situation) -> tuple[list[gear.Action], list[int]]:
        """What he can do, and his counts of uses."""
        actions: list[gear.Action] = []
        uses: list[int] = []
        deeds: tuple[Routine | Known, ...] = (*usual.creature.routines, *usual.creature.powers)
        for deed in deeds:
            pool = UNLIMITED if deed.uses is None else len(uses)
            uses += [] if deed.uses is None else [deed.uses]
            common = {"pool": pool, "modifiers": self._modifiers(replace(usual, deed=deed))}
            if isinstance(deed, Routine):
                actions.append(self._routine(deed, usual.creature, common))
            else:
                actions += [self._power(deed, form, usual.creature, common) for form in deed.power.forms]
        flasks = {it.source.item: it.pool for it in actions if it.flask and it.source}
        for lure in usual.creature.lures:
            pool = flasks.get(lure.item, len(uses))
            uses += [] if lure.item in flasks else [lure.uses]
            actions.append(self._lure(lure, {"pool": pool, "modifiers": self._modifiers(usual)}))
        return _with_ids(actions), uses

    def kit(self, usual: Situation, actions: list[gear.Action], character: bool, fetched: bool) -> gear.Kit:
        """Call this once every creature's actions are made, when all the tags that matter are known."""
        creature = usual.creature
        only_melee = (
            len(actions) - len(creature.lures) == 1 and not self.wary and "magic-user" not in creature.tags
        )
        tactic = Tactic.MELEE if creature.tactic == "auto" and only_melee else Tactic[creature.tactic.upper()]
        tags = (*creature.tags, *(f"immune to {element}" for element in creature.immune))
        tags += ("weapon-proof",) if creature.harmed_only_by else ()
        tags += ("intelligent",) if usual.players or _shows_wits(creature) else ()
        caster = any(action.spell for action in actions)
        arrives = creature.arrives
        return gear.Kit(
            creature=creature,
            melee=actions[0],
            no_action=gear.Action(name="", deed=Deed.NOTHING, modifiers=self._modifiers(usual)),
            actions=actions,
            tactic=tactic,
            targets=Targets[creature.targets.upper()],
            picks_targets=creature.targets != "random" or self.wary or self.mapless,
            sensible=creature.tactic == "auto",
            caster=caster,
            menace=max(1, creature.hd.dice) * (1 + creature.special_abilities + caster),
            frail="magic-user" in creature.tags,
            from_behind=0 if creature.from_behind is None else max(REACH, creature.from_behind),
            march=_march(creature),
            bulk=_BULK.get(creature.size, 0),
            intelligent="intelligent" in tags,
            arrives=arrives if isinstance(arrives, int) and not fetched else NEVER,
            delay=Dice(0, 0, arrives) if isinstance(arrives, int) else arrives,
            fetched=fetched,
            always={"first": gear.ALWAYS_FIRST, "last": -gear.ALWAYS_FIRST, None: 0}[creature.always],
            dex=creature.scores.get("dex", 0 if self._rolls_dex else 10),
            hp_roll=creature.hp_roll or gear.NO_DICE,
            hd=max(1, creature.hd.dice),
            hd_grade=creature.hd.grade,
            turned_as=_turned_as(creature),
            thac0=[each.thac0 for each in creature.prowess],
            saves=[list(each.saves) for each in creature.prowess],
            tags=sum(self.tags.get(tag, 0) for tag in set(tags)),
            enchanted="enchanted" in creature.tags,
            harmed_only_by=_materials(creature.harmed_only_by),
            half_from=_materials(creature.half_from),
            morale=creature.morale or 0,
            character=character,
            **{key: getattr(creature, key) for key in _AS_THEY_ARE},
        )

    @property
    def _rolls_dex(self) -> bool:
        return bool(self.procedure.initiative and self.procedure.initiative.missing_dex)

    def _modifiers(self, usual: Situation) -> list[gear.Modifiers]:
        initiative = self.procedure.initiative
        modifiers, tiebreaks = (initiative.modifiers, initiative.all_tiebreaks) if initiative else ((), ())
        relevant = circumstances_tested(self.procedure)
        worked = {}
        for circumstances in {each & relevant for each in _CIRCUMSTANCES}:
            situation = situation_in(circumstances, usual)
            applying = reasons(modifiers, situation)
            settling = reasons(tiebreaks, situation)
            tiebreak = _within(sum(reason.add for reason in settling), _PER_PLACE_IN_A_TIE // 2 - 1)
            tiebreak += _within(_places(settling), 7) * _PER_PLACE_IN_A_TIE
            placing = _within(_places(applying), 15) * gear.PER_PLACE + tiebreak
            bonus = _within(sum(reason.add for reason in applying), 1 << 20)
            worked[circumstances] = gear.Modifiers(bonus, placing)
        return [worked[each & relevant] for each in (_CIRCUMSTANCES if relevant else [0])]

    def _routine(self, routine: Routine, creature: Creature, common: dict[str, Any]) -> gear.Action:
        short, medium, longest = routine.ranges or (0, 0, REACH)
        return gear.Action(
            name=routine.name,
            source=routine,
            deed=Deed.MISSILE if routine.ranges else Deed.MELEE,
            attacks=[self._attack(attack, creature) for attack in routine.attacks],
            short=short,
            medium=medium,
            range=self._in_sight(longest, creature),
            length=routine.length,
            speed=routine.speed or routine.length,
            reach="reach" in routine.qualities,
            brace="brace" in routine.qualities,
            from_second_rank=not {"reach", "brace"}.isdisjoint(routine.qualities),
            scatters=bool(routine.ranges) or len(routine.attacks) > _FEW_BLOWS,
            drops_shield=routine.two_handed and creature.shield > 0,
            flask=routine.item is not None,
            **common,
        )

    def _lure(self, lure: Lure, common: dict[str, Any]) -> gear.Action:
        return gear.Action(
            name=f"drop {lure.name}",
            deed=Deed.NOTHING,
            effects=[self.effect(lure.effect, lure.name)],
            lure=self.lures.setdefault(lure.name, 1 << len(self.lures) % _MOST_TAGS),
            chance=lure.chance,
            **common,
        )

    def _in_sight(self, feet: int, creature: Creature) -> int:
        return min(feet, max(REACH, creature.infravision)) if self.darkness else feet

    def _groping(self, creature: Creature) -> int:
        return _IN_THE_DARK if self.darkness and not creature.infravision else 0

    def _attack(self, attack: Attack, creature: Creature) -> gear.Attack:
        effects = [self.effect(effect, attack.name, creature.level) for effect in attack.effects]
        carried = sum(effect.mean * (2 if effect.timed else 1) or 4 for effect in effects)
        return gear.Attack(
            name=attack.name,
            damage=attack.damage or gear.NO_DICE,
            does_damage=attack.damage is not None,
            to_hit=attack.to_hit + self._groping(creature),
            made_of=_materials(attack.made_of),
            effects=effects,
            mean=(max(1, attack.damage.mean) if attack.damage else 0) + carried,
        )

    def _power(
        self, known: Known, form: magic.Form, creature: Creature, common: dict[str, Any]
    ) -> gear.Action:
        power, aim = known.power, Aim[form.aim.upper()]
        # A scroll works at the least level that could cast it, whoever reads it.
        level = max(1, 2 * power.level - 1 if known.scroll else creature.level)
        turns = any(effect.does == "turn" for effect in form.effects)
        return gear.Action(
            name=f"scroll of {form.name}" if known.scroll else form.name,
            source=known,
            deed=Deed.MAGIC,
            effects=[self.effect(each, power.name, level, power.kind == "spell") for each in form.effects],
            aim=aim,
            hostile=aim < Aim.SELF,
            spell=power.kind == "spell",
            prepared=power.kind == "spell" and not known.scroll,
            casting_time=power.level,
            range=self._in_sight(form.range, creature) if aim < Aim.SELF else form.range,
            radius=form.radius,
            depth=form.depth or 0,
            most=form.most or gear.NO_DICE,
            hit_dice=form.hit_dice or (gear.TURNING_DICE if turns else gear.NO_DICE),
            max_hd=form.max_hd.grade if form.max_hd else 100 * _NO_BETTER,
            unengaged=form.unengaged,
            needs_hit=form.needs_hit,
            to_hit=self._groping(creature),
            bolts=form.times[max(start)] if (start := [at for at in form.times if at <= level]) else 1,
            chance=power.chance,
            opens_at=known.uses if power.opens and known.uses else UNLIMITED,
            turning=_turning(level) if turns else [],
            **common,
        )

    def effect(self, effect: magic.Effect, power: str, level: int = 1, magical: bool = False) -> gear.Effect:
        dice = effect.dice or gear.NO_DICE
        if effect.per_level:
            dice = Dice(min(MOST_DICE, dice.count * level), dice.faces, dice.plus * level)
        name = effect.name or effect.condition or ("slain" if effect.does == "slay" else power)
        lasts = effect.does in ("condition", "modifier") or (effect.does == "damage" and bool(effect.rounds))
        # One timer serves all effects that are alike once they have landed, so that they do not stack.
        landed = effect.model_dump(mode="json", include=_ONCE_LANDED, exclude_defaults=True)
        likeness = f"{name}: {', '.join(f'{key}={value}' for key, value in sorted(landed.items()))}"
        timer = [*self.lasting, likeness].index(likeness) if lasts else -1
        immunity = [f"immune to {effect.element}"] if effect.element else []
        made = gear.Effect(
            name=name,
            id=likeness,
            does=Does[effect.does.upper()],
            dice=dice,
            mean=dice.mean,
            reads_hp=effect.own_hp or effect.does in ("heal", "drain"),
            stops_regeneration=effect.element in ("fire", "acid"),
            condition=Condition[(effect.condition or "none").upper()].value,
            timed=effect.rounds is not None,
            rounds=effect.rounds or gear.NO_DICE,
            timer=timer,
            save=Save[(effect.save or "none").upper()],
            magical=magical,
            only=self._tags(effect.only),
            spares=self._tags((*effect.spares, *immunity)),
            ac=_NO_BETTER if effect.ac is None else effect.ac,
            missile_ac=next(ac for ac in (effect.missile_ac, effect.ac, _NO_BETTER) if ac is not None),
            **{key: getattr(effect, key) for key in _EFFECT_AS_IT_IS},
        )
        if lasts:
            self.lasting.setdefault(likeness, made)
        return made

    def _tags(self, tags: tuple[str, ...]) -> int:
        bits = sum(self.tags.setdefault(tag, 1 << len(self.tags)) for tag in dict.fromkeys(tags))
        if len(self.tags) > _MOST_TAGS:
            raise InputError(f"the spells name more than {_MOST_TAGS} tags and elements", "Use fewer.")
        return bits


_AS_THEY_ARE = (
    "move", "behind", "flee_at", "hp_per_die", "wounds", "ac", "magic_save_bonus", "regenerates", "leader",
    "surrenders", "cover", "shield", "backstab", "sentry",
)  # fmt: skip
_MODIFIERS = ("to_hit", "to_damage", "to_saves", "to_morale", "to_be_hit")
_EFFECT_AS_IT_IS = ("own_hp", "save_modifier", "half", *_MODIFIERS)
_ONCE_LANDED = {"does", "condition", "dice", "element", "ac", "missile_ac", *_MODIFIERS}


def _with_ids(actions: list[gear.Action]) -> list[gear.Action]:
    seen: Counter[str] = Counter()
    known = []
    for action in actions:
        id = f"{action.deed.term}: {action.name}"
        seen[id] += 1
        known.append(replace(action, id=f"{id} #{seen[id]}" if seen[id] > 1 else id))
    return known


def _shows_wits(creature: Creature) -> bool:
    armed = any(it.weapon or "weapon" in it.name for it in creature.routines)
    return armed or not {"person", "giant"}.isdisjoint(creature.tags)


def _march(creature: Creature) -> int:
    slight = any(
        calling.hit_die <= 4 for calling in map(tables.classes().get, map(fold, creature.tags)) if calling
    )
    place = min(creature.behind, 255) * gear.PER_FOOT_BEHIND + slight * gear.SLIGHT
    return place + bool(creature.behind) * gear.IN_RESERVE + ("magic-user" in creature.tags) * gear.FRAIL


def _places(found: list[Reason]) -> int:
    return sum({"first": 1, "last": -1, None: 0}[reason.place] for reason in found)


def _within(number: int, bound: int) -> int:
    return max(-bound, min(bound, number))


def _materials(names: tuple[str, ...]) -> int:
    return sum(_MATERIALS[name] for name in set(names))


def _turned_as(creature: Creature) -> int:
    """His column of the turning table: 1, 2, 2*, 3, 4, 5, 6 and 7 to 9 hit dice, then none."""
    dice = max(1, creature.hd.dice)
    if dice <= 2:
        return dice - 1 + (dice == 2 and creature.special_abilities > 0)
    return min(dice, 7) if dice <= 9 else 8


def _turning(level: int) -> list[int]:
    """A cleric's row of the table. Each level shifts it one column."""
    by_lead = {-2: 11, -1: 9, 0: 7, 1: gear.TURNS, 2: gear.TURNS}
    leads = (level - 1 - column for column in range(8))
    row = [by_lead.get(lead, gear.DESTROYS if lead > 0 else gear.CANNOT_TURN) for lead in leads]
    return [*row, gear.CANNOT_TURN]
