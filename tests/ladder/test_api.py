import pytest

from tests.support import make


@pytest.fixture
def get(client, system):
    return lambda route: client.get(f"/api/v1/{route}").json()


@pytest.fixture
def game(system, ann, bob):
    return make.played(system, ann, bob, score1=12, score2=7, army1=system.armies.first())


def test_systems_and_their_armies(get):
    [system] = get("systems")["items"]
    assert (system["slug"], system["vp_max"]) == ("skirmish", 20)
    assert system["k_tiers"][1] == {"from_games": 30, "k": 24}
    assert get("systems/skirmish") == system
    assert [army["name"] for army in get("systems/skirmish/armies")["items"]] == ["Elves", "Orcs"]


def test_a_leaderboard_page_keeps_its_ranks(get, game):
    board = get("systems/skirmish/leaderboard?limit=1&offset=1")
    assert board["count"] == 2
    expected = {"rank": 2, "rating": 1484, "games": 1, "provisional": True, "losses": 1}
    assert expected.items() <= board["items"][0].items()
    assert board["items"][0]["player"] == {"slug": "bob", "name": "Bob"}


def test_inactive_players_come_on_request(get, system, game, ann, cat):
    make.played(system, cat, ann, ago=400)
    assert get("systems/skirmish/leaderboard")["count"] == 2
    assert get("systems/skirmish/leaderboard?inactive=true")["count"] == 3
    assert get("players/cat")["ratings"][0]["rank"] is None


def test_a_player_has_ratings_and_no_email(get, game):
    player = get("players/ann")
    [rating] = player["ratings"]
    assert (rating["system"]["slug"], rating["rating"], rating["rank"]) == ("skirmish", 1516, 1)
    assert "@" not in str(player)
    assert get("players?q=BO") == {
        "count": 1,
        "items": [{"slug": "bob", "name": "Bob", "guest": False}],
    }


def test_games_carry_before_change_and_after(get, system, game, ann, bob):
    make.recorded(system, ann, bob, ranked=False)
    make.recorded(system, ann, bob)
    casual, ranked = get("players/bob/games")["items"]
    assert [ranked[f] for f in ("result", "before", "change", "after")] == ["loss", 1500, -16, 1484]
    assert (casual["ranked"], casual["change"]) == (False, None)
    one, two = get(f"games/{game.pk}")["sides"]
    assert [one[f] for f in ("army", "score", "after", "expected", "k")] == [
        "Elves",
        12,
        1516,
        0.5,
        32,
    ]
    assert two == ranked["sides"][0]
    assert get("games?status=pending")["count"] == get("games?ranked=true")["count"] == 1


@pytest.mark.parametrize(
    "query",
    [
        "limit=501",
        "limit=0",
        "limit=x",
        "offset=-1",
        f"offset={10**30}",
        "club=%00",
        "inactive=maybe",
    ],
)
def test_bad_input_names_the_field(client, system, query):
    reply = client.get(f"/api/v1/systems/skirmish/leaderboard?{query}")
    assert reply.status_code == 422
    assert reply.json()["detail"][0]["loc"][-1] == query.partition("=")[0]


@pytest.mark.parametrize(
    "route", ["players/x", "players/%00", "systems/x/armies", f"games/{10**30}", "games/x", "what"]
)
def test_what_is_not_there_is_a_json_404(client, db, route):
    reply = client.get(f"/api/v1/{route}")
    assert (reply.status_code, reply.json()) == (404, {"detail": "Not Found"})


def test_the_schema_and_its_page_are_served_from_here(client, get):
    assert "/api/v1/systems/{slug}/leaderboard" in get("openapi.json")["paths"]
    assert b'src="/static/ninja/' in client.get("/api/v1/docs").content
