"""The party from fight to fight."""

from dataclasses import replace

import pytest
from helpers.preparing import ALDRIC, DAGNY, GORM, InRoom, enlist, member, prepare

from firstblow.errors import InputError
from firstblow.model.catalogue import built_in
from firstblow.model.entry import Entry
from firstblow.model.tables import classes
from firstblow.reading.creatures import load_catalogue
from firstblow.reading.encounters import encounter_from_bytes, encounter_toml
from firstblow.table.campaign import party, rooms
from firstblow.table.campaign.aftermath import aftermath, experience
from firstblow.table.campaign.members import Change, Member
from firstblow.table.campaign.sheets import KIT, as_meant, sheets_from


@pytest.fixture
def room(store):
    enlist(store, GORM, ALDRIC, DAGNY)
    return prepare(store, "2 orcs")


def hit_points(store):
    return {each.name: each.hp for each in party.members(store)}


def play_a_round(played, *declarations):
    """The party goes first. Every attack misses, and other dice are the page's."""
    played.say("", *declarations, "", "6", "1", "")
    while played.live.question and played.live.question.kind != "declare":
        played.say("miss") if "attacks" in played.asks else played.go_on()
    return played


def test_class_and_level_fill_in_the_rest_and_a_count_makes_several(store):
    enlist(store, {"class": "mu", "level": 3, "con": 16}, {"name": "Porter", "count": 2, "monster": "bandit"})
    mage, *porters = party.members(store)
    assert (mage.name, mage.hp, mage.creature().ac) == ("Magic-user", 14, 9)  # 3d4 + 6 averages 13.5
    assert mage.spells == [("sleep", True), ("magic missile", True), ("web", True)]
    assert [(each.name, each.hp) for each in porters] == [("Porter 1", 5), ("Porter 2", 5)]


def test_wounds_spells_and_items_go_into_the_next_fight(store, room):
    played = play_a_round(InRoom(store, room).say("aldric-9"), "dagny magic", "aldric healing")
    played.do("set_hp", "Aldric", amount=13).do("set_fate", "Gorm", fate="dead")
    assert hit_points(store) == {"Aldric": 13, "Dagny": 6, "Gorm": 0}
    played.win()
    assert hit_points(store) == {"Aldric": 13, "Dagny": 6, "Gorm": 0}
    aldric, dagny = InRoom(store, room).live.fight.sides[0].members
    assert (aldric.hp, aldric.max_hp, aldric.uses) == (13, 20, [1])
    assert [known.power.name for known in dagny.kit.creature.powers] == ["magic missile", "sleep"]


def test_a_second_fight_adds_only_its_own_wounds(store, room):
    InRoom(store, room).say("aldric-7").win()
    InRoom(store, room).say("aldric-2").win()
    assert member(store, "Aldric").hp == 11


def test_undo_gives_the_wounds_back_and_a_redo_keeps_its_place_before_a_rest(store, room):
    live = InRoom(store, room).say("aldric-7", "gorm-9").win().live
    steps = live.step
    party.rest(store, "whole")
    for change, gorm, listed in ((live.undo, 5, 1), (live.redo, 0, 2)):
        for _ in range(steps):
            change()
        assert hit_points(store) == {"Aldric": 20, "Dagny": 6, "Gorm": gorm}
        assert len(party.happenings(store, 9)) == listed


def test_a_wound_that_cannot_be_marked_on_the_party_is_not_dealt(store, room):
    played = InRoom(store, room)
    store.db.execute(
        "CREATE TEMP TRIGGER full BEFORE UPDATE ON happenings BEGIN SELECT raise(FAIL, 'full'); END"
    )
    with pytest.raises(InputError, match="could not be saved"):
        played.say("aldric-7")
    assert played["Aldric"].hp == member(store, "Aldric").hp == 20


def test_playing_changes_neither_the_room_nor_the_bestiary(store, room):
    orc = built_in().monster("orc").model_dump()
    played = InRoom(store, room).do("set_hp", "Orc 1", amount=30).win()
    assert played["Orc 1"].max_hp == 30
    assert (rooms.rooms(store), built_in().monster("orc").model_dump()) == ([room], orc)


def test_each_rest_gives_back_what_it_should_and_can_be_taken_back(store, room):
    aldric, dagny = (member(store, name).id for name in ("Aldric", "Dagny"))
    spent = {aldric: Change(wounds=9, items={"healing potion": 2}), dagny: Change(spells={"sleep": 1})}
    party.record(store, "A trap", spent)
    party.rest(store, "night")
    assert (member(store, "Aldric").hp, member(store, "Dagny").spells[2]) == (11, ("sleep", True))
    party.rest(store, "day")
    assert 12 <= member(store, "Aldric").hp <= 14
    party.rest(store, "whole")
    assert (member(store, "Aldric").hp, member(store, "Aldric").entry().items) == (20, ())
    for rest in party.happenings(store, 3):
        party.take_back(store, rest.id)
    assert (member(store, "Aldric").hp, member(store, "Dagny").spells[2]) == (11, ("sleep", False))


