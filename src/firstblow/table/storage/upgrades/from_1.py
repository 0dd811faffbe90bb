"""Format 1 held the engine's own fields, bits and indexes. All that is needed to read them is frozen here."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from firstblow.model.tables import character_class

Json = dict[str, Any]

_DEEDS = {"move": 1, "missile": 2, "magic": 4, "melee": 8, "pass_through": 16}
_REACTIONS = {"free_blow": 1, "action": 2}
_UNSETTLED = {"hurt": 1, "healed": 2, "shaken": 4, "afflicted": 8, "slain": 16, "leaving": 32, "yielding": 64}
_CONDITIONS = {
    "hasted": 1, "slowed": 2, "asleep": 4, "paralysed": 8, "webbed": 16, "blind": 32, "charmed": 64,
    "warded": 128, "poisoned": 256,
}  # fmt: skip
_BITS = {
    "declared": _DEEDS, "pending": _DEEDS, "after_move": _DEEDS, "owed": _REACTIONS,
    "conditions": _CONDITIONS,
}  # fmt: skip
_RANK = {"always": 1 << 52, "first_round": 1 << 50, "placed": 1 << 44, "total": 1 << 22, "tiebreak": 1}
_WHOLE_FIGHT, _SIDE_SEATS = 1 << 30, 4000
_DROPPED = ("roller", "shots_loosed", "turn")
_RENAMED = {
    "phase_number": "phase_reached", "actors": "called", "up": "acted", "answering": "reacting",
    "stirred": "made_progress", "blooded": "checked_first_loss", "halved": "checked_half_lost",
    "spoiled": "spells_spoiled", "passes": "morale_passes", "drained": "levels_drained",
    "scars": "lasting_wounds", "hurt_for": "rounds_hurt", "timers": "effects", "kindled": "new_effects",
    "was": "last_place", "seasoned": "has_engaged", "placed": "has_initiative", "rank": "precedence",
    "lot": "roll_off", "pending": "deeds_left", "after_move": "deeds_after_move",
    "called_in": "called_in_phase", "owed": "reaction", "wounds": "damage_due", "healing": "healing_due",
    "draining": "drain_due",
}  # fmt: skip


def events(listed: list[Json]) -> list[Json]:
    return [
        {"kind": it["kind"], "who": it.get("who"), "whom": it.get("whom"), **it.get("facts", {})}
        for it in listed
    ]


def position(old: Json, encounter: Json) -> Json:
    creatures = [creature for side in encounter["sides"] for creature in side["creatures"]]
    creatures += [creature for _, creature in old.get("latecomers", [])]
    actions = [each for creature in creatures for each in [_actions(creature)] * min(1000, creature["count"])]
    orders = {
        id: order | {"action": actions[int(id)][order["action"]][0], "gait": order["gait"].lower()}
        for id, order in old.get("orders", {}).items()
    }
    answers = {_question_key(key): answer for key, answer in old.get("answers", {}).items()}
    return old | {"state": _record(old["state"], creatures, actions), "orders": orders, "answers": answers}


def _rank(rank: int) -> dict[str, int]:
    parts = {}
    for name, unit in _RANK.items():
        if count := (rank + unit // 2) // unit:
            parts[name], rank = count, rank - count * unit
    return parts


def _question_key(key: str) -> str:
    """Two kinds of question had a rank in their key."""
    parts = key.split("/")
    at = {("go", 7): 5, ("move", 4): 3}.get((parts[1], len(parts)))
    if at:
        parts[at] = ",".join(f"{name}={count}" for name, count in _rank(int(parts[at])).items())
    return "/".join("react" if part == "answer" and parts[1] == "go" else part for part in parts)


def _actions(creature: Json) -> list[tuple[str, int | None]]:
    """Each one's id and which of his counts of uses it spends, by its index."""
    found: list[tuple[str, int | None]] = [("nothing", None)]
    seen: Counter[str] = Counter()
    pools = 0
    for deed in (*creature["routines"], *creature["powers"]):
        if "power" in deed:
            forms = (deed["power"], *deed["power"].get("or", []))
            ids = [f"magic: {'scroll of ' * deed.get('scroll', False)}{form['name']}" for form in forms]
        else:
            ids = [f"{'missile' if deed.get('ranges') else 'melee'}: {deed['name']}"]
        counted = deed.get("uses") is not None
        for id in ids:
            seen[id] += 1
            found.append((f"{id} #{seen[id]}" if seen[id] > 1 else id, pools if counted else None))
        pools += counted
    return found


def _effect_id(name: str, effect: Json) -> str:
    landed = {
        key: effect[key]
        for key in ("does", "condition", "dice", "element", "ac", "missile_ac")
        if effect.get(key) is not None
    }
    landed |= {key: value for key, value in effect.items() if key.startswith("to_") and value}
    return f"{name}: {', '.join(f'{key}={value}' for key, value in sorted(landed.items()))}"


