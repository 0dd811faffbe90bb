from report.conftest import among_the_cases, no_fighting  # noqa: F401
