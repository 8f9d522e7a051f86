"""An event's channel, against a stand-in for Discord on loopback."""

import re
import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from events.models import Webhook
from events.services.manual_pairing import move_table
from events.services.rounds import undo_round
from events.tasks import send_posts
from notifications.models import Delivery
from tests.support.pages import error_at, press, submit_with, text
from tests.support.programs import eventually
from tests.support.stand_ins import NO_ANSWER

HALL, PATH = "/events/open/run/hall/", "/api/webhooks/123/s3cr3t-t0ken"


@pytest.fixture
def connected(as_, organizer, hall):
    def connect(names="AB", **options):
        day = hall(names, planned_rounds=1)
        submit_with(as_(organizer), HALL, "connect", url=f"https://discord.com{PATH}", **options)
        return day

    return connect


def test_pairings_results_and_standings_are_posted_by_the_task_and_ping_nobody(discord, connected):
    day = connected(["@everyone", "<@1> **x**"])
    day.play()
    day.finish()
    assert discord.asked == []
    send_posts()
    assert discord.asked == [f"{PATH}?wait=true"]
    assert discord.messages[0]["allowed_mentions"] == {"parse": []}
    assert discord.lines[1].startswith("**Open: Round 1** http")
    assert discord.lines[3].endswith(r"\<\@1\> \*\*x\*\* beat \@everyone, 10–6")
    assert discord.lines[-1] == r"2\. \@everyone (0)"


def test_a_long_round_is_split_between_lines_within_the_limit(discord, connected):
    connected([f"{number:02} {'🎲' * 70}" for number in range(30)]).pair()
    send_posts()
    assert len(discord.messages) > 2
    assert all(len(it["content"].encode("utf-16-le")) <= 4000 for it in discord.messages)
    assert [line.split(":")[0] for line in discord.lines[2:]] == [
        f"Table {n}" for n in range(1, 16)
    ]


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"Retry-After": "60"}),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "59.5"}),
    ],
)
def test_it_waits_as_long_as_discord_says_and_loses_nothing(
    discord, connected, time_machine, answer
):
    time_machine.move_to(timezone.now())
    discord.answers.append(answer)
    day = connected()
    send_posts()
    day.pair()
    for seconds, requests in ((50, 1), (11, 2)):
        time_machine.shift(timedelta(seconds=seconds))
        send_posts()
        assert len(discord.asked) == requests
    assert (len(discord.lines), Delivery.objects.filter(channel="event_discord").count()) == (3, 0)


@pytest.mark.parametrize("answer", [(503, {}), (403, {}), (404, {}, {"message": "?", "code": 0})])
def test_an_outage_or_a_proxys_refusal_loses_nothing(
    as_, discord, connected, organizer, clock, caplog, answer
):
    discord.answers += [answer] * 3
    connected().play()
    for _attempt in range(3):
        send_posts()
        clock.shift(timedelta(hours=8))
    assert "cannot be reached" in text(as_(organizer).get(HALL))
    send_posts()
    assert (len(discord.lines), Delivery.objects.filter(channel="event_discord").count()) == (4, 0)
    assert "s3cr3t" not in caplog.text


def test_a_refused_connection_is_tried_again_and_a_lost_answer_is_not(
    as_, discord, connected, organizer, clock
):
    discord.stop()
    connected()
    send_posts()
    discord.start()
    discord.answers.append(NO_ANSWER)
    for _attempt in range(3):
        clock.shift(timedelta(hours=1))
        send_posts()
    assert discord.lines == ["News of **Open** will appear here."]
    assert "A post may be missing" in text(as_(organizer).get(HALL))


def test_a_time_out_does_not_post_twice(discord, connected, clock, monkeypatch):
    monkeypatch.setattr("notifications.channels.discord.TIMEOUT_SECONDS", (10, 0.05))
    given_up, take = threading.Event(), discord.take
    discord.take = lambda *request: (take(*request), given_up.wait(30))
    connected()
    send_posts()
    given_up.set()
    eventually(lambda: discord.lines)
    clock.shift(timedelta(hours=1))
    send_posts()
    assert len(discord.lines) == 1


