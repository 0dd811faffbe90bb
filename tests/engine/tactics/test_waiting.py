"""Who waits for the enemy, and for how long."""

import pytest
from helpers.scenes import ALL_MISS, ALL_SCRATCH, archer, beast, dummy, hero, man, scene


def receiver(name="Red", **keys):
    return man(name, tactic="receive", **keys)


def test_he_receives_the_charge_and_then_goes_for_the_archers(either):
    blues = [man("Blue", hp=1), archer("Bow", behind=20)]
    fight = either(scene(receiver(), blues, distance=60), ALL_SCRATCH, rounds=3)
    assert [fight.facts("move", "feet", who="Red", round=it) for it in (1, 2, 3)] == [[], [], [40]]


@pytest.mark.parametrize("blue", [archer("Blue"), dummy(), receiver("Blue"), man("Blue", move=0)])
def test_he_advances_at_once_on_an_enemy_who_is_not_coming(either, blue):
    assert either(scene(receiver(), blue, distance=100), ALL_MISS).facts("move", "feet", who="Red") == [40]


def test_swordsmen_who_are_stuck_behind_archers_are_not_coming(either):
    encounter = scene(receiver(), [archer("Bow"), man("Blue", behind=10)], distance=100, frontage=1)
    assert either(encounter, ALL_MISS).told("move") == "Red moves 40"


def test_he_waits_for_one_who_is_only_surprised(either):
    assert either(scene(receiver(), man("Blue"), distance=100, surprised="Blues")).told("move") == ""


def test_an_outranged_shooter_advances_once_nobody_more_is_coming(either):
    reds = [man("Red", missile="javelin", behind=100), dummy("Front")]
    fight = either(scene(reds, [man("Blue"), archer("Bow", behind=10)]), ALL_MISS)
    assert fight.told("move") == "Red moves 40"


@pytest.mark.parametrize(("top", "moves"), [({}, "Mage moves -20"), ({"frontage": 1}, "")])
def test_a_magic_user_with_nothing_to_do_gets_out_of_bowshot_unless_he_is_screened(either, top, moves):
    reds = [dummy("Red"), hero("Mage", "magic-user", spells=[], behind=10)]
    fight = either(scene(reds, beast("orc", missile="short bow"), distance=100, **top), ALL_MISS)
    assert fight.told("move") == moves
