"""The short cuts to past ratings give what searching the ledger gives."""

from datetime import timedelta

import pytest

from events.display.ratings_at import RatingsAt
from games.models import Game
from ratings.stats.past_ratings import changes_in, ratings_before
from tests.support import make

pytestmark = pytest.mark.both_databases


def test_at_any_moment_and_whichever_games_are_given(system, ann, bob, cat):
    ids = [player.pk for player in (ann, bob, cat, make.member("Unrated"))]
    pairs = [(ann, bob), (bob, cat), (cat, ann)]
    for n, ago in enumerate([30, 20, 20, 19, 3, 2, 0, 0]):
        make.played(system, *pairs[n % 3], ago=ago)
    games = dict(Game.objects.values_list("pk", "played_at"))
    shifts = [timedelta(hours=hours) for hours in (-49, -1, 0, 1)]
    for moment in (at + shift for at in games.values() for shift in shifts):
        expected = ratings_before(system, ids, moment)
        for given in ([], list(games), list(games)[1::2]):
            past = RatingsAt(system, moment, ids, given)
            assert (past.ratings, past.changes) == (expected, changes_in(given))


def test_a_table_that_is_being_played_needs_no_search(hall, django_assert_num_queries):
    day = hall(ranked=True)
    day.play()
    round, event = day.pair(), day.event
    system, ids = event.system, [player.pk for player in day.players.values()]
    with django_assert_num_queries(2) as queries:
        past = RatingsAt(system, round.played_at, ids)
    assert not any("games_game" in query["sql"] for query in queries)
    assert sorted(rating.value for rating in past.ratings.values()) == [1484, 1484, 1516, 1516]
