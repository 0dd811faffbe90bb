"""Each spell, scrolls and turning, under a procedure that settles together and one that goes in turn."""

import pytest
from helpers.scenes import ALL_MISS, ALL_SCRATCH, archer, beast, caster, dummy, hero, man, play, scene


def at(feet, reds, blues, **top):
    return scene(reds, blues, distance=feet, **top)


def test_under_simple_one_who_fails_his_save_still_acts_that_round():
    encounter = scene(caster("Priest", "finger of death", hp=5), man("Blue"))
    fight = play(encounter, "simple", "Blue: save 1, attack 20, damage 5")
    assert fight.out == {"Priest": "dead", "Blue": "dead"}


def test_under_detailed_an_arrow_spoils_a_finger_of_death():
    encounter = at(60, archer("Elf"), caster("Priest", "finger of death"))
    assert (
        play(encounter, "detailed", "Elf: attack 20, damage 1").told("spoiled")
        == "Priest loses finger of death"
    )
    assert play(encounter, "detailed", "Elf: attack 1, save 1").out == {"Elf": "dead"}


def test_sleep_takes_hit_dice_weakest_first_with_no_save(either):
    blues = [dummy("Gnoll", hd=2, count=2), dummy("Hob", hd="1+1"), dummy("Kobold", hd="1/2", count=2)]
    fight = either(at(240, caster("Mage", "sleep"), blues), "Mage: caught 6")
    assert fight.out == dict.fromkeys(["Kobold 1", "Kobold 2", "Hob", "Gnoll 1"], "helpless")
    assert fight.dice["Mage", "caught"] == ["2d8"]


def test_sleep_on_a_crowd_passes_over_the_undead_and_those_past_four_hit_dice(either):
    blues = [dummy("Bones", hd=1, tags="undead"), dummy("Ogre", hd="4+1", hp=1), dummy("Bear", hd=4, count=2)]
    fight = either(at(30, caster("Mage", "sleep"), blues), "Mage: caught 16")
    assert set(fight.out) == {"Bear 1", "Bear 2"}


@pytest.mark.parametrize(("hd", "out"), [("4+1", {"Blue": "helpless"}), (5, {})])
def test_sleep_takes_one_creature_of_four_hit_dice_and_one(either, hd, out):
    assert either(at(30, caster("Mage", "sleep"), dummy(hd=hd))).out == out


def test_one_who_is_put_to_sleep_still_acts_only_if_it_settles_together(either):
    fight = either(scene(caster("Mage", "sleep"), man("Blue", hd="4+1")), ALL_MISS)
    assert fight.told("attack") == ("Blue misses Mage" if fight.together else "")
    assert fight.out == {"Blue": "helpless"}


@pytest.mark.parametrize(("level", "missiles"), [(1, 1), (5, 1), (6, 3), (10, 3), (11, 5)])
def test_magic_missiles_always_hit_and_multiply_with_level(either, level, missiles):
    fight = either(at(150, caster("Mage", level=level), dummy(hp=40, ac=-9)), "everyone: effect 6")
    assert fight.facts("damage", "damage") == [7] * missiles


@pytest.mark.parametrize(
    ("calling", "spell", "feet"),
    [
        ("magic-user", "sleep", 240),
        ("magic-user", "magic missile", 150),
        ("magic-user", "charm person", 120),
        ("magic-user", "light", 120),
        ("magic-user", "hold person", 120),
        ("cleric", "hold person", 180),
        ("magic-user", "web", 10),
        ("magic-user", "fire ball", 240),
        ("magic-user", "lightning bolt", 180),
        ("cleric", "finger of death", 120),
        ("magic-user", "death spell", 240),
    ],
)
def test_a_spell_reaches_its_range_and_no_further(calling, spell, feet):
    red = hero("Red", calling, spells=spell, tactic="cast")
    script = "everyone: caught 4, effect 1, save 20"
    cast = [len(play(at(gap, red, dummy()), "simple", script).of("cast")) for gap in (feet, feet + 1)]
    assert cast == [1, 0]


