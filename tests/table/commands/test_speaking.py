"""The table takes what a referee would say, and tells him what he needs to rule."""

import pytest
from helpers.scenes import beast, caster, man, scene

from firstblow.errors import InputError
from firstblow.web.prompts import prompt
from firstblow.web.view import view


@pytest.fixture
def declaring(table):
    party = [
        caster("Sister Mab", "cure light wounds"),
        caster("Lúthien", "magic missile"),
        man("Ann the Bold", hp=20),
        man("Dot the Fair", hp=20),
    ]
    foes = [man("Magic mouth", hp=30), man("Blue", count=2, hp=30)]
    return table(scene(party, foes), mapless=True).say("")


def until(played, kind):
    while played.live.question.kind != kind:
        played.say("miss") if "attacks" in played.asks else played.go_on()
    return played


def test_a_word_of_a_name_will_do_unless_it_is_shared_or_could_be_an_action(declaring):
    declaring.say("mab cure", "luthien magic", "ann fair -3", "mouth-1")
    assert [declaring[name].action.name for name in ("Sister Mab", "Lúthien")] == [
        "cure light wounds",
        "magic missile",
    ]
    assert [declaring[name].hp for name in ("Ann the Bold", "Dot the Fair", "Magic mouth")] == [17, 17, 29]
    for line in ("the flee", "blue flee", "zed sleep"):
        with pytest.raises(InputError, match=f'nobody is called "{line.split()[0]}"'):
            declaring.say(line)


@pytest.mark.parametrize(
    ("line", "proposed"),
    [
        ("mab cure", "Ann the Bold"),
        ("mab cure light dot", "Dot the Fair"),
        ("l magic b1", "Blue 1"),
        ("l magic missile blue 2", "Blue 2"),
    ],
)
def test_a_spell_is_proposed_by_name_for_whomever_it_was_declared(declaring, line, proposed):
    until(declaring.say("ann-12", "dot-1", line), "catch")
    assert prompt(declaring.live)["detail"].startswith(f"Proposed: {proposed}.")


def test_whoever_is_back_while_the_round_is_being_declared_has_his_turn(table):
    played = table(scene(man("Ann"), man("Blue", count=4)), mapless=True).say("", "b1=0", "b1+2")
    played.do("set_fate", "Blue 2", fate="fled").do("set_fate", "Blue 2", fate="standing")
    played.do("add_condition", "Blue 3", text="asleep")
    played.do("end_condition", who=played["Blue 3"].id, text="asleep")
    until(played.next_round(1, 6), "declare")
    assert "Blue 1-4 miss Ann" in played.log


def test_one_who_changes_side_as_he_declares_is_not_said_to_lose_his_action(declaring):
    assert "loses" not in declaring.do("change_side", "Dot the Fair").log


def test_the_die_of_one_who_has_fallen_does_not_hide_the_next_initiative(table):
    played = table(scene([man("Ann"), man("Dot")], man("Blue")), "semper").begin(6, 4, 1).say("ann=0")
    assert prompt(until(played, "declare").live)["go"] == "On to initiative"


def test_a_card_says_why_blows_will_fail(table):
    ann, wight = view(table(scene(man("Ann"), beast("wight"))).live)["combatants"]
    assert "undead · harmed only by silver or magic" in wight["figures"]
    assert "harmed" not in ann["figures"]


def test_a_cure_is_shown_on_its_patient_and_not_on_the_enemy_last_named(declaring):
    declaring.do("set_target", "Sister Mab", target=declaring["Blue 1"].id).say("dot-1", "mab cure dot")
    assert (
        view(declaring.live)["combatants"][declaring["Sister Mab"].id]["target"]
        == declaring["Dot the Fair"].id
    )


def test_magic_that_would_find_nobody_is_told_while_it_can_be_changed(table):
    played = table(scene(caster("Mab", "web", "sleep"), man("Blue", hd=1), distance=40)).say("", "mab web")
    assert (
        prompt(played.live)["detail"] == "As things stand, Mab's web would affect nobody within its 10 feet."
    )
    assert "nobody" not in prompt(played.say("mab sleep").live)["detail"]


@pytest.mark.parametrize(
    ("behind", "said"), [(10, "Ann."), (30, "Ann, 30 feet away though it reaches only 10.")]
)
def test_a_cure_declared_for_someone_out_of_range_says_so(table, behind, said):
    party = [man("Ann"), caster("Mab", "cure light wounds", behind=behind)]
    played = table(scene(party, man("Blue", hp=30))).say("", "ann-2", "mab-1", "mab cure ann")
    assert prompt(until(played, "catch").live)["detail"].startswith(f"Proposed: {said}")
