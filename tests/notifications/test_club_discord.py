from datetime import UTC, datetime, timedelta

import pytest

from events.services.event_setup import create_event, delete_event
from games.services.confirming import confirm_game
from games.services.correcting import void_game
from notifications.outbox import send_due
from tests.support import make
from tests.support.background import sweep
from tests.support.pages import submit_with


@pytest.fixture
def connect(as_, discord, club, organizer, ann, bob):
    for player in (ann, bob):
        club.memberships.create(player=player, role="member")

    def connected():
        url = "https://discord.com/api/webhooks/1/key"
        submit_with(as_(organizer), "/clubs/tuesday-club/discord/", "connect", url=url)
        assert posts() == ["News of **Tuesday Club** will appear here."]

    def posts():
        # The second finds what the first one's ratings brought about.
        sweep()
        sweep()
        lines = [line.split(" http")[0].replace("\\", "") for line in discord.lines]
        discord.messages.clear()
        return lines

    connected.posts = posts
    return connected


def test_a_result_waits_for_its_rating_changes_and_is_followed_up(
    connect, discord, system, club, ann, bob, organizer, clock
):
    connect()
    game = make.recorded(system, ann, bob, club=club, score1=12, score2=7)
    make.played(system, ann, make.member("Elsewhere"), "draw")
    assert connect.posts() == ["**Ann now leads Tuesday Club at Skirmish.**"]
    confirm_game(game=game, actor=bob)
    send_due("club_discord")
    assert discord.lines == []
    clock.shift(timedelta(seconds=2))
    assert connect.posts() == ["Skirmish: Ann beat Bob, 12–7. Ann ~1516 (+16), Bob ~1484 (-16)"]
    make.corrected(game, by=organizer, notes="It rained")
    assert connect.posts() == []
    make.corrected(game, by=organizer, result="loss", score1=7, score2=12)
    assert connect.posts() == [
        "**Corrected.** Skirmish: Ann lost to Bob, 7–12. Ann ~1484 (-16), Bob ~1516 (+16)",
        "**Bob now leads Tuesday Club at Skirmish.**",
    ]
    void_game(game=game, actor=organizer, reason="For the players alone")
    assert connect.posts()[0] == "**Voided.** Skirmish: Ann lost to Bob, 7–12."


def test_what_was_so_before_it_was_connected_is_no_news(connect, system, club, ann, bob, organizer):
    game = make.played(system, ann, bob, club=club)
    connect()
    make.corrected(game, by=organizer, score1=3, score2=1)
    assert connect.posts() == []


def test_an_event_is_posted_once_it_is_published(connect, system, club, organizer, hall):
    connect()
    days = dict.fromkeys(["starts_on", "ends_on"], make.days_ago(-9))
    create_event(values={"name": "Secret", "system": system, "club": club} | days, actor=organizer)
    day = hall("", name="@everyone", **days)
    day.change(venue="The Crown")
    delete_event(event=day.event, actor=organizer)
    assert connect.posts()[::2] == [
        "**New event: @everyone**",
        "**@everyone has changed its venue**",
        "**@everyone is cancelled**",
    ]


def test_the_weeks_movers_are_posted_once(connect, system, club, ann, bob, cat, clock):
    clock.move_to(datetime(2031, 3, 6, 20, tzinfo=UTC))
    make.played(system, ann, bob)
    make.played(system, cat, bob)
    connect()
    clock.move_to(datetime(2031, 3, 10, 10, tzinfo=UTC))
    assert connect.posts() == ["**Last week's movers**", "Skirmish: Ann +16"]
    assert connect.posts() == []