def test_a_charmed_person_fights_for_the_caster(either):
    blues = [dummy("Blue", hp=5), dummy("Wolf", tags=[], behind=5)]
    fight = either(at(30, caster("Mage", "charm person", behind=0), blues), "Blue: save 15", ALL_MISS)
    assert fight.told("change-sides") == "Blue joins Reds"
    blues[0]["tactic"] = "melee"
    fight = either(at(60, caster("Mage", "charm person"), blues), "Blue: save 15", ALL_MISS, rounds=3)
    assert fight.told("attack", who="Blue", round=3) == "Blue misses Wolf"


def test_a_save_against_spells_resists_a_charm(either):
    assert either(at(30, caster("Mage", "charm person"), dummy()), "Blue: save 16").told("change-sides") == ""


@pytest.mark.parametrize("spell", ["charm person", "hold person"])
@pytest.mark.parametrize("blue", [dummy(tags=[]), dummy(tags=["person", "undead"])])
def test_charm_and_hold_need_a_living_person(either, spell, blue):
    assert either(at(30, caster("Mage", spell), blue)).told("save", "effect") == ""


def test_shield_gives_armour_class_two_against_missiles_and_four_otherwise(either):
    blues = [man("Blue", move=20), archer("Bow", behind=50)]
    fight = either(at(30, caster("Mage", "shield"), blues, surprised="Blues"), ALL_MISS, rounds=3)
    assert fight.facts("attack", "needed", who="Bow", round=3) == [17]
    assert fight.facts("attack", "needed", who="Blue") == [15]


def test_shield_never_worsens_armour_class(either):
    fight = either(scene(caster("Mage", "shield", ac=0), man("Blue")), ALL_MISS, rounds=2)
    assert fight.facts("attack", "needed", who="Blue") == [19, 19]


def test_protection_from_evil_helps_saves_and_hinders_blows(either):
    fight = either(
        scene(caster("Red", "protection from evil"), beast("pit viper"), surprised="Blues"),
        "Viper: attack 20, damage 1",
        "Red: save 11, attack 1",
        rounds=2,
    )
    assert (fight.facts("attack", "needed", who="Viper"), fight.out) == ([18 - 9 + 1], {})


def test_protection_from_evil_keeps_off_the_enchanted_until_he_melees_them(either):
    red = caster("Red", "protection from evil", "shield", weapon="sword +1")
    fight = either(scene(red, beast("gargoyle"), surprised="Blues"), ALL_MISS, rounds=4)
    assert fight.told("attack", round=2) == ""
    assert len(fight.of("attack", who="Gargoyle", round=4)) == 4


@pytest.mark.parametrize(("save", "out"), [(15, {"Blue": "helpless"}), (16, {})])
def test_light_on_the_eyes_blinds_one_who_fails_a_save(either, save, out):
    assert either(at(30, caster("Mage", "light"), dummy()), f"Blue: save {save}").out == out


@pytest.mark.parametrize(("wounds", "hp"), [(9, 6), (2, 10)])
def test_cure_light_wounds_heals_a_d6_and_one_up_to_full(either, wounds, hp):
    reds = [caster("Priest", "cure light wounds"), dummy("Hurt", wounds=wounds)]
    assert either(at(30, reds, dummy()), "Priest: effect 4")["Hurt"].hp == hp


def test_healing_that_settles_with_a_wound_can_keep_him_standing():
    reds = [caster("Priest", "cure light wounds", behind=10), man("Hurt", wounds=8)]
    script = ("Priest: effect 4", "Hurt: attack 1", "Blue: attack 20, damage 6")
    assert play(scene(reds, man("Blue")), "simple", *script)["Hurt"].hp == 1


def test_cure_light_wounds_ends_paralysis(either):
    reds = [man("Red"), man("Priest", spells="cure light wounds", behind=10, move=0)]
    ghoul = beast("ghoul", move=0)
    fight = either(scene(reds, ghoul), "Ghoul: attack 20, damage 1", "Red: save 1", ALL_MISS, rounds=3)
    assert fight.told("out", "stand") == "Red is helpless, Red stands"
    assert (fight["Red"].hp, fight.declared("Red")) == (9, ["sword", "sword"])


