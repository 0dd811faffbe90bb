"""Whoever watches a fight. The rules tell him what happens, and he may overrule their dice and choices.

Compiled fights have no referee: there, a call to him does nothing but return its first argument.
"""

from dataclasses import asdict, dataclass, field
from typing import Any

from firstblow.engine.enums import Deed, Does, Fate, Purpose, Why
from firstblow.engine.order.initiative import circumstances, rolls, takes_part
from firstblow.engine.setup.equipping import situation_in
from firstblow.engine.specs import Action, Effect
from firstblow.engine.state import Combatant, Fight, Side
from firstblow.model.modifier import Reason, Situation, reasons
from firstblow.model.procedure import Initiative


@dataclass(frozen=True)
class Event:
    """Something that happened, as plain data. `who` and `whom` are combatants' ids."""

    kind: str
    who: int | None = None
    whom: int | None = None
    facts: dict[str, Any] = field(default_factory=dict)


class Referee:
    """Records events and overrules nothing. The table's referee overrides the rulings."""

    fight: Fight

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.roll: dict[str, Any] = {}  # the latest
        self.swing: dict[str, Any] = {}

    def note(
        self, kind: str, who: Combatant | None = None, whom: Combatant | None = None, **facts: Any
    ) -> None:
        self.events.append(Event(kind, who.id if who else None, whom.id if whom else None, facts))

    # Rulings. The first argument is what the rules propose, and the result is what stands.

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
        """A roll's total, with its plus. `needed` is 0 unless it is a check."""
        self.roll = {"roll": value, "needed": needed}
        if count and purpose in (Purpose.SURPRISE, Purpose.DEXTERITY, Purpose.CAUGHT, Purpose.TURNING):
            hit_dice = purpose == Purpose.CAUGHT and who.action.hit_dice.count > 0
            self.note(
                "roll", who, purpose=purpose.name.lower(), roll=value, hit_dice=hit_dice, side=who.side.name
            )
        return value

    def aims(self, target: Combatant | None, me: Combatant, action: Action, index: int) -> Combatant | None:
        """The target of a blow or shot. None if there is none, so that he waits."""
        return target

    def allows(self, has_target: bool, me: Combatant, action: Action) -> bool:
        """Whether a power goes off now."""
        return has_target

    def catches(self, caught: list[Combatant], me: Combatant, action: Action, bolt: int) -> None:
        """Whom a power catches. To overrule it, change the list."""
        self.note("catch", me, caught=[each.id for each in caught])

    def rolls_off(self, winner: Combatant, tied: list[Combatant]) -> Combatant:
        """Which of the tied rollers is ahead of the rest."""
        names, ids = [each.roller.name for each in tied], [each.id for each in tied]
        self.note("roll-off", winner, winner=winner.roller.name, tied=names, ids=ids)
        return winner

    def calls_it_off(self, endless: bool) -> bool:
        return endless

    # The shape of the round

    def musters(self) -> None:
        surprised = [side.name for side in self.fight.sides if side.surprised]
        self.note("muster", hp=[me.hp for me in self.fight.combatants], surprised=surprised)

    def round_begins(self) -> None:
        self.note("round", round=self.fight.round)

    def has_declared(self) -> None:
        for me in self.standing():
            self.note(
                "declare",
                me,
                action=me.action.name,
                deed=me.action.deed.name.lower(),
                gait=me.gait.name.lower(),
                side=me.side.name,
            )

    def ordered(self) -> None:
        fight = self.fight
        if fight.sequence.fixed and fight.round > 1:
            return
        placed = [me for me in self.standing() if takes_part(fight, me) or me.roller.die]
        places = sorted({(me.rank, me.lot) for me in placed}, reverse=True)
        initiative = fight.procedure.initiative or Initiative()
        for me in sorted(placed, key=lambda me: (-me.rank, -me.lot, me.id)):
            self.note(
                "initiative",
                me,
                roller=me.roller.name,
                die=me.roller.die if rolls(fight, me) else None,
                because=[asdict(reason) for reason in self.reasons_for(me)],
                acts=bool(me.pending),
                place=places.index((me.rank, me.lot)) + 1,
                tiebreaks=[
                    asdict(reason) for reason in reasons(initiative.all_tiebreaks, self.situation(me))
                ],
                **initiative.model_dump(include={"first", "needs", "order"}),
            )

    def situation(self, me: Combatant) -> Situation:
        usual = Situation(me.kit.creature, me.action.source, me.home.players, me.home.high_ground)
        return situation_in(circumstances(self.fight, me), usual)

    def reasons_for(self, me: Combatant) -> list[Reason]:
        """His initiative modifiers as he has declared."""
        fight, initiative = self.fight, self.fight.procedure.initiative
        if initiative is None or (fight.sequence.is_check and not rolls(fight, me)):
            return []
        found = reasons(initiative.modifiers, self.situation(me))
        found += [Reason("Dexterity", me.rolled_dex)] if me.rolled_dex else []
        if fight.sequence.best_modifier and me.roller.best != sum(reason.add for reason in found):
            found = [Reason("the best of the side", me.roller.best)]
        if always := me.kit.creature.always:
            found.append(Reason("always", 0, always))
        if me.side is fight.goes_first and fight.round == 1:
            found.append(Reason("has the first round", 0, "first"))
        return found

    def standing(self) -> list[Combatant]:
        return [me for me in self.fight.combatants if me.fate == Fate.STANDING]

    def compares(self, me: Combatant, foe: Combatant, lead: int, why: Why) -> None:
        dice: dict[str, Any] = {"dice": [me.blow_die, foe.blow_die]} if why == Why.DIE else {}
        self.note("first-blow", me, foe, lead=(lead > 0) - (lead < 0), why=why.name.lower(), **dice)

    def phase_opens(self) -> None:
        self.note("phase", name=self.fight.phase.name, alone=len(self.fight.sequence.phases) == 1)

    def moment_opens(self) -> None:
        fight = self.fight
        actors = [me.id for me in fight.actors[fight.up : fight.moment_end] if me.pending]
        blows = ("first" if fight.actors[fight.up].rank else "return") if fight.phase.first_blow else None
        self.note("moment", actors=actors, together=fight.together, blows=blows)

    def round_ends(self) -> None:
        self.note("upkeep")

    # Actions

    def moves(self, me: Combatant) -> None:
        gap = None if self.fight.mapless else me.place + me.side.foe.front
        self.note("move", me, feet=me.moved, gap=gap)

    def waits(self, me: Combatant) -> None:
        self.note("wait", me, deed=me.action.deed.name.lower())

    def draws(self, me: Combatant) -> None:
        self.note("draw", me, weapon=me.action.name)

    def is_busy(self, me: Combatant) -> None:
        self.note("other", me)

    def strikes_free(self, me: Combatant) -> None:
        self.note("free-blow", me)

    def swings(self, me: Combatant, weapon: str, target: Combatant, braced: bool) -> None:
        shot = me.action.deed == Deed.MISSILE and self.events[-1].kind != "free-blow"
        self.swing = {"weapon": weapon, "shot": shot, "braced": braced, "waited": me.waiting}
        if self.fight.mapless and not shot:
            me.seasoned = target.seasoned = True  # with no map, blows are how we know who is in melee

    def attacks(self, me: Combatant, target: Combatant, hit: bool) -> None:
        self.note("attack", me, target, hit=hit, **self.swing, **self.roll)

    def unharmed(self, me: Combatant, target: Combatant) -> None:
        self.note("unharmed", me, target, **self.swing)

    def slays_sleeper(self, me: Combatant, target: Combatant) -> None:
        self.note("sleeper-slain", me, target)

    def casts(self, me: Combatant) -> None:
        self.note("cast", me, power=me.action.name, spell=me.action.spell)

    # What befalls people

    def wounded(self, me: Combatant, damage: int) -> None:
        self.note("damage", me, damage=damage, left=me.hp - me.wounds)

    def must_save(self, me: Combatant, effect: Effect) -> None:
        """Comes before the roll, so that a prompt can say what it is for."""

    def saves(self, me: Combatant, effect: Effect, saved: bool) -> None:
        self.note("save", me, against=effect.save.name.lower(), saved=saved, **self.roll)

    def afflicted(self, me: Combatant, effect: Effect, amount: int) -> None:
        counted: dict[str, Any] = {"amount": amount} if effect.does in (Does.HEAL, Does.DRAIN) else {}
        self.note("effect", me, does=effect.does.name.lower(), name=effect.name, **counted)

    def destroyed(self, me: Combatant) -> None:
        self.note("effect", me, does="slay", name="destroyed")

    def goes_out(self, me: Combatant) -> None:
        self.note("out", me, fate=me.fate.name.lower())

    def stands(self, me: Combatant) -> None:
        self.note("stand", me)

    def changes_sides(self, me: Combatant) -> None:
        self.note("change-sides", me, side=me.side.name)

    def spoiled(self, me: Combatant) -> None:
        self.note("spoiled", me, power=me.action.name)

    def loses_action(self, me: Combatant) -> None:
        self.note("lost-action", me)

    def settled(self, touched: list[Combatant]) -> None:
        self.note("settled")

    # Between rounds

    def arrives(self, me: Combatant) -> None:
        self.note("arrive", me)

    def lingers(self, me: Combatant, effect: Effect) -> None:
        self.note("linger", me, name=effect.name)

    def wears_off(self, me: Combatant, effect: Effect) -> None:
        self.note("wear-off", me, name=effect.name)

    def regenerates(self, me: Combatant, amount: int) -> None:
        self.note("regenerate", me, amount=amount)

    def must_check_morale(self, me: Combatant, score: int) -> None:
        """Comes before the roll, so that a prompt can say what it is for."""

    def checks_morale(self, me: Combatant, score: int) -> None:
        facts: dict[str, Any] = {"group": me.kit.creature.name, "score": score, "broken": me.group.broken}
        members = [
            each.id for each in me.group.members if each.fate == Fate.STANDING and each.side is me.side
        ]
        self.note("morale", me, roll=self.roll["roll"], members=members, **facts)

    def retreats(self, side: Side) -> None:
        self.note("retreat", side=side.name)
