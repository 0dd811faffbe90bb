import doctest
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import commands

import firstblow

pytestmark = pytest.mark.usefixtures("among_the_cases")

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def duel():
    return firstblow.load("duel.toml")


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, firstblow; print({'pydantic', 'numpy', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_public_name_is_there_and_no_other():
    assert all(getattr(firstblow, name).__doc__ for name in firstblow.__all__)
    assert not hasattr(firstblow, "load_encounter")


def test_results_print_as_their_commands_do(duel):
    odds = firstblow.odds(duel, procedure="semper", fights=1000, seed=3)
    ran = commands.firstblow("odds duel.toml -p semper --fights 1000 --seed 3")
    assert str(odds) == repr(odds) == ran.out.strip()
    compared = firstblow.compare(duel, ["simple", "bx"], exact=True)
    assert repr(compared) == commands.firstblow("compare duel.toml -p simple -p bx --exact").out.strip()
    assert "Won by Red" in str(compared.results[1])


def test_a_notebook_gets_tables_in_which_names_stay_text(duel_between):
    encounter = firstblow.load(duel_between("<b>Red</b>", "Blue"))
    for result in (firstblow.odds(encounter, fights=10), firstblow.compare(encounter, "bx", fights=10)):
        assert "<table>" in result._repr_html_()
        assert "Won by &lt;b&gt;Red&lt;/b&gt;" in result._repr_html_()


def test_told_fights_are_the_fights_of_the_odds(duel):
    winners = [firstblow.fight(duel, "detailed", seed=5, number=number).winner for number in range(1, 41)]
    assert firstblow.odds(duel, "detailed", fights=40, seed=5).wins["Red"].value == winners.count("Red") / 40


def test_the_procedure_is_the_encounters_unless_another_is_given():
    Path("mine.toml").write_text('extends = "bx"')
    Path("own.toml").write_text('procedure = "semper"\n' + Path("duel.toml").read_text())
    encounter = firstblow.load(Path("own.toml"), vs="1 orc")
    assert firstblow.odds(encounter, fights=1).procedure == firstblow.fight(encounter).procedure == "semper"
    assert firstblow.odds(encounter, Path("mine.toml"), fights=1).procedure == "mine"


def test_whole_numbers_may_be_floats_or_numpys(duel):
    odds = firstblow.odds(duel, fights=1e3, seed=np.int64(2**62 + 1))
    assert (odds.fights, odds.seed) == (1000, 2**62 + 1)


def test_results_survive_pickling_and_json(duel):
    odds = firstblow.odds(duel, fights=100)
    assert str(pickle.loads(pickle.dumps(odds))) == str(odds)
    again = firstblow.Odds.model_validate_json(odds.model_dump_json())
    assert again.wins == odds.wins
    assert "wins=" in repr(again)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda duel: firstblow.load("nothing.toml"), "no file or example"),
        (lambda duel: firstblow.odds("duel.toml"), "firstblow.load first"),
        (lambda duel: firstblow.odds(duel, "sempre"), "Did you mean"),
        (lambda duel: firstblow.odds(duel, fights=1.5), "not a whole number"),
        (lambda duel: firstblow.odds(duel, fights=float("inf")), "not a whole number"),
        (lambda duel: firstblow.odds(duel, exact=True, precision=1), "Choose one"),
        (lambda duel: firstblow.fight(duel, seed=None), "not a whole number"),
        (lambda duel: firstblow.fight(duel, movement="last"), "unknown movement"),
        (lambda duel: firstblow.compare(duel, []), "no procedures"),
    ],
)
def test_bad_input_raises_the_one_error(duel, call, message):
    with pytest.raises(firstblow.InputError, match=message):
        call(duel)


def test_the_examples_in_the_docs_run():
    failed, tried = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_an_encounters_unknown_procedure_is_told_with_its_file_and_can_be_overridden(tmp_path):
    path = tmp_path / "crypt.txt"
    path.write_text("procedure: zzz\n# Us\n1 orc\n# Them\n1 goblin\n")
    encounter = firstblow.load(path)
    with pytest.raises(firstblow.InputError, match=r"crypt\.txt, procedure: unknown procedure"):
        firstblow.fight(encounter)
    assert "under simple" in str(firstblow.fight(encounter, "simple"))


def test_a_report_is_written_though_the_pipe_is_closed(tmp_path, monkeypatch):
    def closed(data):
        raise BrokenPipeError

    monkeypatch.setattr("firstblow.cli.output.show_json", closed)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BrokenPipeError):
        commands.firstblow("odds duel --fights 10 --json --report odds.html")
    assert "A duel" in Path("odds.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "call",
    [
        lambda duel: firstblow.load(None),
        lambda duel: firstblow.load("duel", vs=["2 orcs"]),
        lambda duel: firstblow.odds(duel, precision="0.1"),
        lambda duel: firstblow.odds(duel, fights=[]),
        lambda duel: firstblow.odds(duel, 5),
        lambda duel: firstblow.odds(None),
        lambda duel: firstblow.compare(duel, 5),
        lambda duel: firstblow.compare(duel, [5, 6]),
    ],
)
def test_an_argument_of_the_wrong_kind_is_bad_input(duel, call):
    with pytest.raises(firstblow.InputError) as raised:
        call(duel)
    assert raised.value.fix
