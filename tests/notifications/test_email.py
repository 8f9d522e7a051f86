import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from games.services.confirming import confirm_game
from games.services.correcting import void_game
from games.services.disputing import dispute_game
from notifications.choices import choose
from notifications.club_services import write_to_members
from notifications.models import Delivery
from notifications.outbox import send_due
from players.models import User
from players.services.people import rename_player, suspend_account
from tests.support import make
from tests.support.background import sweep
from tests.support.pages import submit, text
from tests.support.threads import at_once


def recipients(mail):
    sweep()
    sent = sorted(message.to[0][:3] for message in mail)
    mail.clear()
    return sent


def test_the_opponent_is_asked_and_the_email_starts_the_silence(smtp, system, ann, bob, clock):
    game = make.recorded(system, ann, bob, score1=12, score2=7)
    assert smtp.messages == []
    sweep()
    sweep()
    [message] = smtp.messages
    assert (message.recipients, message["Subject"]) == (
        [bob.user.email],
        "[Escalade] Please confirm: Ann v Bob",
    )
    for part in (message.text, message.get_body(["html"]).get_content()):
        assert "Ann beat Bob, 12–7." in part
        assert f"http://127.0.0.1:8000/games/{game.pk}/" in part
    clock.move_to(make.fresh(game).seen_at + timedelta(days=7, seconds=1))
    sweep()
    assert make.fresh(game).is_rated


def test_each_step_is_told_to_those_it_concerns(mail, system, ann, bob, club, organizer, admin):
    game = make.recorded(system, ann, bob, club=club, ranked=False)
    assert recipients(mail) == ["bob"]
    make.corrected(game, by=bob, result="draw")
    assert recipients(mail) == ["ann"]
    dispute_game(game=game, actor=bob, reason="No")
    assert recipients(mail) == ["ann", "olu"]
    void_game(game=game, actor=organizer)
    assert recipients(mail) == ["ann", "bob"]
    make.recorded(system, ann, make.guest("Gus"))
    assert recipients(mail) == ["ada"]


def test_nothing_is_queued_without_a_mail_server(system, ann, bob):
    game = make.recorded(system, ann, bob)
    assert not Delivery.objects.exists()
    sweep()
    assert make.fresh(game).seen_at is None


def test_none_goes_to_someone_who_turned_it_off_or_is_suspended_meanwhile(mail, system, ann, admin):
    quiet, leaving, suspended = make.member("Quiet", wants_email=False), *map(make.member, "LS")
    for player in (quiet, leaving, suspended):
        make.recorded(system, ann, player, ranked=False)
    User.objects.filter(player=leaving).update(wants_email=False)
    suspend_account(user=suspended.user, actor=admin)
    assert (recipients(mail), Delivery.objects.count()) == ([], 0)


def test_a_burst_is_one_message(mail, settings, system, ann, bob, cat, clock):
    settings.EMAIL_BURST_SECONDS = 60
    make.recorded(system, ann, bob)
    clock.shift(timedelta(seconds=50))
    make.recorded(system, cat, bob)
    sweep()
    assert mail == []
    clock.shift(timedelta(seconds=11))
    sweep()
    [message] = mail
    assert message.subject == "[Escalade] Please confirm: Ann v Bob, and 1 more"
    assert "Please confirm: Cat v Bob" in message.body


@pytest.mark.parametrize(("reply", "is_kept"), [("550 No such user", False), ("450 Busy", True)])
def test_one_refused_address_holds_up_no_other(smtp, system, ann, bob, cat, clock, reply, is_kept):
    smtp.refusals[bob.user.email] = reply
    game = make.recorded(system, ann, bob)
    make.recorded(system, ann, cat)
    sweep()
    assert [it.recipients for it in smtp.messages] == [[cat.user.email]]
    assert make.fresh(game).seen_at is None
    smtp.refusals.clear()
    clock.shift(timedelta(minutes=1))
    sweep()
    assert bool(smtp.to(bob.user.email)) == is_kept


