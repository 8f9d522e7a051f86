import json
from random import Random

import pytest
from django.test import Client

from games.models import GameSystem
from ratings.calculators.parsing import read_game, read_score
from tests.events.hall import Hall
from tests.support import make
from tests.support.oracle import ratings
from tests.support.pages import error_at, soup, text

pytestmark = pytest.mark.django_db
WORKED = [2410, 2385, 2450, 2402, 2398, 2440, 2365, 2415, 2380]


def page(name, **query):
    return Client().get(f"/calculators/{name}/", query)


def api(name, **body):
    client = Client(enforce_csrf_checks=True)
    return client.post(f"/api/v1/calculators/{name}", body, content_type="application/json")


def test_1500_against_1400():
    shown = page("elo", rating_a=1500, rating_b=1400, k="")
    assert text(shown, ".versus") == "A 64.01% needs 1782 for 90% B 35.99% needs 1882 for 90%"
    assert text(shown, ".new-ratings strong") == "1512 1388 1496 1404 1480 1420"
    assert text(shown, ".gaps tbody th") == "0 50 100 200 300 400"
    assert text(shown, ".gaps td") == "0.500 0.571 0.640 0.760 0.849 0.909"
    assert "32 × (1 − 0.6401) = +11.52 → +12" in text(shown, ".formula")

    answer = api("elo", rating_a=1500, rating_b=1400, k=32).json()
    assert answer["expected_a"] == pytest.approx(0.640065, abs=1e-6)
    pairs = [tuple(answer[key].values()) for key in ("win", "draw", "loss", "needed_for_90")]
    assert pairs == [(1512, 1388), (1496, 1404), (1480, 1420), (1782, 1882)]


def test_each_side_can_have_its_own_k():
    assert (
        text(page("elo", rating_a=1500, rating_b=1500, k=40, k_b=10), ".new-ratings strong")[:9]
        == "1520 1495"
    )
    assert api("elo", rating_a=1500, rating_b=1500, k_b=10).json()["win"] == {
        "rating_a": 1516,
        "rating_b": 1495,
    }


@pytest.mark.parametrize("adjusted", [False, True])
def test_for_real_players_it_gives_what_the_ladder_then_records(system, adjusted):
    GameSystem.objects.update(
        k_tiers=[[0, 41], [3, 25], [8, 10]], rating_floor=1470, army_adjusted=adjusted
    )
    random, players = Random(5), [make.member(f"P{number}") for number in range(5)]
    for _ in range(30):
        one, two = random.sample(players, 2)
        army1, army2 = random.choices([*system.armies.all(), None], weights=[3, 3, 1], k=2)
        armies = {name: army for name, army in (("army1", army1), ("army2", army2)) if army}
        picked = {name: army.pk for name, army in armies.items()}
        shown = page("elo/players", system="skirmish", player1=one.slug, player2=two.slug, **picked)
        row, result = random.choice(list(enumerate(["win", "draw", "loss"])))
        foretold = text(shown, ".new-ratings strong").split()[2 * row : 2 * row + 2]
        make.played(system, one, two, result, **armies)
        assert [str(ratings(system)[player.name]) for player in (one, two)] == foretold


@pytest.mark.parametrize("separator", [", ", " ", "\r\n", ";", "\t"])
@pytest.mark.parametrize("score", ["6.5", "6,5", "6½"])
def test_the_worked_performance(separator, score):
    shown = page("performance", opponents=separator.join(map(str, WORKED)), score=score)
    assert text(shown, ".answers dd") == "2571 2583 2572"


@pytest.mark.parametrize("opponents", ["1500", "1500 1500"])
def test_one_over_two_is_a_half_unless_there_are_two_games(opponents):
    assert text(page("performance", opponents=opponents, score="1/2"), ".answers dd")[-4:] == "1500"


def test_a_perfect_score_has_no_exact_value_and_says_why():
    shown = page("performance", opponents="1500 1600", score="2")
    assert text(shown, ".answers dd") == "2350 1950 None"
    assert "no finite rating" in text(shown)
    assert api("performance", opponents=[1500, 1600], score=2).json()["exact"] is None


@pytest.mark.parametrize(
    ("opponents", "score", "norms"),
    [
        (WORKED, 6.5, ["IM", "WGM", "WIM"]),
        ([2380] * 9, 7, ["GM", "IM", "WGM", "WIM"]),
        ([2379] * 9, 8, ["IM", "WGM", "WIM"]),
        ([2800] * 9, 3, []),
        ([2800] * 10, 3.5, ["GM", "IM", "WGM", "WIM"]),
    ],
)
def test_the_norm_screen(opponents, score, norms):
    assert api("performance", opponents=opponents, score=score).json()["norms"] == norms


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("½", (0.5, None)),
        ("1/2", (1, 2)),
        ("6 1/2", (6.5, None)),
        ("6½ / 9", (6.5, 9)),
        ("0", (0, None)),
        ("6.0", (6, None)),
        ("6.25", None),
        (".", None),
        ("-1", None),
    ],
)
def test_scores_as_typed(typed, read):
    assert read_score(typed) == read


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2410 1", (2410, 1)),
        ("2410, 0,5", (2410, 0.5)),
        ("2410\t.5", (2410, 0.5)),
        ("2410=", (2410, 0.5)),
        ("2410 L", (2410, 0)),
        ("24101", None),
        ("2410 2", None),
    ],
)
def test_games_as_typed(typed, read):
    assert read_game(typed) == read


