"""The rear, and the thief who comes that way."""

import pytest
from helpers.scenes import ALL_MISS, ALL_SCRATCH, archer, beast, caster, dummy, hero, man, scene

from firstblow.errors import InputError


def struck_by(fight, who, **which):
    return [fight.name(each.whom) for each in fight.of("attack", who=who, **which)]


def test_from_behind_the_last_rank_is_the_first(either):
    reds = [dummy("Red"), dummy("Last", behind=20)]
    fight = either(scene(reds, [man("Blue"), man("Sly", from_behind=30)]), ALL_MISS)
    assert fight.told("move") == "Sly moves 25"
    assert [struck_by(fight, who) for who in ("Blue", "Sly", "Last")] == [["Red"], ["Last"], ["Sly"]]


def test_a_side_that_is_all_behind_meets_the_last_rank(either):
    fight = either(scene([dummy("Red"), dummy("Last", behind=20)], man("Sly", from_behind=10)), ALL_MISS)
    assert fight.told("move", "attack", who="Sly") == "Sly moves 5, Sly misses Last"


def test_the_frontage_holds_at_the_rear_and_its_last_rank_screens(either):
    reds = [dummy("Red"), dummy("Middle", hp=1, behind=10), dummy("Last", behind=10)]
    blues = [dummy(), man("Sly", count=2, from_behind=5), archer("Bow", from_behind=40, targets="weakest")]
    fight = either(scene(reds, blues, frontage=1), ALL_MISS)
    assert [struck_by(fight, who) for who in ("Sly 1", "Sly 2", "Bow")] == [["Last"], [], ["Last"]]


def test_one_with_no_place_in_front_goes_to_meet_the_rear(either):
    reds = [man("Red"), man("Spare", behind=10), hero("Mage", "magic-user", spells=[], behind=20)]
    fight = either(scene(reds, [man("Blue"), dummy("Sly", from_behind=20)], frontage=1), ALL_MISS)
    assert struck_by(fight, "Spare") == ["Sly"]


def test_when_those_in_front_are_down_the_rest_turn_about(either):
    blues = [dummy(hp=1), dummy("Sly", from_behind=30)]
    fight = either(scene(man("Red"), blues), ALL_SCRATCH, rounds=2)
    assert fight.told("move", "attack", who="Red", round=2) == "Red moves 25, Red hits Sly"


def test_nobody_withdraws_through_the_enemy_behind_him(either):
    fight = either(scene(man("Red", tactic="withdraw"), [dummy(), dummy("Sly", from_behind=15)]), ALL_MISS)
    assert fight.told("move") == "Red moves -5"


def test_an_area_lies_on_one_front(either):
    blues = [dummy(count=2), dummy("Sly", from_behind=30)]
    fight = either(scene(caster("Red", "sleep"), blues, distance=30), "Red: caught 16")
    assert fight.caught() == [["Blue 1", "Blue 2"]]


def test_latecomers_can_come_from_behind(either):
    reds = [dummy("Red"), dummy("Last", behind=10)]
    fight = either(scene(reds, [dummy(), man("Late", from_behind=20, arrives=2)]), ALL_MISS, rounds=2)
    assert (fight.facts("arrive", "from_behind"), struck_by(fight, "Late")) == ([True], ["Last"])


def thief(**keys):
    return hero("Thief", "thief", from_behind=10, missile="sling", **keys)


@pytest.mark.parametrize("friends", [[], [dummy("Red")]])
def test_an_unseen_thief_strikes_once_at_four_better_past_the_shield_for_double(either, friends):
    blue = hero("Blue", "fighter", shield=True, hp=30, tactic="hold")
    fight = either(
        scene([*friends, thief()], blue, distance=60), "Thief: attack 10 15, damage 3 3", ALL_MISS, rounds=2
    )
    assert fight.facts("attack", "needed", who="Thief") == [10, 15]
    assert fight.facts("damage", "damage") == [6, 3]


def test_nobody_aims_at_him_or_turns_to_him_while_he_is_unseen(either):
    reds = [dummy("Red"), thief(hp=1, tactic="hold")]
    fight = either(scene(reds, [archer("Bow", targets="weakest"), man("Blue")], distance=40), ALL_MISS)
    assert (struck_by(fight, "Bow"), struck_by(fight, "Blue")) == (["Red"], ["Red"])


@pytest.mark.parametrize(("top", "stances"), [({}, []), ({"surprised": "Blues"}, ["backstab"])])
def test_a_noisy_companion_gives_him_away_unless_the_enemy_is_surprised(either, top, stances):
    reds = [dummy("Red"), hero("Thief", "thief", from_behind=10), man("Clank", from_behind=10)]
    fight = either(scene(reds, beast("orc"), distance=60, **top), ALL_MISS)
    assert [each.stance for each in fight.of("attack") if each.stance] == stances


def test_nobody_is_behind_both_sides():
    with pytest.raises(InputError, match="both behind his own side and behind the enemy"):
        scene(man("Red", behind=10, from_behind=10), dummy())
