from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.models import Dispute
from games.services.confirming import confirm_game
from games.services.correcting import accept_proposal
from games.services.disputing import dispute_game
from ladder.inbox import Inbox
from tests.support import make
from tests.support.background import sweep
from tests.support.oracle import ratings
from tests.support.pages import error_at, press, submit, text


@pytest.fixture
def game(system, ann, bob, club, organizer):
    return make.played(system, ann, bob, club=club)


def dispute(client, game, reason="It was a draw"):
    return submit(client, f"/games/{game.pk}/dispute/", reason=reason)


def test_a_dispute_needs_a_reason_of_sensible_length(as_, game, bob):
    assert "required" in error_at(dispute(as_(bob), game, " "), "reason")
    assert "at most 1000" in error_at(dispute(as_(bob), game, "x" * 1001), "reason")
    assert not Dispute.objects.exists()


def test_a_counted_game_stays_counted_and_goes_to_its_club(as_, game, bob, organizer, admin):
    dispute(as_(bob), game)
    sweep()
    assert ratings(game.system) == {"Ann": 1516, "Bob": 1484}
    assert (Inbox(organizer).count, Inbox(admin).count) == (1, 0)
    assert "Disputed" in text(as_(admin).get("/manage/disputes/"), ".game")


def test_it_goes_to_the_admins_when_no_club_organizer_can_take_it(
    system, ann, club, organizer, admin
):
    for at in (None, club):
        game = make.played(system, organizer, ann, club=at)
        dispute_game(game=game, actor=ann, reason="No")
    assert (Inbox(organizer).count, Inbox(admin).count) == (0, 2)


def test_the_reason_is_for_the_players_and_organizers(client, as_, game, ann, bob, cat, organizer):
    dispute(as_(bob), game, "Loaded dice")
    url = game.get_absolute_url()
    for reader, sees in [
        (as_(ann), True),
        (as_(organizer), True),
        (as_(cat), False),
        (client, False),
    ]:
        assert (b"Loaded dice" in reader.get(url).content) == sees


def test_an_organizer_can_let_it_stand_correct_it_or_void_it(as_, game, bob, organizer):
    client = as_(organizer)

    def let_it_stand(url):
        assert "Say why" in text(press(client, client.get(url), "Let it stand"))
        press(client, client.get(url), "Let it stand", reason="I saw the table")
        assert "I saw the table" in text(as_(bob).get(url))

    for settle, expected in [
        (let_it_stand, {"Ann": 1516, "Bob": 1484}),
        (lambda url: submit(client, f"{url}correct/", result="draw"), {"Ann": 1500, "Bob": 1500}),
        (lambda url: submit(client, f"{url}void/"), {}),
    ]:
        dispute(as_(bob), game)
        assert Inbox(organizer).count == 1
        settle(game.get_absolute_url())
        sweep()
        assert (ratings(game.system), Inbox(organizer).count) == (expected, 0)


def test_another_clubs_organizer_has_no_say(as_, game, bob, cat):
    make.club("Elsewhere").memberships.create(player=cat, role="organizer")
    dispute(as_(bob), game)
    for action in ("approve", "correct", "void", "dispute", "restore"):
        assert as_(cat).post(f"/games/{game.pk}/{action}/", {"revision": 3}).status_code == 403
    assert "Nothing to settle" in text(as_(cat).get("/manage/disputes/"))


def test_only_its_author_withdraws_a_dispute(as_, game, ann, bob):
    client = as_(bob)
    page = dispute(client, game)
    assert "already disputed" in text(as_(ann).post(f"/games/{game.pk}/dispute/", {"reason": "No"}))
    assert as_(ann).post(f"/games/{game.pk}/withdraw-dispute/", {"revision": 3}).status_code == 403
    press(client, page, "Withdraw my dispute")
    assert not Dispute.objects.get().open


def test_confirming_after_all_ends_the_dispute(system, ann, bob):
    game = make.recorded(system, ann, bob)
    dispute_game(game=game, actor=bob, reason="Let me check")
    assert Inbox(bob).count == 0
    confirm_game(game=game, actor=bob)
    assert not Dispute.objects.get().open


def test_a_casual_game_can_be_disputed(as_, system, ann, bob):
    assert "Bob disputes this game" in text(
        dispute(as_(bob), make.recorded(system, ann, bob, ranked=False))
    )


def test_the_recorder_cannot_edit_a_dispute_away(system, ann, bob, cat, club):
    game = make.recorded(system, ann, bob)
    dispute_game(game=game, actor=bob, reason="No")
    for change in ({"player2": cat}, {"club": club}):
        with pytest.raises(ValidationError, match="while the game is disputed"):
            make.corrected(game, by=ann, **change)


def test_only_an_agreed_change_to_the_result_ends_a_dispute(game, ann, bob):
    dispute_game(game=game, actor=bob, reason="I won")
    for change, stays_open in [({"points": 750}, True), ({"result": "loss"}, False)]:
        make.corrected(game, by=bob, **change)
        accept_proposal(game=game, actor=ann)
        assert Dispute.objects.get().open == stays_open


def test_a_dispute_with_the_only_admin_goes_to_any_clubs_organizer(
    as_, system, admin, bob, organizer
):
    game, client = make.played(system, admin, bob), as_(organizer)
    assert client.get(f"/games/{game.pk}/correct/").status_code == 403
    assert "with the organizers" in text(dispute(as_(bob), game))
    assert Inbox(organizer).count == 1
    submit(client, f"/games/{game.pk}/correct/", result="draw")
    assert (make.fresh(game).result, Dispute.objects.get().open) == ("draw", False)


def test_with_nobody_else_to_ask_the_admin_settles_it_after_a_week(as_, system, admin, bob):
    game = make.played(system, admin, bob)
    assert "After 7 days" in text(dispute(as_(bob), game))
    assert "Let it stand" not in text(as_(admin).get(game.get_absolute_url()))
    with time_machine.travel(timezone.now() + timedelta(days=7, minutes=1)):
        client = as_(admin)
        assert "Settle this game" in text(client.get("/"))
        press(client, client.get(game.get_absolute_url()), "Let it stand", reason="It was 9-4")
    assert not Dispute.objects.get().open
