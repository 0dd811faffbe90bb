"""Gives a draft its attacks and powers: from its text, and where that only hints, from the bestiary."""

import re
from dataclasses import replace
from typing import Any

from firstblow.model import tables
from firstblow.model.entry import Entry
from firstblow.model.names import find
from firstblow.reading.statblock import special_abilities
from firstblow.reading.statblock.attacks import MOST_ATTACKS, damage_of
from firstblow.reading.statblock.blocks import Blow, Trait
from firstblow.reading.statblock.draft import Draft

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
_OTHER_MEANS = {"weapon", "missile", "damage", "class", "monster", "powers", "spells"}
_POWER_KEYS = ("powers", "immune", "harmed_only_by", "half_from", "regenerates", "always")


def arm(draft: Draft, routines: list[list[Blow]]) -> None:
    _kind(draft)
    for number, routine in enumerate(routines[:MOST_ATTACKS], 1):
        for blow in routine:
            _attack(draft, replace(blow, routine=number, effects=[]), has_choice=len(routines) > 1)
    for trait in sorted(draft.traits, key=lambda trait: not trait.description):  # the fullest account first
        special_abilities.take(draft, trait)
    for paragraph in draft.block.prose:
        special_abilities.take_prose(draft, paragraph)
    is_unexplained = "monster" not in draft.keys and not _like_kin(draft)
    kept = [blow for blow in draft.attacks if _does_something(draft, blow)]
    if not kept and draft.attacks and not draft.keys.keys() & _OTHER_MEANS:
        kept = draft.attacks  # a fight then asks for their damage
        draft.remarks.append(f"its {kept[0].name} has no damage, which a fight needs.")
    if kept:
        draft.keys["attacks"] = _written(kept)
    if is_unexplained and (draft.hints_at_powers or _starred_for_nothing(draft)):
        for power in (draft.kin and draft.kin.unmodelled) or [
            "a special ability that the text does not name"
        ]:
            draft.leave_out(power)


def _starred_for_nothing(draft: Draft) -> bool:
    return "special_abilities" in draft.keys and set(draft.keys.get("unmodelled", ())) <= {"flight"}


def _kind(draft: Draft) -> None:
    """Sleep, charm and turning need to know who is undead or a person, and only the name tells."""
    name = draft.keys["name"]
    if "class" in draft.keys or "monster" in draft.keys:
        return
    words = re.findall(r"[^\W\d]+", re.sub(r"\(.*", "", name))
    like = draft.kin or next(
        filter(None, (find(word, draft.catalogue.monsters) for word in words[::-1])), None
    )
    if _UNDEAD.search(name):
        draft.extend("tags", "undead")
    elif like and (draft.kin or "undead" not in like.tags):
        draft.extend("tags", *like.tags)
    elif _PEOPLE.search(name):
        draft.extend("tags", "person")
    if draft.kin and draft.kin.size:
        draft.keys.setdefault("size", draft.kin.size)
    if not draft.kin and (told := {"undead", "person"} & set(draft.keys.get("tags", ()))):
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
        shot = next((each for each in draft.kin.attacks if each.range), None) if draft.kin else None
        blow.range, blow.ammunition = (shot.range, shot.ammunition) if shot else (USUAL_RANGE, None)
        draft.remarks.append(
            f"the range of its {blow.name} is taken as {blow.range} feet; write another after its damage."
        )


def _like_kin(draft: Draft) -> bool:
    """A module may only hint at a well-known monster's powers. Gives whether it now has any."""
    kin = draft.kin or Entry()
    has_powers = any(blow.effects for blow in draft.attacks) or any(key in draft.keys for key in _POWER_KEYS)
    lacks = {key: getattr(kin, key) for key in _POWER_KEYS if getattr(kin, key) and key not in draft.keys}
    effects = list(dict.fromkeys(each for attack in kin.attacks for each in attack.effects))
    effects = [] if any(blow.effects for blow in draft.attacks) else effects
    what = ", ".join([*effects, *(_told(key, value) for key, value in lacks.items())])
    if what and (draft.hints_at_powers or "special_abilities" in draft.keys):
        draft.remarks.append(f"taken from the bestiary's {kin.name}: {what}.")
        draft.keys |= lacks
        for power in effects:
            special_abilities.carry(
                draft, power, " ".join(each.name for each in kin.attacks if power in each.effects)
            )
        return True
    if what:
        draft.remarks.append(f"the bestiary's {kin.name} has more ({what}); put * after its HD to have that.")
    return has_powers


def _told(key: str, value: object) -> str:
    words = " or ".join(value) if isinstance(value, tuple) else str(value)
    return words if key == "powers" else f"{key.replace('_', ' ')} {words}"


def _does_something(draft: Draft, blow: Blow) -> bool:
    if blow.dice or blow.effects:
        return True
    if blow.name == "weapon":
        return "weapon" not in draft.keys and "class" not in draft.keys
    if special_abilities.VAGUE.fullmatch(blow.name):
        draft.hints_at_powers = draft.hints_at_powers or not draft.keys.get("unmodelled")
    elif blow.name != "attack":
        draft.leave_out(blow.name)
    return False


def _written(attacks: list[Blow]) -> list[dict[str, Any]]:
    """Joins like neighbours, and numbers the routines that remain from 1."""
    numbers = list(dict.fromkeys(blow.routine for blow in attacks))
    written: list[dict[str, Any]] = []
    for blow in attacks:
        attack = {"name": blow.name, "count": blow.count or 1, "damage": blow.dice, "effects": blow.effects}
        attack |= {
            "routine": numbers.index(blow.routine) + 1,
            "range": blow.range,
            "ammunition": blow.ammunition,
        }
        if written and written[-1] | {"count": 0} == attack | {"count": 0}:
            written[-1]["count"] += attack["count"]
        else:
            written.append(attack)
    return written
