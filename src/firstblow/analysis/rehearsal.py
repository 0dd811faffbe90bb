"""Fights played while compiling, to show the compiler what is usual."""

from firstblow.analysis.program import image_of
from firstblow.analysis.sample.runner import Runner
from firstblow.analysis.tally import run_batch
from firstblow.compiler.machine import MachineCode
from firstblow.engine.setup.building import build_fight
from firstblow.reading.encounters import encounter_from_bytes
from firstblow.reading.procedures import load_procedure

# Not the examples, which a user may edit. Each has how often it is played: plain blows count for most.
_ENCOUNTERS = {
    """
    Watch:
    2 Guards: AC 5, HD 2, hp 9, Att 1 sword (1d8)

    Robbers:
    3 Bandits: AC 6, HD 1, hp 5, Att 1 mace (1d6)
    """: 1000,
    """
    distance: 40

    Party:
    Aldric, fighter 2, plate
    Berta, cleric 2, chain
    Corin, thief 2, short bow
    Dagny, magic-user 2, sleep, magic missile

    Monsters:
    8 orcs with spears
    1 ghoul
    """: 100,
}
_SHARES = {"bx": 1.0, "semper": 0.1, "detailed": 0.1}


def rehearse(code: MachineCode) -> None:
    for text, fights in _ENCOUNTERS.items():
        encounter = encounter_from_bytes("rehearsal.txt", text.encode())
        for name, share in _SHARES.items():
            fight = build_fight(encounter, load_procedure(name))
            Runner(fight, image_of(fight), 1, code.entry(run_batch)).run(1, round(fights * share))
