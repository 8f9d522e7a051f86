import csv
import json
from datetime import date

import pytest

from ratings.engine.fide.change import k_factor
from tests.ratings.test_calculators import api, page
from tests.support.pages import text
from tests.support.programs import SAMPLES

pytestmark = pytest.mark.django_db


def games(*pairs, **more):
    return [{"opponent": opponent, "score": score, **more} for opponent, score in pairs]


def change(rating, *pairs, date="2025-10-01", **more):
    return api("fide/change", rating=rating, games=games(*pairs), date=date, **more).json()


def test_every_single_game():
    cases = list(csv.DictReader((SAMPLES / "fide/single_games.csv").read_text().splitlines()))
    ours = [
        change(int(c["rating"]), (int(c["opponent"]), float(c["score"])), k=int(c["k"]))["change"]
        for c in cases
    ]
    assert ours == [float(case["change"]) for case in cases] != []


def test_every_published_case():
    published = json.loads((SAMPLES / "fide/published.json").read_text())
    for kind, route, answers in [
        ("rating_change", "fide/change", ["k_used", "change", "new_rating"]),
        ("initial_rating", "fide/initial", ["rating"]),
        ("performance", "performance", ["fide"]),
    ]:
        assert published[kind]
        for case in published[kind]:
            asked = {key: value for key, value in case.items() if key not in answers}
            ours = api(route, date="2025-10-01", **asked).json()
            assert [ours[key] for key in answers] == [case[key] for key in answers]


@pytest.mark.parametrize(
    ("day", "gain", "rules"),
    [("2025-09-30", 0.8, "1 March 2024"), ("2025-10-01", 0.4, "1 October 2025")],
)
def test_the_400_point_rule_as_it_stood(day, gain, rules):
    assert change(2650, (2150, 1), date=day)["change"] == gain
    shown = page("fide/change", rating=2650, games="2150 1", date=day)
    assert text(shown, "tfoot td") == f"{gain:.2f}"
    assert f"in force from {rules}. This is no official rating. Rapid and blitz" in text(shown)


@pytest.mark.parametrize(
    ("rating", "peak", "born", "played", "k"),
    [
        (2350, 2400, 2010, 5, 10),
        (2400, None, None, None, 10),
        (2299, None, 2007, 500, 40),
        (2299, None, 2006, 500, 20),
        (2300, None, 2010, 30, 20),
        (2300, None, 2010, 29, 40),
        (1800, None, None, None, 20),
    ],
)
def test_k(rating, peak, born, played, k):
    day = date(2025, 12, 31)
    assert k_factor(rating, day, peak=peak, birth_year=born, games_played=played)[0] == k


@pytest.mark.parametrize(("played", "k"), [(17, 40), (18, 38), (35, 20), (36, 19)])
def test_k_times_games_stays_within_700(played, k):
    assert change(1800, *[(1800, 1)] * played, games_played=0)["k_used"] == k


def test_the_period_is_rounded_once_and_under_1400_is_unrated():
    assert change(2700, (2200, 1), (2200, 1), k=10)["new_rating"] == 2701
    assert change(1410, (1410, 0), k=20)["new_rating"] == 1400
    assert change(1409, (1409, 0), k=20)["new_rating"] is None
    assert "Unrated -10 20" in text(page("fide/change", rating=1409, games="1409 0"), ".answers dd")


@pytest.mark.parametrize(
    ("played", "rating", "reason"),
    [
        (games(*[(2400, 1)] * 5), 2200, None),
        (games(*[(1800, 1)] * 4), None, "at least 5 games"),
        (games(*[(1800, 0)] * 9), None, "no score is disregarded"),
        (games(*[(1400, 0)] * 8, (1400, 0.5)), None, "less than 1400"),
        (games(*[(1500, 0)] * 3) + games(*[(1800, 0.5)] * 5, event=2), 1800, None),
    ],
)
def test_a_first_rating_or_the_reason_for_none(played, rating, reason):
    answer = api("fide/initial", games=played).json()
    assert answer["rating"] == rating
    assert reason in answer["reason"] if reason else answer["reason"] is None


def test_a_blank_line_ends_the_first_event():
    shown = page("fide/initial", games="1500 0\r\n1500 0\r\n \r\n" + "1800 ½\r\n" * 5)
    assert text(shown, ".answers dd") == "1800"
    assert "is disregarded" in text(shown)
