from contextlib import closing

import pytest
from helpers.tabling import Table

from firstblow.table.storage.database import Store


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "data")) as opened:
        opened.db.execute("PRAGMA synchronous = OFF")  # these tests pull no plugs
        yield opened


@pytest.fixture
def table(store):
    return lambda *arguments, **options: Table(store, *arguments, **options)
