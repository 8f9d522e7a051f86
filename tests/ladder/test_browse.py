import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import GameSystem
from games.services.correcting import void_game
from tests.support import make
from tests.support.pages import soup, text, words

pytestmark = pytest.mark.both_databases


def test_a_games_page_shows_the_working(client, system, ann, bob):
    make.played(system, ann, bob)
    page = client.get(make.played(system, ann, bob, "draw").get_absolute_url())
    rows = soup(page).select(".working-out tbody tr")
    assert {words(row.th): [words(cell) for cell in row.select("td")] for row in rows} == {
        "Rating before": ["~1516", "~1484"],
        "Expected score, E": ["0.546", "0.454"],
        "Score, S": ["0.5", "0.5"],
        "Earlier games": ["1", "1"],
        "K": ["32", "32"],
        "K × (S − E)": ["-1.47", "+1.47"],
        "Change": ["-1", "+1"],
        "Rating after": ["~1515", "~1485"],
    }


def test_a_shared_link_unfurls_with_the_result(client, system, ann, bob):
    game = make.played(system, ann, bob, "loss", score1=3, score2=9)
    tags = {
        t["property"]: t["content"]
        for t in soup(client.get(game.get_absolute_url())).select("[property]")
    }
    assert tags["og:title"] == "Ann v Bob"
    assert tags["og:description"].startswith("Ann lost to Bob, 3–9. Skirmish")


def test_a_profile_has_each_systems_rating_and_the_chosen_ones_peak(client, system, ann, bob):
    chess = GameSystem.objects.create(name="Chess", slug="chess")
    go = GameSystem.objects.create(name="Go", slug="go")
    make.played(system, ann, bob, ago=1)
    make.played(system, bob, ann)
    make.played(chess, bob, ann)
    make.recorded(go, ann, bob, ranked=False)
    page = client.get("/players/ann/")
    assert text(page, ".tile") == "Skirmish #2 ~1499 2 games Chess #2 ~1484 1 game Go – Unrated"
    assert text(page, ".stats .rating") == "~1499 ~1516"
    assert text(client.get("/players/ann/?system=chess"), ".stats .rating") == "~1484 ~1500"
    assert text(client.get("/players/ann/?system=go"), ".ledger .tag") == "Casual"


def test_the_game_list_narrows_by_name_club_and_kind(client, system, ann, bob, cat, club):
    make.played(system, ann, bob, club=club, ago=1)
    make.recorded(system, bob, cat, ranked=False)
    void_game(game=make.recorded(system, cat, ann), actor=cat)
    for query, names in [
        ("", "Bob Cat Ann Bob"),
        ("q=cat", "Bob Cat"),
        (f"club={club.slug}", "Ann Bob"),
        ("kind=ranked&system=skirmish", "Ann Bob"),
        ("kind=void", "Cat Ann"),
        ("kind=pending", ""),
    ]:
        assert text(client.get(f"/games/?{query}"), ".game .chip a") == names


def test_the_directory_shows_ratings_clubs_and_guests_but_no_email(client, system, ann, bob, club):
    club.memberships.create(player=ann, role="member")
    make.played(system, ann, bob)
    make.guest("Gus")
    page = client.get("/players/")
    assert text(page, ".rows li") == "Ann Tuesday Club Skirmish ~1516 Bob Skirmish ~1484 Gus Guest"
    assert b"example.com" not in page.content
    assert text(client.get(f"/players/?club={club.slug}"), ".rows strong") == "Ann"


@pytest.mark.parametrize("url", ["/", "/systems/", "/games/", "/players/", "/clubs/"])
def test_an_empty_site_says_what_to_do(client, system, url):
    assert text(client.get(url, follow=True), ".empty p")


@pytest.mark.parametrize("url", ["/games/7/", f"/games/{10**30}/", "/players/x/", "/nowhere/"])
def test_a_wrong_link_gets_the_sites_own_page(client, db, url):
    page = client.get(url)
    assert (page.status_code, text(page, "h1")) == (404, "Nothing here")


def test_a_fault_gets_a_styled_page_that_needs_no_database(client):
    """This test may not touch the database, so the first query is the fault."""
    client.raise_request_exception = False
    page = client.get("/players/")
    assert (page.status_code, text(page, "h1")) == (500, "Something broke")


def test_no_page_asks_more_queries_for_more_rows(as_, system, ann, club, admin):
    urls = ["/", "/games/", "/players/", "/players/ann/", "/systems/skirmish/", "/games/record/"]
    urls += [club.get_absolute_url(), "/api/v1/players/ann/games", "/api/v1/games", "/manage/log/"]
    urls += ["/api/v1/systems/skirmish/leaderboard", "/manage/people/", "/manage/disputes/"]
    client, elves = as_(admin), system.armies.first()

    def queries_with_more_rows():
        for _ in range(3):
            rival = make.member("Rival")
            club.memberships.create(player=rival, role="member")
            make.played(system, ann, rival, club=club, army1=elves, army2=elves)
            make.recorded(system, rival, admin)
            make.recorded(system, rival, make.guest("Gus"))
        client.get("/")
        counts = {}
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts[url] = len(queries)
        return counts

    assert queries_with_more_rows() == queries_with_more_rows()
