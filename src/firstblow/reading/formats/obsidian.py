"""Reads the YAML of an Obsidian note: `statblock` fences, and properties at the top."""

import re
from typing import Any

from firstblow.errors import InputError
from firstblow.reading.statblock.blocks import Block, Trait
from firstblow.reading.statblock.labels import ONE_EACH, SCORES, field_for
from firstblow.reading.statblock.text import DICE, bare, plain


def statblocks_in(lines: list[str]) -> dict[int, list[Block]]:
    """Takes the YAML out of `lines`, and gives its creatures by line."""
    spans = []
    start = next((index for index, line in enumerate(lines) if line.strip()), 0)
    end = _closing(lines, start, "---") if lines and lines[start].strip() == "---" else len(lines)
    if end < len(lines) and re.match(r"[\w-]+:", lines[start + 1]):
        spans.append((start, end))
    for index, line in enumerate(lines):
        if (not spans or index > spans[-1][1]) and re.fullmatch(r"(?i)(```|~~~) ?statblock", line.strip()):
            spans.append((index, _closing(lines, index, line.strip()[:3])))
    found = {}
    for start, end in spans:
        block = _block(_parsed(lines[start + 1 : end], start + 1), f"line {start + 1}")
        if (
            len(block.fields.keys() & ONE_EACH) > 2
            or "monster" in block.fields
            or lines[start].strip() != "---"
        ):
            found[start + 1] = [block]
        lines[start : end + 1] = [""] * len(lines[start : end + 1])
    return found


def _closing(lines: list[str], start: int, mark: str) -> int:
    return next((index for index in range(start + 1, len(lines)) if lines[index].strip() == mark), len(lines))


def _parsed(lines: list[str], first: int) -> dict[str, Any]:
    import yaml

    try:
        table = yaml.load("\n".join(lines), yaml.BaseLoader)  # every value stays text
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(
            f"the note's YAML cannot be read ({getattr(error, 'problem', 'bad text')})",
            'Put "straight quotes" round a value that holds a colon or begins with a bracket or asterisk.',
            (f"line {first + (mark.line + 1 if mark else 0)}",),
        ) from None
    return table if isinstance(table, dict) else {}


def _text(value: object) -> str:
    parts = value[:100] if isinstance(value, list) else [value]
    return bare(plain(", ".join(part[:2000] for part in parts if isinstance(part, str))))


def _described(value: object) -> list[Trait]:
    listed = value[:100] if isinstance(value, list) else []
    return [
        Trait(_text(each.get("name")), _text(each.get("desc"))) for each in listed if isinstance(each, dict)
    ]


def _block(table: dict[str, Any], place: str) -> Block:
    block = Block(place, traits=_described(table.get("traits")))
    if re.search(r"(?i)bfrpg|basic fantasy", _text(table.get("layout"))):
        block.move_scale = "round"
    for key, value in table.items():
        field = "monster" if key in ("monster", "creature") else field_for(key)
        if field and (text := _text(value)):
            block.add(field, text)
    scores = _text(table.get("stats")).split(", ")
    if len(scores) == len(SCORES) and all(map(str.isdecimal, scores)):
        block.fields |= dict(zip(("str", "dex", "con", "int", "wis", "cha"), scores, strict=True))
    if not block.fields.keys() & {"attacks", "damage"}:
        for action in _described(table.get("actions")):
            dice = re.search(DICE, re.sub(r"(?i)\b1?d20\b", "", action.description))
            if dice:
                block.fields["attacks"] = bare(
                    f"{block.fields.get('attacks', '')}, {action.title} ({dice[0]})"
                )
            else:
                block.traits.append(action)
    return block
