"""Reads a party or a bestiary from a table, by the names of its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from firstblow.errors import InputError, located, quoted
from firstblow.model.entry import Entry
from firstblow.reading.statblock.blocks import Block, Scale, limit_creatures
from firstblow.reading.statblock.conduct import SWITCHES
from firstblow.reading.statblock.labels import ONE_EACH, SCORES, field_for
from firstblow.reading.statblock.text import DICE, is_nothing, listed, plain, without_feet

Row = tuple[int, list[str]]  # with its number, as the user sees it

_SAVES = ("death", "wands", "paralysis", "breath", "spells")
_OWN_COLUMNS = {
    "side": "side",
    "team": "side",
    "monster": "monster",
    "no": "count",
    "#": "count",
    "num": "count",
    "currenthp": "hp now",
    "hpcurrent": "hp now",
    "notes": "notes",
    "note": "notes",
    "comments": "notes",
    "init": "initiative",
    "race": "race",
}
_SINGLE = (ONE_EACH | set(SCORES) | {"class", "count", "monster", "side"}) - {"attacks", "damage"}
_LISTS = ("tags", "immune", "harmed_only_by", "half_from", "unmodelled")
_SIGNED = ("ac", "aac", "thac0", "bonus")
_SWITCHES = ("shield", *SWITCHES)
_IN_FEET = ("behind", "from_behind", "infravision")
_DATE = re.compile(
    r"(?i)\d{4}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?[./]\d\d?[./](?:19|20)\d\d"
    r"|(?:\d\d?[-. ]+)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[-. ]+\d\d?)?"
)
_HEADER_WITHIN = 30
_MOST_COLUMNS = 16_384  # as in a spreadsheet


@lru_cache(maxsize=1000)
def _column(title: str) -> str | None:
    """The field that a column holds. A unit in brackets, or a number as in `Attack 2`, is passed over."""
    title = plain(title[:100])
    for words in (title, re.sub(r"(?i)\(\D*\)$|(?<=attack|weapon) ?[1-9]$| score$", "", title)):
        key = Entry.key_for(words)
        if found := _OWN_COLUMNS.get(re.sub(r"[^a-z#]", "", words.lower())) or field_for(words) or key:
            return found
    return None


def _is_header(cells: Sequence[str]) -> bool:
    known = set(filter(None, map(_column, cells[:200])))
    figures = sum(cell[:1].isdigit() for cell in cells)
    enough = len(known) >= (2 if known & {"name", "monster"} else 3)
    return enough and figures < len(known) / 2


def header_at(rows: Sequence[Row]) -> int | None:
    return next((at for at, (_, cells) in enumerate(rows[:_HEADER_WITHIN]) if _is_header(cells)), None)


def _turned(rows: Sequence[Row]) -> list[Row]:
    """A table with a creature in each column, turned to have one in each row."""
    columns = list(zip_longest(*(cells[:200] for _, cells in rows[:100]), fillvalue=""))
    if len(columns) < 2 or any(_is_header(column) for column in columns[1:3]):
        return []
    labels = list(columns[0])
    if _column(labels[0]) in (None, "stats"):  # the corner cell, which may say "Stat" of the labels below it
        labels[0] = "source" if "name" in map(_column, labels) else "name"
    if len(ONE_EACH.intersection(map(_column, labels))) < 3:
        return []
    return [(number, list(cells)) for number, cells in enumerate([labels, *columns[1:]], 1)]


def blocks_in(rows: Sequence[Row], remarks: list[str], unit: str = "row") -> list[Block] | None:
    """The creatures in a table, or None if it has no header."""
    rows = [(number, [cell.strip() for cell in cells]) for number, cells in rows if "".join(cells).strip()]
    at = header_at(rows)
    if at is None:
        rows, at, unit = _turned(rows), 0, "column"
    if not rows:
        return None
    (number, header), body = rows[at], rows[at + 1 :]
    limit_creatures(len(body))
    with located(f"{unit} {number}"):
        columns = _columns(header)
    unused = [
        title or f"column {index + 1}"
        for index, title in enumerate(header)
        if columns[index] is None and any(cells[index : index + 1] not in ([], [""]) for _, cells in body)
    ]
    if unused:
        remarks.append(f"These columns are not used: {', '.join(map(quoted, unused[:30]))}.")
    blocks = [_block(f"{unit} {number}", header, columns, cells) for number, cells in body if cells != header]
    _scale_moves(blocks, header[columns.index("move")] if "move" in columns else "", remarks)
    return blocks


def _columns(header: list[str]) -> list[str | None]:
    if len(header) > _MOST_COLUMNS:
        raise InputError(
            f"it has more than the limit of {_MOST_COLUMNS:,} columns", "Put one creature on each row."
        )
    columns = [_column(title) for title in header]
    if set(_SAVES[:4]) <= set(saves := [_save_in(title) for title in header]):
        last = len(saves) - saves[::-1].index("spells") - 1 if "spells" in saves else -1
        columns = [
            f"save {save}" if save and (save != "spells" or index == last) else column
            for index, (save, column) in enumerate(zip(saves, columns, strict=True))
        ]
    if columns.count("hp") == 2 and sum("max" in title.lower() for title in header) == 1:
        columns = [
            "hp now" if c == "hp" and "max" not in t.lower() else c
            for c, t in zip(columns, header, strict=True)
        ]
    if "name" not in columns and ("monster" in columns or columns[0] is None):
        columns[columns.index("monster") if "monster" in columns else 0] = "name"
    for column, times in Counter(columns).items():
        if times > 1 and column in _SINGLE:
            titles = [quoted(title) for title, each in zip(header, columns, strict=True) if each == column]
            raise InputError(f"the columns {' and '.join(titles[:2])} give the same thing", "Keep one.")
    return columns


def _save_in(title: str) -> str | None:
    return next((save for save in _SAVES if re.match(rf"(?i)(?:save\W*(?:vs\W*)?)?{save[:4]}", title)), None)


def _block(place: str, header: list[str], columns: list[str | None], cells: list[str]) -> Block:
    block = Block(place)
    if any(cells[len(header) :]):
        raise InputError(
            "there are more cells than the header has",
            'Put "quotes" round a cell that holds a comma, or give the column a heading.',
            (place,),
        )
    for title, column, cell in zip(header, columns, cells, strict=False):
        if column and cell:
            with located(place, key=title):
                _take(block, column, plain(cell).replace("\n", " " if column == "name" else ", "))
    fields = block.fields
    if all(f"save {save}" in fields for save in _SAVES):
        fields["saves"] = " ".join(fields[f"save {save}"] for save in _SAVES)
    if now := fields.pop("hp now", None):
        fields["hp"] = f"{now}/{fields['hp']}" if fields.get("hp", now) != now else now
    if re.match(DICE, fields.get("count", "")):  # the number appearing
        del fields["count"]
    return block


def _take(block: Block, column: str, cell: str) -> None:
    cell = re.sub(r"^'|(?<=\d)[.,]0+$", "", cell)
    if re.fullmatch(r"-?\d(?:\.\d+)?[Ee][+-]\d\d?", cell):
        cell = f"{float(cell):g}"
    if column in _SIGNED and (trailing := re.fullmatch(r"(\d+)-", cell)):  # some number formats put it last
        cell = f"-{trailing[1]}"
    is_figure = column in ONE_EACH - {"name"} or column in (*SCORES, "arrives")
    if is_figure and _DATE.fullmatch(cell) and re.search(r"\d", cell):
        raise InputError(
            f"{quoted(cell)} is a date, which is what a spreadsheet makes of 1-6 or 1/2",
            "Format the column as text, and type the value again.",
        )
    if column != "other" and re.fullmatch(r"#[A-Z/0]{3,5}[!?]?|=.+", cell):
        raise InputError(f"{quoted(cell)} is a formula or its error, and no value", "Type the value itself.")
    if column in _IN_FEET:
        cell = without_feet(cell)
    if column == "cover" and cell.lower() in ("yes", "true", "x"):
        block.entry_keys[column] = True
    elif column in _SWITCHES:
        block.entry_keys[column] = not is_nothing(cell) and {"x": True, "✓": True, "✔": True}.get(
            cell.lower(), cell
        )
    elif column in _LISTS:
        block.entry_keys[column] = [] if is_nothing(cell) else listed(cell)
    elif column == "notes":
        block.unlabelled.append(cell)
    elif column == "race":
        block.entry_keys |= {"tags": ["elf"]} if cell.lower() == "elf" else {}
    elif column == "attacks" and column in block.fields:
        block.fields[column] += f", {cell}"
    elif field_for(column) == column or Entry.key_for(column) != column or column in ("monster", "saves"):
        block.add(column, cell)
    elif not is_nothing(cell) or (cell == "0" and column in _IN_FEET):
        block.entry_keys[column] = cell


def _scale_moves(blocks: list[Block], title: str, remarks: list[str]) -> None:
    """A column of bare moves has one scale, which its heading or its figures show."""
    rates = [
        int(rate[0])
        for block in blocks
        if (rate := re.match(r"\d{1,4}(?='?$)", block.fields.get("move", "")))
    ]
    said = re.search(r'(?i)(inch|")|(turn)|(round)', title)
    scale: Scale
    if said:
        scale = "inches" if said[1] else "turn" if said[2] else "round"
    elif not any(rates):
        return
    elif sum(rate % 5 > 0 for rate in rates) * 3 >= len(rates):
        scale = "inches"
    else:
        scale = (
            "turn"
            if max(rates) >= 90 and sum(rate % 30 == 0 for rate in rates) * 5 >= len(rates) * 4
            else "round"
        )
    if not said and (scale != "round" or 60 in rates):
        words = {"inches": "inches", "turn": "feet a turn", "round": "feet a round"}[scale]
        remarks.append(
            f"Moves are taken as {words}; to choose, head the column "
            '"Move (round)", "Move (turn)" or "Move (inches)".'
        )
    for block in blocks:
        block.move_scale = scale
