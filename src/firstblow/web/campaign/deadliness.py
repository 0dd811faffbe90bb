"""How deadly a room is, at a glance."""

from nicegui import ui

from firstblow.analysis.method import USUAL_FIGHTS
from firstblow.analysis.results import Comparison, Odds
from firstblow.report.numbers import first_side_wins, percent, rough_because
from firstblow.web.campaign.pieces import box, folded, meter


def verdict(odds: Odds) -> tuple[str, str]:
    """A word, and its colour."""
    ours = odds.sides[0]
    if first_side_wins(odds).value < 0.25:
        return "Overwhelming", "bad"
    if ours.total_loss.value >= 0.1 or ours.any_lost.value >= 0.6:
        return "Deadly", "bad"
    if ours.any_lost.value >= 0.25:
        return "Dangerous", "warn"
    return ("Risky", "warn") if ours.any_lost.value >= 0.05 else ("Easy", "good")


def show_deadliness(comparison: Comparison) -> None:
    (odds,) = comparison.results
    ours, final = odds.sides[0], odds.fights == USUAL_FIGHTS
    word, colour = verdict(odds)
    ui.label(word).classes(f"badge {colour}")
    members = [each for each in odds.combatants if each.side == ours.name]
    one = "retainer" if all(each.retainer for each in members) else "character"
    with box("headline"):
        for label, chance in (
            (f"a {one} is lost", ours.any_lost),
            ("all are lost", ours.total_loss),
            ("to win", first_side_wins(odds)),
        ):
            with ui.element("div"):
                ui.label(percent(chance.value, int(final))).classes("figure")
                ui.label(label).classes("faint")
    with box("deaths"):
        taken = any(each.lost.value - each.dies.value >= 0.005 for each in members)
        pale = " or, paler, of being left helpless in the enemy's hands"
        ui.label(f"Chance of dying{pale * taken}").classes("faint across")
        for each in members:
            ui.label(each.name).classes("ellipsis faint" if each.retainer else "ellipsis")
            meter(each.dies.value, "bad", paler=each.lost.value - each.dies.value)
            ui.label(percent(each.lost.value, int(final))).classes("text-right chance")
    how = f"{odds.fights:,} fights under {odds.procedure}, seed {odds.seed}"
    rough = rough_because(odds)
    ui.label(f"{how}." if final or rough else f"A first look: {how}…").classes("faint method")
    if rough:
        ui.label(rough).classes("note")
    with folded("What the odds assume"):
        for note in ("Everyone fights by his tactic, and casters spend their spells freely.", *odds.notes):
            ui.label(note).classes("faint")
