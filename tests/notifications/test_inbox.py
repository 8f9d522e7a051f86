from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction

from events.services.lists import hand_in_lists
from events.services.results import report_result
from events.services.writing import write_to_entrants
from games.services.confirming import confirm_game
from games.services.correcting import void_game
from games.services.disputing import dispute_game
from ladder.accounts import delete_account
from notifications.kinds import KINDS
from notifications.models import Notification
from players.services.tokens import issue_token
from tests.support import make
from tests.support.background import sweep
from tests.support.pages import form_values, press, soup, submit, text

INBOX, CHOICES = "/needs-you/", "/account/notifications/"


def titles(player, kind):
    return list(player.user.notifications.filter(kind=kind).values_list("title", flat=True))


def test_what_needs_me_is_apart_from_news_which_is_read_or_unread(as_, system, ann, bob, cat):
    client = as_(ann)
    assert "No news" in text(client.get(INBOX))
    game = make.recorded(system, bob, ann, ranked=False)
    assert text(client.get("/"), ".needs") == "1 News"
    make.recorded(system, cat, ann)
    page = client.get(INBOX)
    assert (text(page, ".needs"), text(page, ".unread .title")) == (
        "1 Needs you",
        "Recorded: Bob v Ann",
    )
    assert "Cat" not in text(page, "#news")
    link = soup(page).select_one(".unread a")["href"]
    assert as_(cat).get(link).url == INBOX
    assert client.get(link).url == game.get_absolute_url()
    assert not soup(client.get(INBOX)).select(".unread")


def test_marking_all_from_an_old_tab_leaves_newer_news_unread(as_, system, ann, bob, cat):
    make.recorded(system, bob, ann, ranked=False)
    old = (client := as_(ann)).get(INBOX)
    make.recorded(system, cat, ann, ranked=False)
    assert text(press(client, old, "Mark all as read"), ".unread .title") == "Recorded: Cat v Ann"


def test_a_ruling_and_its_void_game_stay_visible_to_both(as_, system, ann, bob, admin, clock):
    game = make.played(system, ann, bob)
    dispute_game(game=game, actor=bob, reason="Never played")
    void_game(game=game, actor=admin, reason="No witness")
    assert all("Ada says: No witness" in text(as_(it).get(INBOX)) for it in (ann, bob))
    clock.shift(timedelta(days=91))
    sweep()
    assert not Notification.objects.exists()
    for client in map(as_, (ann, bob)):
        assert game.get_absolute_url() in client.get("/account/void-games/").text
        assert "No witness" in text(client.get(game.get_absolute_url()))


def test_a_change_that_is_taken_back_tells_nobody(system, ann, bob):
    with transaction.atomic():
        make.recorded(system, ann, bob)
        transaction.set_rollback(True)
    assert not Notification.objects.exists()


def test_a_deleted_accounts_name_and_words_leave_every_inbox(system, ann, admin, hall):
    day = hall(["Quentin", "B"])
    day.pair()
    sweep()
    quentin = day.players["Quentin"]
    dispute_game(game=make.played(system, ann, quentin), actor=quentin, reason="Quibble")
    assert Notification.objects.filter(title__contains="Qu").count() > 3
    delete_account(player=quentin, actor=quentin)
    assert not any("Qu" in it.title + it.body for it in Notification.objects.all())


def test_the_api_lists_and_marks_ones_own(client, system, ann, bob):
    games = [make.recorded(system, bob, ann, ranked=False, ago=ago) for ago in (5, 0)]
    anns, bobs = (
        {"Authorization": f"Bearer {issue_token(name='Bot', actor=it)}"} for it in (ann, bob)
    )
    new, old = client.get("/api/v1/notifications", headers=anns).json()["items"]
    assert new["url"].endswith(games[1].get_absolute_url())
    assert client.get("/api/v1/notifications", headers=bobs).json()["count"] == 0
    for headers, up_to, left in ((bobs, new, 0), (anns, old, 1)):
        sent = {"up_to": up_to["id"]}
        read = client.post("/api/v1/notifications/read", sent, "application/json", headers=headers)
        assert read.json() == {"unread": left}
    assert client.get("/api/v1/notifications?unread=true", headers=anns).json()["items"] == [new]


