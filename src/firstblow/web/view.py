"""All that the referee's page shows, as plain data."""

from dataclasses import asdict

from firstblow.engine.enums import WHOLE_FIGHT, Aim, Deed, Fate, FirstBlow, Gait, Purpose, Stage, Unsettled
from firstblow.engine.order.declaring import has_uses, may_move_before
from firstblow.engine.record import actions_of
from firstblow.engine.state import Combatant, Fight
from firstblow.model.creature import Creature
from firstblow.report.phrases import grouped, placings, roll_call, working
from firstblow.table.commands.turns import up_now
from firstblow.table.commands.typing_in import handles
from firstblow.table.fight.live import LiveFight
from firstblow.table.fight.position import Answer, Order
from firstblow.table.fight.questions import key
from firstblow.web import log
from firstblow.web.prompts import Json, prompt

_MANNERS = {
    "advance": "move only",
    "withdraw": "withdraw",
    "flee": "flee",
    "busy": "other…",
    "stand": "nothing",
}
_MOMENTS_SHOWN = 8


def view(live: LiveFight) -> Json:
    fight, position = live.fight, live.position
    up = up_now(live.play)
    return {
        "version": live.version,
        "name": live.name,
        "round": fight.round,
        "steps": steps(live),
        "procedure": position.procedure.name,
        "nextProcedure": position.next_procedure and position.next_procedure.name,
        "gap": None if fight.mapless else fight.sides[0].front + fight.sides[1].front,
        "passThrough": fight.sequence.pass_through,
        "undoes": live.undoes,
        "redoes": live.redoes,
        "prompt": prompt(live),
        "reminders": log.reminders(live),
        "up": [me.id for me in up],
        "moments": _moments(live, up),
        "sides": [
            {
                "name": side.name,
                "rolling": position.rolling[side.index],
                "die": _shown_die(fight, side.roller.die),
            }
            for side in fight.sides
        ],
        "combatants": [
            _row(live, me, handle)
            for me, handle in zip(fight.combatants, handles(fight.combatants), strict=True)
        ],
        "log": [
            (line.kind, line.depth, line.text) for line in log.told(live, log.latest_rounds(live.events))
        ],
    }


def steps(live: LiveFight) -> list[Json]:
    """The round from end to end, and where in it the fight is."""
    fight, question = live.fight, live.question
    if question is None:
        return []
    if not fight.round:
        return [{"name": "Surprise", "state": "now"}]
    names = ["Declare", "Initiative", *(phase.name for phase in fight.sequence.phases), "End"]
    if question.kind == "declare":
        now = 0
    elif question.purpose == Purpose.MORALE or question.kind == "stalemate":
        now = len(names) - 1
    else:
        now = fight.phase_number + 2
    wanted = 0
    for me in fight.combatants:
        wanted |= me.pending | me.after_move if me.pending and me.fate == Fate.STANDING else 0
    needed = [True, True, *(phase.admits & wanted for phase in fight.sequence.phases), True]
    return [
        {
            "name": name,
            "state": "past" if at < now else "now" if at == now else "ahead" if needed[at] else "empty",
        }
        for at, name in enumerate(names)
        if at != 1 or fight.sequence.sorted
    ]


def _is_ordered(fight: Fight) -> bool:
    return fight.sequence.sorted and fight.stage not in (Stage.MUSTER, Stage.INITIATIVE, Stage.OVER)


def _shown_die(fight: Fight, die: int) -> int | None:
    return die if die and _is_ordered(fight) else None


def _initiative(live: LiveFight, me: Combatant) -> tuple[int | None, str]:
    """His total, and how he comes by it."""
    if not _is_ordered(live.fight) or me.fate != Fate.STANDING or not me.placed:
        return None, ""
    because = [asdict(reason) for reason in live.play.referee.reasons_for(me)]
    text = working(me.roller.die or None, because)
    total = me.roller.die + sum(each["add"] for each in because) if text else None
    return total, "; ".join(filter(None, (text, *placings(because))))


def _moments(live: LiveFight, up: list[Combatant]) -> list[Json]:
    """Who is up and why, then who follows in this phase."""
    fight, question = live.fight, live.question
    if question is None or not (up or question.kind == "order"):
        return []
    later = [
        me
        for me in live.play.referee.standing()
        if me.pending and (not up or (me.pending & fight.phase.admits and me not in up and not me.waiting))
    ]
    in_order = sorted(later, key=lambda me: (-me.rank, -me.lot)) if fight.phase.sorted or not up else later
    groups = grouped(in_order, lambda me: (me.rank, me.lot) if fight.phase.sorted or not up else 0)
    moments = [up] * bool(up) + [*groups.values()]
    return [_moment(live, each, each is up) for each in moments[:_MOMENTS_SHOWN]]


