"""The line of battle: reach, movement and frontage."""

import pytest
from helpers.scenes import ALL_MISS, ALL_SCRATCH, REDS_FIRST, archer, beast, man, play, scene


def test_a_mover_stops_five_feet_short_and_strikes_in_the_same_round():
    fight = play(scene(man("Red"), man("Blue", tactic="hold"), distance=30), "simple", ALL_MISS)
    assert fight.told() == "Red moves 25, Red misses Blue, Blue misses Red"


def test_a_mover_goes_no_further_than_his_move():
    encounter = scene(man("Red", move=20), man("Blue", tactic="hold"), distance=60)
    fight = play(encounter, "simple", ALL_MISS, rounds=3)
    assert fight.facts("move", "feet") == [20, 20, 15]
    assert fight.order == " /  / Red + Blue"


@pytest.mark.parametrize(
    ("distance", "red_move", "blue_move", "feet"),
    [(35, 40, 20, [20, 10]), (30, 40, 40, [12, 13]), (30, 20, 40, [8, 17]), (100, 40, 20, [40, 20])],
)
def test_sides_that_move_at_once_share_the_gap_by_their_moves(distance, red_move, blue_move, feet):
    encounter = scene(man("Red", move=red_move), man("Blue", move=blue_move), distance=distance)
    assert play(encounter, "simple", ALL_MISS).facts("move", "feet") == feet


def test_the_gap_is_shared_by_how_far_each_front_would_advance():
    reds = [man("Post", tactic="hold"), man("Red", behind=30)]
    fight = play(scene(reds, man("Blue"), distance=30), "simple", ALL_MISS)
    assert fight.told("move") == "Red moves 35, Blue moves 20"


def test_nobody_passes_a_standing_enemy_to_get_at_one_behind():
    blues = [man("Guard", tactic="hold"), man("Prize", hp=1, tactic="hold", behind=10)]
    fight = play(scene(man("Red", move=120, targets="weakest"), blues, distance=20), "simple", ALL_MISS)
    assert fight.told("move", "attack") == "Red moves 15, Red misses Guard, Guard misses Red"


def test_when_the_front_falls_the_next_man_is_the_front():
    blues = [man("Guard", hp=1, tactic="hold"), man("Prize", tactic="hold", behind=20)]
    fight = play(scene(man("Red"), blues), "simple", ALL_SCRATCH, rounds=2)
    assert fight.told("move", "attack", round=2) == "Red moves 20, Red hits Prize, Prize hits Red"


def test_one_who_has_an_enemy_in_reach_does_not_move():
    fight = play(scene(man("Red"), man("Blue"), distance=30), "bx", *REDS_FIRST, ALL_MISS)
    assert fight.told("move") == "Red moves 25"


def test_one_who_has_struck_does_not_move_on():
    blues = [man("Guard", hp=1, tactic="hold"), man("Prize", tactic="hold", behind=20)]
    assert play(scene(man("Red"), blues), "detailed", ALL_SCRATCH).told("move") == ""


def test_one_whose_foe_falls_before_his_moment_closes_with_the_next():
    reds = [man("Quick", dex=18), man("Slow", dex=12)]
    blues = [man("Guard", hp=1, dex=3), man("Prize", dex=3, tactic="hold", behind=20)]
    fight = play(scene(reds, blues), "odd-dex", ALL_SCRATCH)
    assert fight.told("move", "attack", who="Slow") == "Slow moves 20, Slow hits Prize"


def test_a_withdrawal_is_at_half_speed_and_is_his_whole_action():
    encounter = scene(man("Red", tactic="withdraw"), man("Blue", tactic="hold"))
    assert play(encounter, "bx", *REDS_FIRST).told() == "Red moves -20, Blue waits"


def test_a_withdrawer_can_be_followed_and_gives_no_bonus():
    fight = play(scene(man("Red", tactic="withdraw"), man("Blue")), "bx", *REDS_FIRST, "Blue: attack 9")
    assert fight.told() == "Red moves -20, Blue moves 20, Blue misses Red"


def test_a_blow_may_strike_one_who_was_in_reach_before_the_moves_of_its_moment():
    encounter = scene(man("Red", tactic="withdraw"), man("Blue", tactic="hold"))
    assert play(encounter, "simple", ALL_MISS).told() == "Red moves -20, Blue misses Red"


@pytest.mark.parametrize("distance", [5, 30])
def test_a_frontage_lets_only_the_first_listed_fight(distance):
    encounter = scene(man("Red", count=4), man("Blue", count=3), frontage=2, distance=distance)
    fight = play(encounter, "simple", ALL_MISS, rounds=2)
    assert fight.order == "Red 1 + Red 2 + Blue 1 + Blue 2 / Red 1 + Red 2 + Blue 1 + Blue 2"


@pytest.mark.parametrize("tactic", ["melee", "hold"])
def test_the_second_rank_steps_up_ten_feet_as_a_place_opens(tactic):
    blues = man("Blue", hp=[1, 10, 10, 10], tactic=tactic)
    fight = play(scene(man("Red", targets="weakest"), blues, frontage=2), "simple", ALL_SCRATCH, rounds=2)
    assert fight.told("move") == "Blue 3 moves 10"
    assert fight.order == "Red + Blue 1 + Blue 2 / Red + Blue 2 + Blue 3"


def test_the_second_rank_of_a_corridor_can_shoot():
    encounter = scene([man("Red"), archer("Archer")], man("Blue"), frontage=1)
    assert play(encounter, "simple", ALL_MISS).facts("attack", "weapon", who="Archer") == ["short bow"]


@pytest.mark.parametrize(("rules", "bonus"), [("bx", 0), ("odd", 1)])
@pytest.mark.parametrize(("feet", "needed"), [(50, 9), (51, 10), (100, 10), (101, 11), (150, 11)])
def test_a_missile_is_surer_at_short_range_and_less_sure_at_long(feet, needed, rules, bonus):
    encounter = scene(archer("Red"), man("Blue", tactic="hold"), distance=feet, rules=rules)
    assert play(encounter, "simple", ALL_MISS).facts("attack", "needed") == [needed - bonus]


def test_range_is_measured_between_the_shooter_and_his_target():
    encounter = scene(archer("Red", behind=30), man("Blue", tactic="hold"), distance=121)
    assert play(encounter, "simple").told("attack") == ""


@pytest.mark.parametrize(
    ("thac0", "ac", "roll", "hit"),
    [(19, 5, 14, True), (19, 5, 13, False), (20, -5, 20, True), (5, 9, 1, False), (5, 9, 2, True)],
)
def test_a_blow_hits_at_thac0_less_armour_class_and_the_ends_of_the_die_are_certain(thac0, ac, roll, hit):
    encounter = scene(man("Red", thac0=thac0), man("Blue", ac=ac), surprised="Blues")
    fight = play(encounter, "simple", f"Red: attack {roll}", "everyone: damage 1")
    assert fight.facts("attack", "hit") == [hit]


def test_a_hit_does_at_least_one_point():
    encounter = scene(man("Red", damage="1d4-3"), man("Blue"), surprised="Blues")
    assert play(encounter, "simple", "Red: attack 20, damage 1")["Blue"].hp == 9


def test_several_attacks_are_one_action_and_fall_on_one_foe():
    encounter = scene(man("Red", count=5), beast("owl bear"), surprised="Reds")
    fight = play(encounter, "simple", "Bear: attack 20 1 20, damage 2 3")
    assert fight.facts("attack", "weapon") == ["claw", "claw", "bite"]
    assert sorted(me.hp for me in fight.fight.combatants) == [5, 10, 10, 10, 10, 10]