@pytest.mark.parametrize(("script", "hp"), [("attack 10, effect 3", 6), ("attack 9", 10)])
def test_cause_light_wounds_needs_a_melee_hit(either, script, hp):
    encounter = scene(caster("Priest", "cause light wounds"), man("Blue"), surprised="Blues")
    assert either(encounter, f"Priest: {script}")["Blue"].hp == hp


def test_bless_helps_only_the_allies_who_are_not_yet_in_melee(either):
    reds = [man("Front"), caster("Priest", "bless", behind=10), archer("Bow", behind=60)]
    fight = either(scene(reds, man("Blue", hp=30)), ALL_SCRATCH, rounds=2)
    assert fight.caught() == [["Bow", "Priest"]]
    assert fight.facts("attack", "needed", who="Bow") == [10, 9]
    assert fight.facts("damage", "damage", who="Blue", round=2) == [2, 1]


def test_bless_adds_one_to_morale(either):
    reds = [caster("Priest", "bless"), dummy("Guard", count=2, hp=[1, 10], retainer=True, morale=7)]
    encounter = at(30, reds, archer("Blue", targets="weakest"))
    assert either(encounter, ALL_SCRATCH, "Guard 1: morale 8").told("morale") == "Guard holds"


@pytest.mark.parametrize(("save", "out"), [(17, {"Blue": "helpless"}), (18, {})])
def test_hold_person_on_one_is_saved_at_two_worse(either, save, out):
    assert either(at(30, caster("Priest", "hold person"), dummy()), f"Blue: save {save}").out == out


def test_hold_person_on_a_group_catches_a_d4(either):
    fight = either(
        at(30, caster("Priest", "hold person"), dummy(count=6)), "Priest: caught 3", "everyone: save 15"
    )
    assert (len(fight.out), fight.facts("save", "needed")) == (3, [16] * 3)
    assert fight.dice["Priest", "caught"] == ["1d4"]


def test_a_web_holds_men_for_the_fight_with_no_save(either):
    blues = [dummy("Near"), dummy("Far", behind=20)]
    assert either(at(10, caster("Mage", "web"), blues)).out == {"Near": "helpless"}


@pytest.mark.parametrize(("monster", "rounds"), [("hill giant", 2), ("ogre", 4)])
def test_the_strong_break_out_of_a_web(either, monster, rounds):
    encounter = scene(caster("Mage", "web"), beast(monster, name="Blue"), surprised="Blues")
    fight = either(encounter, ALL_MISS, rounds=rounds + 1)
    assert len(fight.of("attack", who="Blue")) == len(fight.of("attack", who="Blue", round=rounds + 1)) == 1


def test_a_fire_ball_does_a_d6_a_level_within_twenty_feet_and_half_on_a_save(either):
    blues = [dummy("Near", hp=30), dummy("Edge", hp=31, behind=20), dummy("Far", hp=32, behind=21)]
    mage = caster("Mage", "fire ball", level=5, targets="weakest")
    fight = either(at(60, mage, blues), "Mage: effect 21", "Near: save 15", "Edge: save 16")
    assert fight.told("damage") == "Near takes 21, Edge takes 10"
    assert fight.dice["Mage", "effect"] == ["5d6"]


def test_a_fire_ball_cast_by_rote_burns_friends_too(either):
    reds = [dummy("Friend"), caster("Mage", "fire ball", behind=30)]
    fight = either(at(20, reds, dummy()), "Mage: effect 4", "everyone: save 1")
    assert fight.told("damage") == "Friend takes 4, Blue takes 4"


def test_a_lightning_bolt_runs_sixty_feet_and_spares_friends(either):
    blues = [dummy("Near", hp=30), dummy("Edge", hp=30, behind=60), dummy("Far", behind=61)]
    reds = [dummy("Friend"), caster("Mage", "lightning bolt", level=6, behind=10)]
    fight = either(at(10, reds, blues), "Mage: effect 20", "Near: save 16", "Edge: save 15")
    assert fight.told("damage") == "Near takes 10, Edge takes 20"


