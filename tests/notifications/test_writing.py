import csv
from datetime import timedelta

import pytest

from events.services.lists import hand_in_lists
from events.services.registration import NewEntry, add_entries
from notifications.models import Notification
from notifications.writing import MAX_MESSAGES_A_DAY
from tests.support import make
from tests.support.pages import form_values, press, submit, text

WRITE, MESSAGE = "/events/open/run/write/", {"subject": "Parking", "text": "Use the lane.\n<b>"}


@pytest.fixture
def day(hall, organizer):
    day = hall("ABC", capacity=4, takes_lists=True)
    add_entries(event=day.event, newcomers=[NewEntry(make.guest("=Gus"))], actor=organizer)
    day.add("W")
    day.set("A", checked_in=True)
    hand_in_lists(entry=day.entry("B"), texts={False: "Forty spears"})
    return day


def readers():
    names = Notification.objects.filter(kind="message").values_list("recipient__player__name")
    return "".join(sorted(name for [name] in names))


@pytest.mark.parametrize(
    ("audience", "expected"),
    [("all", "ABC"), ("waiting", "W"), ("no_list", "AC"), ("not_checked_in", "BC")],
)
def test_a_message_is_previewed_and_then_reaches_its_audience(
    as_, day, organizer, audience, expected
):
    preview = submit(client := as_(organizer), WRITE, audience=audience, **MESSAGE)
    assert "Open: Parking Use the lane.<b>Olu, for Open" in text(preview)
    assert ", ".join(expected) in text(preview)
    assert ("=Gus" in text(preview), "@example" in preview.text) == (audience != "waiting", False)
    assert readers() == ""
    for _tap in range(2):
        press(client, preview, "Send")
    assert readers() == expected


def test_it_is_previewed_again_if_its_audience_has_changed(as_, day, organizer):
    preview = submit(client := as_(organizer), WRITE, **MESSAGE)
    day.drop("A")
    assert "B, C, W" in text(press(client, preview, "Send"))
    assert readers() == ""


def test_a_club_is_written_to_within_a_daily_limit(as_, club, organizer, ann, bob, clock):
    client, url = as_(organizer), "/clubs/tuesday-club/write/"
    assert "nobody would get it" in text(submit(client, url, **MESSAGE))
    club.memberships.create(player=ann, role="member")
    club.memberships.create(player=bob, role="applicant")
    for _message in range(MAX_MESSAGES_A_DAY):
        press(client, submit(client, url, **MESSAGE), "Send")
    assert readers() == "Ann" * MAX_MESSAGES_A_DAY
    refusal = submit(client, url, **MESSAGE)
    assert "Try again later" in text(refusal)
    assert form_values(refusal)["text"] == MESSAGE["text"]
    clock.shift(timedelta(hours=25))
    assert "To 1 person: Ann" in text(submit(client, url, **MESSAGE))


def test_a_drafts_entrants_hear_nothing(as_, day, organizer):
    type(day.event).objects.update(state="draft")
    Notification.objects.all().delete()
    day.add("Late")
    day.change(venue="The Crown")
    day.drop("A")
    assert "Publish the event first" in text(submit(as_(organizer), WRITE, **MESSAGE))
    assert not Notification.objects.exists()


def test_the_entries_file_has_no_address_list_or_formula(as_, day, organizer):
    content = as_(organizer).get("/events/open/run/players.csv").getvalue().decode("utf-8-sig")
    rows = csv.DictReader(content.splitlines())
    assert [
        [it[name] for name in ("player", "status", "account", "checked_in", "list")] for it in rows
    ] == [
        ["A", "entered", "yes", "yes", ""],
        ["B", "entered", "yes", "no", "handed in"],
        ["C", "entered", "yes", "no", ""],
        ["'=Gus", "entered", "no", "no", ""],
        ["W", "waiting", "yes", "no", ""],
    ]
    assert not any(secret in content for secret in ("@", "spears", day.entry("A").key))
