"""Someone has signed up with another person's email address."""

import re
from datetime import timedelta

import time_machine
from django.test import Client
from django.utils import timezone

from players.models import Player, User
from tests.support import make
from tests.support.background import send_mail_that_was_asked_for
from tests.support.pages import error_at, soup, submit, text

SIGN_UP = {"name": "Owner", "password1": make.PASSWORD}


def link_for(client, mail, email):
    submit(client, "/my-address/", email=email)
    send_mail_that_was_asked_for()
    return re.search(r"/my-address/\S+", mail[-1].body)[0]


def test_its_owner_takes_it_back_by_a_mailed_link_and_signs_up(client, mail, ann):
    email = ann.user.email
    refused = submit(client, "/accounts/signup/", email=email, **SIGN_UP)
    assert soup(refused).select("main a[href='/my-address/']")
    link = link_for(client, mail, email.upper())
    assert (mail[-1].to, client.get(link).status_code) == ([email], 200)
    assert User.objects.get(player=ann).email == email, "opening the link changes nothing"
    submit(client, link)
    submit(client, "/accounts/signup/", email=email, **SIGN_UP)
    assert Player.objects.get(user__email=email).name == "Owner"
    assert User.objects.get(player=ann).email.endswith(".invalid")
    assert Client().post(link).status_code == 404


def test_an_unknown_address_gets_the_same_answer_and_a_link_lasts_a_day(client, mail, ann):
    assert "on its way" in text(submit(client, "/my-address/", email="nobody@example.com"))
    send_mail_that_was_asked_for()
    assert mail == []
    link = link_for(client, mail, ann.user.email)
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert client.post(link).status_code == 404


def test_without_mail_an_admin_changes_the_address(client, as_, admin, ann, bob):
    assert "admin" in text(client.get("/my-address/"))
    url = "/manage/people/ann/"
    assert "Another account" in error_at(submit(as_(admin), url, email=bob.user.email), "email")
    submit(as_(admin), url, email="Right@example.com")
    page = submit(client, "/accounts/login/", login="right@example.com", password=make.PASSWORD)
    assert "Signed in as Ann" in text(page)
