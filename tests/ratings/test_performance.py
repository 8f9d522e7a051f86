import json

import pytest

from ratings.engine.elo import expected_score
from ratings.engine.performance import event_performance, exact_performance, fide_performance
from tests.support.programs import SAMPLES

OPPONENTS = [2410, 2385, 2450, 2402, 2398, 2440, 2365, 2415, 2380]


def test_the_worked_example():
    assert (fide_performance(OPPONENTS, 6.5), event_performance(OPPONENTS, 6.5)) == (2571, 2572)


def test_the_exact_rating_is_expected_to_make_the_score():
    opponents = [100, 1500, 2900]
    rating = exact_performance(opponents, 0.5)
    assert sum(expected_score(rating, other) for other in opponents) == pytest.approx(0.5)


def test_all_or_nothing_has_no_exact_rating_and_falls_back_on_fides():
    assert exact_performance([1500, 1601], 2) is exact_performance([1500], 0) is None
    assert event_performance([1500, 1601], 2) == 1551 + 800
    assert event_performance([1500], 0) == 700
    assert event_performance([], 0) is None


def test_fides_published_performances():
    for case in json.loads((SAMPLES / "fide/published.json").read_text())["performance"]:
        assert fide_performance(case["opponents"], case["score"]) == case["fide"]
