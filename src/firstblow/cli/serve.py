"""firstblow serve"""

import os
from pathlib import Path
from typing import Annotated

import typer

from firstblow.cli import options


def serve(
    source: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="An encounter or example to start a fight from.")
    ] = None,
    procedure: options.OneProcedure = None,
    vs: options.Versus = None,
    bestiaries: options.Bestiaries = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**63 - 1, help="Fixes FILE's dice.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8374,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Where fights are kept.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on your network connect.")] = False,
) -> None:
    """Run fights at the table, in your browser."""
    from firstblow.errors import InputError
    from firstblow.reading.creatures import load_catalogue
    from firstblow.reading.procedures import data_folder, load_procedure
    from firstblow.table.fight.live import LiveFight
    from firstblow.table.storage.database import Store

    if source is None and (procedure or vs or seed is not None):
        raise InputError("--procedure, --vs and --seed need a FILE", "Give one, or choose on the page.")
    if data:
        os.environ["FIRSTBLOW_DATA"] = str(data)  # house rules are looked for there too
    encounter = options.encounter_from(source, vs, bestiaries) if source else None
    rules = load_procedure(procedure or encounter.procedure) if encounter else None
    catalogue = load_catalogue(bestiaries or ())

    from firstblow.web import server

    listener = server.listen(port, lan)
    store = Store(data_folder(), even_if_damaged=True)  # for its Backup page
    path = f"/fight/{LiveFight.start(store, encounter, rules, seed=seed).id}" if encounter and rules else "/"
    server.serve(store, catalogue, listener, path, lan=lan, browser=not no_browser)
