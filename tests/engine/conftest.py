import pytest
from helpers.scenes import play


@pytest.fixture(params=["simple", "bx"])
def either(request):
    """Plays a script under a procedure that settles together, and one that goes in turn with Reds first."""

    def played(encounter, *script, rounds=1):
        fight = play(encounter, request.param, *script, rounds=rounds, winner="Reds")
        fight.together = request.param == "simple"
        return fight

    return played
