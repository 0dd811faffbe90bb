"""The compiled rules are kept on disk. Real code is used, and only the slow making of it is counted."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from firstblow.analysis.compute import odds
from firstblow.analysis.exact.exploring import explore
from firstblow.analysis.method import Method
from firstblow.analysis.program import PROGRAM
from firstblow.analysis.sample import sampling
from firstblow.analysis.tally import run_batch
from firstblow.compiler.program import Program
from firstblow.reading.encounters import load_encounter
from firstblow.reading.procedures import load_procedure


def duel_wins():
    return odds(load_encounter("duel"), load_procedure("bx"), Method(fights=500)).wins


@pytest.fixture
def compilations(tmp_path, monkeypatch):
    PROGRAM.load(run_batch, lambda: None)
    code, made = PROGRAM._stored(), []
    monkeypatch.setenv("FIRSTBLOW_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(Program, "_compile", lambda self: made.append(self) or code)
    return made


def unloaded():
    return Program(run_batch, explore, rehearsal=PROGRAM._rehearsal)


def new_run():
    program, notices = unloaded(), []
    program.load(run_batch, lambda: notices.append("compiling"))
    return program, notices


def test_only_the_first_run_compiles_and_it_says_so(compilations):
    assert not unloaded().is_compiled()
    assert [new_run()[1] for _ in range(2)] == [["compiling"], []]
    assert len(compilations) == 1


@pytest.mark.parametrize(
    "damage", [lambda code: b"", lambda code: code[:-9], lambda code: code[:99] + code[100:]]
)
def test_a_damaged_cache_is_compiled_again(compilations, tmp_path, monkeypatch, damage):
    expected = duel_wins()
    new_run()
    (file,) = (tmp_path / "cache").glob("*.bin")
    file.write_bytes(damage(file.read_bytes()))
    monkeypatch.setattr(sampling, "PROGRAM", new_run()[0])
    assert (len(compilations), duel_wins(), new_run()[1]) == (2, expected, [])


def test_first_runs_at_once_compile_once(compilations):
    with ThreadPoolExecutor(4) as pool:
        programs = [run.result()[0] for run in [pool.submit(new_run) for _ in range(4)]]
    assert all(program.is_compiled() for program in programs)
    assert len(compilations) == 1


def test_odds_need_no_place_for_a_cache(compilations, tmp_path, monkeypatch):
    expected = duel_wins()
    (tmp_path / "cache").write_text("a file is in the folder's way")
    monkeypatch.setattr(sampling, "PROGRAM", new_run()[0])
    assert duel_wins() == expected
