"""Real threads on separate connections. PostgreSQL lets them overlap; SQLite makes them queue."""

from functools import partial

import pytest
from django.db import connection, transaction

from games.details import GameDetails
from games.models import Game
from games.services.confirming import confirm_game
from games.services.correcting import void_game
from games.services.recording import AlreadyRecorded, record_game
from players.models import Player
from ratings.ledger.lease import Lease
from ratings.models import StaleMark, Standing
from ratings.tasks import update_ratings
from tests.support import make
from tests.support.oracle import assert_equals_fresh_replay
from tests.support.pages import form_values
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def test_games_of_one_player_saved_at_the_same_moment_all_count(system, ann, set_site):
    set_site(trust_results=True)

    def play(opponent):
        make.recorded(system, opponent, ann)
        update_ratings(system.pk)

    opponents = [make.member(f"P{number}") for number in range(6)]
    assert at_once(*(partial(play, opponent) for opponent in opponents)) == [None] * 6
    assert Standing.objects.get(player=ann).games == 6
    assert not StaleMark.objects.exists()
    assert_equals_fresh_replay(system)


def test_one_form_sent_several_times_at_once_is_one_game(as_, system, ann):
    clients = [as_(ann) for _ in range(4)]
    values = form_values(clients[0].get("/games/record/"))
    values |= {"player2": "+guest", "player2_search": "Gus", "result": "win"}
    replies = at_once(*(partial(client.post, "/games/record/", values) for client in clients))
    assert {reply.url for reply in replies} == {Game.objects.get().get_absolute_url()}
    assert Player.objects.filter(name="Gus").count() == 1


def test_both_players_recording_at_once_make_one_game(system, ann, bob):
    def record(one, two, result):
        details = GameDetails(player1=one, player2=two, played_on=make.days_ago(0), result=result)
        return record_game(system=system, details=details, actor=one)

    outcomes = at_once(partial(record, ann, bob, "win"), partial(record, bob, ann, "loss"))
    assert sum(isinstance(outcome, AlreadyRecorded) for outcome in outcomes) == 1
    assert Game.objects.count() == 1


def test_confirming_while_the_recorder_withdraws_has_one_winner(system, ann, bob):
    for _ in range(5):
        game = make.recorded(system, ann, bob)
        outcomes = at_once(
            partial(confirm_game, game=game, actor=bob, revision=game.revision),
            partial(void_game, game=game, actor=ann, revision=game.revision),
        )
        [refusal] = [outcome for outcome in outcomes if isinstance(outcome, Exception)]
        assert "has changed" in str(refusal)
    update_ratings(system.pk)
    assert_equals_fresh_replay(system)


def test_namesakes_added_at_once_get_different_slugs():
    guests = at_once(*[partial(make.guest, "Gus")] * 4)
    assert len({guest.slug for guest in guests}) == 4


@pytest.mark.postgres
def test_a_replay_in_progress_does_not_hold_up_a_new_game(system, ann, bob, admin):
    def record_without_waiting():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '1ms'")
            return make.recorded(system, ann, bob, by=admin)

    lease = Lease(system.pk)
    assert lease.take()
    with lease.writing():
        [game] = at_once(record_without_waiting)
    assert game == Game.objects.get()
