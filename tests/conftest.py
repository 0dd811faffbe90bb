import os

import pytest
from hypothesis import settings

os.environ.setdefault("FIRSTBLOW_CHECKED", "yes")  # compiled rules check their indexes, here and in servers

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test sees or touches the developer's own procedures and fights."""
    monkeypatch.setenv("FIRSTBLOW_DATA", str(tmp_path / "data"))
