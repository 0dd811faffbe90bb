"""The compiled program that odds run on, and a fight laid out for it."""

from firstblow.analysis.exact.exploring import explore
from firstblow.analysis.tally import run_batch
from firstblow.compiler.layout import Image
from firstblow.compiler.program import Program
from firstblow.engine.state import Fight

PROGRAM = Program(run_batch, explore, rehearsal="firstblow.analysis.rehearsal:rehearse")


def image_of(fight: Fight) -> Image:
    return Image(fight, capacity=len(fight.combatants))
