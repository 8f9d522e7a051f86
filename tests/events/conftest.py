import pytest

from tests.events.hall import Hall


@pytest.fixture
def hall(system, club, organizer):
    """Makes a published event, with one member entered for each letter or name."""
    return lambda names="ABCD", **settings: Hall(system, club, organizer, names, **settings)
