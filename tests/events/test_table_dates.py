"""The day of a table's game, which is its round's unless it was played on another."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from events.services.rounds import change_round
from games.models import Game
from tests.support import make
from tests.support.pages import error_at, form_values, press, submit, submit_with


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def move(hall, number, day):
    round = hall.event.rounds.get(number=number)
    change_round(round=round, played_on=day, scenario=None, actor=hall.organizer)


def test_a_table_played_ahead_of_its_round_is_dated_today(hall):
    hall = hall(starts_on=make.days_ago(-3), ends_on=make.days_ago(-3))
    hall.pair("AB")
    hall.score("A")
    assert hall.table("A").game.played_on == make.days_ago(0)
    with days_later(3):
        hall.score("C")
        assert hall.table("C").game.played_on == make.days_ago(0)


def test_players_give_their_own_day_and_it_outlasts_a_move_of_the_round(hall, as_):
    hall = hall(starts_on=make.days_ago(9), ends_on=make.days_ago(-9))
    hall.pair("AB")
    move(hall, 1, make.days_ago(8))
    a, b, url = as_(hall.players["A"]), as_(hall.players["B"]), f"{hall.url}me/"
    assert form_values(a.get(url), "[id^=result-form]")["played_on"] == str(make.days_ago(0))
    vp = {"score1": 9, "score2": 4}
    assert error_at(submit_with(a, url, "result", **vp, played_on=make.days_ago(-1)), "played_on")
    submit_with(a, url, "result", **vp, played_on=make.days_ago(2))
    press(b, b.get(url), "Confirm")
    hall.score("C")
    move(hall, 1, make.days_ago(7))
    days = [hall.table(name).game.played_on for name in "AC"]
    assert days == [make.days_ago(2), make.days_ago(7)]


def test_a_blank_last_day_does_not_pin_the_rounds_to_the_first(hall, as_, organizer):
    hall, first = hall("AB"), make.days_ago(0)
    hall.play()
    with days_later(7):
        hall.play()
        submit(as_(organizer), f"{hall.url}run/settings/", ends_on="", venue="The Crown")
        days = [game.played_on for game in Game.objects.order_by("played_at")]
        assert (days, hall.event.ends_on) == ([first, make.days_ago(0)], make.days_ago(0))
        assert hall.event.venue == "The Crown"


def test_moving_a_round_and_moving_it_back_restores_the_days_order(hall, system):
    hall = hall("AB", ranked=True, starts_on=make.days_ago(5), ends_on=make.days_ago(3))
    hall.play()
    make.played(system, *hall.players.values(), ago=5)
    before = list(Game.objects.order_by("played_at", "id"))
    for ago in (4, 5):
        move(hall, 1, make.days_ago(ago))
    assert list(Game.objects.order_by("played_at", "id")) == before
