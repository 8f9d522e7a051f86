from datetime import timedelta

import pytest
from django.utils import timezone

from events.models import ArmyList
from events.services.rounds import undo_round
from ladder.accounts import delete_account
from tests.support.pages import press, submit_with, text

ME, SECRET = "/events/open/me/", "=Secret <b>trolls</b>"
PLACES = ["lists/", "lists.csv", "players/a/", "me/", "rounds/1/", "projector/", "rounds/1/slips/"]


def where_it_shows(client):
    urls = [f"/events/open/{place}" for place in PLACES] + ["/account/data.json", "/games.csv"]
    urls += [f"/api/v1/events/open{route}" for route in ("", "/lists", "/rounds", "/standings")]
    pages = {url: client.get(url).getvalue() for url in urls}
    assert not any(b"<b>trolls" in page for url, page in pages.items() if url.endswith("/"))
    return {url.removeprefix("/events/open/") for url, page in pages.items() if b"Secret" in page}


@pytest.mark.parametrize(
    ("moment", "first_shown"), [("at_once", 0), ("deadline", 1), ("start", 2), ("finish", 3)]
)
def test_a_list_is_hidden_everywhere_until_the_chosen_moment(
    as_, hall, time_machine, moment, first_shown
):
    time_machine.move_to(timezone.now().replace(hour=9))
    due = timezone.now() + timedelta(hours=1)
    day = hall("AB", takes_lists=True, lists_shown=moment, lists_due=due)
    submit_with(as_(day.players["A"]), ME, "lists", list=SECRET)
    steps = [lambda: None, lambda: time_machine.shift(timedelta(hours=2)), day.play, day.finish]
    for number, step in enumerate(steps):
        step()
        shown = {"lists/", "lists.csv", "players/a/", "/api/v1/events/open/lists"}
        shown |= {"me/"} if number == 2 else set()
        assert where_it_shows(as_(day.players["B"])) == (shown if number >= first_shown else set())


def test_good_against_evil_takes_two_and_a_change_needs_approving_again(as_, hall, organizer):
    day = hall("AB", takes_lists=True, good_v_evil=True)
    own, desk, url = as_(day.players["A"]), as_(organizer), "/events/open/run/lists/"
    submit_with(own, ME, "lists", list="Rangers")
    stale = desk.get(url)
    submit_with(own, ME, "lists", list="Knights", evil_list="")
    assert "has changed since" in text(press(desk, stale, "Approve"))
    assert "1 of 4 handed in, 1 approved" in text(press(desk, desk.get(url), "Approve"))
    submit_with(own, ME, "lists", evil_list="Trolls")
    assert [(it.text, it.approved) for it in ArmyList.objects.all()] == [
        ("Knights", True),
        ("Trolls", False),
    ]
    submit_with(own, ME, "lists", list="Archers")
    assert not ArmyList.objects.filter(approved=True).exists()


def test_after_the_deadline_only_an_organizer_can_and_what_was_typed_is_kept(as_, hall, organizer):
    day = hall("AB", takes_lists=True, lists_due=timezone.now())
    page = as_(day.players["A"]).post(ME, {"lists": "", "list": "Late trolls"})
    assert ("deadline has passed" in text(page), text(page, "textarea")) == (True, "Late trolls")
    assert as_(day.players["B"]).post("/events/open/run/lists/a/", {"list": "x"}).status_code == 403
    as_(organizer).post("/events/open/run/lists/a/", {"list": "Late trolls"})
    assert ArmyList.objects.get().text == "Late trolls"

    day.play()
    delete_account(player=day.players["A"], actor=day.players["A"])
    assert not ArmyList.objects.exists()


def test_undoing_round_1_does_not_reopen_lists_that_everyone_has_seen(hall, organizer):
    day = hall("AB", takes_lists=True)
    undo_round(round=day.pair(), actor=organizer)
    assert not day.event.lists_are_open
