import io
import json
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from firstblow.cli.read import read
from firstblow.errors import InputError
from firstblow.reading.creatures import read_text
from firstblow.reading.encounters import encounter_from_bytes, encounter_toml, load_encounter

GATE = """\
# Orcs at the gate
distance: 30'
surprised: Orcs

Party:
Aldric, fighter 2, plate, shield
Zoë, magic-user 1, sleep

Orcs
6 orcs with spears
Wolves (2): AC 7, HD 2+2, hp 12, 10, #AT 1, D 1-6, MV 180' (60'), ML 8
"""
STATS = """
[[side]]
name = "Party"
combatant = [{{ class = "fighter" }}]
[[side]]
name = "Foes"
combatant = [{{ {} }}]
"""
OGRE = "Ogre: AC 5 [14], HD 4+1 (19hp), Att 1 × club (1d10), MV 90' (30'), ML 10"


def typed(text):
    return encounter_from_bytes("fight", text.encode())


def cast(encounter):
    return {side.name: [str(creature) for creature in side.creatures] for side in encounter.sides}


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_a_plain_text_is_a_whole_encounter():
    gate = typed(GATE)
    assert (gate.name, gate.distance, gate.surprised) == ("Orcs at the gate", 30, 1)
    assert cast(gate) == {"Party": ["Aldric", "Zoë"], "Orcs": ["6 × Orc", "2 × Wolf"]}
    assert (gate.sides[0].creatures[0].ac, gate.sides[1].creatures[1].hp) == (2, (12, 10))


def test_an_encounter_saved_on_windows_is_the_same():
    assert typed("\ufeff" + GATE.replace("\n", " \r\n")) == typed(GATE)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Red\n4 fighters\nBlue\n1 ogre", ("Red", "Blue")),
        ("## Red\n- 4 fighters\n\n## Blue\n- ogre", ("Red", "Blue")),
        ("[Red]\n4 fighters\n[Blue]\nOgre", ("Red", "Blue")),
        ("Red: 4 fighters\nBlue: 1 ogre", ("Red", "Blue")),
        ("4 fighters\nvs\nan ogre", ("Party", "Monsters")),
        (f"Red\n4 fighters\nOgre\n{OGRE}", ("Red", "Ogre")),
        ("Red\n4 fighters\n\nOgre\nAC 5, HD 4+1, D 1-10", ("Red", "Monsters")),
        ("Side,Name,Class,Number\nRed,Fighter,fighter,4\nBlue,Ogre,,", ("Red", "Blue")),
    ],
)
def test_sides_are_headed_in_any_usual_way(text, names):
    assert cast(typed(text)) == dict(zip(names, (["4 × Fighter"], ["Ogre"]), strict=True))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (GATE + "2 ogers", 'line 12: unknown monster "oger". Did you mean "ogre"'),
        (GATE + "Orge", 'line 12: unknown monster "Orge"'),
        (GATE + "1 troll, oger", 'unknown monster "oger"'),
        (GATE.replace("fighter", "figter"), 'line 6: unknown class "figter"'),
        (GATE + "Others:\n1 troll", "there are 3 sides"),
        (GATE + "Blob: HD 2, D 1-6", '"Blob", ac: it has no armour class'),
        (GATE + "Blob: AC 5, HD 2, Att bite", '"bite" does nothing'),
        ("6 orcs", "needs two sides"),
        (STATS.format('stats = "6 orcs, 1 ogre"'), "stats: it holds 2 creatures"),
        (STATS.format('stats = "big and green"'), "combatant 1, stats: "),
    ],
    ids=lambda text: text[-20:],
)
def test_nobody_drops_out_of_a_fight_unnoticed(text, said):
    with pytest.raises(InputError, match=said):
        typed(text)


def test_stats_supply_defaults_for_the_keys_beside_them():
    ogre = typed(STATS.format(f'stats = "{OGRE}", name = "Grum", count = 2, ac = 3')).sides[1].creatures[0]
    assert (ogre.name, ogre.ac, ogre.hp, ogre.move, ogre.morale) == ("Grum", 3, (19, 19), 30, 10)


