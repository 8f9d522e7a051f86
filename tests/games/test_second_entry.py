"""A game that is entered again, by the same person or by the opponent."""

from games.models import Game, Proposal
from tests.support import make
from tests.support.pages import form_values, soup, submit, text

URL = "/games/record/"
RANKED_WIN = {"result": "win", "ranked": "True"}


def choose(client, page, label):
    [button] = [it for it in soup(page).select("button[form]") if it.text.strip() == label]
    values = form_values(page, "#game-form") | {button["name"]: button.get("value", "")}
    return client.post(URL, values, follow=True)


def test_ones_own_ranked_game_is_asked_about_and_can_be_a_rematch(as_, system, ann, bob):
    client = as_(ann)
    submit(client, URL, player2="bob", **RANKED_WIN)
    page = submit(client, URL, player2="bob", **RANKED_WIN)
    assert ("You have already recorded" in text(page), Game.objects.count()) == (True, 1)
    choose(client, page, "Mine is another game")
    assert Game.objects.count() == 2


def test_a_second_try_can_correct_the_first(as_, system, ann, bob):
    client = as_(ann)
    make.recorded(system, ann, bob, score1=9, score2=4)
    page = submit(client, URL, player2="bob", score1=12, score2=4, **RANKED_WIN)
    choose(client, page, "Correct it to this")
    assert Game.objects.get().score1 == 12


def test_an_opponent_who_disagrees_can_dispute_with_their_version(as_, system, ann, bob):
    client, game = as_(bob), make.recorded(system, ann, bob, score1=9, score2=4)
    page = submit(client, URL, player2="ann", score1=9, score2=4, **RANKED_WIN)
    assert "Confirm that game" in text(page)
    choose(client, page, "Dispute it with my version")
    assert "Result for Ann: Loss" in game.disputes.get().reason
    assert (Game.objects.get().status, Game.objects.get().result) == ("pending", "win")


def test_once_it_counts_their_version_is_a_proposal(as_, system, ann, bob):
    client, _game = as_(bob), make.played(system, ann, bob)
    choose(client, submit(client, URL, player2="ann", **RANKED_WIN), "Propose my version")
    assert (Proposal.objects.get().details, Game.objects.get().result) == (
        {"result": "loss"},
        "win",
    )


def test_a_second_proposal_adds_to_the_first_even_from_an_old_tab(as_, system, ann, bob):
    client, url = as_(bob), f"/games/{make.played(system, ann, bob).pk}/correct/"
    old = form_values(client.get(url))
    submit(client, url, points=700)
    submit(client, url, notes="It rained")
    client.post(url, form_values(client.post(url, old | {"result": "draw"}, follow=True)))
    expected = {"points": 700, "notes": "It rained", "result": "draw"}
    assert Proposal.objects.get(open=True).details == expected


def test_a_game_of_the_day_before_is_only_asked_about(as_, system, ann, bob):
    make.recorded(system, ann, bob, ago=1)
    page = submit(as_(ann), URL, player2="bob", **RANKED_WIN)
    assert text(page, ".urgent h2") == "Is this the same game?"
