"""What counts as a copy of a form, and what the copy is given."""

from datetime import timedelta

import pytest
import time_machine
from django.conf import settings
from django.test import Client
from django.utils import timezone

from core.models import FormReceipt
from core.repeated_forms import MAX_WAIT
from events.models import Event
from players.models import Club, User
from tests.support import make
from tests.support.background import sweep
from tests.support.pages import error_at, form_values, press, soup, text
from tests.support.threads import at_once

DRAFT = {"draft": "a" * 32}


def new_event(client):
    return form_values(client.get("/new-event/")) | {"name": "Open"}


def test_a_double_tap_on_confirm_shows_the_success_page_twice(as_, system, ann, bob):
    client = as_(bob)
    page = client.get(make.recorded(system, ann, bob).get_absolute_url())
    first, second = (soup(press(client, page, "Confirm")).select("#messages p") for _ in "12")
    assert first == second
    assert [it["class"] for it in first] == [["notice", "success"]]


def test_the_same_values_from_a_fresh_page_are_meant(as_, system, ann):
    client = as_(ann)
    for _page in "12":
        values = new_event(client)
        assert client.post("/new-event/", values).url == client.post("/new-event/", values).url
    assert Event.objects.count() == 2


def test_a_draft_is_one_form_even_after_a_reload(as_, system, ann):
    client = as_(ann)
    for _page in "12":
        assert client.post("/new-event/", new_event(client) | DRAFT).cookies["saved_draft"].value
    assert Event.objects.count() == 1


def test_a_step_that_was_taken_back_can_be_taken_again_from_the_old_page(as_, admin, ann):
    client = as_(admin)
    old = client.get("/manage/people/ann/")
    press(client, press(client, old, "Make admin"), "Remove as admin")
    assert not User.objects.get(player=ann).is_admin
    press(client, old, "Make admin")
    assert User.objects.get(player=ann).is_admin


def test_a_refused_form_can_be_sent_again_once_the_cause_is_gone(as_, ann, club):
    client = as_(ann)
    values = form_values(client.get("/start-a-club/")) | {"name": club.name}
    assert error_at(client.post("/start-a-club/", values), "name")
    club.delete()
    assert client.post("/start-a-club/", values).status_code == 302


def test_a_copy_of_signing_in_signs_in_only_the_browser_that_sent_the_first(client, ann):
    values = form_values(client.get("/accounts/login/"))
    values |= {"login": ann.user.email, "password": make.PASSWORD}
    lost_the_answer, stranger = Client(), Client()
    lost_the_answer.cookies.load({"csrftoken": client.cookies["csrftoken"].value})
    key = client.post("/accounts/login/", values).cookies[settings.SESSION_COOKIE_NAME].value
    assert (
        lost_the_answer.post("/accounts/login/", values).cookies[settings.SESSION_COOKIE_NAME].value
        == key
    )
    assert settings.SESSION_COOKIE_NAME not in stranger.post("/accounts/login/", values).cookies
    assert key not in FormReceipt.objects.get().response


def test_a_form_whose_process_died_is_carried_out_by_its_copy(as_, system, ann):
    client = as_(ann)
    client.post("/new-event/", values := new_event(client))
    Event.objects.all().delete()
    FormReceipt.objects.update(response="", made_at=timezone.now() - MAX_WAIT)
    client.post("/new-event/", values)
    assert Event.objects.count() == 1


def test_receipts_are_kept_for_a_day(as_, system, ann):
    client = as_(ann)
    client.post("/new-event/", new_event(client))
    for hours, kept in ((23, 1), (25, 0)):
        with time_machine.travel(timezone.now() + timedelta(hours=hours)):
            sweep()
        assert FormReceipt.objects.count() == kept


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("url", "typed", "made"),
    [
        ("/start-a-club/", {"name": "Wolves"}, Club.objects.all()),
        (
            "/accounts/signup/",
            {"name": "Cy", "email": "cy@example.com", "password1": make.PASSWORD},
            User.objects.filter(email="cy@example.com"),
        ),
    ],
)
def test_two_people_who_race_for_one_name_get_it_and_a_refusal(as_, ann, bob, url, typed, made):
    clients = [Client(), Client()] if "signup" in url else [as_(ann), as_(bob)]
    forms = [(client, form_values(client.get(url)) | typed) for client in clients]
    answers = at_once(*(lambda it=it: it[0].post(url, it[1]) for it in forms))
    loser, winner = sorted(answers, key=lambda it: it.status_code)
    assert (winner.status_code, made.all().count()) == (302, 1)
    # Beside the field or above the form, by how far the loser had got.
    assert "already" in text(loser, ".field-error, .refusal")