def test_haste_doubles_moves_and_attacks_but_not_spells(either):
    reds = [caster("Mage", "haste", "magic missile", "magic missile"), man("Red", move=20)]
    fight = either(at(65, reds, dummy(hp=30)), ALL_MISS, "Mage: effect 1", rounds=2)
    assert fight.facts("move", "feet") == [20, 40]
    assert (len(fight.of("attack", who="Red")), len(fight.of("cast", round=2))) == (2, 1)


@pytest.mark.parametrize(("save", "out"), [(11, {"Blue": "dead"}), (12, {})])
def test_a_finger_of_death_slays_one_who_fails_against_death(either, save, out):
    assert either(at(30, caster("Priest", "finger of death"), dummy(hp=90)), f"Blue: save {save}").out == out


def test_a_death_spell_takes_hit_dice_of_the_living_up_to_seven(either):
    blues = [dummy("Giant", hd=8), dummy("Bones", hd=1, tags="undead"), dummy("Bear", hd=7, count=3)]
    fight = either(
        at(30, caster("Mage", "death spell"), blues), "Mage: caught 20", "Bear 1: save 7", "Bear 2: save 8"
    )
    assert (fight.out, fight.dice["Mage", "caught"]) == ({"Bear 1": "dead"}, ["4d8"])


def test_wisdom_helps_a_save_against_magic_but_not_against_poison(either):
    red = hero("Red", "fighter", wis=16, tactic="hold")
    magic = either(at(30, red, caster("Blue", "finger of death")), "Red: save 20")
    poison = either(scene(red, beast("pit viper"), surprised="Reds"), ALL_SCRATCH, "Red: save 20")
    assert (magic.facts("save", "needed"), poison.facts("save", "needed")) == ([10], [12])


def test_a_scroll_is_read_once_at_the_least_level_that_could_cast_it(either):
    reader = man("Red", items="scroll of fire ball", tactic="cast")
    fight = either(at(60, reader, dummy(hp=30)), "Red: effect 20", "Blue: save 1", rounds=2)
    assert (fight.declared("Red"), fight.dice["Red", "effect"]) == (["scroll of fire ball", "sword"], ["5d6"])


def test_a_scroll_can_be_spoiled():
    encounter = at(30, man("Red", items="scroll of sleep", tactic="cast"), archer("Blue"))
    assert play(encounter, "detailed", ALL_SCRATCH).told("spoiled").startswith("Red loses scroll of sleep")


def priest(level):
    return hero("Priest", "cleric", level, spells=[], move=0)


def test_turning_drives_off_hit_dice_of_undead_weakest_first(either):
    blues = [beast("zombie", count=2, tactic="hold"), beast("skeleton", count=2, tactic="hold"), dummy()]
    fight = either(at(30, priest(1), blues), "Priest: turning 9, caught 5")
    assert fight.out == dict.fromkeys(["Skeleton 1", "Skeleton 2", "Zombie 1"], "fled")


def test_one_roll_turns_only_the_kinds_that_it_is_enough_for(either):
    blues = [beast("zombie", tactic="hold"), beast("skeleton", tactic="hold")]
    assert either(at(30, priest(1), blues), "Priest: turning 8, caught 12").out == {"Skeleton": "fled"}


def test_a_successful_turning_always_affects_one(either):
    fight = either(at(30, priest(10), beast("spectre", count=2, tactic="hold")), "Priest: caught 2")
    assert fight.out == {"Spectre 1": "dead"}


def test_a_cleric_turns_again_until_he_fails(either):
    encounter = at(30, priest(1), beast("skeleton", count=6, tactic="hold"))
    fight = either(encounter, "Priest: turning 7 6, caught 2", rounds=3)
    assert fight.declared("Priest") == ["turn undead", "turn undead", "mace"]


def test_turning_is_no_spell_and_a_wound_does_not_spoil_it():
    fight = play(scene(priest(2), beast("skeleton")), "detailed", ALL_SCRATCH, "Priest: caught 2")
    assert fight.out == {"Skeleton": "fled"}


TURNING = """
    7 9 11 - - - - -
    T 7 9 11 - - - -
    T T 7 9 11 - - -
    D T T 7 9 11 - -
    D D T T 7 9 11 -
    D D D T T 7 9 11
    D D D D T T 7 9
    D D D D D T T 7
    D D D D D D T T
    D D D D D D D T
    D D D D D D D D
"""


