"""The geometry of a rating chart, in percent of the plot, so that it fits any width."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate, groupby
from operator import itemgetter
from typing import NamedTuple

MAX_CHART_POINTS = 400


class Point(NamedTuple):
    x: float
    y: float


@dataclass(frozen=True)
class Curve:
    points: list[Point]

    @property
    def path(self) -> str:
        return " ".join(f"{x:g},{y:g}" for x, y in self.points)

    @property
    def end(self) -> Point:
        return self.points[-1]


@dataclass(frozen=True)
class Chart:
    curves: list[Curve]
    # Each with its place on the axis.
    rating_ticks: list[tuple[int, float]]
    day_ticks: list[tuple[date, float]]
    spans_years: bool


def rating_chart(start: int, *histories: Sequence[tuple[date, int]]) -> Chart:
    """A history is the day of each game and the rating after it, in the order they were rated."""
    first_day = min(history[0][0] for history in histories)
    last_day = max(history[-1][0] for history in histories)
    timelines = [_timeline(start, history, first_day) for history in histories]
    days = (max(max(history)[0] for history in histories) - first_day).days + 1
    ticks = _round_ticks([rating for timeline in timelines for _time, rating in timeline])

    def height(rating: int) -> float:
        return round(100 * (ticks[-1] - rating) / (ticks[-1] - ticks[0]), 2)

    middle_day = first_day + (last_day - first_day) / 2
    day_ticks = {middle_day: 50.0, last_day: 100.0, first_day: 0.0}
    return Chart(
        curves=[
            Curve([Point(round(100 * t / days, 2), height(rating)) for t, rating in timeline])
            for timeline in timelines
        ],
        rating_ticks=[(rating, height(rating)) for rating in ticks],
        day_ticks=sorted(day_ticks.items()),
        spans_years=(last_day - first_day).days > 180,
    )


def _timeline(
    start: int, history: Sequence[tuple[date, int]], first_day: date
) -> list[tuple[float, int]]:
    """The points to draw, each as days from `first_day` and a rating."""
    ratings = [start, *map(itemgetter(1), history)]
    games_by_day = (len(list(games)) for _day, games in groupby(history, key=itemgetter(0)))
    day_ends = [0, *accumulate(games_by_day)]

    def time_after(games: int) -> float:
        if not games:
            return (history[0][0] - first_day).days
        at = bisect_left(day_ends, games)
        # A day's games are spread across it, so that each of them shows.
        part = (games - day_ends[at - 1]) / (day_ends[at] - day_ends[at - 1])
        return (history[games - 1][0] - first_day).days + part

    return [(time_after(games), ratings[games]) for games in _thin(ratings)]


def _round_ticks(ratings: list[int]) -> list[int]:
    low, high = min(ratings) - 1, max(ratings) + 1
    steps = (base * 10**power for power in range(1, 9) for base in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= 4)
    return list(range(low // step * step, math.ceil(high / step) * step + 1, step))


def _thin(ratings: list[int]) -> list[int]:
    """The indexes of both ends, and each stretch's highest and lowest, so the peak survives."""
    stretch = math.ceil(2 * len(ratings) / MAX_CHART_POINTS)
    kept, rating_at = {0, len(ratings) - 1}, ratings.__getitem__
    for first in range(0, len(ratings), stretch):
        indexes = range(first, min(first + stretch, len(ratings)))
        kept |= {min(indexes, key=rating_at), max(reversed(indexes), key=rating_at)}
    return sorted(kept)
