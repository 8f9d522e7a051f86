"""Leagues of fixtures and open leagues: setting up, recording for them, and their seasons."""

import threading
import time
from collections import Counter
from datetime import timedelta
from itertools import combinations

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from events.any_order.rules import LeagueRules
from events.any_order.schedule import fill_groups, round_robin
from events.models import Award, Event
from events.services.fixtures import settle_fixture
from events.services.league_field import start_league, take_back_start
from events.services.league_games import count_for_league
from events.services.registration import admit, leave, register
from games.models import Game
from games.services import confirming
from games.services.confirming import confirm_game
from games.services.correcting import void_game
from notifications.models import Notification
from players.services.tokens import issue_token
from tests.support import make
from tests.support.background import sweep
from tests.support.pages import error_at, form_values, press, soup, submit, text, words
from tests.support.threads import at_once


def link(response, label):
    return next(it["href"] for it in soup(response).select("main a") if words(it) == label)


@pytest.mark.parametrize("size", range(2, 10))
def test_everyone_meets_everyone_and_nobody_twice_in_a_period(size):
    fixtures = list(round_robin(range(1, size + 1), twice=True))
    both_ways = [pair for a, b in combinations(range(1, size + 1), 2) for pair in ((a, b), (b, a))]
    assert sorted((one, two) for _period, one, two in fixtures) == sorted(both_ways)
    seats = Counter((period, it) for period, *pair in fixtures for it in pair)
    assert set(seats.values()) == {1}


def test_pods_are_even_and_divisions_are_by_strength():
    assert list(fill_groups(range(7), {}, LeagueRules(groups=3)).values()) == [1, 2, 3, 3, 2, 1, 1]
    divisions = LeagueRules(groups=3, promoted=1)
    assert list(fill_groups(range(7), {}, divisions).values()) == [1, 1, 1, 2, 2, 3, 3]
    assert fill_groups([1, 2], {8: 1, 9: 1}, LeagueRules(groups=2)) == {1: 2, 2: 2}


def test_an_organizer_sets_one_up_and_starts_it(as_, organizer, system, ann, bob):
    desk = as_(organizer)
    settings = {"name": "Winter", "format": "fixtures", "period_days": 14, "cut_size": 4}
    settings |= {"points": 500, "points_step": 250, "meets_twice": "on", "reach": 9}
    assert "last day" in error_at(submit(desk, "/new-event/", **settings), "ends_on")
    page = submit(desk, "/new-event/", ends_on=make.days_ago(-9), **settings)
    assert "It takes 2 players" in text(press(desk, page, "Start the league"))
    for player in (ann, bob):
        submit(desk, "/events/winter/run/players/", player=player.slug)
    press(desk, desk.get("/events/winter/run/"), "Start the league")
    event = Event.objects.get()
    assert event.league_rules == {"period_days": 14, "points_step": 250, "meets_twice": True}
    assert (event.cut_size, event.ends_on) == (0, make.days_ago(-27))
    fixtures = desk.get("/api/v1/events/winter/fixtures").json()["items"]
    assert [(it["due_on"], it["points"]) for it in fixtures] == [
        (str(make.days_ago(-13)), 500),
        (str(make.days_ago(-27)), 750),
    ]
    assert "fixed once" in error_at(
        submit(desk, "/events/winter/run/settings/", groups=2), "groups"
    )


def test_games_count_in_any_order_and_resting_is_no_win(any_order):
    league = any_order("ABC", "fixtures").start()
    league.game("C", "B", ago=3)
    assert {name: points for name, (_place, points) in league.places().items()} == {
        "A": 0,
        "B": 0,
        "C": 3,
    }
    assert Game.objects.get().played_on == make.days_ago(3)
    with pytest.raises(ValidationError, match="nothing to play"):
        league.game("B", "C")


