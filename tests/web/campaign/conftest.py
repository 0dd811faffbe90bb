from table.conftest import store  # noqa: F401
