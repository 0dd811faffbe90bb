"""Moments, waiting, lost actions, spoiled spells, surprise, flight and the end."""

import pytest
from helpers.scenes import (
    ALL_MISS,
    ALL_SCRATCH,
    BLUES_FIRST,
    REDS_FIRST,
    archer,
    beast,
    caster,
    man,
    play,
    run,
    scene,
)

from firstblow.engine.enums import Outcome
from firstblow.reading.procedures import load_procedure

TIE = ("Reds: initiative 3", "Blues: initiative 3")


def test_two_who_act_together_can_kill_each_other():
    fight = play(scene(man("Red", hp=1), man("Blue", hp=1)), "bx", *TIE, ALL_SCRATCH)
    assert fight.out == {"Red": "dead", "Blue": "dead"}
    assert (fight.fight.outcome, fight.fight.rounds_mattered) == (Outcome.MUTUAL_KILL, 0)


def test_one_who_falls_first_loses_his_action_and_order_has_mattered():
    fight = play(scene(man("Red", hp=1), man("Blue", hp=1)), "bx", *REDS_FIRST, ALL_SCRATCH)
    assert fight.told() == "Red hits Blue, Blue takes 1, Blue is dead, Blue loses his action"
    assert (fight.fight.outcome, fight.fight.rounds_mattered) == (Outcome.FIRST_SIDE_WINS, 1)


def test_one_who_falls_after_acting_loses_nothing():
    fight = play(scene(man("Red"), man("Blue", hp=1)), "bx", *BLUES_FIRST, ALL_SCRATCH)
    assert (fight.out, fight.fight.rounds_mattered) == ({"Blue": "dead"}, 0)


def test_a_round_that_loses_two_actions_has_mattered_once():
    fight = play(scene(man("Red", count=2), man("Blue", hp=[1, 1])), "bx", *REDS_FIRST, ALL_SCRATCH)
    assert (len(fight.of("lost-action")), fight.fight.rounds_mattered) == (2, 1)


def test_blows_together_are_wasted_on_the_doomed_and_blows_in_turn_are_not():
    encounter = scene(man("Red", count=2, targets="weakest"), man("Blue", hp=[1, 10]), surprised="Blues")
    together = play(encounter, "simple", ALL_SCRATCH)
    in_turn = play(encounter, "bx", "Reds: initiative 1", ALL_SCRATCH)
    assert together.told("attack") == "Red 1 hits Blue 1, Red 2 hits Blue 1"
    assert in_turn.told("attack") == "Red 1 hits Blue 1, Red 2 hits Blue 2"


def test_allies_in_turn_go_missile_then_magic_then_melee_then_as_listed():
    reds = [man("Sword", count=2), caster("Mage", behind=10), archer("Bow", behind=10)]
    fight = play(scene(reds, man("Blue")), "bx", *REDS_FIRST, ALL_SCRATCH)
    assert fight.order == "Bow, Mage, Sword 1, Sword 2, Blue"


def test_allies_who_share_a_moment_with_an_enemy_act_together():
    assert (
        play(scene(man("Red", count=2), man("Blue")), "bx", *TIE, ALL_SCRATCH).order == "Red 1 + Red 2 + Blue"
    )


@pytest.mark.parametrize("tactic", ["hold", "melee"])
def test_winning_initiative_never_costs_the_first_blow(tactic):
    encounter = scene(man("Red", tactic=tactic, move=10), man("Blue", hp=1), distance=40)
    fight = play(encounter, "bx", *REDS_FIRST, ALL_SCRATCH)
    assert fight.told("wait", "attack", "lost-action") == "Red waits, Red hits Blue, Blue loses his action"


def test_those_who_wait_strike_all_at_once():
    encounter = scene(man("Red", count=2, tactic="hold"), man("Blue"), distance=30)
    assert play(encounter, "bx", *REDS_FIRST, ALL_SCRATCH).order == "Red 1 + Red 2, Blue"


