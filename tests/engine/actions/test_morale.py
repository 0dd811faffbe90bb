"""Morale, leaders, retainers, surrender, retreat and reinforcements."""

import pytest
from helpers.scenes import ALL_MISS, ALL_SCRATCH, archer, dummy, hero, man, play, run, scene

from firstblow.engine.enums import Outcome

SNIPER = archer("Red", targets="weakest")


def sniped(blues, **top):
    """Under ALL_SCRATCH, one who has a single hit point falls in each round."""
    return scene(SNIPER, blues, distance=30, **top)


def checks(fight):
    return [fight.told("morale", round=number + 1) for number in range(fight.fight.round)]


def test_a_group_checks_at_the_first_loss_and_when_half_are_out(either):
    fight = either(sniped(dummy("Orc", count=6, hp=1, morale=7)), ALL_SCRATCH, "everyone: morale 7", rounds=5)
    assert checks(fight) == ["Orc holds", "", "Orc holds", "", ""]


def test_a_group_that_rolls_over_its_score_flees_in_the_next_round(either):
    encounter = sniped(dummy("Orc", hp=[1, 9, 9], morale=7))
    script = (ALL_SCRATCH, "everyone: morale 8")
    assert either(encounter, *script).out == {"Orc 1": "dead"}
    fight = either(encounter, *script, rounds=2)
    assert fight.out == {"Orc 1": "dead", "Orc 2": "fled", "Orc 3": "fled"}
    assert fight.fight.outcome == Outcome.FIRST_SIDE_WINS


def test_each_group_checks_for_itself_when_its_side_loses_someone(either):
    blues = [dummy("Rat", hp=1), dummy("Orc", morale=6), dummy("Ogre", morale=10), dummy("Bones", morale=12)]
    fight = either(sniped(blues), ALL_SCRATCH, "Orc: morale 8", "Ogre: morale 8")
    assert checks(fight) == ["Orc breaks, Ogre holds"]


def test_two_reasons_in_one_round_make_one_check(either):
    fight = either(sniped(dummy("Orc", hp=[1, 9], morale=7)), ALL_SCRATCH, "everyone: morale 2", rounds=2)
    assert checks(fight) == ["Orc holds", ""]


def test_a_leader_lends_his_morale_and_his_fall_forces_a_check(either):
    blues = [dummy("Orc", hp=[1, 9, 9, 9, 9, 9], morale=6), dummy("Chief", hp=2, morale=10, leader=True)]
    fight = either(sniped(blues), ALL_SCRATCH, "everyone: morale 10", rounds=3)
    assert checks(fight) == ["Orc holds, Chief holds", "", "Orc breaks"]


def test_two_passes_end_the_checks(either):
    blues = [dummy("Orc", hp=[1, 1, 9], morale=6), dummy("Chief", hp=2, morale=6, leader=True)]
    fight = either(sniped(blues), ALL_SCRATCH, "everyone: morale 2", rounds=4)
    assert (len(fight.of("morale", who="Chief")), fight.out["Chief"], checks(fight)[3]) == (2, "dead", "")


def test_retainers_check_morale_and_player_characters_do_not(either):
    reds = [
        hero("Fallen", "fighter", hp=1, tactic="hold"),
        hero("Hero", "fighter", morale=6, tactic="hold"),
        hero("Porter", "fighter", morale=6, retainer=True, tactic="hold"),
    ]
    encounter = scene(reds, archer("Blue", targets="weakest"), distance=30)
    fight = either(encounter, ALL_SCRATCH, "Porter: morale 7", rounds=2)
    assert fight.out == {"Fallen": "dead", "Porter": "fled"}


def test_the_helpless_count_as_lost(either):
    reds = man("Red", spells="sleep", tactic="cast")
    encounter = scene(reds, dummy("Orc", count=6, hd=1, morale=7), distance=30)
    assert checks(either(encounter, "Red: caught 2", "everyone: morale 8")) == ["Orc breaks"]


def test_a_group_that_surrenders_does_so_as_it_breaks(either):
    fight = either(
        sniped(dummy("Orc", hp=[1, 9], morale=7, surrenders=True)), ALL_SCRATCH, "everyone: morale 8"
    )
    assert fight.out == {"Orc 1": "dead", "Orc 2": "surrendered"}
    assert (fight.fight.outcome, fight.fight.rounds_mattered) == (Outcome.FIRST_SIDE_WINS, not fight.together)


def test_a_side_retreats_once_it_has_lost_its_number(either):
    fight = either(sniped(dummy("Orc", hp=[1, 1, 9, 9]), blue_side={"retreat_at": 2}), ALL_SCRATCH, rounds=3)
    assert fight.declared("Orc 4") == ["sword", "sword", "flee"]
    assert list(fight.out.values()) == ["dead", "dead", "fled", "fled"]


def test_reinforcements_arrive_at_the_start_of_their_round_behind_their_front(either):
    blues = [man("Blue"), man("Late", arrives=3, behind=30)]
    fight = either(scene(man("Red"), blues), ALL_MISS, rounds=3)
    assert (
        fight.told(who="Late")
        == fight.told(who="Late", round=3)
        == "Late arrives, Late moves 30, Late misses Red"
    )


def test_a_standoff_is_no_stalemate_while_reinforcements_are_due():
    fight = run(scene(dummy("Red"), [dummy(), man("Late", arrives=5, hp=999)], distance=30), "bx")
    assert fight.outcome == Outcome.SECOND_SIDE_WINS


@pytest.mark.parametrize(("die", "order"), [(20, "Late, Red, Blue"), (1, "Red, Blue, Late")])
def test_a_latecomer_rolls_for_his_place_in_an_order_that_is_rolled_once(die, order):
    encounter = scene(man("Red"), [man("Blue"), man("Late", arrives=2)])
    dice = ("Red: initiative 15", "Blue: initiative 10", f"Late: initiative {die}")
    assert play(encounter, "d20", *dice, ALL_SCRATCH, rounds=2).order == f"Red, Blue / {order}"


def test_a_latecomer_has_an_opening_of_his_own():
    encounter = scene(
        man("Red", hp=30, targets="weakest"), [man("Blue"), man("Late", hp=20, weapon="spear", arrives=2)]
    )
    assert (
        play(encounter, "chainmail", ALL_SCRATCH, rounds=3).order
        == "Red, Blue / Red + Late, Blue / Red, Blue + Late"
    )
