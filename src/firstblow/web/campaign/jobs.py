"""What the worker does for the compare page. Drawing is done there too, as it is slow to start."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil

from firstblow.analysis import compute
from firstblow.analysis.method import Method
from firstblow.analysis.results import Odds, why_plain
from firstblow.analysis.shares import share_of
from firstblow.analysis.sweep.curves import Point, Sweep, evens, lead, sweep
from firstblow.analysis.sweep.varying import Plan, plan_sweep
from firstblow.model.names import fold
from firstblow.report import page
from firstblow.report.comparison import comparison_document
from firstblow.report.document import Chart, Document
from firstblow.report.run import Run
from firstblow.report.sweeps import sweep_document

_TRIED = (4, 6, 8, 12, 16, 24, 32, 40, 60, 80, 120, 200)
_SCOUTING_FIGHTS = 300
_BEHIND, _CLEARLY_BEHIND = -0.15, -0.5
_POINTS = 40  # on a curve, before it goes in steps


@dataclass(frozen=True)
class Drawn:
    document: Document
    svgs: dict[str, str]  # by the chart's name
    note: str | None  # why the figures are rough
    answers: tuple[str, ...] = ()


def _drawn(document: Document, odds: Odds) -> Drawn:
    document = document.drawable()
    return Drawn(document, {chart.name: _svg(chart) for chart in document.charts}, why_plain(odds))


def _svg(chart: Chart) -> str:
    from firstblow.report.charts import svg

    return svg(chart)


def side_by_side(run: Run, method: Method) -> Drawn:
    compared = compute.compare(run.encounter, run.procedures, method)
    return _drawn(comparison_document(run, compared), compared.results[0])


def how_many(run: Run, monster: str, method: Method) -> Drawn:
    """A sweep of that monster's count, from few to as many as the party loses to."""
    most = _too_many(run, monster, method)
    step = ceil(most / _POINTS)
    counts = sorted({1, *range(step, most + 1, step)})
    points = _points(run, monster, counts, share_of(method, 0, 1 + (step > 1)))
    # Steps would pass over the even count, so those on either side of it are filled in.
    gaps = (even for curve in _curves(points) for even in evens(curve)[:1])
    if between := sorted({count for even in gaps for count in range(even.low + 1, even.high)}):
        points |= _points(run, monster, between, share_of(method, 1, 2))
    points = dict(sorted(points.items()))
    plan, swept = _counts(run, monster, points), Sweep(points=tuple(points.values()))
    answers = (
        f"Under {procedure.name}, {_answer(monster, curve)}."
        for procedure, curve in zip(run.procedures, _curves(points), strict=True)
    )
    return replace(
        _drawn(sweep_document(run, plan, swept), swept.points[0].results[0]), answers=tuple(answers)
    )


def _points(run: Run, monster: str, counts: list[int], method: Method) -> dict[int, Point]:
    return dict(zip(counts, sweep(_counts(run, monster, counts), run.procedures, method).points, strict=True))


def _curves(points: dict[int, Point]) -> list[list[tuple[int, Odds]]]:
    """One for each procedure."""
    columns = zip(*(point.results for point in points.values()), strict=True)
    return [list(zip(points, column, strict=True)) for column in columns]


def _counts(run: Run, monster: str, counts: Iterable[int]) -> Plan:
    """Its axis is named in words, as nobody typed it."""
    ours, theirs = run.encounter.sides
    shared = fold(monster) in (fold(creature.name) for creature in ours.creatures)
    who = f"{theirs.name}.{monster}" if shared else monster
    plan = plan_sweep(run.encounter, [f"{who}.count={','.join(map(str, counts))}"])
    (axis,), label = plan.axes, f"{monster} count"
    variants = tuple(({label: at[axis.label]}, encounter) for at, encounter in plan.variants)
    return Plan((replace(axis, label=label),), variants, plan.notes)


def _too_many(run: Run, monster: str, method: Method) -> int:
    rough = replace(method, fights=_SCOUTING_FIGHTS, on_progress=lambda done: method.on_progress(0))
    before = 1.0
    for count in _TRIED:
        best = max(map(lead, _points(run, monster, [count], rough)[count].results))
        # Monsters who may break at their first loss are never sure to win, however many they are.
        if best < _CLEARLY_BEHIND or max(best, before) < _BEHIND:
            break
        before = best
    return count


def _answer(monster: str, curve: list[tuple[int, Odds]]) -> str:
    if found := evens(curve):
        return f"it is nearest to even at {found[0].nearest} × {monster}"
    if lead(curve[0][1]) < 0:
        return f"the odds are against the party with even 1 × {monster}"
    return f"the odds are with the party against even {curve[-1][0]} × {monster}"


def picture(chart: Chart, method: Method) -> bytes:
    from firstblow.report.charts import png

    return png(chart)


def whole_report(document: Document, method: Method) -> str:
    return page.page(document)