def test_a_waiting_archer_shoots_when_a_target_comes_into_range():
    fight = play(scene(archer("Red"), man("Blue"), distance=170), "bx", *REDS_FIRST, ALL_MISS)
    assert fight.told() == "Red waits, Blue moves 40, Red misses Blue, Blue waits"


def test_one_who_falls_while_he_waits_loses_nothing():
    encounter = scene(man("Red", hp=1, tactic="hold"), archer("Blue"), distance=30)
    fight = play(encounter, "bx", *REDS_FIRST, ALL_SCRATCH)
    assert (fight.out, fight.fight.rounds_mattered) == ({"Red": "dead"}, 0)


def test_waiting_ends_with_the_phase():
    encounter = scene(man("Red", hp=1), caster("Blue"), distance=30)
    fight = play(encounter, "detailed", ALL_SCRATCH)
    assert fight.told("wait", "lost-action") == "Red waits, Red loses his action"


def test_a_shot_ignores_a_move_of_its_own_moment_even_into_reach():
    fight = play(scene(archer("Red"), man("Blue", move=60), distance=60), "bx", *TIE, ALL_MISS)
    assert fight.facts("attack", "weapon") == ["short bow", "sword"]
    assert fight.facts("attack", "needed", who="Red") == [10], "at medium range, where he stood"


def test_a_shot_or_spell_cannot_reach_one_who_comes_into_range_in_its_own_moment():
    assert play(scene([archer("Bow"), caster("Mage")], man("Blue"), distance=170), "simple").order == ""


def test_a_shooter_who_finds_an_enemy_in_reach_uses_his_melee_weapon():
    fight = play(scene(archer("Red"), man("Blue"), distance=30), "bx", *BLUES_FIRST, ALL_MISS)
    assert fight.told() == "Blue moves 25, Blue misses Red, Red draws sword, Red misses Blue"


def test_a_beset_shooter_keeps_the_initiative_of_his_shot():
    reds = archer("Red", missile="crossbow", weapon="dagger")
    blues = [man("Blue"), man("Axe", weapon="battle axe")]
    fight = play(scene(reds, blues, distance=30), "bx", *BLUES_FIRST, ALL_SCRATCH)
    assert fight.order == "Blue, Axe, Red"


@pytest.mark.parametrize(
    ("procedure", "spoiled"), [("odd-dex", True), ("detailed", True), ("simple", False), ("d20", False)]
)
def test_a_caster_who_is_hurt_first_loses_the_spell_and_its_slot(procedure, spoiled):
    encounter = scene(caster("Mage", dex=3), archer("Bow", dex=18), distance=30)
    fight = play(encounter, procedure, ALL_SCRATCH, "everyone: initiative 10", rounds=2)
    assert fight.told("cast", "spoiled") == f"Mage {'loses' if spoiled else 'casts'} magic missile"
    assert fight.declared("Mage") == ["magic missile", "sword"]
    assert fight.fight.sides[0].spoiled == fight.fight.rounds_mattered == spoiled


@pytest.mark.parametrize(("dice", "attack"), [(TIE, 20), (REDS_FIRST, 20), (BLUES_FIRST, 1)])
def test_a_spell_survives_a_miss_and_a_wound_that_is_not_settled_before_it(dice, attack):
    script = f"everyone: attack {attack}, damage 1, effect 1"
    fight = play(scene(caster("Mage"), man("Blue")), "bx", *dice, script)
    assert fight.told("cast", "spoiled") == "Mage casts magic missile"


@pytest.mark.parametrize(
    ("save", "told"), [(11, "Mage loses magic missile"), (12, "Mage casts magic missile")]
)
def test_a_failed_save_spoils_a_spell_though_it_does_no_damage(save, told):
    blight = {"name": "blight", "effect": {"does": "modifier", "to_hit": -1, "save": "death"}}
    encounter = scene(caster("Mage"), caster("Blue", "blight"), spell=blight)
    fight = play(encounter, "bx", *BLUES_FIRST, f"Mage: save {save}", ALL_SCRATCH)
    assert fight.told("cast", "spoiled", who="Mage") == told


