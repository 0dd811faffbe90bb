"""Narrow ground: the marching order, the second rank, cover, doorways and the dark."""

import pytest
from helpers.scenes import ALL_MISS, ALL_SCRATCH, archer, beast, caster, dummy, hero, man, play, scene

from firstblow.analysis.compute import odds
from firstblow.analysis.method import Method
from firstblow.reading.procedures import load_procedure


def test_a_slow_weapon_does_not_cost_her_her_place(either):
    reds = [hero("Dwarf", "dwarf", weapon="battle axe"), man("Fighter"), hero("Thief", "thief", behind=10)]
    fight = either(scene(reds, dummy(count=2), frontage=2, distance=25), ALL_MISS)
    assert {fight.name(each.who) for each in fight.of("attack")} == {"Dwarf", "Fighter", "Blue 1", "Blue 2"}


def test_the_order_holds_against_a_quicker_man_behind():
    reds = [man("Late", dex=10), man("Early", dex=18)]
    fight = play(scene(reds, dummy(dex=3), frontage=1, distance=30), "odd-dex", ALL_MISS)
    assert (fight.told("move"), fight.order) == ("Late moves 25", "Late, Blue")


def test_a_thief_behind_a_slow_dwarf_dies_about_as_often_under_bx_as_under_knave():
    reds = [
        hero("Fighter", "fighter", hp=8, armour="plate"),
        hero("Dwarf", "dwarf", hp=8, armour="plate", weapon="battle axe"),
        hero("Thief", "thief", hp=3, behind=10),
    ]
    encounter = scene(reds, {"monster": "orc", "count": 5}, frontage=2, distance=20)
    bx, knave = (odds(encounter, load_procedure(it), Method(fights=4000)) for it in ("bx", "knave"))
    assert bx.combatants[2].dies.value == pytest.approx(knave.combatants[2].dies.value, abs=0.05)
    assert bx.combatants[2].dies.value < bx.combatants[1].dies.value


def test_the_second_rank_does_not_run_past_a_first_that_holds(either):
    fight = either(scene([dummy("Red"), man("Eager", behind=10)], dummy(), frontage=1, distance=30))
    assert fight.told("move") == ""


def test_the_frail_step_up_last(either):
    reds = [man("Red", hp=1), hero("Thief", "thief", behind=10), man("Hireling", behind=10)]
    fight = either(scene(reds, man("Blue", hp=99), frontage=1), ALL_SCRATCH, rounds=2)
    assert [fight.name(each.whom) for each in fight.of("attack", who="Blue")] == ["Red", "Hireling"]


def test_of_those_in_one_rank_the_frail_give_way(either):
    reds = [hero("Mage", "magic-user", spells=[]), hero("Thief", "thief"), man("Red")]
    fight = either(scene(reds, man("Blue"), frontage=1), ALL_MISS)
    assert fight.told("attack") == "Red misses Blue, Blue misses Red"


@pytest.mark.parametrize(("weapon", "strikes"), [("spear", 1), ("pole arm", 1), ("two-handed sword", 0)])
def test_the_second_rank_strikes_with_a_long_weapon_and_is_not_struck(either, weapon, strikes):
    reds = [man("Red"), man("Second", weapon=weapon, behind=10), man("Third", weapon=weapon, behind=10)]
    fight = either(scene(reds, man("Blue"), frontage=1), ALL_MISS)
    assert fight.facts("attack", "stance", who="Second") == ["second-rank"] * strikes
    assert (fight.told("attack", who="Third"), fight.told("attack", who="Blue")) == ("", "Blue misses Red")


def test_on_open_ground_a_spear_reaches_no_further_than_a_sword(either):
    fight = either(scene([man("Red"), dummy("Second", weapon="spear", behind=10)], man("Blue")), ALL_MISS)
    assert fight.told("attack", who="Second") == ""


def test_the_wounded_change_places_with_the_man_behind(either):
    reds = [man("Red", wounds=7), man("Fresh", behind=10)]
    fight = either(scene(reds, man("Blue", hp=99), frontage=1), ALL_MISS, rounds=2)
    assert fight.told("change-places", "move") == "Red gives way to Fresh"
    assert fight.told("attack", round=2) == "Fresh misses Blue, Blue misses Fresh"
    assert len(fight.of("attack", who="Fresh", round=1)) == 1


@pytest.mark.parametrize(
    ("red", "behind"),
    [({"wounds": 6}, {}), ({"wounds": 7}, {"hp": 5}), ({"wounds": 7, "tactic": "melee"}, {})],
)
def test_but_not_for_a_scratch_nor_for_a_weakling_nor_against_his_tactic(either, red, behind):
    reds = [man("Red", **red), man("Behind", behind=10, **behind)]
    assert either(scene(reds, man("Blue"), frontage=1), ALL_MISS).told("change-places") == ""


def shot_at(either, blues, **top):
    fight = either(scene(archer("Red", targets="weakest"), blues, distance=40, **top), ALL_MISS)
    return fight.name(fight.of("attack")[0].whom)


@pytest.mark.parametrize(
    ("top", "target"), [({"frontage": 1}, "Blue"), ({"frontage": 2}, "Weak"), ({}, "Weak")]
)
def test_only_a_full_front_rank_screens(either, top, target):
    assert shot_at(either, [dummy(), dummy("Weak", hp=1, behind=10)], **top) == target


