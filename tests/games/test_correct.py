import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from games.models import Game, GameSystem
from games.services.correcting import accept_proposal, void_game
from ladder.inbox import Inbox
from players.models import AuditEntry
from tests.support import make
from tests.support.background import sweep
from tests.support.oracle import ratings
from tests.support.pages import form_values, press, submit, text


@pytest.fixture
def game(system, ann, bob, club):
    return make.played(system, ann, bob, score1=12, score2=7, club=club)


def correct(client, game, **changes):
    return submit(client, f"/games/{game.pk}/correct/", **changes)


def test_the_recorder_edits_a_pending_game_freely(as_, system, ann, bob, cat):
    game = make.recorded(system, ann, bob)
    correct(as_(ann), game, player2=cat.slug, result="draw")
    game = make.fresh(game)
    assert (game.player2, game.result, game.status) == (cat, "draw", "pending")
    assert (Inbox(bob).count, Inbox(cat).count) == (0, 1)
    assert as_(cat).get(f"/games/{game.pk}/correct/").status_code == 403


def test_a_counted_game_changes_only_when_the_other_player_agrees(as_, game, ann, bob):
    assert form_values(as_(bob).get(f"/games/{game.pk}/correct/"))["score1"] == "7"
    correct(as_(bob), game, score1=15, result="win", reason="We swapped them")
    sweep()
    assert ratings(game.system) == {"Ann": 1516, "Bob": 1484}
    with pytest.raises(PermissionDenied):
        accept_proposal(game=game, actor=bob)

    client = as_(ann)
    assert Inbox(ann).count == 1
    page = client.get(game.get_absolute_url())
    assert "Result for Ann: Win → Loss VP of Bob: 7 → 15" in text(page, ".urgent")
    press(client, page, "Accept")
    sweep()
    assert ratings(game.system) == {"Ann": 1484, "Bob": 1516}


def test_a_declined_proposal_changes_nothing(as_, game, ann, bob):
    make.corrected(game, by=bob, result="draw")
    with pytest.raises(ValidationError, match="Answer that one first"):
        make.corrected(game, by=ann, score1=20)
    client = as_(ann)
    press(client, client.get(game.get_absolute_url()), "Decline")
    assert (make.fresh(game).result, Inbox(ann).count) == ("win", 0)


def test_a_proposal_swapped_after_the_page_was_opened_is_not_accepted(as_, game, ann, bob):
    make.corrected(game, by=bob, notes="Harmless")
    client = as_(ann)
    opened = client.get(game.get_absolute_url())
    make.corrected(game, by=bob, result="loss")
    assert "has changed since" in text(press(client, opened, "Accept"))
    assert make.fresh(game).result == "win"


def test_a_casual_game_becomes_ranked_only_by_agreement(system, ann, bob):
    game = make.recorded(system, ann, bob, ranked=False)
    assert make.corrected(game, by=ann, ranked=True).proposal
    assert not make.fresh(game).ranked
    assert accept_proposal(game=game, actor=bob).is_rated


def test_a_proposal_to_a_guest_goes_to_an_organizer(system, ann, club, organizer):
    game = make.recorded(system, ann, make.guest("Gus"), club=club, ranked=False)
    make.corrected(game, by=ann, result="loss")
    assert Inbox(organizer).count == 1
    assert accept_proposal(game=game, actor=organizer).result == "loss"


def test_an_organizer_corrects_at_once_and_it_is_audited(as_, game, organizer):
    page = correct(as_(organizer), game, score2=12, result="draw", reason="Recount")
    entry = AuditEntry.objects.about(game).last()
    assert (entry.actor, entry.reason) == (organizer, "Recount")
    assert sorted(entry.changes) == [("result", "win", "draw"), ("score2", 7, 12)]
    assert "VP of Bob: 7 → 12" in text(page, ".history")
    assert make.fresh(game).played_at == game.played_at


def test_an_organizers_own_correction_is_only_a_proposal(system, ann, club, organizer):
    game = make.played(system, ann, organizer, club=club)
    assert make.corrected(game, by=organizer, result="loss").proposal
    assert void_game(game=game, actor=organizer).proposal
    assert make.fresh(game).is_rated


def test_nobody_moves_a_counted_game_to_a_third_player_or_to_themselves(game, ann, cat, organizer):
    with pytest.raises(PermissionDenied):
        make.corrected(game, by=ann, player2=cat)
    with pytest.raises(ValidationError, match="cannot add or remove yourself"):
        make.corrected(game, by=organizer, player1=organizer)


def test_someone_elses_game_is_forbidden(client, as_, game, cat):
    for action in ("correct", "void", "dispute"):
        url = f"/games/{game.pk}/{action}/"
        assert as_(cat).get(url).status_code == as_(cat).post(url).status_code == 403
        assert client.post(url).url.startswith("/accounts/login/")


def test_an_unchanged_or_stale_form_is_refused(as_, game, organizer, admin):
    client, url = as_(organizer), f"/games/{game.pk}/correct/"
    assert "Nothing has changed" in text(correct(client, game))
    stale = form_values(client.get(url))
    make.corrected(game, by=admin, notes="First")
    assert "has changed since" in text(client.post(url, stale | {"notes": "Second"}))
    assert make.fresh(game).notes == "First"


def test_limits_set_since_do_not_block_or_wipe_an_old_game(as_, system, ann, bob, admin):
    elves = system.armies.first()
    game = make.played(system, ann, bob, score1=20, score2=0, army1=elves, points=500)
    GameSystem.objects.update(vp_max=10, uses_points=False)
    system.armies.update(retired=True)
    correct(as_(admin), game, notes="Typo")
    game = make.fresh(game)
    assert (game.notes, game.score1, game.army1, game.points) == ("Typo", 20, elves, 500)


def test_a_managed_game_is_out_of_reach(game, admin):
    Game.objects.update(managed=True)
    with pytest.raises(PermissionDenied, match="belongs to an event"):
        make.corrected(game, by=admin, result="draw")
