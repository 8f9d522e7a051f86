"""Two people after one thing at the same moment, each on a connection of their own."""

from functools import partial

import pytest

from matchmaking.models import Challenge
from matchmaking.services.challenges import Terms, invite_club
from matchmaking.services.night_pairing import pair_closed_nights
from tests.support import make
from tests.support.pages import text
from tests.support.threads import at_once

pytestmark = [pytest.mark.both_databases, pytest.mark.django_db(transaction=True)]


def said_to_each(*posts):
    pages = at_once(*(partial(client.post, *args, follow=True) for client, *args in posts))
    return sorted(text(page, "#messages") for page in pages)


def test_the_last_table(as_, evening):
    club = evening(tables=1)
    bookings = (
        (as_(club[one]), f"{club.url}book/", {"opponent": club[two].slug, "wish": "casual"})
        for one, two in ("AB", "CD")
    )
    assert said_to_each(*bookings) == [
        "Every table is taken, so you are both on the waiting list.",
        "Your table is booked.",
    ]
    assert {*club.tables(), club.waiting()} == {"AB", "CD"}


def test_the_last_place(as_, evening):
    club = evening(tables=1).come("A")
    posts = ((as_(club[name]), f"{club.url}sign-up/", {"wish": "casual"}) for name in "BC")
    assert said_to_each(*posts) == [
        "The night is full, so you are on its waiting list.",
        "You are coming.",
    ]
    assert len(club.waiting()) == 1


def test_a_stranded_player(as_, evening):
    club = evening().come("A")
    club.pair()
    posts = ((as_(club[name]), f"{club.url}players/a/play/") for name in "BC")
    assert said_to_each(*posts) == ["A is no longer looking for a game.", "You are playing A."]
    assert club.night.sign_ups.count() == 2


def test_one_invitation(as_, evening, system):
    club = evening()
    terms = Terms(system=system, day=make.days_ago(-1))
    url = invite_club(club=club.club, terms=terms, actor=club["A"]).get_absolute_url()
    posts = ((as_(club[name]), f"{url}{terms.day}/accept/") for name in "BC")
    assert said_to_each(*posts) == ["Someone else has just taken that game.", "The game is on."]
    assert Challenge.objects.get().state == "agreed"
    assert club["A"].user.notifications.filter(kind="challenge_answer").count() == 1


def test_the_sweep_and_an_organizer_pair_it_once(evening, time_machine):
    club = evening().come(*"ABCD")
    time_machine.move_to(club.night.closes_at)
    assert [type(it) for it in at_once(pair_closed_nights, club.pair)] == [type(None), set]
    assert club.night.tables.count() == 2