def test_after_two_days_down_only_what_is_still_true_is_sent(smtp, system, ann, bob, hall, clock):
    """Scenario 24."""
    day = hall("ABCD")
    for player in day.players.values():
        choose(player.user, {"table_email": True})
    sweep()
    smtp.messages.clear()
    smtp.stop()
    answered, waiting = (make.recorded(system, ann, bob, ago=ago) for ago in (0, 5))
    day.pair(("A", "B"))
    sweep()
    confirm_game(game=answered, actor=bob)
    for name in "AC":
        day.score(name)
    day.pair(("A", "C"))
    sweep()
    day.score("B")
    for _hour in range(0, 48, 6):
        clock.shift(timedelta(hours=6))
        sweep()
    assert make.fresh(waiting).seen_at is None
    smtp.start()
    clock.shift(timedelta(minutes=16))
    sweep()
    subjects = sorted(re.sub(r"table \d", "table N", it["Subject"]) for it in smtp.messages)
    assert subjects == [
        "[Escalade] Please confirm: Ann v Bob",
        "[Escalade] Round 2: table N against A",
        "[Escalade] Round 2: table N against C",
    ]
    assert f"/games/{waiting.pk}/" in smtp.to(bob.user.email)[0].text
    assert not Delivery.objects.exists()


def test_it_gives_up_after_a_week(smtp, system, ann, bob, clock):
    smtp.stop()
    make.recorded(system, ann, bob, ranked=False)
    for days, left in ((6, 1), (2, 0)):
        clock.shift(timedelta(days=days))
        sweep()
        assert Delivery.objects.count() == left


def test_a_password_reset_waits_for_a_server_that_is_down(smtp, client, ann, clock):
    smtp.stop()
    submit(client, "/accounts/password/reset/", email=ann.user.email)
    sweep()
    smtp.start()
    clock.shift(timedelta(minutes=1))
    sweep()
    assert "/accounts/password/reset/key/" in smtp.to(ann.user.email)[0].text


def test_one_click_unsubscribes_with_no_cookie_and_a_scanner_does_not(
    smtp, system, ann, bob, set_site
):
    set_site(members_only=True, signup="approval")
    make.recorded(system, ann, bob)
    sweep()
    [message], program = smtp.messages, Client(enforce_csrf_checks=True)
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    # As it went over the wire, where an encoded or folded address would be of no use.
    link = re.search(rb"List-Unsubscribe:\s+<(http\S+)>", message.raw)[1].decode()
    assert "Stop all email" in text(program.get(link))
    assert program.post(link[:-2] + "x/").status_code == 404
    assert User.objects.get(player=bob).wants_email
    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert not User.objects.get(player=bob).wants_email


def test_users_text_stays_text(smtp, club, organizer, bob, set_site):
    set_site(name="=?utf-8?q?Bank?=")
    club.memberships.create(player=bob, role="member")
    rename_player(player=organizer, name="<img src=x> & Co", actor=organizer)
    subject, body = "Hi\r\nBcc: x@example.com\u2028<b>", "<script>1</script>\n.\n{{ 7 * 7 }}"
    write_to_members(club=club, subject=subject, text=body, actor=organizer)
    sweep()
    [message] = smtp.messages
    assert (message.recipients, message["Bcc"]) == ([bob.user.email], None)
    assert message["Subject"] == "[= ?utf-8?q?Bank?=] Tuesday Club: Hi Bcc: x@example.com <b>"
    assert body in message.text.replace("\r\n", "\n")
    html = message.get_body(["html"]).get_content()
    assert "&lt;script&gt;1&lt;/script&gt;<br>" in html
    assert not re.search("<(script|img|b)\\b", html)
    assert organizer.user.email.encode() not in message.raw


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_two_workers_send_each_once(smtp, system, ann):
    players = [make.member(f"P{number}") for number in range(12)]
    for player in players:
        make.recorded(system, ann, player)
    at_once(lambda: send_due("email"), lambda: send_due("email"))
    assert sorted(it.recipients[0] for it in smtp.messages) == sorted(p.user.email for p in players)


@pytest.mark.both_databases
def test_the_digest_comes_once_on_monday_to_those_who_ask(mail, system, ann, bob, hall, clock):
    clock.move_to(datetime(2031, 3, 6, 20, tzinfo=UTC))
    make.played(system, ann, bob, score1=12, score2=7)
    hall("", name="Spring Open", starts_on=make.days_ago(-9), ends_on=make.days_ago(-9))
    choose(bob.user, {"digest_email": True})
    for day, hour, expected in ((9, 12, 0), (10, 8, 0), (10, 9, 1), (11, 9, 1)):
        clock.move_to(datetime(2031, 3, day, hour, 1, tzinfo=UTC))
        sweep()
        assert len(mail) == expected
    assert (mail[0].to, mail[0].subject) == ([bob.user.email], "[Escalade] Your week to 9 March")
    for line in ("Ann beat Bob, 12–7. (-16)", "Skirmish: ~1484", "Ann +16", "15 Mar: Spring Open"):
        assert line in mail[0].body