def _moment(live: LiveFight, actors: list[Combatant], now: bool) -> Json:
    fight, first = live.fight, actors[0]
    names = []
    for side, members in grouped(actors, lambda me: me.side).items():
        whole = len(members) > 1 and len(members) == len(side.line)
        names.append(side.name if whole else roll_call(me.name for me in members))
    if now and live.position.state["fight"]["stage"] == [Stage.ANSWER.name]:
        why = "ready and waiting"
    elif fight.phase_number >= 0 and fight.phase.first_blow != FirstBlow.NONE:
        why = "first blows" if first.rank else "return blows"
    else:
        scores = {_initiative(live, me)[1] for me in actors if fight.phase.sorted or fight.phase_number < 0}
        why = scores.pop() if len(scores) == 1 else f"tied on {_initiative(live, first)[0]}" * bool(scores)
        why = f"initiative {why}" if why.isdigit() else why
    if len(actors) > 1 and (len(names) > 1 or not fight.sequence.in_turn):
        why = f"{why}, together" if why else "together"
    return {"names": "; ".join(names), "why": why, "now": now}


def conditions(live: LiveFight, me: Combatant) -> list[Json]:
    fight = live.fight
    lasting = [
        {"text": effect.name, "rounds": abs(left) if abs(left) < WHOLE_FIGHT else None}
        for effect, left in zip(fight.lasting, me.timers, strict=True)
        if left and me.fate != Fate.DEAD
    ]
    return lasting + [
        {"text": mark.text, "rounds": mark.until and mark.until - max(1, fight.round) + 1}
        for mark in live.position.marks_on(me, fight.round)
    ]


def _row(live: LiveFight, me: Combatant, handle: str) -> Json:
    fight, position = live.fight, live.position
    total, why = _initiative(live, me)
    order = position.orders.get(me.id)
    present = order if order and order.round == fight.round else None
    return {
        "id": me.id,
        "handle": handle,
        "name": me.name,
        "side": me.side.index,
        "group": me.group.members[0].id,
        "fate": me.fate.name.lower(),
        "hp": me.hp,
        "maxHp": me.max_hp,
        "waiting": me.healing - me.wounds,
        "doomed": me.fate != Fate.DEAD
        and bool(me.wounds >= me.hp + me.healing or me.unsettled & Unsettled.SLAIN),
        "ac": me.kit.ac if me.fate == Fate.COMING else me.ac,
        "figures": _figures(me),
        "feet": None if fight.mapless else me.place + me.side.foe.front,
        "conditions": conditions(live, me),
        "broken": me.group.broken or me.side.retreating,
        "surprised": me.side.surprised,
        "initiative": total,
        "why": why,
        "die": _shown_die(fight, me.roller.die),
        "roller": me.roller.name,
        "done": not me.pending,
        "options": _options(fight, me),
        "action": actions_of(me).index(me.action),
        "gait": "flee" if me.gait == Gait.BOLT else me.gait.name.lower(),
        "holdsFire": bool(present and present.holds_fire),
        "words": present.words if present else "",
        "next": _for_next_round(order) if order and order.round > fight.round else None,
        "target": _target(live, me),
        "hidden": me.id in position.hidden,
        "played": position.is_played(me),
        "rolling": position.own_rolling.get(me.id),
    }


def _target(live: LiveFight, me: Combatant) -> Answer | None:
    """A cure is not aimed at the enemy whom he last struck."""
    if me.action.deed == Deed.MAGIC and me.action.aim >= Aim.SELF:
        return live.position.answers.get(key(live.fight.round, "meant", me.id))
    return live.position.targets.get(me.id)


def _for_next_round(order: Order) -> Json:
    return {
        "action": order.action,
        "gait": order.gait.lower(),
        "holdsFire": order.holds_fire,
        "words": order.words,
    }


def _figures(me: Combatant) -> str:
    creature = me.kit.creature
    saves = "/".join(map(str, me.kit.saves[me.drained]))
    morale = f" · morale {creature.morale}" if creature.morale else ""
    thac0 = me.thac0 or me.kit.thac0[0]
    figures = f"HD {creature.hd} · THAC0 {thac0} · saves {saves} · move {creature.move}'{morale}"
    return " · ".join((figures, *defences(creature)))


def defences(creature: Creature) -> list[str]:
    """Why a blow or a spell may come to nothing."""
    kinds = {
        "harmed only by": creature.harmed_only_by,
        "half from": creature.half_from,
        "immune to": creature.immune,
    }
    said = [f"{label} {' or '.join(each)}" for label, each in kinds.items() if each]
    return ["undead"] * ("undead" in creature.tags) + said + ["regenerates"] * bool(creature.regenerates)


def _options(fight: Fight, me: Combatant) -> list[Json]:
    """What he can declare. A spell that he holds twice is offered once."""
    options: dict[str, Json] = {}
    for index, action in enumerate(actions_of(me)):
        if index and (action is me.action or (has_uses(me, action) and action.name not in options)):
            left = sum(
                me.uses[each.pool] for each in me.kit.actions if each.name == action.name and each.pool >= 0
            )
            options[action.name] = {
                "label": action.name + f" ({left})" * (action.pool >= 0),
                "action": index,
                "gait": "close" if action.deed == Deed.MELEE else "stand",
                "deed": action.deed.name.lower(),
                "mayMove": may_move_before(fight, action),
            }
    plain = [{"label": label, "action": 0, "gait": gait} for gait, label in _MANNERS.items()]
    return [*options.values(), *plain]
