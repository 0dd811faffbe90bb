"""Plain text and sheets say all that an entry can of where he stands and how he behaves."""

import pytest

from firstblow.errors import InputError
from firstblow.model.dice import Dice
from firstblow.reading.creatures import read_file, read_text
from firstblow.reading.encounters import encounter_from_bytes

LINES = (
    "Aldric, fighter 2, {}",
    "Aldric, fighter 2, {}, plate, hp 9",
    "6 orcs with spears, {}",
    "1 ogre ({})",
    "Mire hag: AC 5, HD 4, D 1-8, MV 90' (30'), ML 9, {}",
    "Mire hag, {}: AC 5, HD 4, D 1-8, MV 90' (30'), ML 9",
)


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("retainer", {"retainer": True}),
        ("leader, sentry", {"leader": True, "sentry": True}),
        ("behind 20", {"behind": 20}),
        ("20' behind", {"behind": 20}),
        ("from behind 30 ft", {"from_behind": 30}),
        ("arrives 3", {"arrives": 3}),
        ("arrives 1d4", {"arrives": Dice(1, 4)}),
        ("arriving in round 2", {"arrives": 2}),
        ("flee at 2, surrenders", {"flee_at": 2, "surrenders": True}),
        ("cover", {"cover": 2}),
        ("cover 4", {"cover": 4}),
        ("receive", {"tactic": "receive"}),
        ("tactic hold, targets weakest", {"tactic": "hold", "targets": "weakest"}),
    ],
)
def test_a_key_is_read_wherever_it_stands_and_changes_nothing_else(line, words, keys):
    plain = read_text(line.replace(" ({})", "").replace(", {}", ""))
    read = read_text(line.format(words))
    assert (read.entries, read.notes) == ([plain.entries[0].model_copy(update=keys)], plain.notes)


@pytest.mark.parametrize(
    "text", ["Leader, fighter 2", "Sentry: AC 6, HD 1, D 1-6", "Bandit, Leader: AC 6, HD 2, D 1-6"]
)
def test_a_name_is_no_key(text):
    (entry,) = read_text(text).entries
    assert not (entry.leader or entry.sentry)


def test_a_key_belongs_to_the_creature_before_it():
    orcs, ogre = read_text("6 orcs, sentry, 1 ogre, arrives 2").entries
    assert (orcs.sentry, orcs.arrives, ogre.sentry, ogre.arrives) == (True, 1, False, 2)


def test_a_value_past_its_limit_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"line 2.*cover.*past the limit"):
        read_text("1 ogre\n6 orcs, cover 9")


def test_a_count_of_items_is_no_second_total_of_hit_points():
    (finn,) = read_text("Finn, cleric 2, hp 8, 2 oil").entries
    assert (finn.hp, finn.items) == ((8,), ("2 oil",))


def test_a_level_after_a_class_is_no_further_man():
    assert [(it.count, it.level) for it in read_text("2 Fighters, fighter 3, spear").entries] == [(2, 3)]


def test_a_sheet_has_a_column_for_each():
    sheet = "Name,Class,Behind,From behind,Cover,Arrives,Sentry,Notes\n"
    sheet += "A,thief,,10 ft,yes,1d4,x,\nB,elf,0,,3,2,,leader\n"
    first, second = read_file("party.csv", sheet.encode()).entries
    assert (first.from_behind, first.cover, first.arrives, first.sentry) == (10, 2, Dice(1, 4), True)
    assert (second.cover, second.leader, "behind" in second.model_fields_set) == (3, True, True)


def encounter(party, top=""):
    return encounter_from_bytes("fight.txt", f"{top}\n\nParty:\n{party}\n\nOrcs:\n6 orcs\n".encode())


@pytest.mark.parametrize(
    ("second", "behind"),
    [
        ("magic-user 1", 10),
        ("thief 1, short bow", 10),
        ("magic-user 1, behind 0", 0),
        ("cleric 2", 0),
        ("fighter 1, plate, long bow", 0),
        ("fighter 1, javelin", 0),
    ],
)
def test_casters_and_archers_start_behind_with_a_note(second, behind):
    read = encounter(f"Aldric, fighter 1\nBee, {second}")
    assert [it.behind for it in read.sides[0].creatures] == [0, behind]
    assert any("behind the fighters, as casters or archers: Bee" in it for it in read.notes) == bool(behind)


def test_with_no_fighter_nobody_is_moved():
    assert encounter("Bee, magic-user 1").sides[0].creatures[0].behind == 0


def test_the_ground_is_said_in_a_word():
    read = encounter("Aldric, fighter 1", "doorway\ndarkness\nno pursuit")
    assert (read.frontages, read.darkness, read.pursuit) == ([3, 1], True, False)
    assert encounter("Aldric, fighter 1", "frontage 2\ndoorway: Party").frontages == [1, 2]
