"""A page says "Saved." only of what was saved."""

from functools import partial

import pytest

from events.models import ArmyList, League, Report
from events.services.results import report_result
from events.table_result import PlayedResult
from tests.support import make
from tests.support.pages import error_at, form_values, press, submit_with, text


@pytest.fixture
def day(hall):
    hall = hall("AB", preset="20-0", tiebreakers=["leaders_killed"])
    hall.pair()
    return hall


@pytest.fixture
def send(day, as_, organizer):
    return partial(submit_with, as_(organizer), day.table("A").get_absolute_url(), "result")


def stored(day):
    table = day.table("A")
    return table.ending, table.game.result, table.game.score1, table.game.score2


def test_vp_typed_over_a_concession_are_not_discarded(day, send):
    send(outcome="concede2")
    assert "A concession scores 20–0" in error_at(send(score1=9, score2=4), "outcome")
    assert stored(day) == ("conceded", "win", 20, 0)
    send(score1=9, score2=4, outcome="")
    assert stored(day) == ("played", "win", 9, 4)


def test_an_earlier_winner_does_not_stand_against_new_vp_unasked(day, send):
    day.enter("A", PlayedResult(result="win", score1=5, score2=5))
    assert "say otherwise" in error_at(send(score1=3, score2=12), "overrules_vp")
    assert stored(day) == ("played", "win", 5, 5)
    send(score1=3, score2=12, overrules_vp="on")
    assert stored(day) == ("played", "win", 3, 12)


def test_settling_two_reports_keeps_the_leader_kill_that_both_agreed(day, send):
    for name, vp in (("A", 9), ("B", 8)):
        played = PlayedResult(score1=vp, score2=4, killed_leader1=True, killed_leader2=name == "A")
        report_result(pairing=day.table("A"), played=played, actor=day.players[name])
    send(score1=9, score2=4)
    table = day.table("A")
    assert (table.ending, table.killed_leader1, table.killed_leader2) == ("played", True, False)


def test_an_empty_result_is_refused_and_deletes_no_report_unasked(day, send):
    assert "Give the result" in error_at(send(), "outcome")
    assert "Give the result" in error_at(send(killed_leader1="on"), "outcome")
    report_result(pairing=day.table("A"), played=day.played("A", 9, 4), actor=day.players["A"])
    assert "deletes what the players have reported" in text(send())
    assert Report.objects.exists()


def test_an_empty_list_is_refused_and_emptying_one_is_asked_about(hall, as_):
    hall = hall("AB", takes_lists=True)
    client = as_(hall.players["A"])
    send = partial(submit_with, client, f"{hall.url}me/", "lists")
    assert "nothing to hand in" in error_at(send(list=" "), "list")
    assert text(send(list="Forty spears"), "#messages") == "Saved."
    question = send(list="")
    assert ArmyList.objects.exists()
    assert "No list is handed in" in text(press(client, question, "Delete the list"), "#messages")
    assert not ArmyList.objects.exists()


@pytest.mark.parametrize("button", ["events", "settings"])
def test_a_leagues_ticks_outlast_an_error_anywhere_on_its_page(hall, as_, club, organizer, button):
    hall, client, today = hall(), as_(organizer), make.days_ago(0)
    league = League.objects.create(name="L", slug="l", club=club, starts_on=today, ends_on=today)
    url, tick = "/leagues/l/run/", f"in{hall.pk}"
    page = submit_with(client, url, button, name="", **{tick: "on"})
    assert (error_at(page, "name"), league.legs.count()) == ("This field is required.", 0)
    client.post(url, form_values(page) | {"name": "Season", button: ""})
    assert (League.objects.get().name, league.legs.get().event) == ("Season", hall.event)
