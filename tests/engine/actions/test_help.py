"""Help on its way, sentries, and friends who wake sleepers."""

import pytest
from helpers.scenes import ALL_MISS, ALL_SCRATCH, archer, beast, caster, dummy, hero, man, scene

from firstblow.engine.enums import Outcome
from firstblow.errors import InputError


def arrivals(fight):
    return {
        fight.name(each.who): round
        for round, events in enumerate(fight.by_round(), 1)
        for each in events
        if each.kind == "arrive"
    }


@pytest.mark.parametrize("round", [1, 3])
def test_a_group_comes_together_in_the_round_that_is_rolled(either, round):
    encounter = scene(dummy("Red"), [dummy(), dummy("Late", count=2, arrives="1d4")])
    fight = either(encounter, f"Late 1: arrival {round}", ALL_MISS, rounds=4)
    assert arrivals(fight) == {"Late 1": round, "Late 2": round}


@pytest.mark.parametrize("arrives", [0, 1001, "10d200", "soon", True])
def test_what_is_no_round_is_refused(arrives):
    with pytest.raises(InputError) as raised:
        scene(dummy("Red"), [dummy(), dummy("Late", arrives=arrives)])
    assert raised.value.key == "arrives"


def test_help_still_comes_when_the_guards_are_down_and_from_as_far_off(either):
    encounter = scene(man("Red"), [man("Blue", hp=1), dummy("Late", arrives=3)], distance=30)
    fight = either(encounter, ALL_SCRATCH, rounds=3)
    assert fight.told(round=2) == ""
    assert fight.told("arrive", "move", round=3) == "Late arrives, Red moves 25"


def test_but_not_to_join_a_retreat(either):
    encounter = scene(man("Red"), [man("Blue", hp=1), man("Late", arrives=3)], blue_side={"retreat_at": 1})
    fight = either(encounter, ALL_SCRATCH, rounds=3)
    assert (fight.fight.outcome, fight.fight.round) == (Outcome.FIRST_SIDE_WINS, 1)


def test_in_the_lull_the_party_tends_its_hurt_and_kills_the_sleepers(either):
    reds = [caster("Mage", "sleep"), man("Red", wounds=6, move=0), hero("Cleric", "cleric", 2, arrives=2)]
    encounter = scene(reds, [dummy(), man("Late", arrives=3)], distance=60)
    fight = either(encounter, "Mage: caught 8", "Cleric: effect 3", rounds=2)
    assert (fight["Red"].hp, fight.told("sleeper-slain")) == (8, "Red slays Blue")


def test_help_comes_so_many_rounds_after_the_sentry_is_away_and_he_with_it(either):
    blues = [dummy(), man("Sentry", sentry=True), man("Late", arrives="1d4")]
    fight = either(scene(dummy("Red"), blues, distance=60), "Late: arrival 2", rounds=3)
    assert (fight.told("fetch", round=1), arrivals(fight)) == (
        "Sentry fetches help",
        {"Sentry": 3, "Late": 3},
    )
    assert fight.fight.sides[1].lost == 0


def test_nobody_comes_if_he_is_stopped(either):
    blues = [man("Sentry", hp=1, sentry=True), man("Late", arrives=2)]
    fight = either(scene(archer("Red"), blues, distance=60), ALL_SCRATCH, rounds=5)
    assert (fight.fight.outcome, fight.out) == (Outcome.FIRST_SIDE_WINS, {"Sentry": "dead", "Late": "coming"})


def test_a_sentry_needs_someone_to_fetch():
    with pytest.raises(InputError, match="nobody for him to fetch"):
        scene(man("Red"), man("Blue", sentry=True))


def slept(either, friend, red=None):
    """Blue falls asleep in round 1, and the other is too big for the spell."""
    reds = [caster("Mage", "sleep"), *([red] if red else [])]
    encounter = scene(reds, [dummy(hd="4"), {"hd": "6"} | friend], distance=200)
    return either(encounter, "Mage: caught 8", ALL_MISS, rounds=2)


def test_a_friend_spends_his_round_to_wake_a_sleeper(either):
    fight = slept(either, man("Friend", move=20, behind=40))
    assert fight.told("move", "wake", round=2) == "Friend moves 10, Friend wakes Blue"
    assert fight.out == {}


@pytest.mark.parametrize(
    "friend",
    [
        beast("wolf", move=10),
        man("Great", move=10, hd="9"),
        man("Chief", move=10, leader=True, count=2),
        man("Busy", move=10, tactic="melee"),
        man("Far", move=10, behind=60),
    ],
)
def test_but_not_a_beast_nor_his_betters_nor_one_with_other_orders_nor_one_far_off(either, friend):
    assert slept(either, friend).out == {"Blue": "helpless"}


def test_nor_one_whom_the_enemy_has_overrun(either):
    fight = slept(either, man("Friend", move=20, behind=60), man("Red", move=230))
    assert fight.told("wake") == ""


def test_one_who_is_set_upon_leaves_the_sleeper_and_fights(either):
    fight = slept(either, man("Friend", move=20), man("Red", move=95))
    assert (fight.told("wake") == "") == (fight.told("draw") == "Friend draws sword") == (not fight.together)


def test_help_that_missed_its_sides_checks_has_its_own(either):
    late = man("Late", count=4, hp=1, morale=9, arrives=2)
    encounter = scene(man("Red", hp=99), [man("Blue", hp=1), late])
    fight = either(encounter, ALL_SCRATCH, "everyone: morale 2", rounds=4)
    assert [len(fight.of("morale", round=it)) for it in (1, 2, 3, 4)] == [0, 1, 1, 0]
