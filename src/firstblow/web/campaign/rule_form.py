"""A procedure as a form. Every key of a house-rule file has a field, or passes through unchanged."""

from collections.abc import Callable, Iterable
from functools import partial

from firstblow.model.procedure import Initiative, Procedure
from firstblow.web.campaign.forms import Form
from firstblow.web.campaign.pieces import box, folded, heading
from firstblow.web.campaign.rule_rows import ModifierRow, PhaseRow, Rows, Table

_INITIATIVE = {
    "rolled_by": ("Who rolls", {
        "side": "Each side", "group": "Each group", "each": "Everyone",
        "players-each": "Each player; the enemy once",
        "players-each-and-groups": "Each player; each enemy group",
    }),
    "roll": ("When", {"each-round": "Every round", "once": "Once a fight", "first-round": "Round 1 only"}),
    "first": ("Who is first", {"high": "The highest", "low": "The lowest"}),
    "ties": ("Ties", {
        "together": "Act together", "roll-off": "Roll off", "players": "Players win",
        "enemies": "Enemies win", "dexterity": "Higher Dexterity wins",
    }),
}  # fmt: skip
_RARER = {
    "failure": ("Those who fail it", {"act-last": "Act last", "lose-turn": "Lose their turn"}),
    "shared_modifier": ("Sharing a die, each adds", {"own": "His own modifier", "best": "The best modifier"}),
    "order": ("After the winner", {"by-total": "By total", "round-the-table": "Round the table"}),
}
_NO_DIE = ("", "0", "none")
_SWITCHES = {
    "spoil": "A caster who is hurt first loses the spell",
    "move_and_cast": "A caster may move and cast",
    "move_and_shoot": "An archer may move and shoot",
    "cast_in_reach": "Spells may be cast with an enemy in reach",
    "reach_blow": "Reach weapons get a blow at one who closes",
    "brace": "Braced weapons do double damage to a charger",
    "longer_meets_charge": "The longer weapon is first when one closes",
    "weapon_beats_spell": "Weapon speed is set against casting time",
}


def _as_die(typed: str) -> str:
    return "" if typed.casefold() in _NO_DIE else typed


