import pytest
from django.test import Client

from games.models import Game
from players.models import ApiToken
from players.services.people import suspend_account
from players.services.tokens import issue_token
from tests.support import make
from tests.support.pages import press, soup, submit
from tests.support.threads import at_once

pytestmark = pytest.mark.both_databases

GAME = {"system": "skirmish", "player2": "bob", "result": "win", "ranked": True}


def bot(player):
    """Posts as a program would: with a token, and no cookie or CSRF token."""
    token = issue_token(name="Bot", actor=player)

    def post(path, body=None, key=None):
        headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
        client = Client(enforce_csrf_checks=True, headers=headers)
        return client.post(f"/api/v1/{path}", body or "", content_type="application/json")

    return post


def test_a_token_is_shown_once_stored_hashed_and_revocable(as_, client, set_site, ann):
    set_site(members_only=True, signup="approval")
    own = as_(ann)
    secret = soup(submit(own, "/account/tokens/", name="Bot")).select_one(".copy input")["value"]
    assert secret not in own.get("/account/tokens/").text
    assert secret[9:] not in str(list(ApiToken.objects.values()))

    headers = {"Authorization": f"Bearer {secret}"}
    assert client.get("/api/v1/players", headers=headers).status_code == 200
    assert client.get("/players/", headers=headers).status_code == 302
    press(own, own.get("/account/tokens/"), "Revoke")
    assert client.get("/api/v1/players", headers=headers).status_code == 401


def test_a_write_takes_a_token_of_an_account_in_good_standing(as_, system, admin, ann, bob):
    assert as_(ann).post("/api/v1/games", GAME, "application/json").status_code == 401
    post = bot(ann)
    suspend_account(user=ann.user, actor=admin)
    assert post("games", GAME).status_code == 401


def test_a_game_is_recorded_confirmed_and_disputed(system, ann, bob, cat):
    sent = GAME | {
        "result": None,
        "score1": 3,
        "score2": 12,
        "army1": "elves",
        "scenario": "Ambush",
    }
    made = bot(ann)("games", sent)
    game = made.json()
    assert (made.status_code, game["status"], game["sides"][0]["result"]) == (
        201,
        "pending",
        "loss",
    )
    assert (game["sides"][0]["army"], game["scenario"]) == ("Elves", "Ambush")

    path = f"games/{game['id']}"
    assert [bot(other)(f"{path}/confirm").status_code for other in (ann, cat)] == [403, 403]
    assert bot(bob)(f"{path}/confirm", {"revision": game["revision"] - 1}).status_code == 409
    assert bot(bob)(f"{path}/confirm").json()["status"] == "counted"
    assert bot(bob)(f"{path}/confirm").status_code == 409
    assert bot(bob)(f"{path}/dispute", {"reason": " "}).status_code == 422
    assert bot(bob)(f"{path}/dispute", {"reason": "It was a draw"}).json()["disputed"]


def test_only_an_organizer_records_for_others_and_that_counts_at_once(
    system, club, organizer, ann, bob, cat
):
    sent = GAME | {"player1": "ann", "club": club.slug}
    assert bot(cat)("games", sent).status_code == 403
    assert bot(organizer)("games", sent).json()["status"] == "counted"


def test_a_game_against_a_new_guest_waits_for_an_organizer(system, ann):
    bot(ann)("games", GAME | {"player2": None, "guest": "<b>x</b>"})
    game = Game.objects.get()
    assert (game.player2.name, game.is_pending, bool(game.referred_at)) == ("<b>x</b>", True, True)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"player2": "ann"}, "player2"),
        ({"player2": "nobody"}, "player2"),
        ({"system": "chess"}, "system"),
        ({"score1": 21, "score2": 0}, "score1"),
        ({"score1": 1, "score2": 9}, "overrules_vp"),
        ({"score1": 1}, "score2"),
        ({"result": None}, "result"),
        ({"played_on": "2999-01-01"}, "played_on"),
        ({"army2": "Robots"}, "army2"),
        ({"player2": None, "guest": " "}, "guest"),
        ({"rankd": True}, "rankd"),
    ],
)
def test_bad_input_names_its_field(system, ann, bob, change, field):
    refused = bot(ann)("games", GAME | change)
    assert (refused.status_code, refused.json()["detail"][0]["loc"][-1]) == (422, field)
    assert not Game.objects.exists()


def test_the_opponents_entry_is_offered_first(system, ann, bob):
    theirs = make.recorded(system, bob, ann)
    refused = bot(ann)("games", GAME)
    assert (refused.status_code, refused.json()["game"]) == (409, theirs.pk)
    assert bot(ann)("games", GAME | {"another_game": True}).status_code == 201


def test_a_key_makes_a_repeat_harmless_and_a_new_key_is_a_rematch(system, ann, bob):
    post, answer = bot(ann), bot(bob)
    first, again, rematch = (post("games", GAME, key).json()["id"] for key in "aab")
    assert first == again != rematch
    assert post("games", GAME | {"result": "draw"}, "a").status_code == 422
    assert [answer(f"games/{first}/confirm", key="a").status_code for _ in "12"] == [200, 200]
    assert Game.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_one_key_sent_twice_at_once_is_one_game(system, ann, bob):
    post = bot(ann)
    answers = at_once(*[lambda: post("games", GAME, "same")] * 2)
    assert [answer.json()["id"] for answer in answers] == [Game.objects.get().pk] * 2
