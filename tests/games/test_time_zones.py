from datetime import date

from games.models import Game
from tests.support.pages import error_at, submit, text

URL = "/games/record/"


def test_a_late_game_in_los_angeles_keeps_its_day(as_, system, ann, bob, set_site, time_machine):
    set_site(time_zone="America/Los_Angeles")
    time_machine.move_to("2025-08-31 22:30-07:00")
    page = submit(as_(ann), URL, player2=bob.slug, result="win")
    assert "31 August 2025" in text(page)
    assert "31 Aug 2025, 22:30" in text(page, ".history")

    set_site(time_zone="Pacific/Auckland")
    assert "31 August 2025" in text(as_(ann).get(Game.objects.get().get_absolute_url()))


def test_this_morning_in_auckland_is_not_the_future(as_, system, ann, bob, set_site, time_machine):
    set_site(time_zone="Pacific/Auckland")
    time_machine.move_to("2025-09-01 09:00+12:00")
    submit(as_(ann), URL, player2=bob.slug, result="win")
    assert Game.objects.get().played_on == date(2025, 9, 1)
    tomorrow = submit(as_(ann), URL, player2=bob.slug, result="win", played_on="2025-09-02")
    assert "future" in error_at(tomorrow, "played_on")
