"""The scripted tactics, `targets`, and what a sensible player does."""

import pytest
from helpers.scenes import ALL_MISS, Reporter, archer, beast, caster, dummy, hero, man, play, run, scene

from firstblow.engine.enums import Outcome


def plans(reds, blues, rounds=1, procedure="simple", **top):
    """What Red declares, with free dice."""
    return run(scene(reds, blues, **top), procedure, Reporter(rounds)).referee.declared("Red")


def mage(*spells, level=5, **keys):
    return hero("Red", "magic-user", level, spells=list(spells), **{"behind": 10, **keys})


def orcs(count=6, **keys):
    return beast("orc", count=count, **{"hp": 4, **keys})


@pytest.mark.parametrize(
    ("tactic", "feet", "told"),
    [
        ("melee", 30, "Red moves 25, sword"),
        ("hold", 30, ""),
        ("hold", 5, "sword"),
        ("shoot", 30, "short bow"),
        ("shoot", 5, "sword"),
        ("shoot", 170, ""),
        ("auto", 30, "short bow"),
        ("auto", 5, "sword"),
        ("auto", 170, "Red moves 40, short bow"),
    ],
)
def test_a_man_with_a_sword_and_a_bow_follows_his_tactic(tactic, feet, told):
    fight = play(scene(archer("Red", tactic=tactic), dummy(), distance=feet), "simple", ALL_MISS)
    assert ", ".join(filter(None, [fight.told("move"), *fight.facts("attack", "weapon", who="Red")])) == told


def test_cast_goes_through_his_spells_as_listed_even_in_reach_and_then_fights():
    red = caster("Red", "shield", "magic missile", "shield", hp=99)
    assert plans(red, man("Blue", hp=99), rounds=4) == ["shield", "magic missile", "shield", "sword"]


@pytest.mark.parametrize(("keys", "then"), [({"missile": "sling"}, "sling"), ({}, "sword")])
def test_a_caster_with_no_spells_left_shoots_or_holds(keys, then):
    fight = run(scene(caster("Red", **keys), dummy(hp=99), distance=30), "simple", Reporter(2)).referee
    assert (fight.declared("Red"), fight.told("move")) == (["magic missile", then], "")


def test_an_archer_out_of_range_waits_for_an_enemy_who_is_coming():
    fight = play(scene(archer("Red", tactic="auto"), man("Blue"), distance=300), "simple")
    assert fight.told("move") == "Blue moves 40"


def test_two_archers_out_of_range_advance_until_they_can_shoot():
    fight = run(scene(archer("Red", tactic="auto"), archer("Blue", tactic="auto"), distance=900), "bx")
    assert fight.outcome != Outcome.UNDECIDED


def test_one_who_has_thrown_his_last_closes():
    assert plans(man("Red", missile="spear"), dummy(hp=99), rounds=2, distance=30) == ["spear", "sword"]


def targets_of(red, blues, fights):
    encounter = scene(red, blues, distance=30)
    referees = [run(encounter, "simple", Reporter(1), number=number).referee for number in range(fights)]
    return [each.name(each.of("attack", who="Red")[0].whom) for each in referees]


def test_targets_are_drawn_evenly_from_those_that_can_be_reached():
    drawn = targets_of(
        archer("Red"), [dummy("Near"), dummy("Far", behind=120), dummy("Beyond", behind=121)], 200
    )
    assert set(drawn) == {"Near", "Far"}
    assert 75 <= drawn.count("Near") <= 125


def test_targets_may_be_the_weakest_or_the_casters():
    blues = [dummy("Stout"), dummy("Weak", hp=20, wounds=17, count=2), dummy("Mage", spells="sleep")]
    assert set(targets_of(archer("Red", targets="weakest"), blues, 20)) == {"Weak 1", "Weak 2"}
    assert set(targets_of(archer("Red", targets="casters"), blues, 20)) == {"Mage"}


def test_a_liking_for_casters_does_not_reach_past_the_front():
    blues = [dummy("Guard"), dummy("Mage", spells="sleep", behind=10)]
    assert set(targets_of(man("Red", targets="casters"), blues, 5)) == {"Guard"}


@pytest.mark.parametrize(
    ("blues", "spell"),
    [
        (orcs(), "sleep"),
        (beast("ogre", hp=19), "sleep (one creature)"),
        (beast("skeleton", count=6), "magic missile"),
        (beast("troll"), "magic missile"),
    ],
)
def test_sleep_is_for_a_crowd_and_not_for_the_undead_or_the_huge(blues, spell):
    assert plans([man("Guard"), mage("magic missile", "sleep")], blues, distance=60) == [spell]


@pytest.mark.parametrize(("feet", "spell"), [(60, "fire ball"), (20, "magic missile")])
def test_no_fire_ball_is_planned_near_friends(feet, spell):
    assert plans([man("Guard"), mage("magic missile", "fire ball")], orcs(), distance=feet) == [spell]


def test_a_fire_ball_is_kept_if_the_enemy_closes_first():
    encounter = scene([man("Guard"), mage("fire ball")], orcs(), distance=40)
    assert play(encounter, "bx", ALL_MISS, winner="Blues").told("cast", "damage") == ""


