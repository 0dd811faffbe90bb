"""Words for moves, blows and spells, and for what comes of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice, takewhile
from typing import Any

from firstblow.engine.enums import REACH
from firstblow.engine.referee import Event
from firstblow.report.phrases import UNNAMED, Line, Roster, agreeing, counted, grouped, line

Facts = Mapping[str, Any]

_STATES = {"asleep": "fall asleep", "blind": "are blinded", "slain": "are struck dead"}
_FATES = {"dead": "fall", "helpless": "are helpless", "fled": "flee", "surrendered": "surrender"}
_VERBS = {"turn undead": "try to", "healing potion": "drink a"}
_WAITS = {"melee": "have nobody in reach", "missile": "have nobody to shoot at"}

# What the subject does, in the plural.
_DOES: dict[str, Callable[[Facts], str]] = {
    "wait": lambda facts: _WAITS.get(facts["deed"], "have no target in range that the magic would affect"),
    "draw": lambda facts: f"are beset, and must fight hand to hand ({facts['weapon']})",
    "other": lambda facts: "are busy with something else" + _in_brackets(facts.get("words", "")),
    "free-blow": lambda facts: "get an extra blow, for reach",
    "cast": lambda facts: _casting(facts),
    "damage": lambda facts: f"take {facts['damage']}{_leaving(facts)}",
    "save": lambda facts: (
        f"{'save' if facts['saved'] else 'fail to save'} against {facts['against']}"
        + _in_brackets(_rolled(facts))
    ),
    "effect": lambda facts: _effect(facts),
    "linger": lambda facts: f"are still harmed by the {facts['name']}",
    "wear-off": lambda facts: f"are no longer affected ({facts['name']})",
    "regenerate": lambda facts: f"regenerate {counted(facts['amount'], 'hit point')}",
    "arrive": lambda facts: "arrive",
    "stand": lambda facts: "are back in the fight",
    "change-sides": lambda facts: f"cross over to {facts['side']}",
    "lost-action": lambda facts: "lose this round's action",
}
OUTCOMES = {"out", "spoiled", "stand", "change-sides", "lost-action", "settled"}
DEEDS = {*_DOES, "attack", "unharmed", "sleeper-slain", "catch", "roll"} - OUTCOMES


@dataclass
class _Sentence:
    kind: str
    who: int | None
    does: list[str]
    others: list[int | None] = field(default_factory=list)
    aside: str = ""


def _in_brackets(*parts: str) -> str:
    return f" ({': '.join(filter(None, parts))})" if any(parts) else ""


def _weapon(facts: Facts) -> str:
    return "" if facts.get("weapon") in UNNAMED else str(facts.get("weapon", ""))


def _rolled(facts: Facts) -> str:
    """Empty where the referee gave only the outcome."""
    if facts.get("roll") is None:
        return ""
    return f"{facts['roll']}, needs {facts['needed']}" if facts.get("needed") else str(facts["roll"])


def _leaving(facts: Facts) -> str:
    left = facts.get("left")
    if left is not None and left + facts["damage"] <= 0:
        return ", which is wasted"
    return f", leaving {left}" if left is not None and left > 0 else ""


def _casting(facts: Facts) -> str:
    power = str(facts["power"])
    if power.startswith("scroll of "):
        return f"read a {power}"
    return f"{'cast' if facts['spell'] else _VERBS.get(power, 'use')} {power}"


def _effect(facts: Facts) -> str:
    name = facts["name"]
    match facts["does"]:
        case "heal":
            return f"are healed for {facts['amount']}"
        case "drain":
            return f"are drained of {counted(facts['amount'], 'level')}"
        case "cure":
            return f"are no longer {name}"
        case "turn":
            return "are turned"
    if name in _STATES:
        return _STATES[name]
    # An effect with no name of its own has its spell's, which is no participle.
    return f"are {name}" if name.split()[0].endswith(("ed", "en")) else f"come under {name}"


def moves(events: Sequence[Event], name: Roster) -> list[Line]:
    alike = grouped(events, lambda event: _moving(event.facts["feet"], event.facts["gap"]))
    return [name.say("move", [each.who for each in same], does) for does, same in alike.items()]


def _moving(feet: int, gap: int | None) -> str:
    verb = "withdraw" if feet < 0 else "advance"
    if gap is None:
        return verb
    if gap <= REACH and feet > 0:
        return f"close {feet} feet, into reach"
    return f"{verb} to {gap} feet from the enemy"


def deeds(events: Sequence[Event], name: Roster) -> list[Line]:
    """A blow and its damage make one sentence. So do a save and what follows it, or like fates."""
    sentences: list[_Sentence] = []
    events = [event for spot, event in enumerate(events) if not _goes_without_saying(event, events, spot)]
    for previous, event in zip([Event(""), *events], events, strict=False):
        if previous.kind == "free-blow" and event.kind == "attack":
            sentences[-1] = _blow(event, name, "with an extra blow for reach")
        elif not (sentences and _continues(sentences[-1], previous, event, name)):
            sentences.append(_opening(event, name))
    lines = []
    for _, run in groupby(sentences, lambda each: (each.kind, each.does, each.aside, each.others)):
        same = list(run)
        several = len({each.who for each in same}) == len(same)
        lines += [_told(same, name)] if several else [_told([each], name) for each in same]
    return lines


def _goes_without_saying(event: Event, events: Sequence[Event], spot: int) -> bool:
    """Whom a power catches, if what follows names them all."""
    if event.kind != "catch" or not event.facts["caught"]:
        return False
    following = takewhile(lambda each: each.kind not in ("catch", "cast"), islice(events, spot + 1, None))
    return set(event.facts["caught"]) <= {who for each in following for who in (each.who, each.whom)}


def _told(same: list[_Sentence], name: Roster) -> Line:
    first, ids = same[0], [each.who for each in same]
    does = " and ".join(agreeing(each, len(ids)) for each in first.does)
    aside = f", {first.aside}," if first.aside else ""
    return line(first.kind, f"{name(*ids)}{aside} {does}.", *ids, *first.others)


def _continues(last: _Sentence, previous: Event, event: Event, name: Roster) -> bool:
    """Adds the event to the last sentence, if it belongs there."""
    facts, his = event.facts, last.who == event.who
    if event.kind == "damage" and previous.kind == "attack" and previous.whom == event.who:
        doubled = " (doubled)" if previous.facts.get("braced") else ""
        last.does[-1] += f" for {facts['damage']}{doubled}{_leaving(facts)}"
    elif event.kind in ("damage", "effect") and last.kind in ("save", "linger") and his:
        last.does.append(_DOES[event.kind](facts))
        last.kind = event.kind if event.kind == "effect" else last.kind
    elif event.kind == "roll" and last.kind == "cast" and his:
        last.does[-1] += f" ({_extent(facts)})"
    elif event.kind == "catch" and last.kind == "cast" and his:
        if facts["caught"] != [event.who]:
            last.does[-1] += f" on {name(*facts['caught'])}" if facts["caught"] else ", to no effect"
        last.others += facts["caught"]
    else:
        return False
    return True


def _extent(facts: Facts) -> str:
    if facts["purpose"] != "caught":
        return f"rolls {facts['roll']}"
    return f"{facts['roll']} hit dice" if facts.get("hit_dice") else f"up to {facts['roll']}"


def _opening(event: Event, name: Roster) -> _Sentence:
    facts, whom = event.facts, event.whom
    match event.kind:
        case "attack":
            return _blow(event, name, "braced" if facts.get("braced") else "")
        case "unharmed":
            does = f"cannot harm {name(whom)}{_in_brackets(_weapon(facts))}"
        case "sleeper-slain":
            does = f"kill {name(whom)}, who is asleep"
        case "catch":
            does = f"aim at {name(*facts['caught'])}" if facts["caught"] else "find no further target"
            return _Sentence("catch", event.who, [does], list(facts["caught"]))
        case "roll":
            does = f"roll {facts['roll']} for {facts['purpose'].replace('caught', 'how many are caught')}"
        case _:
            does = _DOES[event.kind](facts)
    return _Sentence(event.kind, event.who, [does], [whom])


def _blow(event: Event, name: Roster, aside: str) -> _Sentence:
    facts = event.facts
    does = f"{'hit' if facts['hit'] else 'miss'} {name(event.whom)}"
    does += _in_brackets(_weapon(facts), _rolled(facts))
    return _Sentence(
        "attack", event.who, [does], [event.whom], aside or "waiting" * bool(facts.get("waited"))
    )


def outcomes(events: Sequence[Event], name: Roster) -> list[Line]:
    """What one settling brought about."""
    kinds = grouped(events, lambda event: event.kind)
    untimely = {event.who for event in kinds.pop("lost-action", [])}
    lines = []
    for fate, same in grouped(kinds.pop("out", []), lambda event: event.facts["fate"]).items():
        ids = [each.who for each in same]
        lines.append(name.say("out", ids, _going_out(fate, ids, untimely, name)))
        untimely -= set(ids)
    for event in kinds.pop("spoiled", []):
        lines.append(line("spoiled", f"{name(event.who)}'s {event.facts['power']} is spoiled.", event.who))
        untimely.discard(event.who)
    rest = [*kinds.get("stand", []), *kinds.get("change-sides", [])]
    rest += [event for event in events if event.kind == "lost-action" and event.who in untimely]
    return lines + deeds(rest, name)


def _going_out(fate: str, ids: list[int | None], untimely: set[int | None], name: Roster) -> str:
    does = _FATES.get(fate, f"are out ({fate})") + (" together" if fate == "dead" and len(ids) > 1 else "")
    early = [each for each in ids if each in untimely]
    if len(early) == len(ids):
        return f"{does} before acting"
    return f"{does}; {name(*early)} had yet to act" if early else does


def morale(events: Sequence[Event], name: Roster) -> list[Line]:
    lines = []
    for event in events:
        facts = event.facts
        rolled = "" if facts.get("roll") is None else f" ({facts['roll']} against {facts['score']})"
        verdict = "breaks" if facts["broken"] else "holds"
        ids = facts.get("members", [event.who])
        lines.append(line("morale", f"Morale {verdict} for {name(*ids)}{rolled}.", *ids))
    return lines
