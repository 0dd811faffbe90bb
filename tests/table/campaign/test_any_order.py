"""Fights, reopenings, rests, edits and Take back in any order, against a plain model of the party."""

import random
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field

import pytest
from helpers.preparing import InRoom, enlist, prepare
from helpers.scenes import beast
from helpers.tabling import Table, restore

from firstblow.engine.enums import Fate
from firstblow.model.catalogue import built_in
from firstblow.model.entry import Entry
from firstblow.table.campaign import conflicts, party
from firstblow.table.campaign.sheets import sheets_from
from firstblow.table.storage.backup import backup
from firstblow.table.storage.database import Store

NAMES = ("Ann", "Cal", "Dot")
SLOTS = 3
SHEET = {
    "class": "elf",
    "level": 3,
    "hp": 20,
    "spells": [f"{SLOTS} magic missile"],
    "items": ["3 healing potion"],
}


@dataclass
class Line:
    """One line of the record. Each of its steps gives, by name, what rose or fell."""

    kind: str
    steps: dict = field(default_factory=dict)  # a fight's by their numbers
    fight: int | None = None
    stands: bool = True


class Model:
    def __init__(self):
        self.record, self.at_step = [], {}

    def counted(self, entry):
        """The sum of its steps, but for those that are undone."""
        sums = {name: Counter() for name in NAMES}
        for number, step in entry.steps.items():
            for name in step if number <= self.at_step.get(entry.fight, 0) else ():
                sums[name].update(step[name])
        return sums

    def listed(self):
        return [
            it
            for it in self.record[::-1]
            if not it.fight or any(any(sums.values()) for sums in self.counted(it).values())
        ]

    def party(self):
        found = {name: {"most": 20, "hp": 20, "dead": 0, "spent": 0, "potions": 3} for name in NAMES}
        for entry in filter(lambda entry: entry.stands, self.record):
            for name, change in self.counted(entry).items():
                me = found[name]
                if entry.kind in ("night", "whole") and not me["dead"]:
                    me.update(spent=0, hp=me["most"] if entry.kind == "whole" else me["hp"])
                me["most"] += change["most"]
                me["hp"] = max(1, min(me["most"], me["hp"] + change["hp"] + change["most"]))
                me["dead"] = max(0, min(1, me["dead"] + change["dead"]))
                for key in ("spent", "potions"):
                    me[key] = max(0, me[key] + change[key])
        return found

    def step(self, fight, number, changes, apart=False):
        """A fight's steps share a line until something else happens."""
        for entry in [it for it in self.record if it.fight == fight]:
            entry.steps = {at: step for at, step in entry.steps.items() if at < number}
            if not entry.steps:
                self.record = [it for it in self.record if it is not entry]
        if apart or not self.record or self.record[-1].fight != fight:
            self.record.append(Line("fight", fight=fight))
        self.record[-1].steps[number], self.record[-1].stands = changes, True
        self.at_step[fight] = number


def on_the_board(played):
    def left(me, name):
        return sum(me.uses[it.pool] for it in me.kit.actions if it.name == name)

    return {
        me.name: {
            "hp": max(1, min(me.hp, me.kit.creature.hp[0])),
            "dead": int(me.fate == Fate.DEAD),
            "spent": SLOTS - left(me, "magic missile"),
            "potions": left(me, "healing potion"),
        }
        for me in played.live.fight.sides[0].members
    }


def between(before, after):
    return {name: {key: now[key] - before[name][key] for key in now} for name, now in after.items()}


