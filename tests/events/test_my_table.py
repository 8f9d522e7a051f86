"""A player's own page, by signing in and by private link."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from events.models import Report
from events.services.announcements import announce
from events.services.clock import extend_clock, pause_clock, start_clock
from events.services.lists import set_lists
from events.table_result import Forfeit
from games.models import Game
from players.services.people import set_admin
from tests.support import make
from tests.support.pages import form_values, press, soup, text

ME = "/events/open/me/"


def report(client, url, own=12, other=7):
    """The page's own form, with the first seat's VP first."""
    page = client.get(url)
    values = form_values(page, "form[id^=result-form]") | {"score1": own, "score2": other}
    values["result"] = soup(page).select_one("button[name=result]")["value"]
    return values, client.post(url, values, follow=True)


def pulse(client, url):
    marker = soup(client.get(url)).select_one("[data-pulse]")
    etag = {"If-None-Match": f'"{marker["data-etag"]}"'}
    return lambda: client.get(marker["data-pulse"], headers=etag).status_code


@pytest.fixture
def day(hall):
    day = hall(ranked=True)
    day.pair("AB", "CD")
    return day


def test_each_player_is_asked_for_their_own_vp_first(as_, day):
    asked = [text(as_(day.players[name]).get(ME), ".scores label") for name in "AB"]
    assert asked == ["VP of A VP of B", "VP of B VP of A"]


def test_it_shows_the_opponent_and_takes_one_step_to_report_and_one_to_confirm(as_, day):
    a, b = as_(day.players["A"]), Client(enforce_csrf_checks=False)
    assert "Opponent B ~1500 0 ranked games · first meeting" in text(a.get(ME))
    report(a, ME)
    page = press(b, b.get(day.entry("B").private_url), "Confirm")
    assert "The table is settled" in text(page)
    assert Game.objects.get().basis == "agreed"


def test_a_result_sent_twice_counts_once_whenever_the_repeat_arrives(as_, day):
    a, b = as_(day.players["A"]), as_(day.players["B"])
    sent, _page = report(a, ME)
    waiting = b.get(ME)
    a.post(ME, sent)
    press(b, waiting, "Confirm")
    assert "This table is settled" in text(a.post(ME, sent, follow=True))
    # As from a second tab, so that it is no mere copy.
    sent["csrfmiddlewaretoken"] = form_values(a.get(ME))["csrfmiddlewaretoken"]
    day.score("C")
    day.pair()
    assert "That round is over" in text(a.post(ME, sent, follow=True))
    assert (Game.objects.played_by(day.players["A"]).count(), Report.objects.count()) == (1, 0)


def test_an_unchanged_poll_is_a_cheap_304_whatever_happens_at_other_tables(client, day):
    poll = pulse(client, day.entry("A").private_url)
    day.score("C")
    with CaptureQueriesContext(connection) as queries:
        assert poll() == 304
    assert len(queries) == 2
    assert all(query["sql"].startswith("SELECT") for query in queries)


@pytest.mark.both_databases
def test_all_that_a_player_should_see_changes_the_poll(as_, day, organizer):
    client, round = as_(day.players["A"]), day.event.rounds.get()
    for change in (
        lambda: announce(event=day.event, text="Lunch", actor=organizer),
        lambda: start_clock(round=round, actor=organizer),
        lambda: report(as_(day.players["B"]), ME),
        lambda: day.enter("A", Forfeit(first=True, second=False)),
        lambda: day.enter("A", Forfeit(first=False, second=True)),
        lambda: day.score("A"),
        lambda: day.score("A", 1, 2),
        lambda: (day.score("C"), day.pair()),
    ):
        polls = [pulse(client, ME), pulse(client, "/"), pulse(as_(organizer), "/events/open/run/")]
        assert [poll() for poll in polls] == [304] * 3
        change()
        assert [poll() for poll in polls] == [200] * 3


@pytest.mark.both_databases
def test_lists_armies_and_announcements_change_only_the_polls_that_show_them(
    client, hall, organizer, time_machine
):
    day = hall(takes_lists=True)
    day.pair("AB", "CD")
    link, army = day.entry("A").private_url, day.event.system.armies.first()
    soon = timezone.now() + timedelta(minutes=5)
    for change, status in (
        (lambda: set_lists(entry=day.entry("C"), texts={False: "Orcs"}, actor=organizer), 304),
        (lambda: set_lists(entry=day.entry("B"), texts={False: "Elves"}, actor=organizer), 200),
        (lambda: day.entry("B").lists.update(approved=True), 200),
        (lambda: day.set("C", army=army), 304),
        (lambda: day.set("B", army=army), 200),
        (lambda: day.event.announcements.create(text="Lunch", ends_at=soon), 200),
        (lambda: time_machine.move_to(soon - timedelta(seconds=30)), 304),
        (lambda: time_machine.move_to(soon + timedelta(seconds=30)), 200),
        (lambda: day.drop("B"), 200),
    ):
        poll = pulse(client, link)
        change()
        with CaptureQueriesContext(connection) as queries:
            assert (poll(), len(queries)) == (status, 2)


def test_the_clock_starts_pauses_and_is_extended(client, day, organizer, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    round, link = day.event.rounds.get(), day.entry("A").private_url
    for step, minutes, shown in (
        (start_clock, 30, "1:30:00"),
        (pause_clock, 10, "1:30:00 Paused"),
        (start_clock, 92, "+2:00"),
        (extend_clock, 1, "4:00"),
    ):
        step(round=round, actor=organizer)
        time_machine.shift(timedelta(minutes=minutes))
        assert text(client.get(link), ".clock") == shown


def test_players_check_in_on_the_day_and_drop_on_their_own(client, hall):
    day = hall(starts_on=make.days_ago(-1), ends_on=make.days_ago(-1))
    link = day.entry("A").private_url
    assert "open on the day" in text(client.post(link, {"check_in": ""}, follow=True))
    day.change(starts_on=make.days_ago(0))
    assert "You are checked in" in text(press(client, client.get(link), "Check in"))
    press(client, client.get(day.entry("B").private_url), "Drop out")
    assert [(str(e), e.checked_in) for e in day.event.entries.all()][:2] == [
        ("A", True),
        ("C", False),
    ]


def test_a_private_link_is_long_and_changes_nothing_on_get(client, day):
    keys = [entry.key for entry in day.event.entries.all()]
    assert len(set(keys)) == 4
    assert min(map(len, keys)) * 6 >= 128
    link = day.entry("A").private_url
    with CaptureQueriesContext(connection) as queries:
        page = client.get(link, {"drop": ""})
    assert "Drop out" in text(page)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert day.entry("A").status == "entered"
    client.post(link, {"drop": ""})
    assert day.entry("A").status == "dropped"


def test_a_private_link_reaches_no_other_entry_even_if_its_player_is_an_admin(
    as_, client, day, admin
):
    set_admin(user=day.players["A"].user, is_admin=True, actor=admin)
    day.change(takes_lists=True, lists_shown="finish")
    set_lists(entry=day.entry("B"), texts={False: "Secret trolls"}, actor=admin)
    link = day.entry("A").private_url
    elsewhere, _page = report(as_(day.players["C"]), ME)
    report(client, link)

    page = client.get(link).text
    assert "Secret trolls" not in page
    assert [entry for entry in day.event.entries.all() if entry.key in page] == [day.entry("A")]
    client.post(link, elsewhere | {"score1": 0})
    for pk in Report.objects.values_list("pk", flat=True):
        client.post(link, {"confirm": pk})
    assert not Game.objects.exists()
    assert [it.score1 for it in Report.objects.all()] == [12, 12]
    assert "deadline has passed" in text(client.post(link, {"lists": "", "list": "Late"}))
    assert client.get("/events/open/run/").status_code == 302


def test_a_private_link_opens_a_closed_site_to_its_entry_alone_until_revoked(
    as_, client, day, organizer, set_site
):
    set_site(members_only=True, signup="approval")
    link, desk = day.entry("A").private_url, as_(organizer)
    assert (client.get(link).status_code, client.get(day.url).status_code) == (200, 302)
    page = desk.get("/events/open/run/players/a/")
    assert link in page.text
    press(desk, page, "Revoke it and make a new one")
    answers = [client.get(link), client.get(f"{link}pulse/"), client.post(link, {"drop": ""})]
    assert [answer.status_code for answer in answers] == [404] * 3
    assert client.get(day.entry("A").private_url).status_code == 200


def test_the_projector_lists_everyone_by_name_with_the_latest_announcement(
    as_, client, day, organizer
):
    for _twice in "12":
        as_(organizer).post("/events/open/run/hall/", {"announce": "", "text": "<b>Lunch</b>"})
    day.score("C")
    page = client.get("/events/open/projector/")
    pairings, standings = soup(page).select(".slide")
    assert [name.text for name in pairings.select("strong")] == list("ABCD")
    assert standings.strong.text == "C"
    assert text(page, ".notice").count("<b>Lunch</b>") == day.event.announcements.count() == 1
