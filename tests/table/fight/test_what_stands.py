"""Whatever the log has shown is a fact, which only Undo takes back."""

import pytest
from helpers.scenes import archer, beast, caster, dummy, hero, man, scene
from helpers.tabling import Table

from firstblow.engine.enums import Fate
from firstblow.errors import InputError
from firstblow.table.commands.typing_in import handles
from firstblow.web.players_page import players_view
from firstblow.web.view import view


def test_a_hit_stays_on_its_target_when_others_arrive(table):
    played = table(scene(man("Aldric"), beast("ogre", hp=19)), mapless=True).begin(6, 1).say("15")
    played.reinforce(1, beast("goblin", count=6, hp=1))
    assert (played.asks, len(played.live.fight.sides[1].line)) == ("Aldric hits Ogre: damage?", 7)
    assert played.say("5")["Ogre"].hp == 14


def ghoul_claws_corin(table):
    played = table(scene(man("Corin", hp=20), beast("ghoul", hp=9)), mapless=True).begin(1, 6)
    return played.say("20 3", "saved")


def test_a_wound_and_a_save_stay_when_friends_arrive_between_two_claws(table, store):
    played = ghoul_claws_corin(table).reinforce(0, man("Ann", count=3))
    played = Table.resumed(store, played.live.id)
    assert "for 3, leaving 17. Corin saves" in played.log
    assert played.asks == "Ghoul attacks Corin"
    assert played.say("m", "m")["Corin"].hp == 17


def test_his_other_blows_can_be_turned_on_another_or_given_up(table):
    played = ghoul_claws_corin(table).reinforce(0, man("Ann")).say("ann 20 2", "saved", "p")
    assert (played["Corin"].hp, played["Ann"].hp, played.live.question.who) == (17, 8, played["Corin"].id)


@pytest.mark.parametrize("ruling", ["g-9", "asleep"])
def test_one_who_is_put_out_between_two_claws_strikes_no_more_but_his_first_stands(table, ruling):
    played = ghoul_claws_corin(table)
    played.do("add_condition", "Ghoul", text=ruling) if ruling.isalpha() else played.say(ruling)
    assert (played.asks, played["Corin"].hp) == ("Victory for Reds", 17)


def test_healing_between_two_claws_counts_against_the_first(table):
    assert ghoul_claws_corin(table).say("c+2", "m", "m")["Corin"].hp == 19


def test_a_hit_stays_on_one_who_then_surrenders(table):
    played = table(scene(man("Berta"), beast("goblin", count=3, hp=7))).begin(6, 1).say("g2 17")
    assert played.do("set_fate", "Goblin 2", fate="surrendered").asks == "Berta hits Goblin 2: damage?"
    assert [played.say("4")["Goblin 2"].hp, played["Goblin 3"].hp] == [3, 7]


@pytest.mark.parametrize(
    "ruling", [("set_fate", {"fate": "surrendered"}), ("add_condition", {"text": "asleep"})]
)
def test_a_breath_lands_on_all_though_the_dragon_then_yields(table, ruling):
    dragon = man("Wyrm", hp=20, powers=["fire breath"], tactic="auto")
    played = table(
        scene(man("Red", count=3, hp=30), dragon, distance=20, red_side={"spread": False}), mapless=True
    ).begin(1, 6)
    played.say("", "saved", "failed").do(ruling[0], "Wyrm", **ruling[1])
    assert (played.asks, played["Wyrm"].fate == Fate.STANDING) == ("Red 3 must save", False)
    assert played.say("failed").asks == "Victory for Reds"
    assert [me.hp for me in played.live.fight.sides[0].members] == [20, 10, 10]


def test_what_the_page_rolled_stays_when_the_dice_change_hands(table):
    played = table(scene(man("Red", hp=30), beast("ghoul", thac0=1)), rolling=("typed", "page"))
    played.say("", "", "1").do("correct_initiative", who=1, die=6).say("", "")
    before = played.log
    assert played.do("side_rolling", side=1, rolling="typed").asks == "Red must save"
    assert played.say("saved").log.startswith(before)
    assert played.asks == "Ghoul attacks Red"


def test_the_target_that_the_page_has_named_stays_when_others_arrive(table):
    played = table(scene(man("Red"), man("Blue")), mapless=True).begin(1, 6)
    assert played.reinforce(0, man("Ann", count=20)).asks == "Blue attacks Red"


def test_a_landed_blow_cannot_be_passed_over_but_the_fight_can_be_ended(table):
    played = table(scene([man("Ann"), man("Cal")], man("Blue"))).begin(6, 1).say("20")
    for line in ("p", "c 20"):
        with pytest.raises(InputError, match="Ann"):
            played.say(line)
    assert "Ann hits Blue" in played.do("end_fight").log
    assert played.live.question is None


def test_a_caster_may_change_his_mind_until_something_has_come_of_the_spell(table):
    played = table(scene(caster("Red", "magic missile"), man("Blue"))).say("", "red magic").next_round(6, 1)
    assert (played.asks, "casts" in played.log) == ("Red: magic missile on whom?", False)
    assert (played.say("red sword").asks, played["Red"].uses) == ("Red attacks Blue", [1])


