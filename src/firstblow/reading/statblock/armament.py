"""Gives a draft its attacks and powers: from its text, and where that only hints, from the bestiary."""

import re
from dataclasses import replace

from firstblow.model import tables
from firstblow.model.entry import Entry
from firstblow.model.names import find
from firstblow.reading.statblock import special_abilities
from firstblow.reading.statblock.attacks import MOST_ATTACKS, damage_of
from firstblow.reading.statblock.blocks import Blow, Trait
from firstblow.reading.statblock.draft import Draft, add_new

USUAL_RANGE = 60

_MISSILE = re.compile(r"\b(?:thrown?|hurl\w*|rocks?|boulders?|spikes?|darts?|arrows?|bolts?|spit|\w*bows?)\b")
_UNDEAD = re.compile(
    r"(?i)\b(?:undead|skelet\w+|zombie|ghoul|ghast|wight|wraith|mumm(?:y|ie)|spect(?:re|er)|vampire|lich"
    r"|ghost)e?s?\b(?! (?:bat|crab|moth|ro[sc]))"
)
_PEOPLE = re.compile(
    r"(?i)\b(?:m[ae]n|guard|soldier|brigand|pirate|cultist|thug|villager|merchant|gnome|dwar(?:f|ve)"
    r"|el(?:f|ve)|halfling|\w+[rsw]m[ae]n|veteran|archer)s?$"
)


def arm(draft: Draft, routines: list[list[Blow]]) -> None:
    _tag_by_name(draft)
    for number, routine in enumerate(routines[:MOST_ATTACKS], 1):
        for blow in routine:
            _attack(draft, replace(blow, routine=number, effects=[]), has_choice=len(routines) > 1)
    for trait in sorted(draft.traits, key=lambda trait: not trait.description):  # the fullest account first
        special_abilities.take(draft, trait)
    for paragraph in draft.block.prose:
        special_abilities.take_prose(draft, paragraph)
    is_unexplained = not draft.monster and not _compare_with_namesake(draft)
    kept = [blow for blow in draft.attacks if _does_something(draft, blow)]
    if not kept and draft.attacks and not _has_other_means(draft):
        kept = draft.attacks  # a fight then asks for their damage
        draft.remarks.append(f"its {kept[0].name} has no damage, which a fight needs.")
    draft.attacks = kept
    if is_unexplained and (draft.hints_at_powers or _starred_for_nothing(draft)):
        for power in (draft.namesake and draft.namesake.unmodelled) or [
            "a special ability that the text does not name"
        ]:
            draft.leave_out(power)


def _has_other_means(draft: Draft) -> bool:
    arms = (draft.weapon, draft.missile, draft.damage, draft.class_, draft.monster, draft.powers)
    return any(arms) or draft.spells is not None


def _starred_for_nothing(draft: Draft) -> bool:
    return bool(draft.special_abilities) and set(draft.unmodelled) <= {"flight"}


def _tag_by_name(draft: Draft) -> None:
    """Sleep, charm and turning need to know who is undead or a person, and only the name tells."""
    name = draft.name
    if draft.class_ or draft.monster:
        return
    words = re.findall(r"[^\W\d]+", re.sub(r"\(.*", "", name))
    like = draft.namesake or next(
        filter(None, (find(word, draft.catalogue.monsters) for word in words[::-1])), None
    )
    if _UNDEAD.search(name):
        add_new(draft.tags, "undead")
    elif like and (draft.namesake or "undead" not in like.tags):
        add_new(draft.tags, *like.tags)
    elif _PEOPLE.search(name):
        add_new(draft.tags, "person")
    if draft.namesake and not draft.size:
        draft.size = draft.namesake.size
    if not draft.namesake and (told := {"undead", "person"} & set(draft.tags)):
        draft.remarks.append(f"by its name it is taken to be {'undead' if 'undead' in told else 'a person'}.")


