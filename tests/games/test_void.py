from games.models import Game
from ladder.inbox import Inbox
from tests.support import make
from tests.support.background import sweep
from tests.support.oracle import ratings
from tests.support.pages import press, submit, text


def test_the_recorder_withdraws_a_pending_game_and_it_is_kept(as_, system, ann, bob):
    game = make.recorded(system, ann, bob)
    submit(as_(ann), f"/games/{game.pk}/void/")
    assert Game.objects.get().is_void
    assert Inbox(bob).count == 0
    refused = as_(bob).post(f"/games/{game.pk}/confirm/", {"revision": 2}, follow=True)
    assert "not waiting for confirmation" in text(refused)


def test_a_counted_game_is_voided_by_agreement(as_, system, ann, bob):
    game, client = make.played(system, ann, bob), as_(ann)
    submit(as_(bob), f"/games/{game.pk}/void/", reason="Entered twice")
    assert make.fresh(game).is_rated
    press(client, client.get(game.get_absolute_url()), "Accept")
    sweep()
    assert ratings(system) == {}


def test_only_an_organizer_restores_a_void_game(as_, system, ann, bob, admin):
    game, client = make.played(system, ann, bob), as_(admin)
    page = submit(client, f"/games/{game.pk}/void/")
    assert as_(ann).post(f"/games/{game.pk}/restore/", {"revision": 3}).status_code == 403
    press(client, page, "Restore, so that it counts")
    sweep()
    assert ratings(system) == {"Ann": 1516, "Bob": 1484}
