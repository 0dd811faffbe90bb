from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from helpers.commands import firstblow

from firstblow.analysis.claims import CLAIMS, claims_named, put_to_the_test, scenes
from firstblow.analysis.claims.finding import Condition, Evidence, Finding
from firstblow.analysis.claims.order import every_way
from firstblow.analysis.method import FIGHTS_EACH, Method
from firstblow.reading.procedures import load_procedure
from firstblow.report.claims import claims_document
from firstblow.report.markdown import markdown

pytestmark = pytest.mark.usefixtures("among_the_cases")

DOCS = Path(__file__).parents[2] / "docs"
METHOD = Method(fights=FIGHTS_EACH)


@cache
def finding(name):
    return put_to_the_test(claims_named([name]), METHOD)[0]


@pytest.mark.parametrize(
    ("name", "series", "known", "places"),
    [
        ("mutual-kill", "Both die", {"simple": 0.074967, "bx": 0.012495, "semper": 0}, 6),
        ("archer-first", "The arrow is first", {"detailed": 1, "simple": 0, "bx": 15 / 36, "d20": 0.5}, 12),
        ("archer-first", "The engaged man is first", {"detailed": 1, "simple": 0}, 12),
        ("spoiling", "Spoiled", {"simple": 0}, 12),
        ("order-seldom-matters", "Duel", {1: 0.1383, 4: 0.0448, 7: 0.0325}, 4),
        ("seven-hit-points", "Swing", {4: 0.030625, 6: 0.0034028, 7: 0, 12: 0}, 7),
        ("twelve-if-you-can-flee", "Swing", {7: 0.1225, 12: 0.0034028, 13: 0}, 7),
        ("spear-then-sword", "Round 1", {"chainmail": 1}, 12),
        ("spear-then-sword", "Round 2", {"chainmail": 0}, 12),
        ("spear-beats-sword", "judges-guild", {4: 0.557667}, 6),
        ("spear-beats-sword", "semper", {4: 0.504679}, 6),
        ("orc-always-first", "Round 1", {"judges-guild": 1}, 12),
        ("almost-certainly", "Round 1", {"semper": 71 / 72}, 12),
        ("almost-certainly", "Round 2", {"semper": 7 / 8}, 12),
        ("third-edition-reach", "Wins initiative", {"pike": 0.5, "sword": 0.5}, 12),
        ("third-edition-reach", "Lands the first blow", {"pike": 1, "sword": 0.5}, 12),
    ],
)
def test_the_figures_match_values_worked_out_separately(name, series, known, places):
    found = finding(name).evidence.figures[0].series[series]
    assert {row: found[row] for row in known} == pytest.approx(known, abs=0.5 * 10**-places)


@pytest.mark.parametrize(
    ("met", "verdict"), [([True, True], "holds"), ([True, False], "holds in part"), ([False], "fails")]
)
def test_a_verdict_follows_from_the_conditions_that_are_met(met, verdict):
    assert Finding(CLAIMS[0], Evidence("", "", [], [Condition("", each) for each in met])).verdict == verdict


def test_a_verdict_changes_when_the_rules_do(monkeypatch):
    assert finding("spoiling").verdict == finding("mutual-kill").verdict == "holds"
    monkeypatch.setattr("firstblow.analysis.claims.trials.load_procedure", lambda _: load_procedure("semper"))
    changed = put_to_the_test(claims_named(["spoiling", "mutual-kill"]), METHOD)
    assert [each.verdict for each in changed] == ["holds in part", "fails"]


def test_the_walk_meets_every_fall_of_the_dice_once():
    ways = every_way(scenes.duel(), "semper", ("Red", "Blue"))
    assert sorted(weight for weight, _ in ways) == [Fraction(1, 72)] * 12 + [Fraction(1, 36)] * 30


def test_claims_as_json_have_their_figures_and_verdicts():
    (claim,) = firstblow("claims almost-certainly --json").json["claims"]
    assert (claim["id"], claim["verdict"]) == ("almost-certainly", "holds in part")
    assert claim["figures"]["spearman_first"]["Round 2"]["semper"] == 7 / 8
    assert [each["met"] for each in claim["criterion"]] == [True, False]


def test_the_terminal_shows_the_criterion_and_ends_on_the_verdicts():
    words = firstblow("claims almost-certainly orc-always-first").words
    assert "no He is first at least 19 times in 20 in later rounds" in words
    assert words.endswith("Of 2, 1 holds and 1 holds in part.")


def test_the_page_in_the_docs_is_what_the_command_writes():
    findings = [finding(claim.id) for claim in CLAIMS]
    command = "firstblow claims --report docs/claims.md --seed 1"
    document = claims_document(findings, METHOD, command)
    assert len(findings) == len({each.claim.id for each in findings}) == 16
    page = (DOCS / "claims.md").read_text(encoding="utf-8")
    assert page == markdown(document, "claims-charts"), f"The page is stale. Run: {command}"
    assert {file.stem for file in DOCS.glob("claims-charts/*.svg")} == {each.name for each in document.charts}
