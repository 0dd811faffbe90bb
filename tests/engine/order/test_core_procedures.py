"""The telling moments of the twelve core procedures."""

import pytest
from helpers.scenes import ALL_MISS, ALL_SCRATCH, archer, beast, caster, man, order, play, scene, totals

HIGH = {"high_ground": True}


def test_simple_has_everyone_act_at_once():
    reds = [man("Sword"), archer("Bow", behind=10), caster("Mage", behind=10)]
    assert order("simple", reds, man("Blue", hp=1)) == "Sword + Bow + Mage + Blue"


def test_detailed_goes_missiles_melee_and_magic_and_then_those_who_moved():
    reds = [man("Late", behind=20), caster("Mage", behind=10), man("Sword"), archer("Bow", behind=10)]
    assert order("detailed", reds, man("Blue")) == "Bow, Sword + Blue, Mage, Late"


def test_detailed_has_a_closer_and_his_foe_strike_together_after_the_move():
    assert order("detailed", man("Red"), man("Blue", tactic="hold"), distance=30) == "Red + Blue"


def test_detailed_lets_a_spell_go_off_before_a_warrior_can_close():
    assert order("detailed", caster("Mage"), man("Blue"), distance=30) == "Mage, Blue"


def test_detailed_puts_a_shot_after_a_move_in_the_post_move_phase():
    encounter = scene(archer("Red", tactic="auto"), archer("Blue", missile="long bow"), distance=180)
    fight = play(encounter, "detailed", ALL_MISS)
    assert fight.told("attack", "move") == "Blue misses Red, Red moves 40, Red misses Blue"


def test_bx_rolls_a_d6_a_side_each_round_and_a_tie_is_one_moment():
    dice = ("Reds: initiative 4 2 5", "Blues: initiative 3 6 5")
    found = order("bx", man("Red", dex=3), man("Blue", dex=18), *dice, rounds=3)
    assert found == "Red, Blue / Blue, Red / Red + Blue"


def test_bx_puts_slow_weapons_last_in_their_sides_order():
    reds = [man("Axe", weapon="battle axe"), archer("Bolt", missile="crossbow", behind=10), man("Red")]
    blues = [man("Pike", weapon="pike"), man("Blue")]
    assert (
        order("bx", reds, blues, "Reds: initiative 6", "Blues: initiative 1") == "Red, Blue, Bolt, Axe, Pike"
    )


@pytest.mark.parametrize(
    ("red", "blue", "essay", "book"),
    [
        ("sword", "sword", "Red, Blue / Red, Blue", "Red, Blue / Red, Blue"),
        ("sword", "spear", "Blue, Red / Red, Blue", "Blue, Red / Red, Blue"),
        ("spear", "sword", "Red, Blue / Blue, Red", "Red, Blue / Blue, Red"),
        ("mace", "sword", "Blue, Red / Red, Blue", "Red, Blue / Red, Blue"),
        ("sword", "mace", "Red, Blue / Blue, Red", "Red, Blue / Red, Blue"),
        ("mace", "battle axe", "Blue, Red / Red, Blue", "Blue, Red / Red, Blue"),
    ],
)
def test_chainmail_gives_the_opening_to_the_longer_weapon_and_the_rest_to_the_shorter(red, blue, essay, book):
    foes = man("Red", weapon=red), man("Blue", weapon=blue)
    assert (order("chainmail", *foes, rounds=2), order("chainmail-book", *foes, rounds=2)) == (essay, book)


def test_chainmail_makes_the_side_that_closed_the_attacker_for_the_whole_fight():
    found = order("chainmail", man("Red", tactic="hold"), man("Blue"), distance=30, rounds=2)
    assert found == "Blue, Red / Blue, Red"


@pytest.mark.parametrize("distance", [5, 30])
def test_chainmail_takes_the_encounters_attacker_if_both_closed_or_neither(distance):
    assert order("chainmail", man("Red"), man("Blue"), distance=distance, attacker="Blues") == "Blue, Red"


def test_chainmail_lets_high_ground_outrank_length():
    spear, dagger = {"weapon": "spear"}, {"weapon": "dagger"}
    found = order("chainmail", man("Red", **spear), man("Blue", **dagger), blue_side=HIGH, rounds=2)
    assert found == "Blue, Red / Blue, Red"
    found = order("chainmail", man("Red", **spear), man("Blue", **dagger), red_side=HIGH, rounds=2)
    assert found == "Red, Blue / Red, Blue"


def test_chainmail_lets_a_longer_defender_meet_an_attacker_from_high_ground():
    found = order("chainmail", man("Red"), man("Blue", weapon="spear"), red_side=HIGH, rounds=2)
    assert found == "Blue, Red / Red, Blue"


def test_chainmail_compares_each_striker_with_his_own_target():
    reds = [man("Spear", weapon="spear", hp=5), man("Dagger", weapon="dagger")]
    assert order("chainmail", reds, man("Blue", targets="weakest")) == "Spear, Dagger + Blue"


