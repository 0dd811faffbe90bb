"""Dice for the solver: a tape of the rolls in one step, wound through every way that they can fall."""

from dataclasses import replace

from firstblow.engine.rule import rule, seldom
from firstblow.engine.state import LONGEST_TAPE, Fight, Tape


def with_tape(fight: Fight, tape: Tape) -> Fight:
    return replace(fight, tape=tape)


@seldom
def read_tape(fight: Fight, tape: Tape, count: int, faces: int, needed: int) -> int:
    """The outcome being tried. A roll past the end of the tape is added with its first outcome."""
    fight.rolls_read += 1
    if fight.rolls_read > LONGEST_TAPE:
        return count
    roll = tape.rolls[fight.rolls_read - 1]
    if fight.rolls_read > fight.rolls_taped:
        fight.rolls_taped = fight.rolls_read
        roll.count, roll.faces, roll.needed = count, faces, needed
        roll.outcomes = 2 if needed else count * (faces - 1) + 1
        roll.outcome = 0
    return needed - 1 + roll.outcome if needed else count + roll.outcome


@rule
def rewind_tape(fight: Fight, rolls_taped: int) -> None:
    """To its start, with so many rolls left on it."""
    fight.rolls_read, fight.rolls_taped = 0, rolls_taped


@rule
def wind_on(fight: Fight, tape: Tape) -> bool:
    """Moves to the next run of outcomes, as an odometer does. Returns whether there is one."""
    while fight.rolls_taped:
        roll = tape.rolls[fight.rolls_taped - 1]
        roll.outcome += 1
        if roll.outcome < roll.outcomes:
            return True
        fight.rolls_taped -= 1
    return False