def _attack(draft: Draft, blow: Blow, has_choice: bool) -> None:
    blow.name = blow.name[:60].lower().strip()
    if re.search(r"breath|gaze", blow.name):
        draft.traits.append(Trait(" ".join(filter(None, [blow.name, *blow.riders, blow.dice]))))
        return
    usual = tables.find_weapon(blow.name) if not blow.dice and not blow.riders else None
    blow.dice = str(usual[0].damage.adding(usual[1])) if usual else damage_of(draft, blow)
    if usual:
        draft.remarks.append(f"its {blow.name} has no damage printed, and does the usual {blow.dice}.")
    for rider in blow.riders:
        if powers := special_abilities.carried(draft, rider, " ".join(blow.riders)):
            blow.effects += powers
        elif tables.find_weapon(rider) and blow.name in ("", "weapon"):
            blow.name = rider.lower()
        else:
            draft.traits.append(Trait(rider))
    blow.effects = list(dict.fromkeys(blow.effects + special_abilities.carried(draft, blow.name)))
    if not blow.name or blow.name in special_abilities.powers_named(blow.name):
        blow.name = "attack"
    _aim(draft, blow, has_choice)
    draft.attacks.append(blow)


def _aim(draft: Draft, blow: Blow, has_choice: bool) -> None:
    """An attack with a range is a missile. The tables have the ranges of ordinary weapons."""
    weapon, flies = tables.find_weapon(blow.name), _MISSILE.search(blow.name)
    if blow.range and (blow.range <= 10 or not (weapon or flies or blow.routine > 1)):
        blow.range = None  # only the reach of a tongue or a tentacle
    elif not blow.range and has_choice and flies and blow.dice and not weapon:
        shot = next((each for each in draft.namesake.attacks if each.range), None) if draft.namesake else None
        blow.range, blow.ammunition = (shot.range, shot.ammunition) if shot else (USUAL_RANGE, None)
        draft.remarks.append(
            f"the range of its {blow.name} is taken as {blow.range} feet; write another after its damage."
        )


def _compare_with_namesake(draft: Draft) -> bool:
    """A module may only hint at a well-known monster's powers. Gives whether it now has any."""
    namesake = draft.namesake or Entry()
    has_effects = any(blow.effects for blow in draft.attacks)
    compared = [  # whether it has its own, and the bestiary's in words
        (bool(draft.powers), " or ".join(namesake.powers)),
        (bool(draft.immune), _told("immune", " or ".join(namesake.immune))),
        (bool(draft.harmed_only_by), _told("harmed only by", " or ".join(namesake.harmed_only_by))),
        (bool(draft.half_from), _told("half from", " or ".join(namesake.half_from))),
        (draft.regenerates is not None, _told("regenerates", namesake.regenerates)),
        (draft.always is not None, _told("always", namesake.always)),
    ]
    effects = list(dict.fromkeys(each for attack in namesake.attacks for each in attack.effects))
    effects = [] if has_effects else effects
    what = ", ".join([*effects, *(told for has_own, told in compared if told and not has_own)])
    if what and (draft.hints_at_powers or draft.special_abilities):
        draft.remarks.append(f"taken from the bestiary's {namesake.name}: {what}.")
        _borrow_powers(draft, namesake)
        for power in effects:
            special_abilities.carry(
                draft, power, " ".join(each.name for each in namesake.attacks if power in each.effects)
            )
        return True
    if what:
        draft.remarks.append(
            f"the bestiary's {namesake.name} has more ({what}); put * after its HD to have that."
        )
    return has_effects or any(has_own for has_own, _ in compared)


def _told(label: str, value: str | int | None) -> str:
    return f"{label} {value}" if value else ""


def _borrow_powers(draft: Draft, monster: Entry) -> None:
    draft.powers = draft.powers or list(monster.powers)
    draft.immune = draft.immune or list(monster.immune)
    draft.harmed_only_by = draft.harmed_only_by or list(monster.harmed_only_by)
    draft.half_from = draft.half_from or list(monster.half_from)
    draft.always = draft.always or monster.always
    if draft.regenerates is None and monster.regenerates:
        draft.regenerates = monster.regenerates


def _does_something(draft: Draft, blow: Blow) -> bool:
    if blow.dice or blow.effects:
        return True
    if blow.name == "weapon":
        return not draft.weapon and not draft.class_
    if special_abilities.VAGUE.fullmatch(blow.name):
        draft.hints_at_powers = draft.hints_at_powers or not draft.unmodelled
    elif blow.name != "attack":
        draft.leave_out(blow.name)
    return False
