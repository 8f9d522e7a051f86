from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from ladder import limits
from ladder.models import WriteCount
from tests.support.background import sweep

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def low_limits(monkeypatch, time_machine):
    time_machine.move_to(timezone.now().replace(second=15), tick=False)
    monkeypatch.setattr(limits, "MAX_WRITES_PER_CLIENT", 2)
    monkeypatch.setattr(limits, "MAX_WRITES_PER_ADDRESS", 6)


def refused(client, times, url="/account/", **options):
    return [client.post(url, **options).status_code == 429 for _ in range(times)]


def test_one_account_is_stopped_for_the_minute_and_holds_up_nobody_else(
    as_, ann, bob, time_machine
):
    client = as_(ann)
    assert refused(client, 3) == [False, False, True]
    assert client.post("/account/").headers["Retry-After"] == "45"
    assert (client.get("/account/").status_code, refused(as_(bob), 1)) == (200, [False])
    time_machine.shift(timedelta(minutes=2))
    sweep()
    assert (WriteCount.objects.count(), refused(client, 1)) == (0, [False])


@pytest.mark.django_db
def test_a_token_a_private_link_and_an_address_each_have_a_limit(client):
    token = {"Authorization": "Bearer x"}
    assert refused(client, 9, "/seat/any/") == [False] * 2 + [True] * 7
    assert refused(client, 3, "/api/v1/games", headers=token) == [False, False, True]
    assert [refused(client, 1, f"/seat/{key}/") for key in "abc"] == [[False], [False], [True]]
    assert refused(client, 6) == [False] * 6
    assert client.post("/api/v1/calculators/elo").json() == {
        "detail": "Too many requests. Wait a minute."
    }
    assert refused(Client(REMOTE_ADDR="127.0.0.2"), 1) == [False]


def test_a_request_that_skips_a_proxy_is_counted_by_its_own_address(db, client, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    assert refused(client, 7, headers={"X-Forwarded-For": "unknown"}) == [False] * 6 + [True]


@pytest.mark.parametrize("url", ["/account/", "/api/v1/games", "/manage/imports/"])
def test_a_request_over_2_mb_is_refused_unread(db, client, url):
    assert client.post(url, {}, CONTENT_LENGTH=str(3 * 1024 * 1024)).status_code == 413


def test_a_wsgi_server_that_passes_on_no_length_is_asked_for_one(db, client):
    chunked = {"headers": {"Transfer-Encoding": "chunked"}, "CONTENT_LENGTH": ""}
    assert client.post("/api/v1/games", {}, **chunked).status_code == 411
