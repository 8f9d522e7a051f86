"""Against a stand-in for Discord on loopback."""

import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from events.discord import sending
from events.models import Post, Webhook
from events.tasks import send_posts
from games.models import Game
from tests.support.pages import error_at, submit_with, text

HALL, PATH = "/events/open/run/hall/", "/api/webhooks/123/s3cr3t-t0ken"


class StandIn(HTTPServer):
    """Gives the answers that it is told to, and then takes everything."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answers, self.asked, self.messages = [], [], []

    @property
    def lines(self):
        return [line for message in self.messages for line in message["content"].splitlines()]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers = self.server.answers.pop(0) if self.server.answers else (200, {})
        self.server.asked.append(self.path)
        if status == 200:
            self.server.messages.append(message)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def discord(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with StandIn() as server:
        settings.DISCORD_ORIGIN = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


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
    assert (len(discord.lines), Post.objects.count()) == (3, 0)


def test_an_outage_fails_no_result_and_is_given_up_on_in_the_end(
    discord, connected, time_machine, caplog
):
    time_machine.move_to(timezone.now())
    discord.answers += [(503, {})] * 99
    connected().play()
    for _attempt in range(sending.MAX_FAILURES + 1):
        assert Post.objects.exists()
        send_posts()
        time_machine.shift(timedelta(hours=2))
    assert (Game.objects.count(), Post.objects.count()) == (1, 0)
    assert "s3cr3t" not in caplog.text


def test_a_deleted_webhook_stops_the_posts_and_the_organizer_is_told(
    as_, discord, connected, organizer
):
    discord.answers.append((404, {}))
    day = connected()
    send_posts()
    day.play()
    assert not Post.objects.exists()
    page = as_(organizer).get(HALL)
    assert "no longer knows" in text(page)
    assert "s3cr3t" not in page.text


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