def test_damage_by_weapon_is_a_d6_with_a_note():
    encounter = typed(STATS.format('stats = "Guard: AC 6, HD 1, #AT 1, D by weapon"'))
    assert str(encounter.sides[1].creatures[0].routines[0].attacks[0].damage) == "1d6"
    assert any("its weapon is not named" in note for note in encounter.notes)


def test_vs_supplies_the_enemy_of_a_party_sheet(saved):
    party = saved("party.csv", "Name,Class,Level\nAl,Fighter,2")
    for vs in ("6 orcs, 1 ogre", f"6 orcs; {OGRE}", str(saved("foes.txt", f"6 orcs\n{OGRE}"))):
        assert cast(load_encounter(party, vs=vs)) == {"Party": ["Al"], "Monsters": ["6 × Orc", "Ogre"]}


def test_vs_replaces_the_second_side_and_keeps_the_circumstances(saved):
    encounter = load_encounter(saved("gate.txt", GATE), vs="troll")
    assert (cast(encounter)["Monsters"], encounter.surprised, encounter.distance) == (["Troll"], 1, 30)


def test_vs_says_when_its_file_is_missing(saved):
    with pytest.raises(InputError, match=r"--vs, foes\.csv: it cannot be read"):
        load_encounter(saved("gate.txt", GATE), vs="foes.csv")


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(GATE.encode())))
    assert load_encounter("-") == typed(GATE)


def test_a_bestiary_makes_its_monsters_and_spells_available_by_name(saved):
    bestiaries = [
        saved(
            "beasts.txt", "Hag, Mire: AC 14, HD 4, Att claw (1d4)\n3 Bog Rats: AC 7, HD 1, hp 2,3,4, D 1-3"
        ),
        saved(
            "more.toml",
            '[[monster]]\nname = "orc shaman"\nmonster = "orc"\nspells = "zap"\n'
            '[[spell]]\nname = "zap"\neffect = { does = "damage", dice = "1d4" }',
        ),
    ]
    encounter = load_encounter(
        saved("a.txt", GATE), vs="2 mire hags, 9 bog rats, orc shaman", bestiaries=bestiaries
    )
    assert cast(encounter)["Monsters"] == ["2 × Mire Hag", "9 × Bog Rat", "Orc shaman"]
    assert any("AC 14 is taken as ascending" in note for note in encounter.notes)
    assert typed(encounter_toml(encounter.written)).sides == encounter.sides


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parents[1].glob("cases/*.toml")), ids=lambda path: path.stem
)
def test_an_encounter_written_as_toml_reads_back_the_same(path):
    encounter = load_encounter(path)
    assert typed(encounter_toml(encounter.written)).sides == encounter.sides


def run(text, *options):
    app = typer.Typer()
    app.command()(read)
    result = CliRunner().invoke(app, ["-", *options], input=text.encode(), catch_exceptions=False)
    return result.stdout


def test_read_prints_json_of_the_promised_shape():
    assert json.loads(run("2 Imps: AC 6, HD 1, Att 2 × claw (1d3) or 1 × bite (1d6), ML 7", "--json")) == {
        "combatants": [
            {"name": "Imps", "count": 2, "ac": 6, "hd": "1", "hp": [], "move": None, "morale": 7,
             "attacks": [{"name": "claw", "damage": "1d3"}] * 2},
        ],
        "notes": ["Imps: no move is given (a fight uses 40 feet a round)."],
    }  # fmt: skip


def test_read_writes_an_encounter_file_that_fights_the_same():
    assert typed(run(GATE, "--toml")).sides == typed(GATE).sides


def test_read_shows_what_was_understood_assumed_and_left_over():
    shown = run("[red]Imp[/red]\x1b[2J: AC 12, HD 1, Att sting (1d4 + poison + itch)\nIt lives in a jar.")
    for words in (
        "[red]Imp[/red]",
        "AC 7 [12]",
        "sting (1d4 + poison)",
        "ascending",
        "not modelled: itch",
        "jar",
    ):
        assert words in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("line", ["3 wolves lurking in room 2", "2 giant rats asleep by the door"])
def test_counted_creatures_with_more_said_of_them_are_never_taken_for_a_heading(line):
    reading = read_text(f"2 orcs\n{line}\n1 ogre\n")
    assert not reading.headings
    assert len(reading.entries) + len(reading.unknown) == 3
