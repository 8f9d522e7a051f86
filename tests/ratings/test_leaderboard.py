import pytest

from games.models import Game
from players.models import Membership
from ratings.ledger.updating import catch_up
from ratings.models import Pool, Standing
from ratings.stats.board import Board
from tests.support import make
from tests.support.pages import soup, text, words

pytestmark = pytest.mark.both_databases

URL = "/systems/skirmish/"


@pytest.fixture
def stand(system):
    pool = Pool.objects.create(system=system)

    def stand(player, rating, *, games=25, ago=0):
        player = make.guest(player) if isinstance(player, str) else player
        record = {"games": games, "wins": games, "draws": 0, "last_played": make.days_ago(ago)}
        Standing.objects.create(
            pool=pool, generation=0, player=player, rating=rating, peak=rating, **record
        )
        return player

    return stand


def board(response):
    return [
        f"{words(row.td)} {words(row.a)} {words(row.select_one('.rating'))}"
        for row in soup(response).select(".board tbody tr")
    ]


def test_equal_ratings_share_a_rank_and_list_by_games_then_name(client, stand):
    for name, rating, games in [
        ("Z", 1600, 19),
        ("Éa", 1550, 20),
        ("eb", 1550, 20),
        ("Y", 1550, 30),
    ]:
        stand(name, rating, games=games)
    stand("A", 1400)
    assert board(client.get(URL)) == ["1 Z ~1600", "2 Y 1550", "2 Éa 1550", "2 eb 1550", "5 A 1400"]


def test_a_row_shows_games_record_form_and_last_played(client, system, ann, bob, time_machine):
    time_machine.move_to("2026-03-05 12:00Z")
    for result in ("loss", "win", "win", "draw", "win", "loss"):
        make.played(system, ann, bob, result, ago=1)
    cells = soup(client.get(URL)).select(".board tbody tr:has(a[href*=ann]) td.on-laptop")
    assert [words(cell) for cell in cells] == ["6", "3-1-2", "W W D W L", "4 Mar 2026"]


def test_inactivity_is_counted_from_the_systems_latest_game(client, stand):
    stand("Latest", 1400, ago=1000)
    stand("Just in", 1500, ago=1365)
    stand("Gone", 1600, ago=1366)
    assert board(client.get(URL)) == ["1 Just in 1500", "2 Latest 1400"]
    assert board(client.get(URL, {"inactive": "on"}))[0] == "1 Gone 1600"


def test_rank_is_counted_within_filters_but_not_within_a_search(client, stand, club):
    stand("Novice", 1700, games=3)
    club.memberships.create(player=stand("Applicant", 1650), role=Membership.Role.APPLICANT)
    club.memberships.create(player=stand("Świnia", 1600), role=Membership.Role.MEMBER)
    assert board(client.get(URL, {"club": club.slug})) == ["1 Świnia 1600"]
    assert board(client.get(URL, {"established": "on"})) == ["1 Applicant 1650", "2 Świnia 1600"]
    assert board(client.get(URL, {"q": "swi"})) == ["3 Świnia 1600"]


def test_a_tie_keeps_its_rank_across_pages_and_find_me_lands_on_the_right_one(as_, stand, ann):
    for number in range(50):
        stand(f"Aa {number}", 1500)
    stand(ann, 1500)
    page = as_(ann).get(f"{URL}me/?q=nobody", follow=True)
    assert page.redirect_chain == [(f"{URL}?page=2#me", 302)]
    assert board(page) == ["1 Ann 1500"]
    assert "Ann" in text(page, "#me")


def test_find_me_lifts_the_filters_that_hide_me(as_, stand, ann, bob):
    stand("Active", 1600)
    stand(ann, 1500, games=1, ago=400)
    assert "Ann" in text(as_(ann).get(f"{URL}me/?established=on", follow=True), "#me")
    assert "after your first ranked game" in text(as_(bob).get(f"{URL}me/", follow=True))


def test_short_lists_put_established_players_first(system, stand):
    stand("Novice", 1700, games=3)
    stand("Veteran", 1500)
    assert [(p.rank, p.player.name) for p in Board(system).short_list(5)] == [
        (2, "Veteran"),
        (1, "Novice"),
    ]


def test_homes_short_board_skips_no_rank(client, stand):
    stand("Novice", 1700, games=3)
    for name, rating in (("First", 1600), ("Level", 1500), ("With", 1500)):
        stand(name, rating)
    rows = [words(it).split()[:2] for it in soup(client.get("/")).select(".board tbody tr")]
    assert rows == [["1", "First"], ["2", "Level"], ["2", "With"], ["4", "Novice"]]


@pytest.mark.parametrize("query", ["page=x", "page=-4", "club=nope", "q=%00", "q=%25", "club=%00"])
def test_nonsense_in_the_url_is_harmless(client, stand, query):
    stand("Ann", 1500)
    assert client.get(f"{URL}?{query}").status_code == 200


def test_a_board_that_is_behind_says_so_until_it_is_not(client, system, ann, bob, admin):
    make.recorded(system, ann, bob, by=admin)
    poll = soup(client.get(URL)).select_one(".working")["hx-get"]
    assert "HX-Trigger" not in client.get(poll)
    catch_up(system.pk)
    assert "changed" in client.get(poll)["HX-Trigger"]
    assert "catching up" not in text(client.get(URL))


def test_each_system_is_its_own_pool(client, system, ann, bob):
    other = type(system).objects.create(name="Chess", slug="chess")
    make.played(system, ann, bob)
    make.played(other, bob, ann)
    assert Game.objects.count() == 2
    assert board(client.get(URL)) == ["1 Ann ~1516", "2 Bob ~1484"]
    assert board(client.get("/systems/chess/")) == ["1 Bob ~1516", "2 Ann ~1484"]