def test_the_opening_lasts_until_an_enemy_has_been_in_reach():
    found = order("chainmail", man("Red"), man("Blue", weapon="spear"), distance=120, rounds=3)
    assert found == " / Blue, Red / Red, Blue"


def test_a_round_of_surprise_in_reach_uses_up_the_opening():
    found = order("chainmail", man("Red"), man("Blue", weapon="spear"), surprised="Blues", rounds=2)
    assert found == "Red / Red, Blue"


def test_chainmail_has_missiles_before_magic_and_segmented_has_magic_first():
    foes = archer("Bow"), caster("Mage")
    assert order("chainmail", *foes, distance=30) == "Bow"
    dice = ("Reds: initiative 6", "Blues: initiative 1")
    assert order("segmented", *foes, *dice, distance=30) == "Mage, Bow"


@pytest.mark.parametrize("procedure", ["chainmail", "segmented"])
def test_pass_through_fire_catches_a_mover_where_he_now_stands_even_in_reach(procedure):
    encounter = scene(archer("Red", missile="hand axe"), man("Blue"), distance=40)
    fight = play(encounter, procedure, ALL_MISS, "everyone: initiative 3")
    assert fight.facts("attack", "weapon") == ["hand axe", "sword"]
    assert fight.facts("attack", "needed", who="Red") == [9]


def test_pass_through_fire_is_only_at_an_enemy_who_moved():
    encounter = scene(archer("Red", tactic="auto"), man("Blue", tactic="hold"), distance=170)
    fight = play(encounter, "segmented", "everyone: initiative 3")
    assert fight.told("move", "attack") == "Red moves 40"


def test_segmented_sorts_every_phase_by_one_roll():
    reds, blues = [man("Red"), archer("Bow", behind=9)], [man("Blue"), archer("Sling", behind=9)]
    found = order("segmented", reds, blues, "Reds: initiative 1", "Blues: initiative 2")
    assert found == "Sling, Bow, Blue, Red"


@pytest.mark.parametrize(("dex", "found"), [(13, "Red, Orc"), (12, "Red + Orc"), (11, "Orc, Red")])
def test_odd_dex_sets_dexterity_against_a_monsters_move_in_inches(dex, found):
    assert order("odd-dex", man("Red", dex=dex, move=60), beast("orc")) == found


def test_odd_faq_has_each_player_roll_and_the_enemy_share_a_die():
    reds = [man("Deft", dex=13), man("Plain", dex=12), man("Clumsy", dex=8)]
    blues = [man("Blue", move=90), man("Sly", dex=18)]
    dice = ("Deft: initiative 5", "Plain: initiative 3", "Clumsy: initiative 3", "Blues: initiative 3")
    assert order("odd-faq", reds, blues, *dice) == "Deft, Sly, Plain + Blue, Clumsy"


@pytest.mark.parametrize(
    ("keys", "total"),
    [
        ({"armour": "plate", "dex": 14}, 5),
        ({"weapon": "spear", "move": 30}, 6),
        ({"weapon": "mace", "armour": "chain", "dex": 8}, 3),
        ({"weapon": "battle axe", "armour": "leather", "dex": 17}, 8),
        ({"weapon": "two-handed sword", "dex": 4}, 5),
        ({"weapon": "lance", "dex": 12, "encumbered": True}, 5),
        ({"weapon": "pike", "move": 10, "armour": "leather"}, 7),
        ({"move": 20}, 4),
        ({"move": 40}, 6),
        ({"move": 60}, 7),
        ({"move": 20, "missile": "sling"}, 9),
        ({"move": 20, "tactic": "cast", "spells": "magic missile"}, 10),
        ({"move": 20, "tactic": "cast", "spells": "finger of death"}, 7),
        ({"move": 20, "tactic": "cast", "items": "scroll of magic missile"}, 1),
        ({"move": 20, "powers": "fire breath"}, 11),
        ({"move": 20, "powers": "petrifying gaze"}, 12),
    ],
)
def test_judges_guild_adds_up_action_armour_and_dexterity_or_speed(keys, total):
    assert totals("judges-guild", man("Red", **keys), distance=30) == [total]


def test_judges_guild_has_the_orcs_spear_beat_the_fighter_in_plate():
    fighter, orc = man("Red", armour="plate", dex=14), beast("orc", weapon="spear")
    assert order("judges-guild", fighter, orc, rules="odd") == "Orc, Red"


@pytest.mark.parametrize(("dex", "found"), [(11, "Red, Blue"), (10, "Red + Blue"), (9, "Blue, Red")])
def test_judges_guild_gives_a_tie_to_dexterity_counting_none_as_ten(dex, found):
    assert order("judges-guild", man("Red", dex=dex), man("Blue", move=40)) == found


