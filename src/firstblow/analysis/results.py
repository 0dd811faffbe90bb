"""What the odds are. The field names are those of `--json`."""

from typing import Literal

from pydantic import BaseModel

from firstblow.analysis.method import PLAIN


class Estimate(BaseModel, frozen=True):
    """A value and its 95% interval. All three are equal when it is exact."""

    value: float
    low: float
    high: float


class CombatantOdds(BaseModel, frozen=True):
    name: str
    side: str
    retainer: bool
    falls: Estimate  # dead or helpless when the fight ends
    dies: Estimate  # counting stone and slow poison
    helpless: Estimate  # asleep, paralysed, webbed, blind or charmed
    lost: Estimate  # dead, or helpless in the enemy's hands
    flees: Estimate  # he gets away, is carried off, or surrenders
    caught: Estimate  # he runs, and is run down
    hp_lost: Estimate


class SideOdds(BaseModel, frozen=True):
    """Retainers count only in `retainer_deaths`, unless the side has nobody else."""

    name: str
    any_death: Estimate
    any_lost: Estimate  # one of them is dead, or helpless in the enemy's hands
    total_loss: Estimate  # every one of them is
    deaths: Estimate
    deaths_spread: float  # their standard deviation
    retainer_deaths: Estimate
    hp_lost: Estimate
    hp_lost_spread: float | None  # the solver gives none where hit points are rolled
    spells_spent: Estimate
    spells_spoiled: Estimate


class TableCost(BaseModel, frozen=True):
    """What a procedure asks of the table."""

    initiative_dice: float  # a round, without roll-offs
    phases: float  # a round, in which anything was done
    idle_dice: float | None  # the share that cost nobody an action; None if there are no dice


class Odds(BaseModel, frozen=True):
    procedure: str
    method: Literal["simulated", "exact"]
    fights: int | None
    seed: int | None
    seconds: float
    wins: dict[str, Estimate]
    mutual_kill: Estimate
    undecided: Estimate
    rounds: Estimate
    order_mattered: Estimate
    spell_spoiled: Estimate  # the share of rounds with one
    combatants: tuple[CombatantOdds, ...]
    sides: tuple[SideOdds, SideOdds]
    table_cost: TableCost
    lengths: tuple[float, ...]  # the share of fights that end in round 1, 2, ...; the last is "or later"
    notes: tuple[str, ...]
    difference: Estimate | None = None  # in the first side's wins, from a comparison's first procedure


def why_plain(odds: Odds) -> str | None:
    """Its note of that, if the rules ran uncompiled."""
    return next((note for note in odds.notes if note.startswith(PLAIN)), None)


class Comparison(BaseModel, frozen=True):
    results: tuple[Odds, ...]
