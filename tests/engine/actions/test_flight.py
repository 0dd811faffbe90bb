"""Running away, and the chase."""

import pytest
from helpers.scenes import ALL_MISS, ALL_SCRATCH, archer, beast, dummy, hero, man, scene

from firstblow.analysis.compute import odds
from firstblow.analysis.method import Method
from firstblow.engine.enums import Outcome
from firstblow.reading.procedures import load_procedure

CHASE = ("run", "drop", "chase-ends", "out", "carry")


def fleer(name="Red", move=20, **keys):
    """He runs at once."""
    return man(name, flee_at=10, move=move, **keys)


def test_a_dwarf_in_plate_does_not_outrun_wolves():
    dwarf = hero("Dwarf", "dwarf", hp=8, armour="plate", flee_at=8)
    chased, let_go = (
        odds(
            scene(dwarf, {"monster": "wolf", "count": 6}, distance=10, pursuit=it),
            load_procedure("bx"),
            Method(fights=2000),
        ).combatants[0]
        for it in (True, False)
    )
    assert chased.flees.value == let_go.caught.value == 0
    assert min(let_go.flees.value, chased.caught.value) > 0.4


def test_the_slower_is_run_down_and_fights_on(either):
    fight = either(scene(fleer(), man("Blue")), ALL_MISS, rounds=2)
    assert fight.told(*CHASE) == "Red runs, Red is run_down"
    assert fight.told("attack", round=2) == "Red misses Blue, Blue misses Red"


def test_an_equal_gets_away_but_takes_the_blow_in_turning(either):
    fight = either(scene(fleer(move=40), man("Blue")), ALL_MISS)
    assert (fight.told("attack"), fight.out) == ("Blue misses Red", {"Red": "fled"})


def test_the_faster_escapes_the_blow_only_by_going_first(either):
    fight = either(scene(fleer(move=60), man("Blue")), ALL_MISS)
    assert (len(fight.of("attack")), fight.out) == (fight.together, {"Red": "fled"})


@pytest.mark.parametrize(
    ("blue", "top"),
    [({}, {"pursuit": False}), ({"tactic": "hold"}, {}), ({}, {"surprised": "Blues"})],
)
def test_he_is_gone_at_once_if_nobody_would_follow(either, blue, top):
    assert either(scene(fleer(), man("Blue", **blue), **top), ALL_MISS).told(*CHASE) == "Red is fled"


def test_the_party_lets_monsters_go(either):
    assert either(scene(man("Red"), fleer("Blue")), ALL_MISS).told(*CHASE) == "Blue is fled"


def test_a_rearguard_covers_him(either):
    assert either(scene([fleer(), man("Guard")], man("Blue")), ALL_MISS).told(*CHASE) == "Red is fled"


@pytest.mark.parametrize(("dice", "ending"), [("4 4", "run_down"), ("4 5", "out_of_sight")])
def test_each_round_that_he_keeps_ahead_he_may_be_lost_to_sight(either, dice, ending):
    """He has 80 feet more than reach to lose, at 30 a round."""
    fight = either(scene(fleer(move=30), man("Blue"), distance=95), f"Red: pursuit {dice}")
    assert fight.facts("chase-ends", "how") == [ending]


def test_the_hindmost_are_caught_and_one_at_most_by_each_pursuer(either):
    reds = [fleer("Fleet", 40), fleer("Slow", 30), fleer("Slowest", 20)]
    fight = either(scene(reds, man("Blue", move=90)), ALL_MISS)
    assert (fight.told("chase-ends"), fight.out) == ("Slowest is run_down", {"Fleet": "fled", "Slow": "fled"})


def test_slower_pursuers_are_left_behind(either):
    fight = either(
        scene(fleer(move=30), [man("Hound", move=60), man("Plodder", move=10)]), ALL_MISS, rounds=2
    )
    assert fight.told("attack", round=2) == "Red misses Hound, Hound misses Red"


@pytest.mark.parametrize(
    ("item", "monster", "needed"),
    [("rations", "wolf", 4), ("treasure", "orc", 4), ("oil", "wolf", 3), ("oil", "skeleton", 3)],
)
@pytest.mark.parametrize("stops", [True, False])
def test_what_he_drops_may_stop_them(either, item, monster, needed, stops):
    red = fleer(move=10, items=[f"2 {item}"], tactic="hold")
    fight = either(scene(red, beast(monster)), f"Red: pursuit {needed - (not stops)}", ALL_MISS)
    assert (fight.out, fight["Red"].uses) == ({"Red": "fled"} if stops else {}, [1])


@pytest.mark.parametrize(
    ("item", "monster"), [("food", "orc"), ("treasure", "wolf"), ("food", "ghoul"), ("oil", "fire giant")]
)
def test_he_keeps_what_would_not_tempt_them(either, item, monster):
    red = fleer(move=10, items=[item], tactic="hold")
    fight = either(scene(red, beast(monster, tactic="melee")), ALL_MISS)
    assert (fight.told(*CHASE), fight["Red"].uses) == ("Red runs, Red is run_down", [1])


def test_a_fleer_has_no_shield_and_missiles_too_take_two(either):
    reds = [man("First", hp=1), hero("Red", "fighter", shield=True, behind=10, tactic="hold")]
    blues = [man("Blue", move=60), archer("Bow", behind=10, targets="weakest")]
    encounter = scene(reds, blues, red_side={"retreat_at": 1})
    fight = either(encounter, "Blue: attack 20, damage 1", ALL_MISS, rounds=2)
    assert [fight.facts("attack", "needed", who=who, round=2) for who in ("Blue", "Bow")] == [[12], [11]]


@pytest.mark.parametrize(("move", "fate"), [(20, "fled"), (30, "helpless")])
def test_the_helpless_are_carried_only_if_nobody_could_then_overtake(either, move, fate):
    reds = [dummy("Held"), dummy("Red", behind=60)]
    ghoul = man("Ghoul", weapon=None, attacks=[{"effects": "paralysis"}], move=move)
    fight = either(
        scene(reds, ghoul, red_side={"retreat_at": 1}), "Ghoul: attack 20", "Held: save 1", ALL_MISS, rounds=2
    )
    assert fight.out == {"Held": fate, "Red": "fled"}


@pytest.mark.parametrize(("top", "blows", "out"), [({"frontage": 1}, 1, {}), ({}, 0, {"Blue": "fled"})])
def test_a_full_rank_behind_him_cuts_him_off_and_he_fights_on(either, top, blows, out):
    fight = either(scene([dummy("Red"), dummy("Sly", from_behind=30)], fleer("Blue"), **top), ALL_MISS)
    assert (len(fight.of("attack", who="Blue")), fight.out) == (blows, out)


def test_a_side_that_is_cut_off_loses_no_round_and_runs_once_the_way_is_open(either):
    reds = [dummy("First", hp=1), dummy("Red", behind=10)]
    blues = [dummy(), dummy("Sly", hp=2, from_behind=5)]
    fight = either(scene(reds, blues, frontage=1, red_side={"retreat_at": 1}), ALL_SCRATCH, rounds=3)
    assert (fight.told("chase-ends"), fight.declared("Red")) == ("Red is cut_off", ["sword", "sword", "flee"])


def test_one_at_bay_may_yet_win(either):
    fight = either(scene(fleer(), man("Blue", hp=1)), ALL_SCRATCH, rounds=2)
    assert fight.fight.outcome == Outcome.FIRST_SIDE_WINS