@pytest.mark.parametrize(
    ("keys", "semper", "flipped"),
    [
        ({"weapon": "spear", "dex": 13}, [2, 1], [2, 0]),
        ({"weapon": "mace", "dex": 8, "encumbered": True}, [-3, -2], [-3, -1]),
        ({"weapon": "battle axe", "dex": 9, "move": 60}, [0, 0], [0, 0]),
        ({"weapon": "morning star", "move": 26}, [0, -1], [0, -2]),
        ({"move": 42}, [1, 1], [1, 1]),
        ({"move": 41}, [0, 0], [0, 0]),
    ],
)
def test_semper_counts_length_in_the_opening_and_the_flip_reverses_it_afterwards(keys, semper, flipped):
    dice = ("Red: initiative 6 6", "Blues: initiative 1 1")
    assert totals("semper", man("Red", **keys), *dice, rounds=2) == semper
    assert totals("semper-flip", man("Red", **keys), *dice, rounds=2) == flipped


def test_semper_gives_a_shot_nothing_for_the_weapon_at_his_side():
    dice = ("Red: initiative 6", "Blues: initiative 1")
    assert totals("semper", archer("Red", weapon="spear"), *dice, distance=100) == [0]


@pytest.mark.parametrize(
    ("winner", "found"), [("Red", "Red, Blue 1, Blue 2"), ("Blues", "Blue 1, Blue 2, Red")]
)
def test_semper_settles_a_tie_by_a_roll_off_in_which_those_who_share_a_die_are_one(winner, found):
    dice = ("Red: initiative 3", "Blues: initiative 4", f"{winner}: roll-off 1")
    assert order("semper", man("Red", weapon="spear"), man("Blue", count=2), *dice) == found


def test_d20_rolls_once_for_each_player_and_each_other_group():
    reds = [man("Deft", dex=18), man("Clumsy", dex=9)]
    blues = [man("Orc", count=2), man("Ogre")]
    dice = ("Deft: initiative 10", "Clumsy: initiative 13", "Orc: initiative 13", "Ogre: initiative 20")
    assert order("d20", reds, blues, *dice, rounds=2) == " / ".join(["Ogre, Deft, Orc 1, Orc 2, Clumsy"] * 2)


def test_d20_gives_a_tie_to_the_higher_modifier_and_then_to_a_roll_off_that_stands():
    assert (
        order("d20", man("Red", dex=9), man("Blue"), "Red: initiative 11", "Blue: initiative 10")
        == "Blue, Red"
    )
    dice = ("everyone: initiative 10", "Blue: roll-off 1")
    assert order("d20", man("Red", dex=11), man("Blue"), *dice, rounds=2) == "Blue, Red / Blue, Red"


def test_d20_places_a_surprised_side_for_the_whole_fight():
    dice = ("Red: initiative 1", "Blue: initiative 20")
    assert order("d20", man("Red"), man("Blue"), *dice, surprised="Blues", rounds=2) == "Red / Blue, Red"


def test_d20_gives_a_reach_weapon_one_extra_blow_a_round():
    encounter = scene(man("Red", weapon="lance"), [man("Ant"), man("Bee")], distance=30)
    dice = ("Red: initiative 1", "Ant: initiative 20", "Bee: initiative 19")
    fight = play(encounter, "d20", *dice, ALL_SCRATCH)
    assert (fight.order, fight.facts("damage", "damage")) == ("Red, Ant, Bee, Red", [1] * 4)


def test_d20_gives_no_extra_blow_to_the_surprised_nor_to_the_one_who_closed():
    lancer, dice = man("Red", weapon="lance"), ("Red: initiative 20", "Blue: initiative 1")
    assert order("d20", lancer, man("Blue"), *dice, distance=30, surprised="Reds") == "Blue"
    assert order("d20", lancer, man("Blue"), *dice, distance=30) == "Red, Blue"


@pytest.mark.parametrize(
    ("keys", "distance", "die", "damage"),
    [
        ({"weapon": "spear", "tactic": "hold"}, 15, 20, [6]),
        ({"weapon": "spear", "tactic": "hold"}, 14, 20, [3]),
        ({"weapon": "spear", "tactic": "hold"}, 30, 1, [3]),
        ({"weapon": "spear", "move": 5}, 30, 20, [3]),
        ({"weapon": "sword", "tactic": "hold"}, 30, 20, [3]),
        ({"weapon": "pike", "tactic": "hold"}, 30, 20, [3, 6]),
    ],
)
def test_d20_doubles_only_a_waiting_braced_blow_at_one_who_came_ten_feet(keys, distance, die, damage):
    encounter = scene(man("Red", **keys), man("Blue"), distance=distance)
    script = (f"Red: initiative {die}", "Blue: initiative 10, attack 1", "everyone: attack 20, damage 3")
    assert play(encounter, "d20", *script).facts("damage", "damage") == damage


def test_a_braced_or_reach_weapon_counts_only_under_d20():
    encounter = scene(man("Red", weapon="pike", tactic="hold", dex=18), man("Blue"), distance=30)
    assert play(encounter, "odd-dex", ALL_SCRATCH).facts("damage", "damage") == [1, 1]
