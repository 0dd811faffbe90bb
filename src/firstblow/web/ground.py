"""Ranks and fronts, as the referee's board shows them."""

from firstblow.engine.enums import NEVER, REACH, Fate
from firstblow.engine.field import gap, is_measured, lay_out
from firstblow.engine.state import Combatant, Fight
from firstblow.report.phrases import roll_call
from firstblow.web.prompts import Json


def ground(fight: Fight) -> list[Json]:
    """From end to end, each rank with what parts it from the one before. Two bare lines need no picture."""
    ranks, shown = lay_out(fight), []
    for before, rank in zip([None, *ranks], ranks if len(ranks) > 2 else [], strict=False):
        feet = rank.feet - before.feet if before and is_measured(fight) else None
        facing = before is not None and before.side is not rank.side
        shown.append(
            {
                "side": rank.side.index,
                "names": roll_call(me.name for me in rank.members),
                "feet": feet,
                "front": facing,
                "joined": facing and feet is not None and feet <= REACH,
            }
        )
    return shown


def feet_from_the_enemy(fight: Fight, me: Combatant) -> int | None:
    feet = gap(fight, me) if is_measured(fight) and me.side.foe.line else NEVER
    return feet if abs(feet) < NEVER // 2 else None


def situation(fight: Fight, me: Combatant) -> list[str]:
    """What of his place bears on the fight."""
    if me.fate == Fate.COMING:
        due = fight.round + me.rounds_away if me.rounds_away else me.kit.arrives
        return [f"due in round {due}"] if due < NEVER else ["if fetched"] * me.kit.fetched
    said = {
        "unseen": me.unseen,
        "from behind": me.in_rear,
        f"cover {me.kit.cover}": me.kit.cover and not me.left_cover,
        "at bay": me.at_bay,
    }
    return [text for text, holds in said.items() if holds and me.fate == Fate.STANDING]