def test_a_caster_who_is_held_first_has_lost_the_slot_when_he_is_freed():
    reds = [caster("Mage", dex=10), caster("Priest", "cure light wounds", dex=3, tactic="auto", behind=10)]
    grip = {"name": "grip", "effect": {"does": "condition", "condition": "paralysed", "save": "spells"}}
    encounter = scene(reds, caster("Blue", "grip", dex=18), spell=grip)
    fight = play(encounter, "odd-dex", "Mage: save 1", ALL_MISS, rounds=3)
    assert fight.told("spoiled", "stand") == "Mage loses magic missile, Mage stands"
    assert fight.declared("Mage") == ["magic missile", "sword"]


def test_a_spell_that_finds_no_target_keeps_its_slot():
    fight = play(scene(caster("Mage"), man("Blue"), distance=170), "simple", ALL_SCRATCH, rounds=2)
    assert fight.order == " / Mage"


@pytest.mark.parametrize("procedure", ["bx", "segmented"])
def test_a_spell_that_has_found_no_target_keeps_its_slot_though_the_caster_is_then_hurt(procedure):
    encounter = scene(caster("Mage"), archer("Bow", missile="long bow"), distance=200)
    fight = play(encounter, procedure, *REDS_FIRST * 2, ALL_SCRATCH, rounds=2)
    assert (fight.declared("Mage"), fight.told("spoiled")) == (["magic missile"] * 2, "")


def test_a_surprised_side_declares_nothing_in_round_one_and_so_loses_nothing():
    encounter = scene(man("Red"), man("Blue", hp=[1, 10]), surprised="Blues", frontage=1)
    fight = play(encounter, "simple", ALL_SCRATCH, rounds=2)
    assert (fight.order, fight.fight.rounds_mattered) == ("Red / Red + Blue 2", 0)


@pytest.mark.parametrize(
    ("red", "blue", "order"), [(2, 3, "Blue"), (3, 2, "Red"), (1, 2, "Red + Blue"), (3, 6, "Red + Blue")]
)
def test_rolled_surprise_is_two_in_six_and_both_cancel(red, blue, order):
    encounter = scene(man("Red"), man("Blue"), surprised="roll")
    assert (
        play(encounter, "simple", f"Red: surprise {red}", f"Blue: surprise {blue}", ALL_MISS).order == order
    )


def test_an_idle_round_of_surprise_is_no_stalemate():
    encounter = scene(man("Red", tactic="hold"), man("Blue"), surprised="Blues", distance=30)
    assert play(encounter, "simple", ALL_MISS, rounds=2).order == " / Red + Blue"


def test_flee_at_is_judged_when_his_moment_comes():
    encounter = scene(man("Red", flee_at=9), man("Blue"), pursuit=False)
    fight = play(encounter, "bx", *BLUES_FIRST, ALL_SCRATCH)
    assert fight.told() == "Blue hits Red, Red takes 1, Red is fled"
    assert fight.fight.outcome == Outcome.SECOND_SIDE_WINS
    assert play(encounter, "bx", *TIE, ALL_SCRATCH).out == {}


def test_flight_that_was_not_declared_gives_no_bonus():
    fight = play(scene(man("Red", flee_at=10), man("Blue")), "bx", *BLUES_FIRST, "Blue: attack 9")
    assert (fight.facts("attack", "needed"), fight.out) == ([10], {"Red": "fled"})


def test_a_declared_fleer_is_easier_to_strike_and_to_shoot():
    reds = [man("Red", targets="weakest"), archer("Bow", behind=60)]
    encounter = scene(reds, man("Blue", hp=[1, 10]), blue_side={"retreat_at": 1})
    fight = play(encounter, "bx", *REDS_FIRST * 2, "Red: attack 20, damage 1", ALL_MISS, rounds=2)
    assert fight.facts("attack", "needed", who="Red") == [10, 8]
    assert fight.facts("attack", "needed", who="Bow") == [10, 8]
    assert fight.out == {"Blue 1": "dead", "Blue 2": "fled"}


