"""The referee at a real table: he takes dice and choices from those who sit at it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from firstblow.engine.actions.attacks import FREE_BLOW
from firstblow.engine.actions.targets import can_attack, can_harm
from firstblow.engine.enums import Aim, Condition, Deed, Purpose, Stage
from firstblow.engine.events import Other
from firstblow.engine.field import enemies
from firstblow.engine.record.codecs import precedence_parts
from firstblow.engine.referee import Referee
from firstblow.engine.specs import Action, Effect
from firstblow.engine.state import Combatant, on_the_field
from firstblow.model.dice import Dice
from firstblow.table.fight.orders import fill_in
from firstblow.table.fight.position import Answer, Position, Rolling
from firstblow.table.fight.questions import MADE, MISSED, PAGE_ROLLS, TOTAL, YES, Ask, Kind, Question, key

# Bookkeeping, which nobody wants to be asked for.
_THE_PAGES_OWN = (Purpose.HIT_POINTS, Purpose.DEXTERITY, Purpose.TACTIC, Purpose.DURATION, Purpose.LINGERING)


def _in_a_key(precedence: int) -> str:
    return ",".join(f"{name}={count}" for name, count in precedence_parts(precedence).items())


class TableReferee(Referee):
    position: Position
    may_ask = True

    def __init__(self, typed: dict[str, Answer]) -> None:
        super().__init__()
        self.typed = typed  # every roll that was ever typed in this fight, even if it was then undone
        self.newly_typed: dict[str, Answer] = {}  # those yet to be saved
        self.forget()

    def forget(self) -> None:
        """Clears what he keeps in mind within one step."""
        self.aim: dict[str, Any] = {}
        self.about = ""
        self.spokesman: Combatant | None = None
        self.said_damage: int | None = None

    def question(self, kind: Kind, *parts: object, **details: Any) -> Question:
        return Question(kind, key(self.fight.round, kind, *parts), **details)

    def ask(self, question: Question) -> Answer:
        if question.key not in self.position.answers:
            raise Ask(question)
        return self.position.answers[question.key]

    @contextmanager
    def asking_nothing(self) -> Iterator[None]:
        """Outside a step there is nothing to run again, so the page makes any roll."""
        self.may_ask = False
        try:
            yield
        finally:
            self.may_ask = True

    # Dice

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
        answer: Answer = PAGE_ROLLS
        if (count or purpose == Purpose.DAMAGE) and purpose not in _THE_PAGES_OWN:
            answer = self._roll(who, purpose, index, Dice(count, faces, plus), needed)
        if isinstance(answer, int):
            value = answer + plus
        elif answer in (MADE, MISSED):
            value = needed - (answer == MISSED)
        elif answer != PAGE_ROLLS:
            value = int(str(answer).removeprefix(TOTAL))
            self.said_damage = value if purpose == Purpose.DAMAGE else None
        super().reads(value, who, purpose, index, count, faces, plus, needed)
        if answer in (MADE, MISSED):
            self.rolled = None  # nobody said what the die showed
        return value

    def _roll(self, who: Combatant, purpose: Purpose, index: int, dice: Dice, needed: int) -> Answer:
        roller = who.roller.seat if purpose == Purpose.INITIATIVE else who.id
        kept = key(self.fight.round, purpose.term, roller, index, f"{dice.count}d{dice.faces}")
        if kept in self.position.answers:
            return self.position.answers[kept]
        if purpose == Purpose.MORALE:
            who = self.spokesman or who
        by_page = self._rolling(who, purpose) == "page"
        usual = self.typed.get(kept, PAGE_ROLLS if by_page or not dice.count else None)
        if by_page and purpose != Purpose.MORALE:
            return usual or PAGE_ROLLS
        aim = self.aim if purpose == Purpose.ATTACK else {"target": self.aim.get("target")}
        details = {"purpose": purpose, "dice": dice, "needed": needed, "about": self.about, **aim}
        raise Ask(Question("roll", kept, usual, who.id, **details))

    def _rolling(self, who: Combatant, purpose: Purpose) -> Rolling:
        if not self.may_ask:
            return "page"
        shared = purpose == Purpose.SURPRISE or (
            purpose == Purpose.INITIATIVE and who.roller is who.side.roller
        )
        return self.position.rolling[who.side.index] if shared else self.position.rolling_of(who)

    def rolls_off(self, winner: Combatant, tied: list[Combatant]) -> Combatant:
        ids = tuple(each.id for each in tied)
        question = self.question("roll-off", *ids, usual=winner.id, choices=ids)
        by_hand = any(self._rolling(each, Purpose.INITIATIVE) != "page" for each in tied)
        if by_hand or question.key in self.position.answers:
            winner = self._combatant(self.ask(question)) or winner
        return super().rolls_off(winner, tied)

    def _combatant(self, id: Answer | None) -> Combatant | None:
        return self.fight.combatants[id] if isinstance(id, int) else None

    # Choices

    def aims(self, target: Combatant | None, me: Combatant, action: Action, index: int) -> Combatant | None:
        if target is None:
            return None
        fight, played = self.fight, self.position.is_played(me)
        near = fight.candidates if index == FREE_BLOW else enemies(me)
        choices = tuple(sorted({target.id, *(foe.id for foe in near if can_attack(fight, me, action, foe))}))
        asked = self.question("target", me.id, index, usual=target.id, who=me.id, about=action.name)
        named = self._combatant(self.position.answers.get(asked.key))
        if named is not None and on_the_field(named):
            target = named
        elif self.position.targets.get(me.id) in choices:
            target = fight.combatants[self.position.targets[me.id]]
        elif played and len(choices) > 1:
            raise Ask(replace(asked, choices=choices, target=target.id, aim_key=asked.key))
        self.aim = {"choices": choices, "target": target.id, "aim_key": asked.key}
        no_roll = target.conditions & Condition.ASLEEP or not can_harm(action, target)
        if fight.stage != Stage.MOMENT and (no_roll or self.position.rolling_of(me) == "page"):
            self._pause_for(me, action)
        return target

    def _pause_for(self, me: Combatant, action: Action) -> None:
        """Before the page rolls for anyone. Monsters who share a moment go on one word."""
        fight = self.fight
        moment = (_in_a_key(me.precedence), me.lot) if fight.phase.sorted else ()
        whose = (fight.phase_number, fight.stage.term, me.side.index, *moment)
        parts = (me.id,) if self.position.is_played(me) else whose
        self.ask(self.question("go", *parts, who=me.id, about=action.name, **self.aim))

    def allows(self, has_target: bool, me: Combatant, action: Action) -> bool:
        self.about = action.name
        if has_target and not self._says_whom(me):
            self._pause_for(me, action)
        return has_target

    def _says_whom(self, me: Combatant) -> bool:
        return self.position.is_played(me) or self.position.rolling_of(me) != "page"

    def catches(self, caught: list[Combatant], me: Combatant, action: Action, bolt: int) -> list[Combatant]:
        everyone = self.fight.combatants
        if self._says_whom(me):
            friendly = action.aim >= Aim.SELF
            choices = tuple(
                each.id
                for each in ([me] if action.aim == Aim.SELF else everyone)
                if on_the_field(each) and (action.aim == Aim.BURST or (each.side is me.side) == friendly)
            )
            several = action.aim in (Aim.FOES, Aim.BURST, Aim.ALLIES)
            details = {"who": me.id, "about": action.name, "choices": choices, "several": several}
            meant = self.position.answers.get(key(self.fight.round, "meant", me.id))  # said as he declared
            proposed = [each for each in choices if each == meant and not several] or [
                each.id for each in caught
            ]
            answer = self.ask(self.question("catch", me.id, action.name, bolt, usual=proposed, **details))
            named = [everyone[id] for id in answer] if isinstance(answer, list) else caught
            caught = [each for each in named if on_the_field(each)]
        self.aim = {"target": caught[0].id} if len(caught) == 1 else {}
        return super().catches(caught, me, action, bolt)

    def calls_it_off(self, endless: bool) -> bool:
        return endless and self.ask(self.question("stalemate")) == YES

    # Pauses, and what a question needs to know

    def moves(self, me: Combatant) -> None:
        if self.fight.phase.admits == Deed.MOVE:
            moment = _in_a_key(me.precedence if self.fight.phase.sorted else 0)
            self.ask(self.question("move", self.fight.phase_number, moment))
        super().moves(me)

    def is_busy(self, me: Combatant) -> None:
        order = self.position.orders.get(me.id)
        words = order.words if order else ""
        self.ask(self.question("other", me.id, who=me.id, about=words))
        self.note(Other(me.id, words=words))

    def swings(self, me: Combatant, action: Action, weapon: str, braced: bool) -> None:
        self.about = weapon
        super().swings(me, action, weapon, braced)

    def must_save(self, me: Combatant, effect: Effect) -> None:
        self.about = f"{effect.save.term} ({effect.name})"

    def must_check_morale(self, me: Combatant, score: int) -> None:
        self.spokesman = me

    def deals(self, damage: int, me: Combatant) -> int:
        """The table's own total already has every bonus and halving in it."""
        said, self.said_damage = self.said_damage, None
        return damage if said is None else said

    def declares_late(self, me: Combatant) -> None:
        fill_in(self.fight, self.position, me)
