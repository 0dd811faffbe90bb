import shutil
from pathlib import Path

import pytest

from firstblow.analysis import compute

CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture(autouse=True)
def among_the_cases(tmp_path, monkeypatch):
    """Each test runs in a folder of its own that holds the cases, with an 80-column terminal."""
    shutil.copytree(CASES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def no_fighting(monkeypatch):
    """Fails a test that gets as far as the compiled rules."""
    monkeypatch.setattr(compute, "compare", lambda *_: pytest.fail("the input should have been refused"))


@pytest.fixture
def duel_between():
    """Writes the duel again with other names, and gives the file's name."""

    def write(red, blue, title="A duel"):
        text = Path("duel.toml").read_text(encoding="utf-8")
        text = text.replace('"Red"', f"'''{red}'''").replace('"Blue"', f"'''{blue}'''")
        Path("named.toml").write_text(f"name = '''{title}'''\n{text}", encoding="utf-8")
        return "named.toml"

    return write