def test_a_fixture_leads_to_the_record_form_filled_in_and_counts_once_confirmed(
    as_, any_order, system
):
    league = any_order("AB", "fixtures", ranked=True, points=750)
    elves, orcs = system.armies.all()
    league.set("A", army=elves)
    league.set("B", army=orcs)
    league.start()
    ann, bob = league.players.values()
    form = link(as_(ann).get("/"), "Record")
    filled = form_values(as_(ann).get(form))
    assert [filled[it] for it in ("player2", "army1", "army2", "points", "ranked", "league")] == [
        *("b", str(elves.pk), str(orcs.pk), "750", "True", "open")
    ]
    assert "are ranked" in error_at(submit(as_(ann), form, result="win", ranked="False"), "ranked")
    assert not Game.objects.exists()
    assert "It will count for Open too." in text(submit(as_(ann), form, result="loss"))
    assert league.places() == {"A": (1, 0), "B": (1, 0)}
    confirm_game(game=Game.objects.get(), actor=bob)
    assert league.places() == {"B": (1, 3), "A": (2, 0)}
    assert "Coming up" not in text(as_(ann).get("/"))


def test_the_plain_record_form_asks_and_the_games_page_asks_again(as_, any_order, cat):
    league = any_order("AB", "fixtures").start()
    ann = as_(league.players["A"])
    assert "Game recorded." in text(submit(ann, "/games/record/", player2="cat", result="win"))
    asked = submit(ann, "/games/record/", player2="b", result="win")
    assert "Say whether" in error_at(asked, "league")
    page = submit(ann, "/games/record/", player2="b", result="win", league="+none")
    assert league.places()["A"] == (1, 0)
    assert "It counts for Open." in text(press(ann, page, "Count it for the league"))
    assert league.places()["A"] == (1, 3)
    stale = submit(ann, "/games/record/", player2="b", result="draw", league="open")
    assert "It is an ordinary game" in text(stale)


def test_only_those_concerned_count_a_game_and_for_one_league(any_order, system, cat):
    league = any_order("AB", "open_league").start()
    game = make.played(system, *league.players.values())
    with pytest.raises(PermissionDenied):
        count_for_league(event=league.event, game=game, actor=cat)
    other = any_order([], "open_league", name="Other")
    for player in league.players.values():
        register(event=other.event, actor=player)
    count_for_league(event=other.start().event, game=game, actor=game.player1)
    with pytest.raises(ValidationError, match="counts for Other already"):
        count_for_league(event=league.event, game=game, actor=game.player1)


def test_two_for_playing_one_for_a_win_four_a_week_and_fifteen_in_all(as_, any_order, time_machine):
    time_machine.move_to("2026-06-21 12:00 +0000")  # A Sunday.
    rules = {"max_games": 15, "max_games_a_week": 4}
    league = any_order("AB", "open_league", rules=rules, preset="3-2-2").start()
    games = [
        league.game("A", "B", ago=ago, ranked=False) for ago in (21, 14, 7, 0) for _ in "12345"
    ]
    assert league.places() == {"A": (1, 45), "B": (2, 30)}
    verdicts = [text(as_(game.player1).get(game.get_absolute_url()), ".facts") for game in games]
    assert [at for at, it in enumerate(verdicts) if "week's limit" in it] == [4, 9, 14]
    assert [at for at, it in enumerate(verdicts) if "league's limit" in it] == [18, 19]
    assert Game.objects.counted().count() == 20


def test_pods_in_which_six_games_count_and_two_against_one_opponent(as_, any_order):
    rules = {"groups": 2, "max_games": 6, "max_meetings": 2}
    league = any_order("ABCDEFGHIJ", "open_league", rules=rules).start()
    for opponent in "DDDEEHHI":
        league.game("A", opponent, ranked=False)
    with pytest.raises(ValidationError, match="nothing to play"):
        league.game("A", "B")
    assert (league.places()["A"], league.places()["B"]) == ((1, 18), (1, 0))
    page = submit(
        as_(league.players["A"]),
        "/games/record/?opponent=i&league=open",
        result="win",
        another_game="",
    )
    assert "only as an ordinary game. A had reached the league's limit of games (6)" in text(page)
    assert "reached the league's limit" in league.players["I"].user.notifications.latest("pk").body
    assert text(as_(league.organizer).get(f"{league.url}standings/"), "caption") == "Pod A Pod B"


