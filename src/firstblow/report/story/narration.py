"""Tells a fight's events as a referee would. Any run of them can be told, from one event to a whole fight."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from firstblow.engine.referee import Event
from firstblow.report.phrases import Line, Roster, line, listed
from firstblow.report.story import deeds, order

__all__ = ["Line", "narrate"]

_ACTS = {"attack", "unharmed", "sleeper-slain", "cast"}
_FAMILIES = {
    **dict.fromkeys(deeds.DEEDS, "deed"),
    **dict.fromkeys(deeds.OUTCOMES, "outcome"),
    "roll-off": "initiative",
}


def narrate(events: Sequence[Event], names: Sequence[str]) -> list[Line]:
    """`names` is by id. Empty phases and moments are left out, and so are events of unknown kinds."""
    narrator = _Narrator(Roster(names))
    return [told for one_round in _split(events, "round") for told in narrator.round(one_round)]


def _split(events: Sequence[Event], *kinds: str) -> list[list[Event]]:
    """A new part begins at each event of those kinds."""
    parts: list[list[Event]] = []
    for event in events:
        if event.kind in kinds or not parts:
            parts.append([])
        parts[-1].append(event)
    return parts


def _under(heading: Line, lines: list[Line]) -> list[Line]:
    return [heading, *(replace(each, depth=each.depth + 1) for each in lines)]


@dataclass
class _Narrator:
    name: Roster
    # What has been said of each combatant, and is not said again until it changes.
    intents: dict[int | None, str] = field(default_factory=dict)
    standings: dict[int | None, object] = field(default_factory=dict)

    def round(self, events: list[Event]) -> list[Line]:
        parts = _split(list(_without_idle_waits(events)), "phase", "upkeep")
        lines = [told for part in parts for told in self.phase(part)]
        if events[0].kind != "round":
            return lines
        return _under(line("round", f"Round {events[0].facts['round']}"), lines)

    def phase(self, events: list[Event]) -> list[Line]:
        lines = [told for part in _split(events, "moment") for told in self.moment(part)]
        opening = events[0]
        if not lines or opening.kind not in ("phase", "upkeep") or opening.facts.get("alone"):
            return lines
        title = opening.facts.get("name", "End of the round")
        if lines[0].text == "Together" and all(each.depth for each in lines[1:]):
            return [line(opening.kind, f"{title}, together"), *lines[1:]]
        return _under(line(opening.kind, title), lines)

    def moment(self, events: list[Event]) -> list[Line]:
        facts = events[0].facts if events[0].kind == "moment" else {}
        actors = set(facts.get("actors", ()))
        acts = [spot for spot, each in enumerate(events) if each.kind in _ACTS and each.who in actors]
        together = facts.get("together") and len({events[spot].who for spot in acts}) > 1
        if acts and facts.get("blows"):
            title = f"{facts['blows'].capitalize()} blows{', together' if together else ''}"
            return _under(line("moment", title), self.tell(events))
        if not together:
            return self.tell(events)
        start = acts[0]
        while events[start - 1].kind in ("draw", "free-blow"):
            start -= 1
        return self.tell(events[:start]) + _under(line("moment", "Together"), self.tell(events[start:]))

    def tell(self, events: list[Event]) -> list[Line]:
        tellers: dict[str, Callable[[Sequence[Event], Roster], list[Line]]] = {
            "muster": _muster,
            "surprise": _surprise,
            "dexterity": _dexterity,
            "declare": self.declarations,
            "initiative": self.initiative,
            "first-blow": order.first_blows,
            "move": deeds.moves,
            "deed": deeds.deeds,
            "outcome": _settlings,
            "morale": deeds.morale,
            "retreat": _retreat,
            "ruling": lambda events, _: [line("ruling", each.facts["text"]) for each in events],
        }
        lines: list[Line] = []
        for family, same in groupby(events, _family):
            run = list(same)
            told = tellers[family](run, self.name) if family in tellers else []
            if lines and told and _follows_from(lines[-1], told[0]) and not _deadly(run):
                sequel = told[0].text.removeprefix(self.name(*told[0].about))
                told[0] = replace(told[0], text=f"{lines.pop().text[:-1]}, and so{sequel}")
            lines += told
        return lines

    def declarations(self, events: Sequence[Event], name: Roster) -> list[Line]:
        """A spell is always news."""
        news = [e for e in events if e.facts["deed"] == "magic" or self.intents.get(e.who) != order.intent(e)]
        self.intents |= {event.who: order.intent(event) for event in events}
        return order.declarations(news, name)

    def initiative(self, events: Sequence[Event], name: Roster) -> list[Line]:
        now: dict[int | None, object] = {each.who: each.facts.get("because") for each in events}
        diceless = all(each.kind == "initiative" and each.facts["die"] is None for each in events)
        unchanged = diceless and all(self.standings.get(who) == because for who, because in now.items())
        self.standings = self.standings | now if diceless else {}
        return [] if unchanged else order.initiative(events, name)


def _family(event: Event) -> str:
    if event.kind == "roll" and event.facts["purpose"] in ("surprise", "dexterity"):
        return str(event.facts["purpose"])
    return _FAMILIES.get(event.kind, event.kind)


def _without_idle_waits(events: list[Event]) -> Iterator[Event]:
    """One who moves or acts in the round needs no excuse, and one who does neither needs only one."""
    busy = {event.who for event in events if event.kind in _ACTS or event.kind == "move"}
    last_waits = {event.who: event for event in events if event.kind == "wait"}
    for event in events:
        if event.kind != "wait" or (event.who not in busy and event is last_waits[event.who]):
            yield event


def _settlings(events: Sequence[Event], name: Roster) -> list[Line]:
    """Each is told apart, so that only those who fall together are said to."""
    parts = _split(events, "settled") if _deadly(events) else [list(events)]
    return [told for part in parts for told in deeds.outcomes(part, name)]


def _deadly(events: Sequence[Event]) -> bool:
    return any(each.facts.get("fate") == "dead" for each in events)


def _follows_from(cause: Line, outcome: Line) -> bool:
    """Whether some go out of the fight straight after an effect befell them."""
    return outcome.kind == "out" and cause.kind == "effect" and cause.about == outcome.about


def _muster(events: Sequence[Event], name: Roster) -> list[Line]:
    surprised = (side for event in events for side in event.facts["surprised"])
    return [line("muster", f"{side}: surprised, and can do nothing in round 1.") for side in surprised]


def _surprise(events: Sequence[Event], name: Roster) -> list[Line]:
    rolls = listed(f"{each.facts.get('side') or name(each.who)} ({each.facts['roll']})" for each in events)
    return [line("roll", f"Surprise, on 1 or 2: {rolls}.")]


def _dexterity(events: Sequence[Event], name: Roster) -> list[Line]:
    rolls = listed(f"{name(each.who)} ({each.facts['roll']})" for each in events)
    return [line("roll", f"Dexterity is rolled for {rolls}.", *(each.who for each in events))]


def _retreat(events: Sequence[Event], name: Roster) -> list[Line]:
    return [line("retreat", f"{each.facts['side']}: too many are lost, and all will run.") for each in events]
