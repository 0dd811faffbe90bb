"""The odds of a live fight."""

from firstblow.analysis.compute import odds_from
from firstblow.analysis.method import Method
from firstblow.analysis.results import Odds
from firstblow.model.encounter import Encounter
from firstblow.table.fight.position import Position


def odds_from_here(encounter: Encounter, position: Position, method: Method) -> Odds:
    """From the start of the step in hand, with everyone playing by his tactic from then on."""
    return odds_from(position.fight(encounter), method)