def test_an_overdue_fixture_reminds_both_once_and_the_organizer_settles(
    as_, any_order, time_machine
):
    time_machine.move_to("2026-06-17 12:00 +0000")
    league = any_order("ABCD", "fixtures", rules={"period_days": 20}).start()
    league.game("A", "B")
    for _day in range(2):
        sweep()
        time_machine.shift(timedelta(days=1))
    told = Notification.objects.filter(kind__in=["overdue", "fixtures_to_settle"])
    assert sorted(it.recipient.player.name for it in told) == ["C", "D", "Olu"]
    desk = as_(league.organizer)
    submit(desk, link(desk.get(f"{league.url}run/"), "Settle"), ruling="forfeit1")
    assert (league.places()["D"][1], league.places()["C"][1], Game.objects.count()) == (3, 0, 1)
    assert "Overdue" not in text(desk.get(f"{league.url}run/"))


def test_a_played_fixture_is_not_settled_over_but_its_game_can_be_taken_out(as_, any_order):
    league = any_order("AB", "fixtures").start()
    game, fixture, desk = league.game("A", "B"), league.fixture("A", "B"), as_(league.organizer)
    with pytest.raises(ValidationError, match="has been played"):
        settle_fixture(
            fixture=fixture, ruling="forfeit1", due_on=fixture.due_on, actor=league.organizer
        )
    with pytest.raises(ValidationError, match="has results"):
        take_back_start(event=league.event, actor=league.organizer)
    press(desk, desk.get(f"{league.url}run/fixtures/{fixture.pk}/"), "Take it out of the league")
    assert (league.places()["A"], make.fresh(game).is_counted) == ((1, 0), True)
    take_back_start(event=league.event, actor=league.organizer)
    assert (league.event.state, league.event.fixtures.count()) == ("coming", 0)


def test_latecomers_drops_and_returns(any_order):
    league = any_order("ABC", "fixtures").start()
    league.game("A", "B")
    league.add("D")
    assert league.event.fixtures.count() == 6
    league.drop("B")
    assert {name: it[1] for name, it in league.places().items()} == {"A": 3, "B": 0, "C": 3, "D": 3}
    admit(entry=league.entry("B"), actor=league.organizer)
    assert {name: it[1] for name, it in league.places().items()} == {"A": 3, "B": 0, "C": 0, "D": 0}
    league.drop("D")
    assert (league.event.entries.count(), league.event.fixtures.count()) == (3, 3)
    with pytest.raises(ValidationError, match="has begun"):
        register(event=league.event, actor=make.member("E"))


def test_finishing_warns_and_a_later_correction_moves_the_podium(as_, any_order, admin):
    league = any_order("ABC", "fixtures").start()
    game, desk = league.game("A", "B"), as_(league.organizer)
    asked = press(desk, desk.get(f"{league.url}run/awards/"), "Finish the event")
    assert "2 games have not been played" in text(asked)
    press(desk, asked, "Finish it now")
    assert str(Award.objects.get(place=1).entry) == "A"
    make.corrected(game, by=admin, result="loss")
    assert str(Award.objects.get(place=1).entry) == "B"
    void_game(game=game, actor=admin)
    assert Award.objects.filter(place=1).count() == 3


def test_the_next_season_promotes_and_relegates(as_, any_order):
    league = any_order("ABCDEFG", "fixtures", rules={"groups": 2, "promoted": 1}).start()
    for one, two in ("AB", "AC", "AD", "CB", "DB", "GE", "GF"):
        league.game(one, two, ranked=False)
    league.drop("E")
    assert league.places()["G"][0] == 5
    desk, url = as_(league.organizer), f"{league.url}run/next-season/"
    assert "Finish this season first" in text(submit(desk, url, name="Spring"))
    league.finish()
    assert (
        text(desk.get(f"{league.url}standings/"), "th:has(.tag.good, .tag.bad) :is(a, .tag)")
        == "B Going down G Going up"
    )
    firsts = Award.objects.filter(place=1)
    assert [f"{it.entry}: {it}" for it in firsts] == [
        "A: First place, Division 1",
        "G: First place, Division 2",
    ]
    submit(desk, url, name="Spring")
    assert "made already" in error_at(submit(desk, url, name="Spring"), "name")
    start_league(event=(season := Event.objects.get(name="Spring")), actor=league.organizer)
    divisions = {str(entry): entry.division for entry in season.entries.all()}
    assert divisions == {"A": 1, "C": 1, "D": 1, "G": 1, "B": 2, "F": 2}
    assert season.starts_on == league.event.ends_on + timedelta(days=1) > timezone.localdate()


