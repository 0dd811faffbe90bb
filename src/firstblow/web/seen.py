"""Whom the players can see, and by what names."""

from firstblow.engine.enums import Fate
from firstblow.report.phrases import grouped, split_number
from firstblow.table.fight.live import LiveFight


def seen_as(live: LiveFight) -> dict[int, str]:
    """By id. A gap in the numbers would give away one who is hidden or yet to come, so it is closed."""
    names = {}
    for stem, alike in grouped(live.fight.combatants, lambda me: split_number(me.name)[0]).items():
        seen = [me for me in alike if me.id not in live.position.hidden and me.fate != Fate.COMING]
        seen = [me for me in seen if me.side.players or not (me.unseen and me.fate == Fate.STANDING)]
        for number, me in enumerate(seen, 1):
            names[me.id] = me.name if seen == alike else f"{stem} {number}" if len(seen) > 1 else stem
    return names