def test_a_players_event_links_to_the_same_performance(client, system, club, organizer):
    hall = Hall(system, club, organizer, "AB")
    for pair in ("AB", "AB", "BA"):
        hall.play(pair)
    link = soup(client.get(f"{hall.url}players/a/")).select_one(".stats a")
    assert text(client.get(link["href"]), ".answers dd").split()[2] == link.text.strip() == "1620"


GOOD = {
    "elo": {"rating_a": 1500, "rating_b": 1400},
    "performance": {"opponents": "1500 1600", "score": "1"},
    "fide/change": {"rating": 2000, "date": "2025-01-01", "games": "2000 1"},
    "fide/initial": {"games": "2000 1"},
}
NONSENSE = ["abc", "NaN", "Infinity", "-inf", "1e999", "9" * 5000, "-5", "\x00", "²"]


@pytest.mark.parametrize("name", GOOD)
def test_nonsense_in_any_field_gets_a_message_there(name):
    assert text(page(name, **GOOD[name]), "#answer .figure")
    controls = soup(page(name)).select("main form [name][id^=id_]")
    fields = {it["name"] for it in controls}
    assert fields >= GOOD[name].keys()
    for field in fields:
        for value in NONSENSE:
            shown = page(name, **GOOD[name] | {field: value})
            assert error_at(shown, field), (field, value)
            assert not text(shown, "#answer .figure")


@pytest.mark.parametrize(
    ("name", "bad", "message"),
    [
        ("elo", {"rating_a": 99999}, "5000"),
        ("performance", {"score": "2.5"}, "more than the number of games"),
        ("performance", {"score": "1/9"}, "There are 2 opponents"),
        ("performance", {"opponents": "1500 " * 1001}, "1000 games"),
        ("performance", {"opponents": "2,410"}, "“2” is not a rating"),
        ("fide/change", {"date": "2024-02-29"}, "1 March 2024"),
        ("fide/change", {"birth_year": 2030}, "after the games"),
        ("fide/change", {"games": "2000 1\n" * 1001}, "1000 games"),
        ("fide/initial", {"games": "2000 1\n200 1"}, "“200” is not a rating"),
    ],
)
def test_what_cannot_be_gets_its_reason(name, bad, message):
    assert message in error_at(page(name, **GOOD[name] | bad), *bad)


GAME = {"opponent": 2000, "score": 1}
GOOD_BODIES = {
    "elo": {"rating_a": 1500, "rating_b": 1400, "k": 32},
    "performance": {"opponents": [1500], "score": 1},
    "fide/change": {"rating": 2000, "k": 20, "date": "2025-01-01", "games": [GAME]},
    "fide/initial": {"games": [GAME]},
}


@pytest.mark.parametrize("name", GOOD_BODIES)
def test_the_api_names_the_field_at_fault(name):
    assert api(name, **GOOD_BODIES[name]).status_code == 200
    values = [
        "abc",
        float("nan"),
        float("inf"),
        10**30,
        -5,
        2.25,
        [],
        [1500] * 1001,
        [GAME] * 1001,
        "2024-02-29",
    ]
    values += [[GAME | {"score": score}] for score in (2, 0.3, float("nan"))]
    for field in GOOD_BODIES[name]:
        for value in values:
            reply = api(name, **GOOD_BODIES[name] | {field: value})
            assert (reply.status_code, field in reply.json()["detail"][0]["loc"]) == (422, True)
            json.loads(reply.content, parse_constant=pytest.fail)


def test_the_api_refuses_a_score_above_the_games():
    assert api("performance", opponents=[1500], score=1.5).json()["detail"][0]["loc"][-1] == "score"


def test_a_members_only_site_opens_the_calculators_but_not_its_players(set_site, system, ann):
    set_site(members_only=True, signup="approval")
    assert {page(name).status_code for name in GOOD} == {200}
    assert api("elo", **GOOD_BODIES["elo"]).status_code == 200
    assert page("elo/players").status_code == Client().get("/how-ratings-work/").status_code == 302


def test_how_ratings_work_reads_the_real_settings(client, system):
    GameSystem.objects.update(start_rating=1000, k_tiers=[[0, 50], [7, 12]], provisional_games=5)
    assert "Start 1000, and never below 100 K 50, 12 after 7 games Provisional Under 5" in text(
        client.get("/how-ratings-work/")
    )
