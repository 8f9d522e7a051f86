from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller

from games.models import Notice
from games.services.correcting import void_game
from games.services.disputing import dispute_game
from tests.support import make
from tests.support.background import sweep
from tests.support.programs import free_port


def recipients(mail):
    sweep()
    sent = sorted(message.to[0][:3] for message in mail)
    mail.clear()
    return sent


def test_the_opponent_is_asked_and_the_email_starts_the_silence(
    mail, system, ann, bob, time_machine
):
    game = make.recorded(system, ann, bob, score1=12, score2=7)
    sweep()
    sweep()
    [message] = mail
    assert message.to == [bob.user.email]
    assert "Ann beat Bob, 12–7." in message.body
    assert f"http://127.0.0.1:8000/games/{game.pk}/" in message.body
    time_machine.move_to(make.fresh(game).seen_at + timedelta(days=7, seconds=1))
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
    assert not Notice.objects.exists()
    sweep()
    assert make.fresh(game).seen_at is None


def test_someone_who_turned_email_off_gets_none(mail, system, ann):
    make.recorded(system, ann, make.member("Quiet", wants_email=False))
    assert recipients(mail) == []


def test_a_game_confirmed_at_the_table_is_not_asked_about(mail, system, ann, bob):
    make.played(system, ann, bob)
    assert recipients(mail) == []


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(envelope)
        return "250 OK"


@pytest.fixture
def smtp(settings):
    settings.EMAIL_URL = "smtp://"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    return Controller(Mailbox(), hostname="127.0.0.1", port=settings.EMAIL_PORT)


def test_mail_waits_for_a_server_that_is_down(smtp, system, ann, bob, time_machine):
    game = make.recorded(system, ann, bob)
    sweep()
    assert make.fresh(game).seen_at is None

    smtp.start()
    try:
        time_machine.move_to(Notice.objects.get().due_at)
        sweep()
    finally:
        smtp.stop()
    assert [envelope.rcpt_tos for envelope in smtp.handler] == [[bob.user.email]]
    assert make.fresh(game).seen_at is not None


def test_a_password_reset_says_so_when_the_server_is_down(smtp, client, ann):
    page = client.post("/accounts/password/reset/", {"email": ann.user.email}, follow=True)
    assert b"The email could not be sent" in page.content