@pytest.mark.parametrize(("typed", "hp"), [("15", 15), ("+4", 14), (" − 3", 7), ("+99", 20), ("-99", 0)])
def test_hit_points_are_typed_as_a_total_or_a_change(store, typed, hp):
    enlist(store, ALDRIC | {"wounds": 10})
    party.set_hp(store, member(store, "Aldric"), typed)
    assert (member(store, "Aldric").hp, len(party.present(store))) == (hp, int(hp > 0))


@pytest.mark.parametrize("typed", ["", "many", "21", "1d6", "²"])
def test_other_hit_points_are_refused(store, typed):
    enlist(store, ALDRIC)
    with pytest.raises(InputError) as raised:
        party.set_hp(store, member(store, "Aldric"), typed)
    assert (raised.value.key, party.happenings(store, 1)) == ("hp", [])


def test_a_drained_level_outlasts_a_rest_and_an_edit_of_the_sheet_starts_from_it(store):
    enlist(store, ALDRIC)
    played = InRoom(store, prepare(store, "1 wight")).begin(1, 6).say("hit")
    while not played["Aldric"].drained:
        played.go_on()
    played.win()
    party.rest(store, "whole")
    drained = member(store, "Aldric")
    assert (drained.entry().level, drained.hp) == (3, 15)
    party.rewrite(store, drained, *sheets_from(Entry.read({"dex": 13}).over(drained.rested()), built_in()))
    assert (member(store, "Aldric").entry().level, member(store, "Aldric").hp) == (3, 15)


def test_a_replacement_takes_the_same_place_and_the_replaced_can_come_back(store, room):
    aldric = member(store, "Aldric")
    enlist(store, {"name": "Berta", "class": "cleric"}, instead_of=aldric.id)
    assert [*hit_points(store)] == ["Berta", "Dagny", "Gorm"]
    party.set_deleted(store, aldric.id, False)
    assert member(store, "Aldric") == aldric


def test_a_party_past_the_limit_is_refused_whole(store, room):
    with pytest.raises(InputError, match="The limit is 100"):
        enlist(store, {"class": "fighter", "count": 99}, instead_of=member(store, "Gorm").id)
    assert len(party.members(store)) == 3


def test_the_summary_sorts_the_defeated_and_shares_their_experience(store):
    enlist(store, ALDRIC, DAGNY, GORM)
    played = InRoom(store, prepare(store, "3 orcs\n1 ghoul\n1 ogre")).say("dagny-9")
    played.do("set_fate", "Orc 1", "Orc 2", "Ghoul", fate="dead").do("set_fate", "Orc 3", fate="fled")
    after = aftermath(played.do("add_condition", "Ogre", text="asleep").finish().live.fight)
    assert [(row.end, row.count, row.name, row.hit_dice, row.each) for row in after.defeated] == [
        ("slain", 2, "Orc", "1", 10),
        ("slain", 1, "Ghoul", "2*", 25),
        ("fled", 1, "Orc", "1", 10),
        ("captured", 1, "Ogre", "4+1", 125),
    ]
    assert (after.total, after.share, after.losses) == (180, 90, [("slain", "Dagny")])


def test_those_left_helpless_by_a_defeat_are_captives_and_those_who_ran_are_not(store, room):
    played = InRoom(store, room).do("add_condition", "Aldric", text="paralysed")
    after = aftermath(played.do("set_fate", "Dagny", "Gorm", fate="fled").finish().live.fight)
    assert (after.total, [each.standing for each in party.members(store)]) == (
        0,
        ["captive", "present", "present"],
    )


@pytest.mark.parametrize(
    ("hd", "asterisks", "points"),
    [
        ("1/2", 0, 5), ("1-1", 1, 6), ("1", 1, 13), ("1+1", 0, 15), ("2+2", 0, 25), ("3", 1, 50),
        ("4+1", 0, 125), ("6+1", 2, 950), ("7+2", 0, 450), ("10", 2, 2300), ("12+2", 0, 1100),
        ("16", 1, 2300), ("20", 0, 2000), ("21", 1, 4500), ("36", 0, 6250),
    ],
)  # fmt: skip
def test_experience_is_by_hit_dice_and_asterisks(hd, asterisks, points):
    entry = Entry.read({"name": "It", "hd": hd, "ac": 5, "damage": 1, "special_abilities": asterisks})
    assert experience(Member.new(0, *sheets_from(entry, built_in())).creature()) == points


