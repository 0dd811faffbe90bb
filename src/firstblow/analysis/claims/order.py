"""Who is first: exact chances, from playing the plain engine through every fall of its initiative dice."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from firstblow.engine.enums import Purpose, Stage
from firstblow.engine.events import Event, Initiative
from firstblow.engine.referee import Referee
from firstblow.engine.round import step
from firstblow.engine.setup.building import build_fight
from firstblow.engine.state import Combatant
from firstblow.model.encounter import Encounter
from firstblow.reading.procedures import load_procedure

_ORDERING = (Purpose.INITIATIVE, Purpose.FIRST_BLOW, Purpose.DEXTERITY)


@dataclass(frozen=True)
class Round:
    """One way that a round can go. Every attack in it hits, so that each settling shows."""

    names: Sequence[str]
    events: Sequence[Event]

    def when(self, name: str, kind: str) -> int | None:
        """The place of his first event of that kind."""
        who = self.names.index(name)
        return next((at for at, each in enumerate(self.events) if (each.kind, each.who) == (kind, who)), None)

    def lands_before(self, striker: str, other: str, kind: str = "attack") -> bool:
        """Whether his blow or shot has taken effect before the other acts. Together is not before."""
        struck, answered = self.when(striker, "attack"), self.when(other, kind)
        return struck is not None and any(each.kind == "settled" for each in self.events[struck:answered])

    def has_initiative(self, name: str) -> bool:
        ranked = (each.who for each in self.events if each.kind == "initiative")
        return next(ranked, None) == self.names.index(name)

    def modifiers(self, name: str) -> int:
        who = self.names.index(name)
        placed = (each.because for each in self.events if isinstance(each, Initiative) and each.who == who)
        return sum(reason.add for reason in next(placed, []))


Ways = list[tuple[Fraction, Round]]


def chance(ways: Ways, of: Callable[[Round], bool]) -> float:
    return float(sum(weight for weight, way in ways if of(way)))


def first_blow(encounter: Encounter, procedure: str, striker: str, other: str, number: int = 1) -> float:
    """The chance that one lands his blow before the other strikes, in the round of that number."""
    ways = every_way(encounter, procedure, (striker, other), number)
    return chance(ways, lambda way: way.lands_before(striker, other))


def every_way(encounter: Encounter, procedure: str, pair: tuple[str, str], number: int = 1) -> Ways:
    """Every way that the pair's dice can order that round. They must have the hit points to last it."""
    return list(_walk(encounter, procedure, pair, number))


def _walk(
    encounter: Encounter, procedure: str, pair: tuple[str, str], number: int
) -> Iterator[tuple[Fraction, Round]]:
    rules = load_procedure(procedure)
    path: list[_Fork] = []
    while True:
        walker = _Walker(pair, number, path)
        fight = build_fight(encounter, rules, referee=walker)
        while fight.stage != Stage.OVER and (fight.round, fight.stage) != (number, Stage.END_ROUND):
            step(fight)
        began = max(at for at, each in enumerate(walker.events) if each.kind == "round")
        way = Round([me.name for me in fight.combatants], walker.events[began:])
        yield Fraction(1, prod(fork.outcomes for fork in path)), way
        while path and path[-1].taken == path[-1].outcomes - 1:
            path.pop()
        if not path:
            return
        path[-1].taken += 1


@dataclass
class _Fork:
    outcomes: int
    taken: int = 0


class _Walker(Referee):
    """Answers the dice that order a round from a path, which it lengthens when it meets a new one."""

    def __init__(self, pair: tuple[str, str], number: int, path: list[_Fork]) -> None:
        super().__init__()
        self.pair, self.number, self.path, self.forks = pair, number, path, 0

    def fork(self, outcomes: int) -> int:
        if self.forks == len(self.path):
            self.path.append(_Fork(outcomes))
        self.forks += 1
        return self.path[self.forks - 1].taken

    def counts_now(self) -> bool:
        """Dice that are rolled again each round need walking only in the round that is asked about."""
        initiative = self.fight.procedure.initiative
        lasting = initiative is not None and initiative.roll == "once"
        return lasting or self.fight.round in (0, self.number)

    def reads(
        self,
        value: int,
        who: Combatant,
        purpose: Purpose,
        index: int,
        count: int,
        faces: int,
        plus: int,
        needed: int,
    ) -> int:
        rollers = [me.roller for me in self.fight.combatants if me.name in self.pair]
        if purpose == Purpose.ATTACK:
            value = faces
        elif purpose == Purpose.DAMAGE:
            value = 1
        elif purpose in _ORDERING and who.roller in rollers and self.counts_now():
            value = plus + sum(1 + self.fork(faces) for _ in range(count))
        return super().reads(value, who, purpose, index, count, faces, plus, needed)

    def rolls_off(self, winner: Combatant, tied: list[Combatant]) -> Combatant:
        return super().rolls_off(tied[self.fork(len(tied))] if self.counts_now() else winner, tied)
