from datetime import timedelta
from itertools import product
from random import Random

import pytest
from django.utils import timezone

from games.forms import filters
from games.listing import NewestFirst
from games.models import Game
from tests.support import make

pytestmark = pytest.mark.both_databases


@pytest.fixture
def games(system):
    """Newest first. Many share a moment."""
    random, now = Random(1), timezone.now()
    players = [make.guest(f"{name} {n}") for name in ("Ash", "Elm", "Oak") for n in range(3)]
    for _ in range(30):
        one, two = random.sample(players, 2)
        moment = now - timedelta(days=random.randrange(6))
        Game.objects.create(
            system=system,
            player1=one,
            player2=two,
            result="win",
            status="counted",
            ranked=True,
            played_at=moment,
            played_on=moment.date(),
        )
    return list(Game.objects.newest_first())


def test_a_slice_is_the_same_from_either_end(games):
    listed = NewestFirst(Game.objects.all())
    for start, size in product(range(0, 36, 5), (0, 1, 7, 100)):
        assert listed[start : start + size] == games[start : start + size]
    assert (len(listed), listed[0], listed[-1]) == (30, games[0], games[-1])
    assert NewestFirst(Game.objects.none())[:5] == []


@pytest.mark.parametrize("looked_up", [2, 3])
def test_a_search_finds_the_same_games_however_many_players_match(games, monkeypatch, looked_up):
    monkeypatch.setattr(filters, "_MAX_PLAYERS_LOOKED_UP", looked_up)
    found = NewestFirst(filters.GameFilters({"q": "elm"}).games())
    assert found[:] == [game for game in games if "Elm" in f"{game.player1} {game.player2}"]
    assert not filters.GameFilters({"q": "yew"}).games()