@pytest.mark.parametrize(
    ("status", "code", "words", "is_gone"),
    [
        (404, 10015, "no longer knows", True),
        (401, 50027, "no longer knows", True),
        (400, 220001, "forum channel", False),
        (403, 50013, "refused a post: <b>No</b>", False),
    ],
)
def test_a_refusal_is_shown_and_told_once_to_whoever_connected_it(
    as_, discord, connected, organizer, status, code, words, is_gone
):
    discord.answers += [(status, {}, {"code": code, "message": "<b>No</b>"})] * 2
    day = connected()
    send_posts()
    day.pair()
    send_posts()
    page = as_(organizer).get(HALL)
    assert words in text(page)
    assert "s3cr3t" not in page.text
    assert [words in it.body for it in organizer.user.notifications.all()] == [True]
    assert (Webhook.objects.get().is_gone, len(discord.asked)) == (is_gone, 1 if is_gone else 2)


def test_a_test_that_arrives_clears_the_problem(as_, discord, connected, organizer):
    discord.answers.append((400, {}))
    connected()
    send_posts()
    assert "refused" in text(submit_with(as_(organizer), HALL, "test"))
    send_posts()
    assert discord.lines == ["This is a test from **Open**."]
    assert re.fullmatch(r"DiscordBot \(http\S+, \S+\).*", discord.messages[0]["agent"])
    assert "refused" not in (page := text(as_(organizer).get(HALL)))
    assert "last took a post" in page


def test_a_moved_table_a_correction_and_an_undone_round_are_followed_up(
    discord, connected, organizer
):
    day = connected()
    round = day.pair()
    move_table(round=round, table=1, to=7, actor=organizer)
    day.score("A")
    day.score("B")
    day.enter("A", None)
    undo_round(round=round, actor=organizer)
    send_posts()
    assert discord.lines[3].startswith("**Open: Round 1, changed**")
    assert discord.lines[4].startswith("Table 7: ")
    assert discord.lines[5:] == [
        "Open, Round 1, Table 7: A beat B, 10–6",
        "Open, Round 1, Table 7 (corrected): B beat A, 10–6",
        "Open, Round 1, Table 7 (corrected): the result has been cleared",
        "**Open** Round 1 has been taken back. Its pairings and results no longer stand.",
    ]


def test_a_site_that_becomes_members_only_posts_nothing_until_that_is_agreed_to(
    as_, discord, connected, organizer, set_site
):
    day, client = connected(), as_(organizer)
    set_site(members_only=True, signup="approval")
    day.pair()
    send_posts()
    assert discord.asked == []
    assert "has become members-only" in text(client.get(HALL))
    question = submit_with(client, HALL, "connect", url=f"https://discord.com{PATH}")
    assert "will see names and results" in text(question)
    press(client, question, "Connect")
    send_posts()
    assert len(discord.lines) == 1


def test_a_redirect_is_not_followed(discord, connected):
    discord.answers.append((307, {"Location": "/elsewhere"}))
    connected()
    send_posts()
    assert len(discord.asked) == 1


@pytest.mark.parametrize(
    "url",
    [
        f"http://discord.com{PATH}",
        f"https://discord.com.example.invalid{PATH}",
        f"https://discord.com@example.invalid{PATH}",
        f"https://discord.com:8443{PATH}",
        f"https://discord.com{PATH}/../../users",
        "https://discord.com/api/users/123",
    ],
)
def test_only_discords_webhook_addresses_are_taken(as_, hall, organizer, url):
    hall()
    assert "not an address" in error_at(
        submit_with(as_(organizer), HALL, "connect", url=url), "url"
    )
    assert not Webhook.objects.exists()
