"""Ranks, the rear, flight and help, at the table."""

import pytest
from helpers.preparing import enlist, prepare
from helpers.scenes import beast, dummy, hero, man, scene
from helpers.tabling import Table

from firstblow.engine.enums import Fate
from firstblow.errors import InputError
from firstblow.table.campaign import party, rooms
from firstblow.web.players_page import players_view
from firstblow.web.view import view

PAGE = ("page", "page")


def picture(played):
    return [(rank["feet"], rank["names"]) for rank in view(played.live)["ground"]]


def labels(played, name):
    return [each["label"] for each in view(played.live)["combatants"][played[name].id]["options"]]


def test_the_board_shows_each_rank_and_front_from_end_to_end(table):
    reds = [man("Red", count=2), man("Last", behind=10)]
    played = table(scene(reds, [man("Blue", count=3), man("Sly", from_behind=20)], frontage=2, distance=30))
    assert picture(played) == [
        (None, "Sly"),
        (20, "Last"),
        (10, "Red 1 and 2"),
        (30, "Blue 1 and 2"),
        (10, "Blue 3"),
    ]
    assert picture(table(scene(man("Red"), man("Blue")))) == []


def test_the_referee_sends_a_thief_round_and_the_page_doubles_his_dice(table):
    played = table(scene([dummy("Red"), hero("Thief", "thief")], dummy(hp=20), distance=60))
    played.say("").do("set_rear", "Thief", in_rear=True).next_round(6, 1)
    assert view(played.live)["combatants"][1]["situation"] == ["unseen", "from behind"]
    assert played.say("6 3")["Blue"].hp == 14
    with pytest.raises(InputError, match="nobody would be left in front"):
        played.do("set_rear", "Red", in_rear=True)


def test_the_players_do_not_see_an_unseen_enemy(table):
    played = table(scene(man("Red"), [man("Blue"), hero("Sneak", "thief", from_behind=90)])).say("")
    assert [it["name"] for it in players_view(played.live)["sides"][1]["members"]] == ["Blue"]


def test_a_player_who_withdraws_changes_places(table):
    played = table(scene([man("Red"), man("Fresh", behind=10)], dummy(), frontage=1)).say("", "red withdraw")
    assert played.next_round(6, 1).asks == "Fresh attacks Blue"
    assert "Red changes places with Fresh." in played.log


def test_what_a_fleer_drops_is_gone_from_the_party(store):
    enlist(store, {"name": "Ann", "class": "fighter", "hp": 90, "items": ["3 rations"]})
    played = Table.resumed(store, rooms.start(store, prepare(store, "2 wolves", "Den"), seed=1).id).say("")
    assert "flee, and drop food (3)" in labels(played, "Ann")
    played.say("ann drop food")
    while played.live.question and played.live.fight.round < 2:
        played.go_on()
    assert "Ann drops food" in played.log
    assert party.members(store)[0].items == {"rations": 2}


def test_with_distances_off_a_fleer_is_gone_and_nothing_is_asked(table):
    played = table(scene(man("Red", move=10, items=["food"]), beast("wolf")), mapless=True).say(
        "", "red flee"
    )
    assert "flee, and drop food (1)" not in labels(played, "Red")
    assert (played.next_round(6, 1).asks, played["Red"].fate) == ("Victory for Blues", Fate.FLED)


def test_a_sleeper_is_woken_or_carried_only_if_there_is_one(table):
    played = table(scene([man("Red"), man("Sleepy")], dummy(), distance=60), rolling=PAGE).say("")
    with pytest.raises(InputError, match="no sleeping friend"):
        played.say("red wake")
    played.do("add_condition", "Sleepy", text="asleep")
    assert {"wake a sleeper", "flee, carrying a friend"} <= set(labels(played, "Red"))
    assert played.say("red wake", "", "")["Sleepy"].fate == Fate.STANDING


def test_the_fight_waits_for_help_unless_the_referee_ends_it(table):
    played = table(scene(man("Red"), [man("Blue"), man("Late", arrives=3)]), rolling=PAGE).say("")
    played.do("set_fate", "Blue", fate="dead")
    assert (played.asks, view(played.live)["combatants"][2]["situation"]) == ("Declare", ["due in round 3"])
    assert played.do("end_fight").asks == "Victory for Reds"


def test_every_room_uses_the_marching_order(store):
    enlist(store, {"name": "Ann", "class": "fighter"}, {"name": "Bob", "class": "thief"})
    party.set_rank(store, party.members(store)[1].id, 20)
    encounter = prepare(store, "2 orcs", "Hall").against(party.present(store), "bx")
    assert [it.behind for it in encounter.sides[0].creatures] == [0, 20]
