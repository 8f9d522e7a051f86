import pytest

from ratings.engine.elo import EloRules, expected_score, round_half_away


def after(rating, opponent, score, *, k=32, rules=EloRules()):  # noqa: B008
    return rating + rules.change(
        rating, k=k, expected=expected_score(rating, opponent), score=score
    )


@pytest.mark.parametrize(
    ("score", "ratings"), [(1, (1556, 1445)), (0.5, (1540, 1461)), (0, (1524, 1477))]
)
def test_the_worked_example(score, ratings):
    assert (after(1544, 1457, score), after(1457, 1544, 1 - score)) == ratings


@pytest.mark.parametrize(("games", "k"), [(0, 32), (29, 32), (30, 24), (99, 24), (100, 16)])
def test_k_follows_earlier_games(games, k):
    assert EloRules().k_after(games) == k


@pytest.mark.parametrize(("value", "whole"), [(2.5, 3), (-2.5, -3), (0.4999, 0), (-0.5, -1)])
def test_halves_round_away_from_zero(value, whole):
    assert round_half_away(value) == whole


@pytest.mark.parametrize("k", [11, 33, 55, 77, 99])
def test_an_exact_half_at_a_gap_of_400_is_not_lost_to_floats(k):
    change = (9 * k // 11 + 1) // 2
    assert after(1500, 1900, 0.5, k=k) == 1500 + change
    assert after(1900, 1500, 0.5, k=k) == 1900 - change


def test_no_rating_falls_below_the_floor():
    assert after(105, 105, 0) == 100


def test_an_absurd_gap_does_not_overflow():
    assert expected_score(0, 10**9) == pytest.approx(0)
