from urllib.parse import urlsplit

import pytest
from django.test import Client

from players.models import SiteSettings, User
from players.services.site import setup_link
from tests.support.make import PASSWORD
from tests.support.pages import error_at, submit, text

ANSWERS = {
    "site_name": "Tuesday Club",
    "time_zone": "Pacific/Auckland",
    "name": "Ada",
    "email": "Ada@example.com",
    "password": PASSWORD,
}


@pytest.fixture
def link(db):
    return urlsplit(setup_link()).path


def test_the_link_creates_the_admin_and_names_the_site_once(client, link):
    assert setup_link().endswith(link)
    assert "you are its admin" in text(submit(client, link, **ANSWERS))
    site = SiteSettings.load()
    assert (site.name, site.time_zone) == ("Tuesday Club", "Pacific/Auckland")
    assert client.get("/manage/site/").status_code == 200
    assert Client().post(link, ANSWERS | {"email": "late@example.com"}).status_code == 404
    assert User.objects.get().email == "ada@example.com"
    assert setup_link() is None


def test_nobody_without_the_link_becomes_admin(client, link):
    assert client.post("/setup/guess/", ANSWERS).status_code == 404
    home = submit(client, "/accounts/signup/", name="E", email="e@example.com", password1=PASSWORD)
    assert not User.objects.get().is_admin
    assert link.encode() not in home.content


def test_someone_who_signed_up_first_can_use_the_link_with_that_account(client, as_, ann, link):
    taken = submit(client, link, **ANSWERS | {"email": ann.user.email})
    assert "Sign in to it" in error_at(taken, "email")
    submit(as_(ann), link, site_name="Club")
    assert User.objects.get().is_admin


@pytest.mark.parametrize("bad", [{"time_zone": "Mordor"}, {"password": "password"}, {"name": " "}])
def test_bad_answers_leave_the_link_usable(client, link, bad):
    assert error_at(submit(client, link, **ANSWERS | bad), *bad)
    assert not User.objects.exists()
    assert client.get(link).status_code == 200
