"""Against a stand-in that checks each push's signature and decrypts it."""

from datetime import timedelta

import pytest
from django.conf import settings as current
from django.test import Client

from ladder import settings as real
from notifications.channels.push import is_push_service, push_keys
from notifications.club_services import write_to_members
from notifications.models import Delivery, PushSubscription
from tests.support import make
from tests.support.background import sweep
from tests.support.pages import command, press, submit, text

CHOICES = "/account/notifications/"


def sign_in(client, player):
    submit(client, "/accounts/login/", login=player.user.email, password=make.PASSWORD)
    return client


def test_the_table_of_the_round_being_played_reaches_a_phone(as_, hall, turn_on):
    day = hall("AB")
    phone = turn_on(client := as_(day.players["A"]))
    day.play()
    day.pair()
    assert phone.pushes == []
    sweep()
    [push] = phone.pushes
    assert push["title"] == "Round 2: table 1 against B"
    assert client.get(push["path"]).url == "/events/open/me/"
    assert (push["body"], push["urgency"], push["ttl"]) == ("Open", "high", 3600)


def test_the_longest_message_fits(as_, turn_on, club, organizer, bob):
    club.memberships.create(player=bob, role="member")
    phone = turn_on(as_(bob))
    write_to_members(club=club, subject="🎲" * 100, text="🎲\x01" * 2000, actor=organizer)
    sweep()
    assert phone.pushes[0]["body"].endswith("…")


@pytest.mark.parametrize("signs_out", [True, False], ids=["signed out", "sign-in expired"])
def test_a_shared_browser_gets_nothing_of_the_last_persons(
    system, ann, bob, cat, turn_on, signs_out
):
    """Scenario 22."""
    shared = sign_in(Client(), ann)
    there, her_own = turn_on(shared), turn_on(sign_in(Client(), ann))
    make.recorded(system, cat, ann)
    if signs_out:
        shared.post("/accounts/logout/")
        assert PushSubscription.objects.count() == 1
    else:
        del shared.cookies[current.SESSION_COOKIE_NAME]
    sign_in(shared, bob).post("/account/push/", there.subscription)
    make.recorded(system, bob, ann)
    make.recorded(system, cat, bob)
    sweep()
    assert there.titles == ["Please confirm: Cat v Bob"]
    assert her_own.titles == ["Please confirm: Cat v Ann", "Please confirm: Bob v Ann"]


@pytest.mark.parametrize("url", ["/account/push/", "/account/push/renew/"])
def test_a_browser_that_subscribes_again_gets_each_once_and_its_twin_keeps_its_own(
    as_, system, ann, bob, turn_on, url
):
    """Scenario 23."""
    one, twin = as_(ann), as_(ann)
    old, twins = turn_on(one), turn_on(twin)
    make.recorded(system, bob, ann)
    new = turn_on(one, url)
    # Its cookies are cleared, and it keeps its address.
    (cleared := as_(ann)).get(CHOICES)
    cleared.post("/account/push/", twins.subscription)
    sweep()
    assert [len(phone.pushes) for phone in (old, new, twins)] == [0, 1, 1]


def test_renewing_subscribes_no_browser_that_was_not(as_, ann, turn_on):
    turn_on(as_(ann), "/account/push/renew/")
    assert not PushSubscription.objects.exists()


def test_a_new_password_stops_the_other_devices(as_, ann, turn_on):
    here = turn_on(client := as_(ann))
    turn_on(as_(ann))
    new = dict.fromkeys(["password1", "password2"], make.PASSWORD[::-1])
    submit(client, "/accounts/password/change/", oldpassword=make.PASSWORD, **new)
    assert PushSubscription.objects.get().endpoint == here.endpoint


def test_a_device_is_turned_off_from_another_but_not_by_someone_else(as_, ann, bob, turn_on):
    turn_on(as_(ann))
    as_(bob).post(f"/account/push/{PushSubscription.objects.get().pk}/off/")
    press(client := as_(ann), client.get(CHOICES), "Turn off")
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize("status", [404, 410])
def test_an_expired_subscription_is_dropped(as_, push, system, ann, bob, cat, turn_on, status):
    turn_on(as_(ann))
    push.answers.append((status, {}))
    for opponent in (bob, cat):
        make.recorded(system, opponent, ann)
    sweep()
    assert (len(push.asked), PushSubscription.objects.count(), Delivery.objects.count()) == (
        1,
        0,
        0,
    )


@pytest.mark.both_databases
def test_nothing_is_lost_while_the_service_is_down_or_busy(
    as_, push, system, ann, bob, turn_on, clock
):
    phone = turn_on(as_(ann))
    make.recorded(system, bob, ann)
    push.stop()
    sweep()
    push.start()
    push.answers += [(503, {}), (429, {"Retry-After": "100"})]
    for seconds, asked in ((5, 0), (10, 1), (30, 2), (90, 2), (20, 3)):
        clock.shift(timedelta(seconds=seconds))
        sweep()
        assert len(push.asked) == asked
    assert len(phone.pushes) == 1


def test_only_the_browser_makers_services_are_endpoints(settings):
    """Nothing is sent here."""
    settings.PUSH_SERVICES = real.PUSH_SERVICES
    theirs = """fcm.googleapis.com/fcm/send/a:b updates.push.services.mozilla.com/wpush/v2/a
        web.push.apple.com/a wns2-par02p.notify.windows.com/w/?token=a%2b"""
    assert all(is_push_service(f"https://{it}") for it in theirs.split())
    others = """http://fcm.googleapis.com/a https://fcm.googleapis.com:8443/a https://127.0.0.1/a
        https://fcm.googleapis.com.example.invalid/a https://fcm.googleapis.com@example.invalid/a
        https://example.invalid/.push.apple.com/a https://example.invalid#.push.apple.com/a
        https://storage.googleapis.com/a"""
    assert not any(map(is_push_service, others.split()))


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"endpoint": "https://example.invalid/a"}, "a push service that the site does not"),
        ({"p256dh": "B" * 87}, "keys that cannot be used"),
        ({"auth": "short"}, "keys that cannot be used"),
        ({"auth": ""}, "not whole"),
    ],
)
def test_a_bad_subscription_is_refused_with_the_cause(as_, push, ann, wrong, cause):
    (client := as_(ann)).get(CHOICES)
    sent = push.new_phone("").subscription | wrong
    assert cause in text(client.post("/account/push/", sent, follow=True))
    assert not PushSubscription.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_restored_site_has_its_keys_choices_and_inboxes(as_, system, ann, bob, turn_on, tmp_path):
    phone, key = turn_on(client := as_(ann)), push_keys().server_key
    client.post(CHOICES, {"recorded_push": "on"})
    make.recorded(system, bob, ann, ranked=False)
    command("backup", tmp_path / "site.zip")
    command("restore", tmp_path / "site.zip", "--overwrite")
    make.recorded(system, bob, ann, "draw", ranked=False)
    sweep()
    assert (push_keys().server_key, ann.user.notifications.count()) == (key, 2)
    assert [push["body"].split("\n")[0] for push in phone.pushes] == ["Bob drew with Ann."]
