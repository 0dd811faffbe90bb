"""Whatever the text, the answer is a reading or an InputError."""

import json
import re

from helpers.reading import SAMPLES, figures, only
from hypothesis import given, settings
from hypothesis import strategies as st

from firstblow.errors import InputError
from firstblow.reading.creatures import read_file

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

LINES = (SAMPLES / "styles.jsonl").read_text(encoding="utf-8").splitlines()
TOKENS = [re.findall(r"\w+|\W", json.loads(line)["text"]) for line in LINES]
WORDS = st.sampled_from(sorted({token for tokens in TOKENS for token in tokens} | {"0", "²", "9" * 5000}))
KEYS = st.sampled_from(["name", "type", "value", "max", "hd", "hp", "ac", "details", "class", "system"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.just("weapon"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


def assert_read_or_refused(name, data):
    try:
        reading = read_file(name, data)
    except InputError as error:
        assert error.cause and error.fix
    else:
        assert reading.entries and all(figures(entry)["name"] for entry in reading.entries)


@seeded
@given(st.sampled_from(["a", "a.csv", "a.json", "a.toml", "a.xlsx"]), st.text().map(str.encode) | st.binary())
def test_arbitrary_input_is_read_or_refused(name, data):
    assert_read_or_refused(name, data)


@seeded
@given(
    st.sampled_from(TOKENS), st.lists(st.tuples(st.integers(0, 120), st.integers(0, 3), WORDS), max_size=8)
)
def test_a_mangled_stat_block_is_read_or_refused(tokens, changes):
    tokens = list(tokens)
    for at, length, word in changes:
        tokens[at : at + length] = [word]
    assert_read_or_refused("a", "".join(tokens).encode())


@seeded
@given(st.sampled_from(["monster", "character"]), st.dictionaries(KEYS, JSON, max_size=4), JSON)
def test_a_mangled_foundry_actor_is_read_or_refused(kind, system, items):
    actor = {"name": "Imp", "type": kind, "system": {"hp": {}} | system, "items": items}
    assert_read_or_refused("a.json", json.dumps(actor).encode())


@seeded
@given(st.data(), st.integers(-9, 9), st.integers(1, 20), st.integers(1, 99), st.integers(2, 12))
def test_fields_are_read_in_any_order_with_any_punctuation(data, ac, hd, hp, morale):
    fields = [("AC", ac), ("HD", hd), ("hp", hp), ("#AT", 2), ("Dmg", "2-8"), ("MV", '9"'), ("ML", morale)]
    colon, between = (
        data.draw(st.sampled_from([" ", ": "])),
        data.draw(st.sampled_from([", ", "; ", " ", "\n"])),
    )
    line = between.join(f"{label}{colon}{value}" for label, value in data.draw(st.permutations(fields)))
    found = figures(only(f"Imp: {line}"))
    assert [found[key] for key in ("ac", "hd", "hp", "damage", "move", "morale")] == [
        ac, str(hd), [hp], ["2d4", "2d4"], 30, morale,
    ]  # fmt: skip