def test_the_choices_are_made_from_the_kinds_and_are_followed(as_, mail, system, ann, admin):
    boxes = {it["name"] for it in soup(as_(admin).get(CHOICES)).select(".choices input")}
    assert boxes == {kind.choice(it) for kind in KINDS.values() for it in kind.channels}
    values = form_values(page := (client := as_(ann)).get(CHOICES), "#choices")
    assert "When you organize" not in text(page)
    del values["recorded_email"]
    client.post(CHOICES, values | {"confirmed_email": "on"})
    make.recorded(system, admin, ann, ranked=False)
    confirm_game(game=make.recorded(system, ann, admin), actor=admin)
    sweep()
    assert [it.subject for it in mail] == ["[Escalade] Confirmed: Ann v Ada"]


def test_a_site_with_no_mail_offers_none_and_forgets_no_choice(as_, ann):
    page = (client := as_(ann)).get(CHOICES)
    assert "_email" not in page.text
    client.post(CHOICES, form_values(page, "#choices"))
    assert ann.user.channel_choices.chosen == {}


@pytest.mark.both_databases
def test_reminders_come_once_in_the_morning_and_again_if_the_event_moves(hall, clock):
    clock.move_to(datetime(2031, 3, 6, 8, tzinfo=UTC))
    days = dict.fromkeys(["starts_on", "ends_on"], make.days_ago(-1))
    due = datetime(2031, 3, 6, 22, tzinfo=UTC)
    day = hall("ABC", capacity=2, takes_lists=True, lists_due=due, **days)
    hand_in_lists(entry=day.entry("A"), texts={False: "Forty spears"})
    sweep()
    assert not Notification.objects.filter(kind__in=["tomorrow", "lists_due"]).exists()
    clock.shift(timedelta(hours=2))
    sweep()
    told = list(Notification.objects.all())
    sweep()
    assert list(Notification.objects.all()) == told
    assert [(titles(it, "tomorrow"), titles(it, "lists_due")) for it in day.players.values()] == [
        (["Open starts tomorrow"], []),
        (["Open starts tomorrow"], ["Open: hand in your list by Thursday 6 March, 22:00"]),
        ([], []),
    ]
    day.change(**dict.fromkeys(days, make.days_ago(-8)))
    clock.shift(timedelta(days=7))
    sweep()
    assert Notification.objects.filter(kind="tomorrow", made_at__day=13).count() == 2


def test_a_report_is_news_until_its_table_is_settled(as_, hall, organizer):
    (day := hall("AB")).pair()
    for name in "AB":
        played = day.played(name, 9, 4)
        report_result(pairing=day.table("A"), played=played, actor=day.players[name])
    player, desk = as_(day.players["B"]), as_(organizer)
    assert "A has reported your result" in text(player.get(INBOX))
    assert "the players disagree" in text(desk.get(INBOX))
    day.score("A")
    day.score("B")
    assert "disagree" not in text(desk.get(INBOX))
    assert "has reported" not in (news := text(player.get(INBOX)))
    assert "Open, Round 1" in news
    assert "It was: A beat B, 10–6." in news or "It was: B lost to A, 6–10." in news


def test_a_cancellation_says_why_and_leaves_no_dead_link(as_, hall, organizer):
    day, message = hall("A"), {"subject": "Rules", "text": "Line\n" * 20 + "The end"}
    write_to_entrants(event=day.event, audience="all", **message, actor=organizer)
    submit(as_(organizer), "/events/open/run/delete/", reason="Snow")
    inbox = (client := as_(day.players["A"])).get(INBOX)
    assert "Olu says: Snow" in text(inbox)
    assert "The end" not in text(inbox)
    cancelled, long = (client.get(it["href"]) for it in soup(inbox).select(".news a"))
    assert (cancelled.url, soup(long).select_one("main .primary")["href"]) == ("/events/",) * 2
    assert "The end" in text(long)
