from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from games.models import Game
from ladder.models import Claim
from players.models import Invitation, Player
from tests.support import make
from tests.support.pages import form_values, press, soup, submit, text

SIGN_UP = {"email": "gus@example.com", "password1": make.PASSWORD}


@pytest.fixture
def gus(system, club, organizer, bob):
    guest = make.guest("Gus Hale")
    make.recorded(system, guest, bob, by=organizer, club=club)
    return guest


@pytest.fixture
def link(as_, organizer, gus):
    desk = as_(organizer)
    page = press(desk, desk.get("/manage/guests/"), "Make a link")
    return soup(page).select_one(".copy input")["value"].removeprefix("http://127.0.0.1:8000")


def owner():
    return Game.objects.get().player1


@pytest.mark.parametrize("signup", ["approval", "invitation"])
def test_an_organizers_link_does_not_skip_the_admins_approval(
    client, as_, admin, set_site, link, signup
):
    set_site(signup=signup, members_only=True)
    page = client.get(link)
    assert "An admin has to approve" in text(page)
    values = form_values(client.get(soup(page).select_one("main a.primary")["href"]))
    client.post("/accounts/signup/", values | SIGN_UP)
    new = Player.objects.get(user__email=SIGN_UP["email"])
    assert (new.user.is_active, new.user.awaiting_approval, owner().is_guest) == (False, True, True)
    as_(admin).post(f"/manage/people/{new.slug}/admit/")
    submit(as_(new), link)
    assert owner() == new


def test_an_admins_link_admits_to_a_closed_site_and_hands_over_the_games(
    client, set_site, link, admin
):
    Invitation.objects.update(created_by=admin)
    set_site(signup="invitation", members_only=True)
    sign_up = soup(client.get(link)).select_one("main a.primary")["href"]
    values = form_values(client.get(sign_up))
    assert values["name"] == "Gus Hale"
    page = client.post("/accounts/signup/", values | SIGN_UP, follow=True)
    assert owner().is_guest
    assert "yours now" in text(press(client, page, "These games are mine"))
    assert owner().user.email == "gus@example.com"
    assert Client().get(link).status_code == 404


def test_a_member_can_use_a_link_too(as_, ann, link):
    submit(as_(ann), link)
    assert owner() == ann


def test_a_link_stops_working_when_revoked_or_old(as_, client, organizer, gus, link):
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert client.get(link).status_code == 404
    assert client.get(link).status_code == 200
    as_(organizer).post(f"/manage/guests/{gus.slug}/revoke/")
    assert client.get(link).status_code == 404


def test_an_organizer_cannot_use_a_link_that_they_can_read(as_, organizer, admin, gus, link):
    Invitation.objects.update(created_by=admin)
    assert as_(organizer).post(link).status_code == 403
    assert owner() == gus


def test_a_link_does_not_void_a_game_against_its_guest(as_, bob, gus, link):
    assert "played each other" in text(submit(as_(bob), link))
    assert (owner(), Game.objects.get().is_counted) == (gus, True)


def test_matching_guests_are_offered_at_sign_up_and_an_organizer_approves(
    as_, client, organizer, gus
):
    make.guest("Someone Else")
    page = submit(client, "/accounts/signup/", name="gus hale", **SIGN_UP)
    assert "Someone Else" not in text(page)
    assert "Waiting for an organizer" in text(press(client, page, "This is me"))
    assert owner() == gus

    desk = as_(organizer)
    submit(desk, soup(desk.get("/needs-you/")).select_one("main a.primary")["href"])
    assert owner() == Player.objects.get(user__email="gus@example.com")
    assert not Claim.objects.exists()


def test_a_claim_is_turned_down_only_by_those_in_charge(as_, organizer, ann, cat, gus):
    press(client := as_(ann), client.get(gus.get_absolute_url()), "This is me")
    assert as_(cat).post(f"/claims/{Claim.objects.get().pk}/drop/").status_code == 403
    press(desk := as_(organizer), desk.get("/needs-you/"), "Turn down")
    assert (Claim.objects.count(), owner()) == (0, gus)


def test_an_organizer_is_told_when_links_would_open_on_this_computer_alone(as_, admin, settings):
    assert "only on this computer" in text(as_(admin).get("/manage/guests/"))
    settings.SITE_URL = "http://192.168.1.20:8000"
    assert "only on this computer" not in text(as_(admin).get("/manage/guests/"))