@pytest.mark.parametrize(("level", "points"), [(0, 5), (4, 75), (11, 1100)])
def test_one_with_a_class_is_worth_his_level(level, points):
    entry = Entry.read({"class": "fighter", "level": level})
    assert experience(Member.new(0, *sheets_from(entry, built_in())).creature()) == points


def test_a_room_opens_without_the_bestiary_that_it_came_from(store, tmp_path):
    (tmp_path / "mine.txt").write_text("Orc: AC 2, HD 3, #AT 1, D 2-8")
    enlist(store, ALDRIC)
    room = prepare(store, "2 orcs", catalogue=load_catalogue([tmp_path / "mine.txt"]))
    assert room.against(party.present(store), "bx").sides[1].creatures[0].ac == 2


def test_an_encounter_file_becomes_a_room_whichever_side_the_players_are(store):
    enlist(store, ALDRIC)
    text = """surprised = "heroes"
        side = [{ name = "Den", players = false, combatant = [{ monster = "orc" }] },
                { name = "Heroes", players = true, combatant = [{ class = "thief" }] }]"""
    written = rooms.as_room(encounter_from_bytes("den.toml", text.encode()).written)
    encounter = rooms.Room(0, written).against(party.present(store), "bx")
    assert str(encounter) == "Heroes against Den: Aldric against Orc"
    assert (encounter.surprised, encounter.attacker, encounter.sides[0].players) == (0, 1, True)


def test_a_room_as_a_file_holds_the_party_as_it_stands(store, room):
    dagny = member(store, "Dagny").id
    party.record(store, "A trap", {dagny: Change(wounds=2, spells={"sleep": 1, "magic missile": 2})})
    encounter = room.against(party.present(store), "semper")
    again = encounter_from_bytes("room.toml", encounter_toml(encounter.written).encode())
    assert (again.sides, again.procedure) == (encounter.sides, "semper")
    assert (again.sides[0].creatures[1].wounds, again.sides[0].creatures[1].powers) == (2, ())


def test_a_room_is_fought_as_the_table_runs_its_fights(store, room):
    first = InRoom(store, room).do("side_rolling", side=0, rolling="said").live
    assert not first.fight.mapless
    rooms.track_distances(store, False)
    second = rooms.start(store, rooms.save(store, room.written))
    assert (second.fight.mapless, second.position.rolling) == (True, ["said", "typed"])
    assert rooms.latest_fights(store)[room.id + 1].id == second.id


@pytest.mark.parametrize(
    ("typed", "level", "ac", "thac0"),
    [
        ({"class": "normal man"}, 0, 9, 20),
        ({"class": "NM", "armour": "leather"}, 0, 7, 20),
        ({"class": "fighter 4", "armour": "chain + shield"}, 4, 4, 17),
        ({"class": "F4", "armour": "Plate mail +1 and shield"}, 4, 1, 17),
        ({"class": "cleric", "armour": "shield"}, 1, 8, 19),
        ({"class": "thief", "armour": "AC 4", "dex": "16"}, 1, 4, 19),
        ({"class": "elf", "armour": "-1"}, 1, -1, 19),
    ],
)
def test_the_forms_boxes_take_what_a_character_sheet_says(store, typed, level, ac, thac0):
    enlist(store, as_meant(typed))
    it = party.members(store)[0].creature()
    assert (it.level, it.ac, it.prowess[0].thac0) == (level, ac, thac0)


def test_two_levels_for_one_character_are_refused():
    with pytest.raises(InputError, match="the class says level 4"):
        as_meant({"class": "F4", "level": "3"})


def test_a_stored_character_keeps_what_his_class_gave_him(store, monkeypatch):
    enlist(store, {"name": "Mab", "class": "elf", "level": 3, "hp": 9})
    party.record(store, "A spell", {member(store, "Mab").id: Change(spells={"sleep": 1})})
    before = member(store, "Mab")
    had = (before.spells, before.creature())
    assert before.spells == [("sleep", False), ("magic missile", True), ("web", True)]
    for key, calling in [*classes().items()]:
        changed = replace(
            calling, kit={"weapon": "club", "armour": "plate"}, prepares=[["shield"], ["haste"]]
        )
        monkeypatch.setitem(classes(), key, changed)
    enlist(store, {"name": "Newcomer", "class": "elf", "level": 3, "hp": 9})
    assert [name for name, _ in member(store, "Newcomer").spells] == ["shield", "shield", "haste"]
    assert (member(store, "Mab").spells, member(store, "Mab").creature()) == had


def test_a_class_gives_nothing_that_a_sheet_would_not_keep():
    assert {key for each in classes().values() for key in each.kit} <= KIT.keys()
