"""Words for who means to do what, and who goes first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from firstblow.engine.referee import Event
from firstblow.report.phrases import UNNAMED, Line, Roster, agreeing, grouped, line, listed, placings, working

_ON_ONE_LINE = 4  # rows with no sums
_SHORT_SCORES = 30  # characters, in all
_GAITS = {"withdraw": "withdraw", "flee": "flee", "bolt": "flee", "busy": "something else"}
_LEADS = {  # why he is first, and why he is second
    "head_start": ("a head start", "the foe has a head start"),
    "attacker": ("attacking", "defending"),
    "longer": ("the longer weapon", "outreached"),
    "shorter": ("the shorter weapon, at close quarters", "the longer weapon, at close quarters"),
    "high_ground": ("the high ground", "the lower ground"),
    "dexterity": ("higher Dexterity", "lower Dexterity"),
}


def intent(event: Event) -> str:
    """What he declares. It is empty if he can do nothing."""
    action, gait = event.facts["action"], event.facts["gait"]
    action = event.facts["deed"] if action in UNNAMED else action
    action = action.replace(" (", ", ").removesuffix(")")  # it will stand in brackets itself
    if gait == "advance":
        return f"move, then {action}" if action and event.facts["deed"] != "nothing" else "move"
    return _GAITS.get(gait) or str(action)


def declarations(events: Sequence[Event], name: Roster) -> list[Line]:
    lines = []
    for side in grouped(filter(intent, events), lambda event: event.facts.get("side")).values():
        alike = grouped(side, intent).items()
        plans = "; ".join(f"{name(*(each.who for each in same))} ({plan})" for plan, same in alike)
        lines.append(line("declare", f"Declared: {plans}.", *(each.who for each in side)))
    return lines


def initiative(events: Sequence[Event], name: Roster) -> list[Line]:
    placed = [event for event in events if event.kind == "initiative"]
    roll_offs = _roll_offs([event for event in events if event.kind == "roll-off"])
    if placed and placed[0].facts.get("order") == "round-the-table":  # only a tie for the start matters
        roll_offs = [each for each in roll_offs if placed[0].who in each.about]
    return (_order(placed, name) if placed else []) + roll_offs


class _Row(NamedTuple):
    place: int | None
    who: str
    score: str
    ids: list[int | None]


def _rows(placed: list[Event], name: Roster) -> list[_Row]:
    """Those who share a die and modifiers make one row, and so do those who are alike and roll nothing."""
    rollers = grouped(placed, lambda event: event.facts["roller"])
    tiebreaks = grouped(placed, _total)

    def likeness(event: Event) -> tuple[int | None, str, str]:
        facts = event.facts
        own_row = facts["die"] is not None or len(rollers[facts["roller"]]) > 1
        return facts.get("place"), facts["roller"] if own_row else "", _score(event, tiebreaks[_total(event)])

    rows = []
    for (place, roller, score), same in grouped(placed, likeness).items():
        ids = [each.who for each in same]
        whole = len(same) == len(rollers.get(roller, ())) > 1
        rows.append(_Row(place, roller if whole else name(*ids), score, ids))
    return rows


def _order(placed: list[Event], name: Roster) -> list[Line]:
    rows = _rows(placed, name)
    heading, places = _heading(placed[0]), grouped(rows, lambda row: row.place)
    scores = "".join(row.score for row in rows)
    if len(rows) <= _ON_ONE_LINE and len(scores) <= _SHORT_SCORES and not {"=", "("} & set(scores):
        steps = (
            " and ".join(f"{row.who} ({row.score})" if row.score else row.who for row in tied)
            + (", tied" if len(tied) > 1 else "")
            for tied in places.values()
        )
        return [line("initiative", f"{heading}: {', then '.join(steps)}.", *(each.who for each in placed))]
    lines = [line("initiative", heading)]
    for number, tied in enumerate(places.values(), 1):
        for _, who, score, ids in tied:
            text = f"{number}{'=' if len(tied) > 1 else '.'} {who}{': ' + score if score else ''}"
            lines.append(replace(line("initiative", text, *ids), depth=1))
    return lines


def _heading(event: Event) -> str:
    if event.facts.get("order") == "round-the-table":
        return "Initiative, round the table from the best roll"
    low_first = event.facts.get("first") == "low" and event.facts.get("needs") is None
    return "Initiative, low first" if low_first else "Initiative"


def _total(event: Event) -> int:
    return int((event.facts["die"] or 0) + sum(each["add"] for each in event.facts["because"]))


def _score(event: Event, level_with: list[Event]) -> str:
    facts = event.facts
    checks = facts["die"] is not None and facts.get("needs") is not None
    text = _check(event) if checks else working(facts["die"], facts["because"])
    remarks = placings(facts["because"])
    own = facts.get("tiebreaks")
    if own and any(other.facts["tiebreaks"] != own for other in level_with):
        remarks.append(f"in a tie: {working(None, own)}")
    return f"{text} ({'; '.join(remarks)})" if text and remarks else text or "; ".join(remarks)


def _check(event: Event) -> str:
    """The modifiers are taken into what the die needs, as at the table."""
    facts = event.facts
    needed = facts["needs"] - (_total(event) - facts["die"])
    why = listed(each["reason"] for each in facts["because"] if each["add"])
    text = f"{facts['die']}, needs {needed} or {'less' if facts['first'] == 'low' else 'more'}"
    return text + (f" for {why}" if why else "") + ("" if facts["acts"] else ", so has no turn")


def _roll_offs(events: list[Event]) -> list[Line]:
    """Each event takes the winner out of a tie. Those of one tie make one line."""
    lines, ahead = [], []
    for event, following in zip(events, [*events[1:], None], strict=False):
        ahead.append(event)
        rest = [each for each in event.facts["tied"] if each != event.facts["winner"]]
        if following is None or following.facts["tied"] != rest:
            order = [*(each.facts["winner"] for each in ahead), " and ".join(rest)]
            ids = [who for each in ahead for who in each.facts.get("ids", [each.who])]
            lines.append(line("roll-off", f"Roll-off: {', then '.join(filter(None, order))}.", *ids))
            ahead = []
    return lines


def first_blows(events: Sequence[Event], name: Roster) -> list[Line]:
    lines, rolled = [], set()
    for (why, lead), same in grouped(events, lambda each: (each.facts["why"], each.facts["lead"])).items():
        if why != "die":
            reason = _LEADS.get(why, (why, why))[lead < 0]
            does = f"strike {'second' if lead < 0 else 'first'}: {reason}"
            lines.append((lead < 0, name.say("first-blow", [each.who for each in same], does)))
            continue
        for event in same:
            if (event.whom, event.who) not in rolled:
                rolled.add((event.who, event.whom))
                lines.append((False, _blow_dice(event, name)))
    return [told for _, told in sorted(lines, key=lambda each: each[0])]


def _blow_dice(event: Event, name: Roster) -> Line:
    own, other = event.facts["dice"]
    when = {1: "before", 0: "level with", -1: "after"}[event.facts["lead"]]
    does = agreeing(f"strike {when} {name(event.whom)}", 1)
    text = f"{name(event.who)} {does}: close in Dexterity, they roll {own} and {other}."
    return line("first-blow", text, event.who, event.whom)
