import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["architecture", "saves"])
def test_every_file_that_it_names_is_there(page):
    paths = [path.as_posix() for folder in ("src", "tests", "docs") for path in (ROOT / folder).rglob("*")]
    text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    named = re.findall(r"`([\w/]+\.py|[\w/]+/|data/\w+\.toml)`", text)
    paths.append("/tests")
    assert len(named) > 3
    assert [name for name in named if not any(it.endswith(f"/{name.rstrip('/')}") for it in paths)] == []
