import pytest

from tests.matchmaking.evening import Evening


@pytest.fixture
def evening(system, club, organizer):
    return lambda **values: Evening(system, club, organizer, **values)
