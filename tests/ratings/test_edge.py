"""What edge is for: telling an army's worth from its players'."""

from datetime import UTC, date, datetime
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from ratings.engine.elo import EloRules, edge_step, expected_score
from ratings.engine.records import RatedGame, Records
from ratings.engine.replay import replay
from ratings.stats.tally import Tally

WORTH = [-90, -60, -30, 0, 30, 60, 90]
NOW, TODAY = datetime(2025, 1, 1, tzinfo=UTC), date(2025, 1, 1)


def season(seed):
    """Sixty players and 4,000 games. The best fifth mostly field the weakest army."""
    random = Random(seed)
    skills = sorted((random.gauss(1500, 150) for _ in range(60)), reverse=True)
    for number in range(4000):
        players = random.sample(range(60), 2)
        armies = [0 if p < 12 and random.random() < 0.8 else random.randrange(7) for p in players]
        strengths = [skills[p] + WORTH[army] for p, army in zip(players, armies, strict=True)]
        score = float(random.random() < expected_score(*strengths))
        yield RatedGame(number, NOW, TODAY, *players, score, *armies)


def pairs_in_true_order(figures):
    return fmean(weaker < stronger for weaker, stronger in combinations(figures, 2))


def test_edge_recovers_the_true_order_better_than_win_rate():
    by_edge, by_rate = [], []
    for seed in range(10):
        replay(season(seed), records := Records(), EloRules())
        armies = [records.armies[army] for army in range(len(WORTH))]
        by_edge.append(pairs_in_true_order([army.edge for army in armies]))
        by_rate.append(pairs_in_true_order([army.wins / army.games for army in armies]))
    print(f"Pairs in the true order: edge {fmean(by_edge):.0%}, win rate {fmean(by_rate):.0%}")
    assert fmean(by_edge) > fmean(by_rate) + 0.05


@pytest.mark.parametrize(
    ("games", "step"), [(29, 16), (30, 8), (99, 8), (100, 4), (999, 4), (1000, 2)]
)
def test_the_step_follows_earlier_games(games, step):
    assert edge_step(games) == step


@pytest.mark.parametrize(
    ("tally", "interval"), [(Tally(10, 8, 0), (0.4902, 0.9433)), (Tally(3, 0, 0), (0, 0.5615))]
)
def test_the_interval_is_wilsons(tally, interval):
    assert tally.interval == pytest.approx(interval, abs=1e-4)