def test_a_man_does_not_screen_a_giant(either):
    assert shot_at(either, [dummy(), dummy("Giant", hp=1, behind=10, size="huge")], frontage=1) == "Giant"


def test_magic_is_not_screened(either):
    blues = [dummy(), dummy("Weak", hp=9, behind=10)]
    fight = either(scene(caster("Red", targets="weakest"), blues, frontage=1, distance=40), "Red: effect 1")
    assert fight.caught() == [["Weak"]]


def test_to_shoot_past_ones_own_full_rank_costs_two(either):
    encounter = scene([dummy("Red"), archer("Bow", behind=10)], dummy(), frontage=1, distance=20)
    assert either(encounter, ALL_MISS).facts("attack", "needed") == [11]


@pytest.mark.parametrize(("cover", "needed"), [(0, 9), (True, 11), (4, 13)])
def test_his_own_cover_counts_against_missiles(either, cover, needed):
    fight = either(scene(archer("Red"), dummy(cover=cover), distance=40), ALL_MISS)
    assert fight.facts("attack", "needed") == [needed]


def test_cover_is_lost_by_moving_and_is_nothing_against_a_blow(either):
    fight = either(scene(archer("Red"), man("Blue", cover=4, move=5), distance=40), ALL_MISS, rounds=2)
    assert fight.facts("attack", "needed", round=2) == [9]
    assert either(scene(man("Red"), dummy(cover=4)), ALL_MISS).facts("attack", "needed", who="Red") == [10]


@pytest.mark.parametrize(
    ("doorway", "reds", "blues"), [("Blues", 3, 1), (True, 3, 1), ("Reds", 1, 3), (False, 5, 5)]
)
def test_a_doorway_is_narrow_for_one_side(either, doorway, reds, blues):
    fight = either(scene(man("Red", count=5), man("Blue", count=5), doorway=doorway), ALL_MISS)
    strikers = [fight.name(each.who).split()[0] for each in fight.of("attack")]
    assert (strikers.count("Red"), strikers.count("Blue")) == (reds, blues)


def test_in_the_dark_only_those_with_infravision_strike_true(either):
    reds = [hero("Man", "fighter"), hero("Dwarf", "dwarf")]
    encounter = scene(reds, beast("orc", ac=9), darkness=True)
    fight = either(encounter, ALL_MISS)
    needed = [fight.facts("attack", "needed", who=who) for who in ("Man", "Dwarf", "Orc")]
    assert needed == [[14], [10], [14]]
    assert "Seeing in the dark: Dwarf, Orc." in encounter.notes[0]


@pytest.mark.parametrize(("calling", "feet", "acts"), [("elf", 60, 2), ("elf", 65, 0), ("magic-user", 20, 0)])
def test_nobody_shoots_or_casts_further_than_he_sees(either, calling, feet, acts):
    reds = [
        hero("Bow", calling, missile="long bow", tactic="shoot"),
        hero("Wand", calling, spells=["magic missile"], tactic="cast"),
    ]
    fight = either(scene(reds, dummy(), darkness=True, distance=feet), ALL_MISS, "everyone: effect 1")
    assert len(fight.of("attack", "cast")) == acts


@pytest.mark.parametrize(
    ("top", "side", "caught"),
    [({}, {}, 3), ({"frontage": 3}, {}, 5), ({"surprised": "Reds"}, {}, 5), ({}, {"spread": False}, 5)],
)
def test_a_party_with_room_and_warning_loses_half_at_most_to_one_breath(either, top, side, caught):
    encounter = scene(dummy("Red", count=5, hp=99), beast("red dragon"), distance=40, red_side=side, **top)
    assert len(either(encounter, "everyone: save 1").caught()[0]) == caught


def test_many_blows_fall_on_several_foes(either):
    hydra = man("Hydra", weapon=None, attacks=[{"name": "bite", "count": 8, "damage": "1d4"}], hp=99)
    fight = either(scene(dummy("Red", count=4), hydra), ALL_MISS)
    bitten = [each.whom for each in fight.of("attack", who="Hydra")]
    assert len(bitten) == 8
    assert len(set(bitten)) > 1


def test_they_do_so_too_where_first_blows_name_a_foe():
    hydra = man("Hydra", weapon=None, attacks=[{"name": "bite", "count": 8, "damage": "1d4"}], hp=99)
    fight = play(scene(dummy("Red", count=4), hydra), "chainmail", ALL_MISS)
    assert len({each.whom for each in fight.of("attack", who="Hydra")}) > 1


@pytest.mark.parametrize(("weapon", "ac", "noted"), [("sword", 4, False), ("battle axe", 5, True)])
def test_a_shield_does_not_count_beside_a_two_handed_weapon(weapon, ac, noted):
    encounter = scene(hero("Red", "fighter", shield=True, weapon=weapon), dummy())
    assert (encounter.sides[0].creatures[0].ac, any("shield" in it for it in encounter.notes)) == (ac, noted)


@pytest.mark.parametrize(("missile", "needed"), [("short bow", 13), ("sling", 14)])
def test_nor_while_he_draws_a_bow(either, missile, needed):
    encounter = scene(hero("Red", "fighter", shield=True, missile=missile), archer("Blue"), distance=40)
    assert either(encounter, ALL_MISS).facts("attack", "needed", who="Blue") == [needed]
