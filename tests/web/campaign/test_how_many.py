"""How many of a room's monsters make an even fight."""

import re

import pytest
from helpers.preparing import ALDRIC, GORM, enlist, prepare

from firstblow.analysis.method import Method
from firstblow.analysis.sweep.curves import evens, sweep
from firstblow.analysis.sweep.totals import monsters, plan_totals
from firstblow.analysis.sweep.varying import plan_sweep
from firstblow.reading.procedures import load_procedure
from firstblow.report import how_many
from firstblow.report.document import Table
from firstblow.report.run import Run
from firstblow.table.campaign import party
from firstblow.table.campaign.rooms import Room

METHOD = Method(fights=200, seed=1)


@pytest.fixture
def against(store, monkeypatch):
    monkeypatch.setattr(how_many, "_POINTS", 2)

    def run(text, *members, distance=5):
        enlist(store, *members)
        room = Room(0, prepare(store, text).written.model_copy(update={"distance": distance}))
        return Run(room.against(party.present(store), "bx"), [load_procedure("bx")])

    return run


def counts(encounter):
    return [each.count for each in encounter.sides[1].creatures]


def test_a_curve_that_goes_in_steps_still_finds_the_even_count_and_names_it_in_words(against):
    run = against("3 skeletons", ALDRIC)
    every = sweep(plan_sweep(run.encounter, ["Skeleton.count=1..8"]), run.procedures, METHOD)
    curve = {point.at["Skeleton.count"]: point.results[0] for point in every.points}
    (even,) = evens([*curve.items()])

    found = how_many.find_even(run, "Skeleton", METHOD)
    (answer,) = found.answers
    assert answer.count == f"Under bx, it is nearest to even at {even.nearest} × Skeleton."
    assert answer.cost.endswith(f"{curve[even.nearest].sides[0].deaths.value:.1f} of 1 character will die.")
    (table,) = (block for block in found.document.blocks if isinstance(block, Table))
    assert {str(even.low), str(even.high)} <= {row[0] for row in table.rows}
    assert "Skeleton count" in found.document.title
    assert ".count" not in repr(found.document)


def test_a_total_is_shared_among_the_rows_in_the_rooms_proportions(against):
    encounter = against("4 goblins, spear\n1 hobgoblin\n3 goblins, short bow", ALDRIC).encounter
    assert monsters(encounter) == ["Goblin", "Hobgoblin"]
    plan = plan_totals(encounter, "Goblin", [1, 2, 7, 14])
    assert [counts(each) for _, each in plan.variants] == [[1, 1], [1, 1, 1], [4, 1, 3], [8, 1, 6]]
    assert counts(plan_sweep(encounter, ["Goblin.count=7"]).variants[0][1]) == [7, 1, 7]


def test_the_answer_for_two_rows_is_their_total(against):
    run = against("4 goblins, spear\n3 goblins, short bow", ALDRIC, GORM)
    (answer,) = how_many.find_even(run, "Goblin", METHOD).answers
    spears, bows = map(
        int, re.match(r"That is (\d+) \+ (\d+), in the room's proportions", answer.cost).groups()
    )
    assert answer.count.endswith(f" {spears + bows} × Goblin.")
    assert "of 1 retainer will die" in answer.cost


def test_it_says_when_the_wins_are_the_monsters_morale_breaking(against):
    novices = ({"class": each} for each in ("fighter", "cleric", "thief", "magic-user"))
    run = against("6 kobolds", *novices, distance=30)
    (answer,) = how_many.find_even(run, "Kobold", METHOD).answers
    assert answer.count.endswith("against even 200 × Kobold, but only because their morale may break.")
    assert re.search(r"On average [1-3]\.\d of 4 characters will die", answer.cost)
    assert answer.cost.endswith("morale breaking: if they never broke, the party would win 0%.")
