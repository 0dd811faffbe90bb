"""Runs the engine from one question to the next."""

from firstblow.engine import overrule
from firstblow.engine.enums import Stage
from firstblow.engine.events import Event, Ruling, WearOff
from firstblow.engine.record import for_another_procedure, record, resume
from firstblow.engine.round import step
from firstblow.engine.state import Combatant, Fight
from firstblow.errors import InputError
from firstblow.model.encounter import Encounter
from firstblow.table.fight.orders import fill_in
from firstblow.table.fight.position import Answer, Position
from firstblow.table.fight.questions import NOBODY, PAGE_ROLLS, Ask, Question, round_of
from firstblow.table.fight.referee import TableReferee


class Play:
    """At rest, `fight` is as far into a step as the answers reach, and `question` is what it lacks.

    To change anything: `rewind` to the start of that step, make the change, and `run`.
    """

    fight: Fight
    question: Question | None = None  # None once the fight is over
    stage: Stage  # that of the step in hand

    def __init__(self, encounter: Encounter, typed: dict[str, Answer]) -> None:
        self.encounter = encounter
        self.referee = TableReferee(typed)
        self._up: list[int] = []
        self.told = 0  # how many events come before the unfinished step
        self._built_from: object = None

    @property
    def position(self) -> Position:
        return self.referee.position

    @property
    def events(self) -> list[Event]:
        return self.referee.events

    def combatant(self, id: int) -> Combatant:
        if not 0 <= id < len(self.fight.combatants):
            raise InputError("there is no such combatant", "Choose another.")
        return self.fight.combatants[id]

    @property
    def up(self) -> list[Combatant]:
        """Those who have yet to act in the moment of the step in hand, in the order that they will."""
        return [me for me in map(self.combatant, self._up) if me.deeds_left]

    def names(self, ids: list[int]) -> str:
        return ", ".join(self.combatant(id).name for id in ids)

    def ruling(self, text: str) -> str:
        """Puts the referee's word in the log."""
        overrule.keep_going(self.fight)  # a round with a ruling in it is no stand-off
        self.referee.note(Ruling(text=f"{text}."))
        return f"the ruling ({text})"

    def take_up(self, position: Position) -> None:
        """Comes to rest at a saved position. The events must be those that led to it."""
        self.referee.position = position
        self.told = len(self.events)
        self.rewind()
        self._look()

    def rewind(self) -> None:
        del self.events[self.told :]
        if self._built_from == self.position.makings():
            resume(self.fight, self.position.state)
        else:
            self.fight = self.position.fight(self.encounter, self.referee)
            self._built_from = self.position.makings()

    def rebuild(self) -> None:
        """Keeps the fight as it is now, with whatever has been added to its makings."""
        self._keep()
        self.rewind()

    def roll_hit_points(self) -> None:
        """Ahead of the muster, which keeps them, so that the referee can see and change them at once."""
        overrule.roll_up_everyone(self.fight)
        self._keep()

    def run(self) -> None:
        """Goes on to the next question. Finding the step that asks it costs less than saving each."""
        while True:
            self._keep()
            steps = self._count_steps()
            self.rewind()
            for _ in range(steps):
                self._step()
            self._keep()
            if not self._switch_is_due():
                break
            self._switch_procedure()
        answers = self.position.answers
        self.position.answers = {key: answers[key] for key in answers if round_of(key) >= self.fight.round}
        self._look()

    def _keep(self) -> None:
        self.position.state = record(self.fight)
        self.told = len(self.events)

    def _count_steps(self) -> int:
        steps = 0
        try:
            while self.fight.stage != Stage.OVER and not self._switch_is_due():
                self._step()
                steps += 1
        except Ask:
            pass
        return steps

    def _look(self) -> None:
        overrule.check_invariants(self.fight)
        self.question, self.stage, self._up = (
            None,
            self.fight.stage,
            [me.id for me in overrule.up_now(self.fight)],
        )
        if self.fight.stage == Stage.OVER:
            return
        try:
            self._step()
        except Ask as ask:
            self.question = ask.question
        else:  # it was saved by a release that asked something here
            self.rewind()
            self.question = self.referee.question("go")

    def _step(self) -> None:
        fight, referee, stage = self.fight, self.referee, self.fight.stage
        referee.forget()
        if stage == Stage.MUSTER:
            self._settle_surprise()
        elif stage == Stage.DECLARE:
            for mark in self.position.marks:
                if mark.until == fight.round:
                    referee.note(WearOff(mark.who, name=mark.text))
        elif stage == Stage.INITIATIVE:
            referee.ask(referee.question("declare"))
        elif stage == Stage.MOMENT and fight.phase_number < 0 and self._dice_were_rolled():
            referee.ask(referee.question("order"))
        step(fight)
        if stage == Stage.DECLARE:
            for me in fight.standing:
                fill_in(fight, self.position, me)

    def _dice_were_rolled(self) -> bool:
        if self.fight.sequence.fixed and self.fight.round > 1:
            return False
        return any(me.roller.die for me in self.fight.standing)

    def _settle_surprise(self) -> None:
        usual = NOBODY if self.encounter.surprised is None else self.encounter.surprised
        answer = self.referee.ask(self.referee.question("surprise", usual=usual))
        surprised = self.fight.sides[answer] if isinstance(answer, int) else None
        overrule.set_surprise(self.fight, surprised, by_the_dice=answer == PAGE_ROLLS)

    def _switch_is_due(self) -> bool:
        return self.position.next_procedure is not None and self.fight.stage == Stage.DECLARE

    def _switch_procedure(self) -> None:
        position = self.position
        position.procedure, position.next_procedure = position.next_procedure or position.procedure, None
        self._built_from = None
        state, position.state = position.state, {}
        self.rewind()
        resume(self.fight, for_another_procedure(state))
        overrule.roll_up_everyone(self.fight)
        self.ruling(f"From now on the procedure is {position.procedure.name}")
