from games.services.correcting import accept_proposal
from games.services.disputing import dispute_game
from players.models import User
from tests.support import make
from tests.support.background import sweep
from tests.support.oracle import stored_ledger
from tests.support.pages import command, error_at, press, submit, text

URL = "/account/delete/"


def test_personal_data_goes_and_no_rating_moves(as_, system, bob, club):
    leaver = make.member("Quentin")
    club.memberships.create(player=leaver, role="member")
    own = make.played(system, leaver, bob, notes="Quentin's lucky dice")
    theirs = make.played(system, bob, leaver, notes="Bob's words")
    third = make.played(system, bob, leaver)
    dispute_game(game=theirs, actor=leaver, reason="Quentin objects")
    make.corrected(third, by=leaver, notes="Quentin was ill", reason="Quentin says so")
    accept_proposal(game=third, actor=bob)
    make.corrected(own, by=bob, result="draw")
    before, client = stored_ledger(system), as_(leaver)
    assert "quentin" in command("dumpdata")[0].lower()

    assert "account is deleted" in text(submit(client, URL, proof=make.PASSWORD))

    sweep()
    assert "quentin" not in command("dumpdata")[0].lower()
    assert stored_ledger(system) == before
    assert make.fresh(theirs).notes == "Bob's words"
    assert "Former player" in text(client.get(own.get_absolute_url()), "h1")
    assert "Former player" not in text(client.get("/players/"))
    assert client.get("/account/").status_code == 302


def test_it_takes_the_password_or_the_email_of_an_account_without_one(as_, ann):
    assert error_at(submit(as_(ann), URL, proof=ann.user.email), "proof")
    ann.user.set_unusable_password()
    ann.user.save()
    submit(as_(ann), URL, proof=ann.user.email)
    assert not User.objects.exists()


def test_the_only_admin_cannot_leave(as_, admin):
    assert "needs an admin" in text(submit(as_(admin), URL, proof=make.PASSWORD))
    assert User.objects.exists()


def test_a_game_waiting_for_someone_who_left_goes_to_an_organizer(as_, system, ann, bob, admin):
    game = make.recorded(system, ann, bob)
    submit(as_(bob), URL, proof=make.PASSWORD)
    sweep()
    client = as_(admin)
    assert "Settle this game" in text(client.get("/"))
    press(client, client.get(game.get_absolute_url()), "Approve as an organizer")
    assert make.fresh(game).is_rated
