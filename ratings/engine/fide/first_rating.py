"""An unrated player's first FIDE standard rating."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ratings.engine.fide.change import MIN_PUBLISHED_RATING, FideGame
from ratings.engine.fide.tables import half_up, rating_difference, score_percent

MIN_GAMES = 5
MAX_FIRST_RATING = 2200
HYPOTHETICAL_DRAWS = (FideGame(1800, 0.5),) * 2


@dataclass(frozen=True)
class FirstRating:
    """The figures include the two imagined draws."""

    disregarded: int
    games: int
    score: float
    average: Fraction

    @property
    def percent(self) -> int:
        return score_percent(self.score, self.games)

    @property
    def dp(self) -> int:
        return rating_difference(self.percent)

    @property
    def uncapped(self) -> int:
        return half_up(self.average + self.dp)

    @property
    def obstacle(self) -> Literal["zero_score", "too_few_games", "too_low"] | None:
        if self.games - len(HYPOTHETICAL_DRAWS) < MIN_GAMES:
            return "zero_score" if self.disregarded else "too_few_games"
        return "too_low" if self.uncapped < MIN_PUBLISHED_RATING else None

    @property
    def rating(self) -> int | None:
        return None if self.obstacle else min(MAX_FIRST_RATING, self.uncapped)


def first_rating(events: Sequence[Sequence[FideGame]]) -> FirstRating:
    """From the games against rated opponents in each event, in the order played."""
    first, *later = events
    scored = any(game.score for game in first)
    games = [*(first if scored else ()), *(game for event in later for game in event)]
    games += HYPOTHETICAL_DRAWS
    return FirstRating(
        disregarded=0 if scored else len(first),
        games=len(games),
        score=sum(game.score for game in games),
        average=Fraction(sum(game.opponent for game in games), len(games)),
    )
