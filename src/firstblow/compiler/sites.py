"""The files that machine code is made from, and the number by which a checked build names a line of one."""

from functools import cache
from pathlib import Path

from firstblow.engine.rule import RULES

PACKAGE = Path(__file__).parents[1]
_LINES = 10_000


@cache
def sources() -> list[Path]:
    files = {Path(rule.__code__.co_filename) for rule in RULES} | {PACKAGE / "model" / "dice.py"}
    return sorted({*files, *PACKAGE.glob("engine/**/*.py"), *PACKAGE.glob("compiler/**/*.py")})


def site(file: str, line: int) -> int:
    return sources().index(Path(file)) * _LINES + line


def line_of(site: int) -> str:
    return f"{sources()[site // _LINES]}:{site % _LINES}"
