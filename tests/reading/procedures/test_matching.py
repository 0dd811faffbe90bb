"""Whom a house rule's modifiers apply to, and what is said of those that do not."""

import pytest
from helpers.commands import firstblow
from helpers.scenes import man, scene

from firstblow.analysis.idle import idle_modifiers
from firstblow.engine.order.initiative import roll_initiative
from firstblow.engine.setup.building import build_fight
from firstblow.model.catalogue import built_in
from firstblow.model.entry import Entry
from firstblow.model.kinds import is_a, meant
from firstblow.model.resolve import resolve_creature
from firstblow.reading.creatures import spelt_out
from firstblow.reading.encounters import load_encounter
from firstblow.reading.procedures import procedure_from_text
from firstblow.report.explain import explain

CAST = {
    "Dagny": {"class": "magic-user"},
    "Goblin Bane": {"class": "fighter"},
    "Corin": {"class": "thief", "tags": "Night owls"},
    "Goblin": {"monster": "goblin"},
    "Goblin chief": {"monster": "goblin"},
    "Hobgoblin": {"monster": "hobgoblin"},
    "Giant rat": {"monster": "giant rat"},
    "Dire wolf": {"monster": "dire wolf"},
}


def rule(*rows, key="modifier", more=""):
    listed = ", ".join(f'{{ reason = "r{number}", {row} }}' for number, row in enumerate(rows))
    return procedure_from_text(f"[initiative]\n{more}\n{key} = [{listed}]", "mine")


@pytest.mark.parametrize(
    ("kind", "matched"),
    [
        ("magic user", ["Dagny"]),
        ("Magic-Users", ["Dagny"]),
        ("wizard", ["Dagny"]),
        ("fighters", ["Goblin Bane"]),
        ("thieves", ["Corin"]),
        ("night owl", ["Corin"]),
        ("goblins", ["Goblin", "Goblin chief"]),
        ("wolves", ["Dire wolf"]),
        ("giant rat", ["Giant rat"]),
        ("giant", []),
        ("figther", []),
    ],
)
def test_a_kind_is_a_class_a_tag_or_a_monsters_name(kind, matched):
    entries = (spelt_out(Entry.read({"name": name, **it}), built_in(), "bx", []) for name, it in CAST.items())
    creatures = (resolve_creature(entry, "bx", built_in()) for entry in entries)
    assert [each.name for each in creatures if is_a(each, kind)] == matched


def test_a_slip_is_told_from_a_kind_of_the_users_own():
    assert [*map(meant, ("figther", "theif", "gobblins", "undaed"))] == [
        "fighter",
        "thief",
        "goblin",
        "undead",
    ]
    assert [*map(meant, ("cultist", "goblinoid", "elves", "dragon"))] == [None] * 4
    assert (meant("lighter"), meant("lighter", own=["Lighter"])) == ("fighter", None)


def test_the_odds_name_a_tag_that_nobody_has_and_nothing_knows(tmp_path):
    text = '[[initiative.modifier]]\nreason = "x"\nadd = 1\nwhen.tags = ["figther", "undead", "reds", "ogre"]'
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    note = 'mine: "figther" is no class or monster, and nobody here has that tag. Did you mean "fighter"?'
    results = firstblow("compare duel -p bx -p mine.toml --fights 10 --json").json["results"]
    assert [[it for it in each["notes"] if "tag" in it] for each in results] == [[], [note]]
    assert note in firstblow("compare duel -p bx -p mine.toml --fights 10").words


def test_a_modifier_is_idle_if_it_gives_nobody_anything_whatever_he_does():
    busy = ('add = 1, when.tags = "orcs"', "add = 1, when.opening = false", 'add = 1, when.action = "move"')
    idle = ('add = 1, when.tags = "undead"', "add = 0", 'per = "level", bands = [[30, 36, 1]]')
    encounter = load_encounter("orcs-at-the-gate")
    assert [each.reason for each in idle_modifiers(encounter, rule(*busy, *idle))] == ["r3", "r4", "r5"]
    assert [each.reason for each in idle_modifiers(encounter, rule(*busy, more="die = 6\nneeds = 4"))] == [
        "r0"
    ]


@pytest.mark.parametrize(
    ("tiebreaks", "modifier", "first"),
    [
        (['place = "first", when.tags = "blue"', 'add = 100, per = "move", when.tags = "red"'], "", "Blue"),
        (['place = "last", when.tags = "blue"'], "", "Red"),
        (['place = "first", when.tags = "blue"'], '{ reason = "x", add = 1, when.tags = "red" }', "Red"),
    ],
)
def test_a_place_settles_a_tie_ahead_of_any_sum_and_nothing_but_a_tie(tiebreaks, modifier, first):
    procedure = rule(*tiebreaks, key="tiebreak", more=f'roll = "once"\nmodifier = [{modifier}]')
    fight = build_fight(scene(man("Red"), man("Blue")), procedure)
    roll_initiative(fight)
    best = max(me.precedence for me in fight.combatants)
    assert [me.name for me in fight.combatants if me.precedence == best] == [first]
    assert "all who tie" in " ".join(explain(procedure))


def test_the_plain_words_give_only_the_bands_that_count():
    procedure = rule('per = "dex", add = 5, bands = [[9, 12, 1], [10, 11, 2], [5, 18, 3]]')
    assert "R0: by Dexterity, +1 for 9 to 12, +3 for 5 to 8 and 13 to 18." in explain(procedure)
    assert "R0: by the Dexterity modifier (-3 to +3), +1 for 1 to 3." in explain(
        rule('per = "dex-modifier", bands = [[1, 3, 1]]')
    )