def _lasting(creatures: list[Json]) -> Iterator[str]:
    """The ids of the effects that have timers, in the order of their bits, with repeats."""
    for creature in creatures:
        carried = [
            (it["name"], it.get("effects", [])) for each in creature["routines"] for it in each["attacks"]
        ]
        for power in (known["power"] for known in creature["powers"]):
            carried += [(power["name"], form["effect"]) for form in (power, *power.get("or", []))]
        for source, effects in carried:
            for it in effects:
                if it["does"] in ("condition", "modifier") or (it["does"] == "damage" and it.get("rounds")):
                    yield _effect_id(it.get("name") or it.get("condition") or source, it)


def _effects(timers: dict[str, int]) -> Json:
    effects = {}
    for likeness, left in timers.items():
        at = likeness.rindex(': {"does"')
        id = _effect_id(likeness[:at], json.loads(likeness[at + 2 :]))
        effects[id] = {"rounds": abs(left) if abs(left) < _WHOLE_FIGHT else None, "settled": left > 0}
    return effects


def _rows(columns: dict[str, list[Any]]) -> list[Json]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _terms(bits: int, names: dict[str, int]) -> list[str]:
    return [name for name, bit in names.items() if bits & bit]


def _renamed(row: Json) -> Json:
    for key, value in row.items():
        if key in _BITS:
            row[key] = _terms(value, _BITS[key])
        elif key in ("stage", "outcome", "fate", "gait"):
            row[key] = value.lower().replace("answer", "react")
        elif key in ("initiative", "rank"):
            row[key] = _rank(value)
        elif key in ("lead_seat", "phase_number", "called_in") and value < 0:
            row[key] = None
    return {_RENAMED.get(key, key): value for key, value in row.items() if key not in _DROPPED}


def _record(state: Json, creatures: list[Json], actions: list[list[tuple[str, int | None]]]) -> Json:
    combatants, lasting = _rows(state["combatants"]), list(dict.fromkeys(_lasting(creatures)))
    dice = {_SIDE_SEATS + side: row for side, row in enumerate(_rows(state["side_rollers"]))}
    dice |= {me["roller"]: row for me, row in zip(combatants, _rows(state["rollers"]), strict=True)}
    for me, his in zip(combatants, actions, strict=True):
        me["action"] = his[me["action"]][0]
        me["uses"] = {id: me["uses"][pool] for id, pool in his if pool is not None}
        me["unsettled"] = _terms(me["unsettled"], _UNSETTLED)
        me["timers"] = _effects(me["timers"])
        me["kindled"] = [id for bit, id in enumerate(lasting) if me["kindled"] >> min(bit, 62) & 1]
    firsts = accumulate((creature["count"] for creature in creatures), initial=0)
    things = {
        "fight": enumerate(_rows(state["fight"])),
        "sides": enumerate(_rows(state["sides"])),
        "combatants": enumerate(combatants),
        "groups": zip(firsts, _rows(state["groups"]), strict=False),
        "dice": dice.items(),
    }
    return {kind: {str(id): _renamed(row) for id, row in rows} for kind, rows in things.items()}


# What each class filled in on a sheet: its weapon and armour, its slots by level, and its spells by theirs.
_KITS = {
    "fighter": ("sword", "chain"), "cleric": ("mace", "chain"), "magic-user": ("dagger", "none"),
    "thief": ("sword", "leather"), "dwarf": ("war hammer", "chain"), "elf": ("sword", "chain"),
    "halfling": ("short sword", "leather"),
}  # fmt: skip
_DIVINE = (
    "0 1 2 21 22 2211 22211 33221 33322 44332 44433 55443 55544 65554",
    (
        ("cure light wounds", "protection from evil", "cure light wounds", "light"),
        ("hold person", "bless", "hold person"), (), (), ("finger of death",),
    ),
)  # fmt: skip
_ARCANE = (
    "1 2 21 22 221 222 3221 3322 33321 33332 433321 443332 444333 444433",
    (
        ("sleep", "magic missile", "magic missile", "shield"), ("web",),
        ("fire ball", "lightning bolt", "haste", "hold person"), (), (), ("death spell",),
    ),
)  # fmt: skip
_CASTERS = {"cleric": _DIVINE, "magic-user": _ARCANE, "elf": _ARCANE}


def sheet(old: Json) -> Json:
    """It gains what its class gave it then."""
    entry = old["entry"]
    if not entry.get("class"):
        return old
    calling = character_class(entry["class"]).name
    weapon, armour = _KITS[calling]
    kit = {"weapon": weapon, "armour": armour, "shield": False, "items": []}
    kit |= {
        "powers": ["turn undead"] * (calling == "cleric"),
        "size": "small" if calling == "halfling" else "medium",
    }
    slots, choices = _CASTERS.get(calling, ("0 " * 14, ()))
    spells = [
        [
            of[slot % len(of)]
            for count, of in zip(row, choices, strict=False)
            for slot in range(int(count) * bool(of))
        ]
        for row in slots.split()[: entry.get("level") or 1]
    ]
    return old | {"usual": {"kit": kit, "spells": spells}}
