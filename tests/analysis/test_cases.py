"""The answers in cases/expected.json come from a separate implementation of the rules."""

import json
from functools import cache
from math import sqrt
from pathlib import Path

import pytest

from firstblow.analysis.compute import odds
from firstblow.analysis.method import Method
from firstblow.reading.encounters import load_encounter
from firstblow.reading.procedures import load_procedure

CASES = Path(__file__).parents[1] / "cases"
ROWS = [
    pytest.param(case, procedure, expected, id=f"{case}-{procedure}")
    for case, rows in json.loads((CASES / "expected.json").read_text(encoding="utf-8")).items()
    for procedure, expected in rows.items()
]
FIGHTS = 40_000
SIGMAS = 4.5  # some 750 figures are checked


@cache
def encounter(case):
    return load_encounter(CASES / case)


def pairs(result, expected):
    yield from ((result.wins[side], share) for side, share in expected["wins"].items())
    yield from ((getattr(result, key), expected[key]) for key in ("mutual_kill", "rounds", "order_mattered"))


@pytest.mark.parametrize(("case", "procedure", "expected"), ROWS)
def test_sampled_odds_are_within_sampling_error(case, procedure, expected):
    result = odds(encounter(case), load_procedure(procedure), Method(fights=FIGHTS))
    their_share_of_error = FIGHTS / expected["fights"] if expected["fights"] else 0
    for estimate, value in pairs(result, expected):
        sigma = (estimate.high - estimate.low) / (2 * 1.96) * sqrt(1 + their_share_of_error)
        assert estimate.value == pytest.approx(value, abs=SIGMAS * sigma)


@pytest.mark.parametrize(
    ("case", "procedure", "expected"), [row for row in ROWS if not row.values[2]["fights"]]
)
def test_exact_odds_match_to_nine_places(case, procedure, expected):
    result = odds(encounter(case), load_procedure(procedure), Method(exact=True))
    for estimate, value in pairs(result, expected):
        assert estimate.low == estimate.value == estimate.high == pytest.approx(value, abs=1e-9)
