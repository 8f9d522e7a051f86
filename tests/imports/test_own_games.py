"""An organizer's own imported games count, and their opponents are told and may dispute them."""

import pytest
from django.utils import timezone

from events.services.results import enter_results
from events.table_result import PlayedResult
from games.models import Game
from notifications.models import Delivery
from tests.support import make
from tests.support.background import sweep
from tests.support.pages import press, soup, submit, text

URL = "/needs-you/imported/"
HEADER = "date,player1,player2,result,event,round\n"


def imported(desk, *rows):
    desk.upload(HEADER + "\n".join(f"2025-03-04,{row}" for row in rows))
    desk.send("import")


def test_the_opponent_hears_once_of_the_wins_and_draws(desk, as_, mail, organizer, ann, bob):
    imported(desk, "Olu,Ann,W,,", "Ann,Olu,D,,", "Ann,Olu,W,,", "Ann,Bob,W,,", "Olu,Gus,W,,")
    sweep()
    [message] = mail
    assert message.to == [ann.user.email]
    assert "2 games that they won or drew against you" in message.body
    assert URL in message.body
    assert "imported 2 games that they played against you" in text(as_(ann).get("/"))
    for player in (bob, organizer):
        assert "No imported game waits" in text(as_(player).get(URL))
    game = Game.objects.earliest("pk")
    assert "by Olu, on their word alone" in text(as_(bob).get(game.get_absolute_url()))


def test_checking_them_covers_only_what_the_page_showed(desk, as_, ann):
    imported(desk, "Olu,Ann,W,,")
    client = as_(ann)
    stale = client.get(URL)
    imported(desk, "Olu,Ann,W,,", "Olu,Ann,W,,")
    assert "imported 1 game that" in text(press(client, stale, "I have checked them"))
    assert "imported" not in text(submit(client, URL), ".urgent")


def test_an_undo_takes_the_notice_back(desk, as_, mail, settings, ann):
    settings.EMAIL_BURST_SECONDS = 600
    imported(desk, "Olu,Ann,W,,")
    submit(desk.client, f"{desk.url}undo/")
    assert Delivery.objects.update(due_at=timezone.now()) == 1
    sweep()
    assert ("imported" in text(as_(ann).get("/")), mail) == (False, [])


@pytest.mark.parametrize("event", [",", "Cup,1"], ids=["on its own", "in an event"])
def test_they_can_dispute_one_and_someone_else_decides(desk, as_, admin, ann, event):
    imported(desk, f"Olu,Ann,W,{event}")
    game, client = Game.objects.get(), as_(ann)
    link = next(a for a in soup(client.get(URL)).select("main a") if a.text == "Dispute")
    assert "with the organizers" in text(submit(client, link["href"], reason="I won"))
    assert "Let it stand" not in text(desk.client.get(game.get_absolute_url()))
    revision = {"revision": make.fresh(game).revision}
    assert desk.client.post(f"/games/{game.pk}/approve/", revision).status_code == 403

    judge = as_(admin)
    assert "Settle this game" in text(judge.get("/"))
    press(judge, judge.get(game.get_absolute_url()), "Let it stand", reason="I was there")
    assert not game.disputes.filter(open=True).exists()


def test_in_an_event_only_a_real_correction_settles_the_dispute(
    desk, as_, club, organizer, ann, bob
):
    club.memberships.create(player=bob, role="organizer")
    imported(desk, "Olu,Ann,W,Cup,1")
    game = Game.objects.get()
    submit(as_(ann), f"/games/{game.pk}/dispute/", reason="I won")
    assert "Correct it in the event" in text(as_(bob).get(game.get_absolute_url()))
    for actor, scores, is_open in ((organizer, (9, 1), True), (bob, (1, 9), False)):
        played = PlayedResult(score1=scores[0], score2=scores[1])
        enter_results(event=game.pairing.round.event, outcomes={game.pairing: played}, actor=actor)
        assert game.disputes.get().open == is_open


def test_the_importer_cannot_quietly_reverse_a_ruling(desk, as_, organizer, admin, ann):
    imported(desk, "Olu,Ann,W,Cup,1")
    game, client = Game.objects.get(), as_(ann)
    submit(client, URL)
    for actor, scores in ((admin, (4, 12)), (organizer, (12, 4))):
        assert "imported" not in text(client.get("/"), ".urgent")
        played = PlayedResult(score1=scores[0], score2=scores[1])
        enter_results(event=game.pairing.round.event, outcomes={game.pairing: played}, actor=actor)
    assert "imported 1 game" in text(client.get("/"))
    assert "with the organizers" in text(submit(client, f"/games/{game.pk}/dispute/", reason="No"))
