"""Where a form goes when its sign-in or its CSRF token has run out."""

import pytest
from django.test import Client

from tests.support.pages import form_values, text

RECORD = "/games/record/"
FROM_RECORD = {"Referer": f"http://testserver{RECORD}?system=skirmish"}
BY_HTMX = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{RECORD}"}


@pytest.fixture
def strict(system, ann):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ann.user)
    client.get(RECORD)
    return client


def test_signing_in_leads_back_to_the_page_and_not_to_the_forms_address(client, db):
    page = client.post("/games/1/confirm/", headers=FROM_RECORD, follow=True)
    assert form_values(page)["next"] == f"{RECORD}?system=skirmish"
    assert "nothing was sent" in text(page, "#messages")


def test_htmx_loads_the_sign_in_page_whole_and_says_why_once(client, db):
    for _request in "12":
        answer = client.post(RECORD, {"refresh": 1}, headers=BY_HTMX)
    assert (answer.status_code, answer.content) == (200, b"")
    assert text(client.get(answer["HX-Redirect"]), "#messages").count("signed out") == 1


def test_a_changed_token_draws_the_page_afresh(strict):
    page = strict.post(RECORD, {"csrfmiddlewaretoken": "x" * 64}, headers=FROM_RECORD, follow=True)
    assert page.redirect_chain == [(f"{RECORD}?system=skirmish", 302)]
    assert "had expired" in text(page, "#messages")


@pytest.mark.parametrize(
    "referer", ["", "http://elsewhere.example/games/", "http://testserver//elsewhere.example/"]
)
def test_another_sites_form_is_refused_and_led_nowhere(strict, referer):
    assert strict.post(RECORD, headers={"Referer": referer}).status_code == 403