class Evening:
    def __init__(self, store, rng):
        self.store, self.rng, self.model, self.fights = store, rng, Model(), []
        enlist(store, *(SHEET | {"name": name} for name in NAMES))
        self.room = prepare(store, "Orc: AC 9, HD 1, hp 900, D 1-4")
        self.start()

    def noting(self, played, do):
        before, step = on_the_board(played), played.live.step
        do()
        assert played.live.step == step + 1
        self.model.step(played.live.id, step + 1, between(before, on_the_board(played)))

    def anyone(self):
        return self.rng.choice(party.members(self.store))

    def start(self):
        if party.present(self.store):
            self.fights.append(InRoom(self.store, self.room))
            self.model.step(self.fights[-1].live.id, 1, {})

    def wound(self, played):
        name, sign = self.rng.choice([*on_the_board(played)]), self.rng.choice("---+")
        self.noting(played, lambda: played.say(f"{name}{sign}{self.rng.randint(1, 12)}"))

    def play_a_round(self, played):
        name, began = self.rng.choice([*on_the_board(played)]), played.live.fight.round
        while played.live.question and played.live.fight.round <= max(1, began):
            left = on_the_board(played)[name]
            uses = ["magic"] * (left["spent"] < SLOTS) + ["healing"] * bool(left["potions"])
            if played.live.question.kind == "declare" and uses:
                self.noting(played, lambda uses=uses: played.say(f"{name} {self.rng.choice(uses)}"))
            self.noting(played, played.go_on)

    def end_or_reopen(self, played):
        if played.live.question:
            self.noting(played, lambda: conflicts.end_there(played.live))
        else:
            self.noting(played, lambda: played.reinforce(1, beast("kobold")))

    def undo_or_redo(self, played):
        live = played.live
        change = live.redo if live.redoes and self.rng.random() < 0.6 else live.undo
        for _ in range(self.rng.randint(1, 4)):
            change()
        self.model.at_step[live.id] = live.step

    def choose(self, played):
        """Afterwards the two agree, whichever gave way."""
        if not conflicts.conflicts(played.live) or played.live.play.midway:
            return
        self.rng.choice((conflicts.take_the_partys, conflicts.keep_the_fights))(played.live)
        live, board = played.live, on_the_board(played)
        self.model.step(live.id, live.step, {}, apart=True)
        was, changes = self.model.party(), {}
        for me in live.fight.sides[0].members:
            now = board[me.name] | {"hp": min(board[me.name]["hp"], was[me.name]["most"])}
            now["spent"] = (
                was[me.name]["spent"] if now["spent"] == min(SLOTS, was[me.name]["spent"]) else now["spent"]
            )
            if not any(it.name == "healing potion" for it in me.kit.actions):
                del now["potions"]
            changes |= {} if now["dead"] and was[me.name]["dead"] else between(was, {me.name: now})
        self.model.record[-1].steps[live.step] = changes
        assert not any(each.figures.model_dump(exclude_defaults=True) for each in conflicts.conflicts(live))

    def rest(self):
        length = self.rng.choice(("night", "whole"))
        party.rest(self.store, length)
        self.model.record.append(Line(length))

    def tend(self):
        member = self.anyone()
        hp = self.rng.randint(0, member.max_hp)
        if member.hp and hp != member.hp:
            party.set_hp(self.store, member, str(hp))
            self.model.record.append(
                Line("tending", {0: {member.name: {"hp": hp - member.hp, "dead": not hp}}})
            )

    def edit(self):
        member, most, potions = self.anyone(), self.rng.choice((0, 3)), self.rng.choice((0, 1))
        have = member.items.get("healing potion", 0) + potions
        typed = Entry.read({"hp": member.max_hp + most, "items": ["healing potion"] * have})
        party.rewrite(self.store, member, *sheets_from(typed.over(member.rested()), built_in()))
        if most or potions:
            self.model.record.append(Line("edit", {0: {member.name: {"most": most, "potions": potions}}}))

    def take_back(self):
        listed = [*zip(party.happenings(self.store, 999), self.model.listed(), strict=True)]
        if listed:
            happening, entry = self.rng.choice(listed[:6])
            party.take_back(self.store, happening.id, entry.stands)
            entry.stands = not entry.stands

    def restart(self):
        self.fights = [Table.resumed(self.store, each.live.id) for each in self.fights]

    def restore(self):
        saved = backup(self.store)
        party.rest(self.store, "whole")
        restore(self.store, saved)
        self.restart()

    def anything(self):
        in_a_fight = {
            self.wound: 6,
            self.play_a_round: 1.5,
            self.end_or_reopen: 2,
            self.undo_or_redo: 3,
            self.choose: 3,
        }
        elsewhere = {
            self.start: 1,
            self.rest: 2,
            self.tend: 2,
            self.edit: 2,
            self.take_back: 4,
            self.restart: 0.4,
        }
        weights = in_a_fight | elsewhere | {self.restore: 0.15}
        (what,) = self.rng.choices([*weights], weights.values())
        what(self.rng.choice(self.fights[-2:])) if what in in_a_fight else what()
        return what.__name__

    def check(self, store):
        model = self.model.party()
        for me in party.members(store):
            want = model[me.name]
            assert (me.hp, me.max_hp) == (want["hp"] * (not want["dead"]), want["most"])
            assert sum(ready for _, ready in me.spells) == max(0, SLOTS - want["spent"])
            assert me.items.get("healing potion", 0) == want["potions"]


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 28])
def test_the_partys_record_is_always_that_of_the_plain_model(store, seed):
    evening, done = Evening(store, random.Random(seed)), set()
    for _ in range(70):
        done.add(evening.anything())
        evening.check(store)
    evening.restore()
    with closing(Store(store.folder)) as restarted:
        evening.check(restarted)
    assert len(done) >= 9