@pytest.mark.parametrize(("level", "row"), list(enumerate(TURNING.strip().splitlines(), 1)))
def test_turning_follows_the_table(level, row):
    columns = [
        {"hd": 1},
        {"hd": 2},
        {"hd": 2, "special_abilities": 1},
        *({"hd": hd} for hd in (3, 4, 5, 6, 9)),
    ]
    for column, entry in zip(columns, row.split(), strict=True):
        encounter = at(30, priest(level), dummy(tags="undead", **column))
        if entry.isdigit():
            assert play(encounter, "simple", f"Priest: turning {int(entry) - 1}").out == {}
        roll = f"turning {entry}, " if entry.isdigit() else ""
        script = [] if entry == "-" else [f"Priest: {roll}caught 12"]
        fate = {"-": None, "D": "dead"}.get(entry, "fled")
        assert play(encounter, "simple", *script).out.get("Blue") == fate


def test_a_users_own_spell_is_made_of_the_same_effects(either):
    frost = {
        "name": "Frost fan", "aim": "foes", "range": 30,
        "effect": [
            {"does": "damage", "dice": "1d4", "per_level": True, "element": "cold",
             "save": "wands", "half": True},
            {"does": "modifier", "name": "numb", "to_hit": -2, "rounds": 2},
        ],
    }  # fmt: skip
    blues = [man("Blue", hp=20), dummy("Yeti", immune="cold", behind=10)]
    encounter = scene(caster("Mage", "frost fan", level=3), blues, spell=frost, surprised="Blues")
    fight = either(encounter, "Mage: effect 9", "Blue: save 13", ALL_MISS, rounds=3)
    assert fight.told("damage") == "Blue takes 4"
    assert fight.facts("attack", "needed", who="Blue") == [12, 10]


def test_a_users_own_spell_replaces_a_built_in_one_of_its_name(either):
    own = {"name": "Magic Missile", "range": 60, "effect": {"does": "damage", "dice": 9}}
    assert either(at(30, caster("Mage"), dummy(), spell=own))["Blue"].hp == 1


def brief(condition, rounds):
    return {
        "name": "hex",
        "range": 60,
        "effect": {"does": "condition", "condition": condition, "rounds": rounds},
    }


def test_one_blow_slays_a_sleeper_who_is_still_in_the_line(either):
    encounter = scene(caster("Mage", "hex"), man("Blue", hp=50), spell=brief("asleep", 3), surprised="Blues")
    assert either(encounter, rounds=2).told(round=2) == "Mage slays Blue, Blue is dead"


def test_a_wound_wakes_a_sleeper(either):
    encounter = at(
        30, caster("Mage", "hex", "magic missile"), man("Blue"), spell=brief("asleep", 9), surprised="Blues"
    )
    assert either(encounter, ALL_SCRATCH, rounds=3).declared("Blue") == ["stand", "stand", "sword"]


def test_one_whose_charm_wears_off_goes_back_to_his_own_side(either):
    blues = [dummy(), dummy("Wolf", behind=50)]
    fight = either(at(30, caster("Mage", "hex"), blues, spell=brief("charmed", 2)), rounds=2)
    assert fight.told("change-sides") == "Blue joins Reds, Blue joins Blues"


def test_a_brief_paralysis_does_not_cut_short_a_lasting_one(either):
    hexes = brief("paralysed", 2)
    hexes["effect"] = [{"does": "condition", "condition": "paralysed"}, hexes["effect"]]
    assert either(at(30, caster("Mage", "hex"), dummy(), spell=hexes)).out == {"Blue": "helpless"}


def test_a_fire_ball_spares_a_helpless_friend_whom_the_enemy_has_left_far_behind(either):
    reds = [dummy("Friend"), caster("Mage", "2 shield", "fire ball", behind=150)]
    script = ("Ghoul: attack 20, damage 1, save 1", "Friend: save 1", "Mage: effect 1", ALL_MISS)
    assert either(scene(reds, beast("ghoul")), *script, rounds=3).caught()[-1] == ["Ghoul"]