class RuleForm:
    def __init__(
        self,
        procedure: Procedure,
        on_change: Callable[[], object],
        check_name: Callable[[str], object],
        own_kinds: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        """`own_kinds` gives the user's tags and his monsters' names."""

        def changed() -> None:
            self._refresh()
            on_change()

        self.check_name, self.own_kinds = check_name, own_kinds
        written = procedure.written()
        dice = procedure.initiative or Initiative(die=6)
        rolled = dice.written() | {"die": dice.thrown if dice.die else "", "on": bool(procedure.initiative)}
        rolled.pop("dice", None)
        self.top, self.dice, self.phasing = Form(written, changed), Form(rolled, changed), Form()
        with box("panel", "section"):
            self.top.text("name", "Name", "our-table")
            self.top.text("summary", "In a sentence")
            self.top.message()
        with box("panel", "section"):
            heading("Phases")
            phases = [{"name": each.name, **each.written()} for each in procedure.phases]
            phase = partial(PhaseRow, changed=changed, has_order=self._has_order)
            self.phases = Rows(phase, "phase", phases, changed)
            self.phasing.message()
        with box("panel", "section"):
            heading("Initiative")
            self._initiative(rolled, changed)
        with box("panel", "section"):
            heading("Acting")
            self.top.choice(
                "allies",
                "Allies with the same initiative act",
                {"in-turn": "In turn", "together": "Together"},
            )
            for key, label in _SWITCHES.items():
                self.top.tick(key, label, Procedure.model_fields[key].default)
        self._say_what_is_idle()

    def _has_order(self) -> bool:
        on = self.dice.fields.get("on")  # the phases are made first
        return bool(on.value if on else self.dice.start["on"])

    def _has_die(self) -> bool:
        return self._has_order() and str(self.dice.value("die") or "").strip().casefold() not in _NO_DIE

    def _refresh(self) -> None:
        for form in (*(row.form for row in self.phases.rows.values()), self.dice, self.top):
            form.refresh()

    def _say_what_is_idle(self) -> None:
        """In an order such that each reason may ask whether an earlier field is disabled."""
        form = self.dice

        def without_a_die() -> str:
            return "" if self._has_die() else "Only with a die"

        def nothing_shared() -> str:
            """Even with no die, those who would share one roll off, sit or take the best modifier as one."""
            rarer = (form.fields[key].value for key in ("ties", "order", "shared_modifier"))
            return "" if {*rarer} & {"roll-off", "round-the-table", "best"} else without_a_die()

        def adds_nothing() -> bool:
            return not (self.modifiers.rows or form.value("missing_dex"))

        def own_die() -> str:
            if form.value("rolled_by") == "each":
                return "Nobody shares a die"
            return "There are no modifiers" * adds_nothing()

        def no_ties() -> str:
            idle = form.value("needs") and form.value("ties") in ("players", "enemies")
            return "The sides never tie when only the players roll" * bool(idle)

        def unheeded() -> str:
            heeded = any(row.by_initiative for row in self.phases.rows.values())
            return "No phase goes by it" * (self._has_order() and not heeded)

        form.disable_if("needs", without_a_die)
        form.disable_if("failure", lambda: "" if form.value("needs") else "Only with a number to roll")
        form.disable_if("rolled_by", nothing_shared)
        form.disable_if("roll", nothing_shared)
        form.disable_if(
            "first", lambda: "Only with a die or a modifier" * (not self._has_die() and adds_nothing())
        )
        form.disable_if("shared_modifier", own_die)
        form.remark("ties", no_ties)
        form.remark("on", unheeded)
        self.top.disable_if("weapon_beats_spell", without_a_die)

    def _initiative(self, rolled: Table, changed: Callable[[], object]) -> None:
        form = self.dice
        on = form.tick("on", "There is an order of initiative")
        with box("stack").bind_visibility_from(on, "value"):
            with box("line inputs"):
                form.text("die", "Die", "none", parse=_as_die).classes("narrow")
                for key, (label, options) in _INITIATIVE.items():
                    form.choice(key, label, options).classes("broad" if key in ("rolled_by", "ties") else "")
            with folded("More", bool(rolled.keys() & {"needs", "missing_dex", *_RARER})), box("line inputs"):
                form.text("needs", "Only the players roll, needing").classes("broad")
                for key, (label, options) in _RARER.items():
                    form.choice(key, label, options).classes("broad")
                form.text("missing_dex", "With no Dexterity, roll", "such as 3d6")
            heading("Modifiers", 3)
            modifier = partial(ModifierRow, changed=changed, own_kinds=self.own_kinds)
            self.modifiers = Rows(modifier, "modifier", rolled.get("modifier", ()), changed)
            with folded("Tie-breaks: the higher sum wins a tie", "tiebreak" in rolled):
                self.tiebreaks = Rows(
                    partial(modifier, in_a_tie=True), "tie-break", rolled.get("tiebreak", ()), changed
                )
            form.message()

    def read(self) -> Procedure | None:
        """None if there is a mistake, which is then shown beside its field."""
        phases, initiative, found = self.phases.read(), list[Table](), list[Procedure]()
        sound = not self.dice.fields["on"].value or self._read_initiative(initiative)
        self.phasing.blame(None)
        if phases is None or not sound:
            return None
        if not self.phasing.attempt(lambda _: Procedure.read({"phase": phases})):
            return None
        parts = {"phase": phases, "initiative": initiative[0] if initiative else None}

        def take(table: Table) -> None:
            self.check_name(table.get("name", ""))
            found.append(Procedure.read(table | parts))

        self.top.attempt(take)
        return found[0] if found else None

    def _read_initiative(self, into: list[Table]) -> bool:
        lists = {"modifier": self.modifiers.read(), "tiebreak": self.tiebreaks.read()}

        def take(table: Table) -> None:
            del table["on"]
            into.append(Initiative.read(table | {key: each or [] for key, each in lists.items()}).written())

        return self.dice.attempt(take) and None not in lists.values()