def test_a_wound_while_declaring_spoils_nothing_and_gives_nobody_a_moment_of_his_own(table):
    played = table(scene([man("Ann"), caster("Dagny", "sleep")], man("Blue"))).say("", "d sleep", "d-2")
    played.say("", "6", "1")
    assert [each["names"] for each in view(played.live)["moments"]] == ["Reds", "Blue"]
    assert ("spoiled" in played.log, played["Dagny"].uses) == (False, [1])


def test_a_condition_laid_and_lifted_while_declaring_costs_no_action(table):
    played = table(scene(man("Red"), man("Blue"))).say("").do("add_condition", "Red", text="webbed", rounds=2)
    assert played.do("end_condition", who=0, text="webbed").next_round(6, 1).asks == "Red attacks Blue"


@pytest.mark.parametrize("seed", range(6))
def test_enter_never_takes_a_hidden_target_and_the_numbers_do_not_give_him_away(table, seed):
    party = [man("Ann"), caster("Cal", "magic missile")]
    played = table(scene(party, dummy("Goblin", count=4)), seed=seed).do(
        "hide", "Goblin 1", "Goblin 3", hidden=True
    )
    played.say("", "cal magic").next_round(6, 1).say("", "1", "", "20 1")
    assert (
        played["Goblin 1"].hp
        == played["Goblin 3"].hp
        == 10
        > min(played["Goblin 2"].hp, played["Goblin 4"].hp)
    )
    seen = players_view(played.live)
    assert [each["name"] for each in seen["sides"][1]["members"]] == ["Goblin 1", "Goblin 2"]
    assert "Goblin 4" not in str(seen)
    assert view(played.live)["combatants"][5]["seenAs"] == "Goblin 2"


def test_with_only_the_hidden_in_reach_the_referee_must_name_one(table):
    played = table(scene(man("Red"), man("Blue"))).do("hide", "Blue", hidden=True).begin(6, 1)
    with pytest.raises(InputError, match="only the hidden"):
        played.say("")
    assert played.say("b 20 3")["Blue"].hp == 7


@pytest.mark.parametrize(
    ("damage", "lines", "dealt"),
    [
        ("1d8+1", ("20", "5+2"), 7), ("1d8", ("20 5 + 2",), 7), ("1d8", ("b 20 6-1",), 5),
        ("2d4+1", ("20", "3+2"), 6), ("2d4+1", ("20", "5+1"), 6), ("1d8", ("hit 5+2",), 7),
        ("1d8", ("b-5+2",), 7),
    ],
)  # fmt: skip
def test_a_sum_is_the_dice_one_by_one_or_else_the_total(table, damage, lines, dealt):
    assert (
        table(scene(man("Red", damage=damage), man("Blue"))).begin(6, 1).say(*lines)["Blue"].hp == 10 - dealt
    )


@pytest.mark.parametrize(
    ("lines", "cause"), [(("14+2",), "something added"), (("20", "3+1"), "may be the dice")]
)
def test_a_sum_that_could_be_misread_is_refused(table, lines, cause):
    with pytest.raises(InputError, match=cause):
        table(scene(man("Red", damage="2d4+1"), man("Blue"))).begin(6, 1).say(*lines)


def test_a_duration_may_be_dice_and_a_bad_one_is_told_in_plain_words(table):
    played = (
        table(scene(man("Red"), man("Blue"))).say("").do("add_condition", "Red", text="wet", rounds="1d4+10")
    )
    assert 11 <= played.live.position.marks[0].until <= 14
    with pytest.raises(InputError, match='"soon" is not a whole number'):
        played.do("add_condition", "Red", text="wet", rounds="soon")


def test_handles_are_on_any_keyboard(table):
    played = table(scene([man("Éowyn"), man("Æthel"), man("Борис")], man("Blue")))
    assert handles(played.live.fight.combatants) == ["e", "t", "б", "b"]
    assert played.say("eowyn-1", "éowyn-1", "e-1")["Éowyn"].hp == 7


def test_distances_can_be_put_away_and_taken_up_in_mid_fight(table):
    played = table(scene([man("Red"), archer("Ann", behind=20)], dummy(), distance=90)).say("")
    assert played.do("track_distances", tracked=False).next_round(6, 1).say("m").asks == "Red attacks Blue"
    played.say("m").do("track_distances", tracked=True)
    assert [each["feet"] for each in view(played.live)["combatants"]] == [5, 25, 5]


def test_the_players_side_can_be_changed_on_the_board(table):
    played = (
        table(scene(beast("orc"), man("Ann")), "semper", ("typed", "page")).say("").do("set_players", side=1)
    )
    orcs, ours = players_view(played.live)["sides"]
    assert ("hp" in orcs["members"][0], ours["members"][0]["hp"]) == (False, 10)
    assert played.say("").asks == "Initiative for Ann"


@pytest.mark.parametrize(
    "party", [{"red_side": {"name": "Monsters"}}, {"blue_side": {"name": "The party"}}, {}]
)
def test_monsters_who_are_listed_first_are_not_taken_for_the_players(table, party):
    second = man("Ann") if party else hero("Ann", "fighter")
    orcs, ours = players_view(table(scene(beast("orc"), second, **party)).say("").live)["sides"]
    assert ("hp" in orcs["members"][0], "hp" in ours["members"][0]) == (False, True)