def test_a_fire_ball_goes_over_a_melee_at_those_far_behind_it():
    blues = [man("Blue"), dummy("Rear", count=3, behind=40)]
    encounter = scene([man("Guard"), mage("fire ball")], blues)
    fight = play(encounter, "simple", ALL_MISS, "everyone: effect 5, save 1")
    assert fight.caught() == [["Rear 1", "Rear 2", "Rear 3"]]


@pytest.mark.parametrize(("procedure", "moves"), [("bx", ""), ("simple", ""), ("detailed", "Guard moves 35")])
def test_fighters_do_not_run_into_a_friends_fire_ball(procedure, moves):
    encounter = scene([man("Guard"), mage("fire ball")], orcs(hp=30, tactic="hold"), distance=40)
    fight = play(encounter, procedure, ALL_MISS, "everyone: effect 5, save 1", winner="Reds")
    assert (fight.told("cast"), fight.told("move")) == ("Red casts fire ball", moves)


def test_no_fire_is_wasted_on_one_who_is_immune():
    reds = [man("Guard"), mage("fire ball", "lightning bolt")]
    assert plans(reds, beast("fire giant", hp=50), distance=60) == ["lightning bolt"]


@pytest.mark.parametrize(
    ("hp", "wounds", "plan"),
    [(10, 0, "mace"), (10, 2, "mace"), (10, 7, "cure light wounds"), (60, 30, "mace")],
)
def test_healing_is_for_when_it_helps(hp, wounds, plan):
    reds = [hero("Red", "cleric", 2), man("Guard", hp=hp, wounds=wounds)]
    assert plans(reds, orcs()) == [plan]


@pytest.mark.parametrize(("monster", "weapon"), [("orc", "sword"), ("werewolf", "silver dagger")])
def test_he_draws_a_weapon_that_can_hurt_the_foe(monster, weapon):
    assert plans(man("Red", items="silver dagger"), beast(monster)) == [weapon]


def test_he_strikes_the_foe_whom_he_can_hurt():
    assert set(targets_of(archer("Red", tactic="auto"), [beast("wight", count=3), dummy("Acolyte")], 8)) == {
        "Acolyte"
    }


def test_one_who_cannot_hurt_the_foe_does_not_close_with_it():
    reds = [man("Red"), man("Knight", weapon="sword +1")]
    fight = play(scene(reds, beast("wight", tactic="hold"), distance=30), "simple", ALL_MISS)
    assert fight.told("move") == "Knight moves 25"


@pytest.mark.parametrize(
    ("friend", "distance"),
    [
        (man("Friend"), 5),
        (hero("Friend", "magic-user", spells="sleep", behind=10), 60),
        (hero("Friend", "magic-user", spells="web", behind=10), 5),
        (man("Friend", items="holy water"), 5),
        (man("Friend", items="burning oil"), 30),
    ],
)
def test_a_party_with_nothing_that_would_work_runs(friend, distance):
    assert plans([man("Red"), friend], beast("wight"), distance=distance) == ["flee"]


@pytest.mark.parametrize(
    "friend",
    [
        hero("Friend", "magic-user", spells="magic missile", behind=10),
        hero("Friend", "cleric", 3),
        man("Friend", items="holy water", behind=10),
    ],
)
def test_a_party_stands_while_a_friend_has_something_to_try(friend):
    assert plans([man("Red"), friend], beast("wight")) == ["sword"]


def test_a_magic_user_with_no_spells_stays_out_of_melee_while_he_has_a_guard():
    fight = play(scene([man("Guard"), mage()], dummy(), distance=20), "simple", ALL_MISS, rounds=2)
    assert fight.told("move") == "Guard moves 15"
    assert plans([man("Guard"), mage(behind=0)], dummy()) == ["withdraw"]


def test_a_magic_user_fights_if_his_is_the_only_weapon_that_bites():
    reds = [man("Guard"), mage(weapon="silver dagger")]
    assert (
        play(scene(reds, beast("wight")), "simple", ALL_MISS).told("attack", who="Red") == "Red misses Wight"
    )


@pytest.mark.parametrize(
    ("blues", "plan"),
    [(orcs(2), "dagger"), (orcs(3), "sleep"), (beast("pit viper"), "sleep"), (caster("Mage", hd=2), "sleep")],
)
def test_players_keep_their_spells_when_swords_will_easily_do(blues, plan):
    reds = [hero("Knight", "fighter", 9), mage("sleep")]
    assert plans(reds, blues, distance=60)[0].startswith(plan)


def test_a_villain_has_no_later_fight_to_keep_his_spells_for():
    assert plans(man("Hero"), [hero("Knight", "fighter", 9), mage("magic missile")], distance=60) == [
        "magic missile"
    ]


def test_no_spell_is_spent_on_an_enemy_who_is_running_away():
    reds = [dummy("Guard"), mage("2 magic missile", targets="weakest")]
    encounter = scene(reds, dummy(hp=[1, 9, 9], morale=6), distance=60)
    fight = play(encounter, "simple", "Red: effect 1", "everyone: morale 12", rounds=2)
    assert fight.declared("Red") == ["magic missile", "dagger"]


def test_a_round_in_which_someone_only_runs_away_is_no_stalemate():
    reds = [dummy("Guard", flee_at=10), mage()]
    assert run(scene(reds, dummy(), distance=30, surprised="Reds"), "simple").outcome != Outcome.UNDECIDED
