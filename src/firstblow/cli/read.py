"""`firstblow read`: shows how a stat block, sheet or export was understood."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from firstblow.cli.options import AsJson, Bestiaries
from firstblow.errors import InputError, located

if TYPE_CHECKING:
    from firstblow.model.entry import AttackEntry, Entry


def read(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="Text, a sheet, a Foundry export or a note; - is standard input."
        ),
    ],
    as_json: AsJson = False,
    as_toml: Annotated[bool, typer.Option("--toml", help="Print an encounter file.")] = False,
    bestiary: Bestiaries = None,
) -> None:
    """Show how a stat block, sheet or export was understood."""
    from firstblow.cli.output import show_json
    from firstblow.reading import creatures, encounters
    from firstblow.reading.result import left_out

    if as_json and as_toml:
        raise InputError("both --json and --toml are given", "Choose one.")
    catalogue = creatures.load_catalogue(bestiary or ())
    data, name = encounters.encounter_bytes(Path(file)), encounters.shown_as(file)
    if as_toml:
        notes: list[str] = []
        with located(name):
            written = encounters.as_written(name, data, catalogue, notes)
        comments = "".join(f"# {note}\n" for note in notes)
        typer.echo((comments + "\n" * bool(notes) + encounters.encounter_toml(written)).encode(), nl=False)
        return
    reading = creatures.read_file(name, data, catalogue)
    with located(name):
        entries = [
            creatures.spelt_out(entry, catalogue, reading.settings.get("rules", "bx"), reading.remarks)
            for entry in reading.entries
        ]
    notes = list(dict.fromkeys((*reading.doubts, *filter(None, map(left_out, entries)))))
    if as_json:
        show_json({"combatants": list(map(summary, entries)), "notes": notes})
    else:
        _show(entries, notes)


def summary(entry: "Entry") -> dict[str, Any]:
    first = min((attack.routine for attack in entry.attacks), default=1)
    attacks = [
        {"name": attack.name, "damage": attack.damage and str(attack.damage)}
        for attack in entry.attacks
        if attack.routine == first
        for _ in range(attack.count)
    ]
    if entry.weapon or entry.damage:
        attacks = [{"name": entry.weapon or "attack", "damage": entry.damage and str(entry.damage)}]
    return {
        "name": entry.name,
        "count": entry.count,
        "ac": entry.ac if entry.aac is None else 19 - entry.aac,
        "hd": entry.hd and str(entry.hd),
        "hp": list(entry.hp),
        "attacks": attacks,
        "move": entry.move,
        "morale": entry.morale,
    }


def _show(entries: list["Entry"], notes: list[str]) -> None:
    from rich.text import Text

    from firstblow.cli import output
    from firstblow.report.conduct import conduct

    console = output.console()
    by_name: dict[str, list[str]] = {entry.name or "": [] for entry in entries}
    general: list[str] = []
    for note in notes:
        name = next(
            (note[:at] for at in range(len(note[:202])) if note[at] == ":" and note[:at] in by_name), None
        )
        (general if name is None else by_name[name]).append(note if name is None else note[len(name) + 2 :])
    for entry in entries:
        name = entry.name or (entry.class_ or "").capitalize()
        console.print(Text(f"{entry.count} × {name}" if (entry.count or 1) > 1 else name, "bold"))
        lines = [
            Text(line)
            for line in (
                _figures(entry),
                *_routines(entry),
                _kit(entry),
                _nature(entry),
                ", ".join(conduct(entry)),
            )
            if line
        ]
        lines += [Text(f"Note: {note}", "yellow") for note in by_name.pop(name, ())]
        for line in lines:
            for part in line.wrap(console, max(20, console.width - 2)):
                part.rstrip()
                console.print(Text("  ") + part)
        console.line()
    for note in general:
        console.print(Text(f"Note: {note}", "yellow"))


def _figures(entry: "Entry") -> str:
    from firstblow.reading.statblock.labels import SCORES

    ac, written = summary(entry)["ac"], entry.written()
    said = {
        "": entry.class_ and f"{entry.class_} {1 if entry.level is None else entry.level}",
        "level": None if entry.class_ else entry.level,
        "AC": None if ac is None else f"{ac} [{19 - ac}]",
        "HD": entry.hd and f"{entry.hd}{'*' * entry.special_abilities}",
        "hp": "/".join(map(str, entry.hp)) or None,
        "wounds": entry.wounds or None,
        "THAC0": entry.thac0,
        "move": None if entry.move is None else f"{entry.move}' a round",
        "morale": entry.morale,
        "saves": "/".join(map(str, entry.saves))
        if entry.saves
        else entry.saves_as and f"as {entry.saves_as}",
    } | {score.upper(): written.get(score) for score in SCORES}
    return ", ".join(f"{label} {value}".strip() for label, value in said.items() if value is not None)


def _routines(entry: "Entry") -> list[str]:
    by_number = groupby(sorted(entry.attacks, key=lambda each: each.routine), lambda each: each.routine)
    routines = [", ".join(map(_attack, attacks)) for _, attacks in by_number]
    if entry.weapon or entry.damage:
        routines[:1] = [f"{entry.weapon or 'attack'} {entry.damage or ''}".strip()]
    return [
        f"{'or ' if index else ''}{each}"
        for index, each in enumerate(filter(None, [*routines, entry.missile]))
    ]


def _attack(attack: "AttackEntry") -> str:
    does = " + ".join(map(str, filter(None, (attack.damage, *attack.effects)))) or "no damage given"
    reach = f", range {attack.range}'" if attack.range else ""
    return f"{f'{attack.count} × ' if attack.count > 1 else ''}{attack.name} ({does}{reach})"


def _kit(entry: "Entry") -> str:
    armour = "no armour" if entry.armour == "none" else entry.armour
    spells = entry.spells and f"spells: {', '.join(entry.spells)}"
    return ", ".join(filter(None, (armour, "shield" * entry.shield, *entry.items, spells or "")))


def _nature(entry: "Entry") -> str:
    said = {
        "harmed only by": " or ".join(entry.harmed_only_by),
        "half damage from": " or ".join(entry.half_from),
        "immune to": " and ".join(entry.immune),
        "regenerates": entry.regenerates,
        "always": entry.always,
        "infravision": entry.infravision,
    }
    return ", ".join(
        (*entry.tags, *entry.powers, *(f"{label} {value}" for label, value in said.items() if value))
    )
