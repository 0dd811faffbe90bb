"""Reads a rate of movement, on whichever of the games' scales it is printed, as feet a round."""

import re

from firstblow.reading.statblock.draft import Draft
from firstblow.reading.statblock.figures import is_basic_fantasy, rate_in
from firstblow.reading.statblock.text import DICE

_METRES = re.compile(r"(?<![\d.,])(\d{1,3}(?:[.,]5)?) ?m(?:etres?|eters?)?\b")


def _in_feet(metres: re.Match[str]) -> str:
    """Metric editions print 3 m for 10 feet."""
    return f"{round(float(metres[1].replace(',', '.')) * 10 / 3)}'"


def move(draft: Draft, text: str) -> None:
    text = _METRES.sub(_in_feet, text)
    text = re.sub(r"^\(([A-Za-z][^()]*)\)", r"\1", text)  # (Fly 36), where it has no other mode
    if not re.match(r"(?:- )?[\w :/]{0,16}(?:\(\d+ ?(?:'|ft\.?|feet)? ?\)|\d)", text):
        return draft.cannot_read("move", text, "write it as 120' (40') or 12\".")
    figure, unit, bracket, rest = rate_in(text)
    if not bracket and (per := re.match(r"(?i)(?:/ ?|per |a )(?:(turn)|round|rd)\b", rest)):
        draft.block.move_scale = "turn" if per[1] else "round"
    if re.search(r"(?i)\bfl(?:y|ying|ies)?\b", text):
        draft.leave_out("flight")
    other_modes = re.match(r"[^,;]*(?:,[^,;]*\b(?i:fl|sw|climb|burrow|unarm|web)[^,;]*)*", rest)
    modes = other_modes[0] if other_modes and not re.search(DICE, other_modes[0]) else ""
    draft.keep_unlabelled(rest[len(modes) :])
    feet = _feet_a_round(draft, figure, unit, bracket)
    if feet is None:
        draft.remarks.append(
            f"move {figure} may be by the turn or by the round, so it is left out and a fight uses 40; "
            f"write {figure}' ({figure // 3}') or ({figure}') to choose."
        )
    else:
        draft.move = feet
    return None


def _feet_a_round(draft: Draft, figure: int, unit: str, bracket: int) -> int | None:
    fields, scale = draft.block.fields, draft.block.move_scale
    if unit == "inches" or (not unit and scale == "inches"):
        return round(figure * 10 / 3)
    if is_basic_fantasy(fields):
        return figure or bracket
    if bracket and (unit or not figure or figure >= 30):
        if not figure or figure >= 90 or 2.4 <= figure / bracket <= 3.4:
            return bracket
        draft.remarks.append(
            f"move is taken as {figure} feet a round; write ({bracket}') alone to mean that."
        )
        return figure
    if scale or not figure:
        return round(figure / 3) if scale == "turn" else figure
    one_save = re.fullmatch(r"\d\d?", fields.get("saves", ""))
    if not unit and ((figure < 50 and (figure % 10 or one_save)) or (figure <= 60 and "challenge" in fields)):
        if "challenge" not in fields and not one_save:
            draft.remarks.append(f"move {figure} is taken as inches; write {figure}' if it is feet a round.")
        return round(figure * 10 / 3)
    if figure >= 60 and figure % 30 == 0:
        return None
    if not unit or figure == 30:
        draft.remarks.append(
            f"move {figure} is taken as feet a round; write {figure}' ({figure // 3}') if it is by the turn."
        )
    return figure
