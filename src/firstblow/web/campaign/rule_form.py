"""A procedure as a form. Every key of a house-rule file has a field, or passes through unchanged."""

import re
from collections.abc import Callable, Sequence
from typing import Any, get_args

from nicegui import ui

from firstblow.errors import InputError, quoted
from firstblow.model.modifier import Modifier, Quantity, When
from firstblow.model.procedure import NOUNS, Initiative, Phase, Procedure
from firstblow.report.explain import QUANTITIES
from firstblow.web.campaign.conditions import Conditions, as_span, span_text
from firstblow.web.campaign.forms import Form
from firstblow.web.campaign.pieces import box, folded, heading, icon_button, quiet_button

Table = dict[str, Any]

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
_FIRST_BLOW = {"": "By initiative", "length": "Longer weapon", "dexterity": "Higher Dexterity"}
_PLACES = {"": "By his total", "first": "Always first", "last": "Always last"}


def _as_bands(typed: str) -> list[list[int]]:
    bands = []
    for band in filter(str.strip, re.split("[,;]", typed.replace("−", "-"))):
        match = re.fullmatch(r"(.+):\s*([+-]?\d{1,9})\s*", band)
        if not match:
            raise InputError(
                f"{quoted(band.strip())} is not a band", "Write them as 3 to 8: -1, 13 to 18: +1."
            )
        bands.append([*as_span(match[1]), int(match[2])])
    return bands


class _Phase:
    def __init__(self, start: Table, changed: Callable[[], object]) -> None:
        self.form = form = Form(start, changed)
        with box("line inputs"):
            form.text("name", "Phase", "named for what it admits")
            form.choice("admits", "What happens in it", NOUNS, several=True).classes("broad")
        with folded("More", bool(start.keys() - {"name", "admits"})), box("line inputs"):
            form.tick("initiative", "In initiative order", usual=True)
            form.tick("pass_through", "Only shots at those who moved")
            form.tick("unseen", "Missiles and spells ignore these moves")
            form.choice("first_blow", "First blow", _FIRST_BLOW)
            form.number("margin", "Margin", "1")
        form.message()

    def read(self, into: list[Table]) -> bool:
        return self.form.attempt(lambda table: into.append(Phase.read(table).written()))


class _Modifier:
    def __init__(self, start: Table, changed: Callable[[], object]) -> None:
        self.form = form = Form(start, changed)
        quantities = {"": "—"} | {each: QUANTITIES[each] for each in get_args(Quantity)}
        bands = ", ".join(f"{span_text(band[:2])}: {band[2]:+}" for band in start.get("bands", ()))
        with box("line inputs"):
            form.text("reason", "Reason", "long weapon")
            form.text("add", "Adds", parse=lambda typed: typed.replace("−", "-")).classes("narrow")
            per = form.choice("per", "For each point of", quantities)
            form.choice("place", "Place", _PLACES)
        with box("line inputs").bind_visibility_from(per, "value", bool):
            form.text(
                "bands", "Or by bands", "3 to 8: -1, 13 to 18: +1", parse=_as_bands, shown=bands
            ).classes("broad")
            form.text("missing", "If he has none, take it as")
        self.conditions = Conditions(start.get("when", {}), changed)
        form.message()

    def read(self, into: list[Table]) -> bool:
        when: Table = {}

        def take(table: Table) -> None:
            if "per" not in table:
                table = {key: value for key, value in table.items() if key not in ("bands", "missing")}
            if not table.keys() & {"add", "per", "place"}:
                raise InputError("it does nothing yet", "Say what it adds, or give it a place.", key="add")
            into.append(Modifier.read(table | {"when": when}).written())

        return self.conditions.form.attempt(
            lambda table: when.update(When.read(table).written())
        ) and self.form.attempt(take)


class _Rows:
    """A list of phases or modifiers, which can be added to, reordered and cut."""

    def __init__(
        self, kind: type[_Phase | _Modifier], noun: str, start: Sequence[Table], changed: Callable[[], object]
    ) -> None:
        self.kind, self.noun, self.changed = kind, noun, changed
        self.rows: dict[ui.element, _Phase | _Modifier] = {}
        self.list = box(f"rows {noun}s")
        for table in start:
            self._add(table)
        quiet_button(f"Add a {noun}", self._add_new, "add")

    def _add_new(self) -> None:
        self._add({})
        self.changed()

    def _remove(self, row: ui.element) -> None:
        del self.rows[row]
        row.delete()
        self.changed()

    def _add(self, table: Table) -> None:
        with self.list, box("row-of-form") as row:
            with box("stack grow"):
                self.rows[row] = self.kind(table, self.changed)
            with box("handles"):
                if self.kind is _Phase:
                    icon_button("arrow_upward", "Earlier", lambda: self._move(row, -1))
                    icon_button("arrow_downward", "Later", lambda: self._move(row, 1))
                icon_button("close", f"Remove this {self.noun}", lambda: self._remove(row))

    def _move(self, row: ui.element, by: int) -> None:
        row.move(target_index=max(0, [*self.list].index(row) + by))
        self.changed()

    def read(self) -> list[Table] | None:
        """None if any has a mistake, which it then shows."""
        tables: list[Table] = []
        sound = [self.rows[row].read(tables) for row in self.list]
        return tables if all(sound) else None


class RuleForm:
    def __init__(
        self, procedure: Procedure, changed: Callable[[], object], check_name: Callable[[str], object]
    ) -> None:
        self.check_name = check_name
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
            self.phases = _Rows(_Phase, "phase", phases, changed)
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

    def _initiative(self, rolled: Table, changed: Callable[[], object]) -> None:
        form = self.dice
        on = form.tick("on", "There is an order of initiative")
        with box("stack").bind_visibility_from(on, "value"):
            with box("line inputs"):
                form.text("die", "Die", "none").classes("narrow")
                for key, (label, options) in _INITIATIVE.items():
                    form.choice(key, label, options).classes("broad" if key in ("rolled_by", "ties") else "")
            with folded("More", bool(rolled.keys() & {"needs", "missing_dex", *_RARER})), box("line inputs"):
                form.text("needs", "Only the players roll, needing")
                for key, (label, options) in _RARER.items():
                    form.choice(key, label, options)
                form.text("missing_dex", "With no Dexterity, roll", "such as 3d6")
            heading("Modifiers", 3)
            self.modifiers = _Rows(_Modifier, "modifier", rolled.get("modifier", ()), changed)
            with folded("Tie-breaks: the higher sum wins a tie", "tiebreak" in rolled):
                self.tiebreaks = _Rows(_Modifier, "tie-break", rolled.get("tiebreak", ()), changed)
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
