"""How a fight is run: who rolls, who chooses, what the players see, and under which procedure."""

from typing import Literal

from firstblow.model.names import one_of
from firstblow.reading.procedures import load_procedure, procedure_names
from firstblow.table.fight.play import Play
from firstblow.table.fight.position import Rolling


def side_rolling(play: Play, side: Literal[0, 1], rolling: Rolling) -> str:
    play.position.rolling[side] = rolling
    return f"who rolls for {play.fight.sides[side].name}"


def own_rolling(play: Play, who: list[int], rolling: Rolling | None) -> str:
    """None is as his side does."""
    for id in who:
        play.position.own_rolling.pop(id, None)
        if rolling:
            play.position.own_rolling[id] = rolling
    return f"who rolls for {play.names(who)}"


def set_played(play: Play, who: list[int], played: bool) -> str:
    play.position.played |= dict.fromkeys(who, played)
    return f"who chooses for {play.names(who)}"


def hide(play: Play, who: list[int], hidden: bool) -> str:
    play.position.hidden = [id for id in play.position.hidden if id not in who] + who * hidden
    return f"{'hiding' if hidden else 'showing'} {play.names(who)}"


def switch_procedure(play: Play, name: str) -> str:
    """From the next round."""
    chosen = None
    if name != play.position.procedure.name:
        chosen = load_procedure(one_of("procedure", name, procedure_names()))
    play.position.next_procedure = chosen
    return "the change of procedure"