def test_the_api_counts_a_game_or_records_nothing(client, any_order, cat):
    league = any_order("AB", "fixtures").start()
    headers = {"Authorization": f"Bearer {issue_token(name='Bot', actor=league.players['A'])}"}

    def record(opponent):
        game = {"system": "skirmish", "player2": opponent, "result": "win", "league": "open"}
        return client.post("/api/v1/games", game, "application/json", headers=headers)

    assert (record("cat").json()["detail"][0]["loc"], Game.objects.count()) == (
        ["body", "league"],
        0,
    )
    game_id = record("b").json()["id"]
    [fixture] = client.get("/api/v1/events/open/fixtures").json()["items"]
    assert (fixture["game_id"], fixture["is_open"]) == (game_id, False)
    assert client.get("/api/v1/events/open/standings").json()["items"][0]["points"] == 3


def test_a_ranked_leagues_game_cannot_be_edited_to_casual_but_can_be_accepted_as_such(any_order):
    league = any_order("AB", "fixtures", ranked=True).start()
    game = league.game("A", "B", confirmed=False)
    make.corrected(game, by=game.player1, ranked=False)
    assert league.places()["A"] == (1, 0)
    confirm_game(game=league.game("A", "B", confirmed=False), actor=game.player2, as_casual=True)
    assert league.places()["A"] == (1, 3)
    with pytest.raises(ValidationError, match="fixed once"):
        league.change(ranked=False)


def test_more_groups_after_taking_the_start_back_are_filled_afresh(any_order):
    league = any_order("ABCD", "fixtures").start()
    take_back_start(event=league.event, actor=league.organizer)
    league.change(league_rules={"groups": 2})
    assert [entry.division for entry in league.start().event.entries.all()] == [1, 2, 2, 1]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_the_sweep_and_a_player_confirming_league_games_do_not_deadlock(any_order, monkeypatch):
    league = any_order("ABC", "fixtures").start()
    _first, second = (league.game("A", name, confirmed=False) for name in "BC")
    Game.objects.update(seen_at=timezone.now() - timedelta(8))
    count, holds_the_league = confirming._count_by_silence, threading.Event()

    def slowly(game):
        count(game)
        holds_the_league.set()
        time.sleep(0.3)

    def confirm():
        holds_the_league.wait(30)
        confirm_game(game=second, actor=second.player2)

    monkeypatch.setattr(confirming, "_count_by_silence", slowly)
    swept, confirmed = at_once(confirming.confirm_silent_games, confirm)
    assert (swept, type(confirmed), league.places()["A"]) == (None, ValidationError, (1, 6))


def test_leaving_before_any_game_forfeits_too(any_order):
    league = any_order("AB", "fixtures").start()
    leave(entry=league.entry("A"), actor=league.players["A"])
    assert league.places() == {"B": (1, 3), "A": (2, 0)}


def test_the_second_to_record_a_fixture_is_shown_the_first_entry(as_, any_order):
    league = any_order("AB", "fixtures").start()
    other = any_order([], "open_league", name="Other")
    for player in league.players.values():
        register(event=other.event, actor=player)
    other.start()
    bob, url = as_(league.players["B"]), "/games/record/?opponent=a&league=open"
    typed = form_values(bob.get(url)) | {"result": "loss"}
    league.game("A", "B")
    assert "A has already recorded this game" in text(bob.post(url, typed))
