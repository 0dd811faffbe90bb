"""`firstblow claims`: puts the essays' assertions to the test."""

from typing import Annotated

import typer

from firstblow.analysis.method import FIGHTS_EACH, USUAL_SEED, Method
from firstblow.cli import asking, options


def claims(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="By default, all sixteen.")
    ] = None,
    fights: asking.Fights = None,
    seed: asking.Seed = USUAL_SEED,
    threads: asking.Threads = None,
    as_json: options.AsJson = False,
    as_markdown: asking.AsMarkdown = False,
    report: asking.Report = None,
) -> None:
    """Put what has been said about initiative to the test."""
    from firstblow.analysis.claims import claims_named, put_to_the_test
    from firstblow.analysis.program import affordable
    from firstblow.cli.progress import watched
    from firstblow.report.claims import claims_document, claims_json

    outlets = asking.Outlets(as_json, as_markdown, report)
    chosen = claims_named(ids or ())
    with watched(Method(seed=seed, threads=threads).with_fights(fights, FIGHTS_EACH)) as method:
        method = affordable(method)
        findings = put_to_the_test(chosen, method)
    in_terminal = not (as_markdown or report)
    document = claims_document(findings, method, asking.command_line(method), verdicts_last=in_terminal)
    outlets.send(document, claims_json(findings))