def test_a_fleer_who_moves_first_gets_clean_away():
    encounter = scene(man("Red", targets="weakest"), man("Blue", hp=[1, 10]), blue_side={"retreat_at": 1})
    fight = play(encounter, "bx", *REDS_FIRST, *BLUES_FIRST, ALL_SCRATCH, rounds=2)
    assert fight.told(round=2) == "Blue 2 is fled"


def test_a_fight_that_both_sides_leave_is_undecided():
    fight = run(scene(man("Red", flee_at=10), man("Blue", flee_at=10)), "simple")
    assert (fight.outcome, fight.round) == (Outcome.UNDECIDED, 1)


def test_a_fight_that_cannot_end_is_soon_undecided():
    fight = run(scene(man("Red", tactic="hold"), man("Blue", tactic="hold"), distance=30), "bx")
    assert fight.outcome == Outcome.UNDECIDED
    assert fight.round <= 2


def test_a_fight_is_undecided_after_a_thousand_rounds():
    fight = run(scene(man("Red", hp=50_000), man("Blue", hp=50_000)), "simple")
    assert (fight.outcome, fight.round) == (Outcome.UNDECIDED, 1000)


def test_first_wins_round_one_only():
    fight = play(scene(man("Red"), man("Blue"), first="Blues"), "bx", *REDS_FIRST * 2, ALL_SCRATCH, rounds=2)
    assert fight.order == "Blue, Red / Red, Blue"


def test_first_outranks_a_slow_weapon():
    encounter = scene(man("Red"), man("Blue", weapon="battle axe"), first="Blues")
    assert play(encounter, "bx", *REDS_FIRST, ALL_SCRATCH).order == "Blue, Red"


def test_always_first_and_always_last_hold_whatever_the_dice():
    encounter = scene(man("Red", hp=30), [beast("zombie"), beast("pit viper"), man("Blue")])
    fight = play(encounter, "bx", *REDS_FIRST, *BLUES_FIRST, ALL_SCRATCH, "everyone: save 20", rounds=2)
    assert fight.order == "Viper, Red, Blue, Zombie / Viper, Blue, Red, Zombie"


@pytest.mark.parametrize("procedure", ["simple", "detailed"])
def test_where_nothing_is_sorted_first_and_always_have_no_effect(procedure):
    encounter = scene(man("Red"), [man("Quick", always="first"), man("Slow", always="last")], first="Reds")
    assert play(encounter, procedure, ALL_SCRATCH).order == "Red + Quick + Slow"


def test_with_movement_first_everyone_moves_before_initiative_counts():
    procedure = load_procedure("bx").switched(movement_first=True)
    fight = play(scene(man("Red"), man("Blue"), distance=45), procedure, *BLUES_FIRST, ALL_MISS)
    assert fight.told() == "Red moves 20, Blue moves 20, Blue misses Red, Red misses Blue"


def test_with_movement_first_a_shot_ignores_the_moves():
    procedure = load_procedure("bx").switched(movement_first=True)
    fight = play(scene(archer("Red"), man("Blue", move=60), distance=60), procedure, *BLUES_FIRST, ALL_MISS)
    assert fight.facts("attack", "weapon") == ["sword", "short bow"]
    assert fight.facts("attack", "needed", who="Red") == [10]


@pytest.mark.parametrize("name", ["bx", "detailed"])
def test_with_no_spoiling_a_hurt_caster_still_casts(name):
    procedure = load_procedure(name).switched(no_spoil=True)
    dice = BLUES_FIRST if name == "bx" else ()
    assert play(scene(caster("Mage"), man("Blue")), procedure, *dice, ALL_SCRATCH).order == "Blue, Mage"
