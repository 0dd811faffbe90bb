"""An entry is given the keys that its text says, and no others, which would override its monster's."""

from dataclasses import fields

import pytest
from helpers.reading import only

from firstblow.model.entry import Entry
from firstblow.reading.statblock.draft import Facts
from firstblow.reading.statblock.labels import SCORES


def test_every_fact_is_a_key_of_an_entry():
    assert {each.name for each in fields(Facts)} - set(Entry.model_fields) == {"scores"}
    assert [Entry.key_for(score) for score in SCORES] == list(SCORES)


def test_what_is_not_said_is_not_set():
    assert only("Troll: hp 20").model_fields_set == {"name", "monster", "hp"}


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("Troll: hp 20, Special: regenerates 0", "regenerates", 0),
        ("Troll: AC 0, AAC 12", "ac", 0),
        ("Troll: hp 20, THAC0 0, AB +2", "thac0", 0),
        ("Troll: hp 20, MV 0", "move", 0),
        ("Zog: AC 5, hp 3, NM, D 1d6", "level", 0),
        ("Zoë, magic-user 1, hp 3, Spells: none", "spells", ()),
    ],
)
def test_to_say_nought_or_none_is_to_say_something(text, key, value):
    entry = only(text)
    assert key in entry.model_fields_set
    assert getattr(entry, key) == value
