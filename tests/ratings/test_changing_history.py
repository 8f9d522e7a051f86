from itertools import pairwise

import pytest
from django.db import connection

from games.services.confirming import confirm_game
from games.services.correcting import void_game
from ratings.ledger.updating import catch_up
from ratings.models import ArmyStanding, LedgerLine, StaleMark, Standing
from ratings.stats.career import career
from ratings.stats.game_results import with_ratings
from tests.support import make
from tests.support.oracle import assert_equals_fresh_replay, ratings
from tests.support.pages import soup, text

pytestmark = pytest.mark.both_databases


def test_flipping_the_first_result_moves_everyone_downstream(system, ann, bob, cat, admin):
    dev = make.member("Dev")
    first = make.played(system, ann, bob, ago=3)
    make.played(system, bob, cat, ago=2)
    make.played(system, cat, dev, ago=1)
    assert ratings(system) == {"Ann": 1516, "Bob": 1501, "Cat": 1500, "Dev": 1483}

    make.corrected(first, by=admin, result="loss")
    catch_up(system.pk)

    assert ratings(system) == {"Ann": 1484, "Bob": 1531, "Cat": 1502, "Dev": 1483}
    assert_equals_fresh_replay(system)


def test_voiding_two_of_31_games_restores_the_count_and_the_k_tier(system, ann, bob, admin):
    armies = dict(zip(("army1", "army2"), system.armies.all(), strict=True))
    games = [
        make.played(system, ann, bob, ["win", "loss", "draw"][n % 3], **armies) for n in range(31)
    ]
    assert LedgerLine.objects.get(game=games[-1], player=ann).k == 24

    for game in games[4:6]:
        void_game(game=game, actor=admin)
    catch_up(system.pk)

    assert Standing.objects.get(player=ann).games == 29
    assert [army.games for army in ArmyStanding.objects.all()] == [29, 29]
    assert_equals_fresh_replay(system)
    assert LedgerLine.objects.get(game=make.played(system, ann, bob), player=ann).k == 32


def test_the_chart_follows_the_dates_and_ends_at_the_current_rating(client, system, ann, bob):
    make.played(system, ann, bob, "win")
    make.played(system, ann, bob, "loss", ago=1)

    start, yesterday, today = career(ann, system).chart.curves[0].points
    assert start.x < yesterday.x < today.x
    assert yesterday.y > start.y > today.y
    assert ratings(system)["Ann"] == 1501
    page = client.get(ann.get_absolute_url())
    assert "now ~1501" in soup(page).select_one(".chart svg")["aria-label"]
    assert text(page, ".ledger td.num") == "~1484 +17 ~1501 ~1500 -16 ~1484"


def test_a_late_confirmation_keeps_the_chain_unbroken(system, ann, bob):
    games = [make.recorded(system, ann, bob, ago=ago) for ago in (3, 2, 1)]
    for confirmed, game in enumerate([games[0], games[2], games[1]], 1):
        confirm_game(game=game, actor=bob)
        catch_up(system.pk)
        lines = list(LedgerLine.objects.filter(player=ann).order_by("played_at"))
        assert len(lines) == confirmed
        assert lines[0].rating == 1500
        assert all(one.rating_after == two.rating for one, two in pairwise(lines))
        assert lines[-1].rating_after == ratings(system)["Ann"]


def test_a_days_games_stay_in_order_of_entry(system, ann, bob, time_machine):
    time_machine.move_to("2026-03-03 21:00Z")
    on_the_night = make.played(system, ann, bob)
    time_machine.move_to("2026-03-04 08:00Z")
    next_morning = make.played(system, ann, bob, ago=1)
    lines = LedgerLine.objects.filter(player=ann).order_by("games")
    assert [line.game for line in lines] == [on_the_night, next_morning]


def test_voiding_a_players_only_game_takes_them_off_the_board(system, ann, bob, admin):
    void_game(game=make.played(system, ann, bob), actor=admin)
    catch_up(system.pk)
    assert ratings(system) == {}


def test_casual_and_pending_games_and_new_notes_cost_no_replay(system, ann, bob, admin):
    make.corrected(make.played(system, ann, bob), by=admin, notes="Close")
    make.recorded(system, ann, bob, ranked=False)
    make.recorded(system, ann, bob)
    assert not StaleMark.objects.exists()


def test_a_replay_leaves_earlier_lines_alone(system, ann, bob):
    old = make.played(system, ann, bob, ago=5)
    ids = set(LedgerLine.objects.values_list("pk"))
    make.played(system, ann, bob, ago=2)
    assert set(LedgerLine.objects.filter(game=old).values_list("pk")) == ids


def test_changing_a_date_and_changing_it_back_changes_no_rating(system, ann, bob, cat, admin):
    first = make.played(system, ann, bob, ago=3)
    make.played(system, bob, cat, ago=3)
    make.played(system, cat, ann, ago=3)
    before, seen = ratings(system), []
    for ago in (1, 3):
        make.corrected(first, by=admin, played_on=make.days_ago(ago))
        catch_up(system.pk)
        seen.append(ratings(system) == before)
    assert seen == [False, True]


def test_a_casual_game_shows_the_ratings_of_its_day(client, system, ann, bob, cat):
    make.played(system, ann, bob, ago=3)
    casual = make.recorded(system, bob, ann, ago=2, ranked=False)
    make.played(system, ann, bob, ago=1)
    unrated = make.recorded(system, cat, ann, ago=4, ranked=False)
    shown = [
        [side.rating and side.rating.value for side in result.sides]
        for result in with_ratings([casual, unrated])
    ]
    assert shown == [[1484, 1516], [None, None]]
    assert "1516" in text(client.get(casual.get_absolute_url()))


def test_a_replay_that_ends_while_a_page_is_drawn_does_not_take_its_notice_away(
    client, system, ann, bob
):
    def replay_ends(execute, sql, *args):
        rows = execute(sql, *args)
        if "ratings_standing" in sql and not ended:
            ended.append(True)
            StaleMark.objects.all().delete()
        return rows

    make.played(system, ann, bob, ago=1)
    confirm_game(game=make.recorded(system, ann, bob), actor=bob)
    ended = []
    with connection.execute_wrapper(replay_ends):
        assert "catching up" in text(client.get("/systems/skirmish/"))
    assert ended
    assert "catching up" not in text(client.get("/systems/skirmish/"))
