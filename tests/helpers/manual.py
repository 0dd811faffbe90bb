"""The pages under docs/, for tests that do what they say."""

import re
from pathlib import Path


def page(name):
    return (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text(encoding="utf-8")


def toml_in(name):
    return re.findall(r"```toml\n(.*?)```", page(name), re.DOTALL)
