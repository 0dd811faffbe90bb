"""How many of a room's monsters make an even fight."""

from helpers.preparing import ALDRIC, enlist, prepare

from firstblow.analysis.method import Method
from firstblow.analysis.sweep.curves import evens, sweep
from firstblow.analysis.sweep.varying import plan_sweep
from firstblow.reading.procedures import load_procedure
from firstblow.report.document import Table
from firstblow.report.run import Run
from firstblow.table.campaign import party
from firstblow.web.campaign import jobs


def test_a_curve_that_goes_in_steps_still_finds_the_even_count_and_names_it_in_words(store, monkeypatch):
    monkeypatch.setattr(jobs, "_POINTS", 2)
    monkeypatch.setattr(
        jobs, "_drawn", lambda document, result: jobs.Drawn(document, {}, None)
    )  # drawing is slow
    enlist(store, ALDRIC)
    encounter = prepare(store, "3 skeletons").against(party.present(store), "bx")
    run, method = Run(encounter, [load_procedure("bx")]), Method(fights=200, seed=1)
    every = sweep(plan_sweep(encounter, ["Skeleton.count=1..8"]), run.procedures, method)
    (even,) = evens([(point.at["Skeleton.count"], point.results[0]) for point in every.points])

    drawn = jobs.how_many(run, "Skeleton", method)
    assert drawn.answers == (f"Under bx, it is nearest to even at {even.nearest} × Skeleton.",)
    (table,) = (block for block in drawn.document.blocks if isinstance(block, Table))
    assert {str(even.low), str(even.high)} <= {row[0] for row in table.rows}
    assert "Skeleton count" in drawn.document.title
    assert ".count" not in repr(drawn.document)
