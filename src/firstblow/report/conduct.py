"""Where a combatant stands and how he behaves, in the words that plain text takes."""

from firstblow.model.creature import Creature
from firstblow.model.entry import Entry


def conduct(who: Entry | Creature) -> list[str]:
    """Only what is not usual."""
    valued = {
        "behind": who.behind or None,
        "from behind": who.from_behind,
        "cover": who.cover or None,
        "arrives": None if who.arrives == 1 else who.arrives,
        "tactic": None if who.tactic == "auto" else who.tactic,
        "targets": None if who.targets == "random" else who.targets,
        "flee at": who.flee_at or None,
    }
    switches = ("leader", "retainer", "sentry", "surrenders", "encumbered")
    return [key for key in switches if getattr(who, key)] + [
        f"{key} {value}" for key, value in valued.items() if value is not None
    ]
