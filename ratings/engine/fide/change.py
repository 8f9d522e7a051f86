"""A rating period under FIDE's rules for standard play."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Literal, NamedTuple

from ratings.engine.fide.tables import half_up, table_expected_score

MIN_PUBLISHED_RATING = 1400
MAX_GAP = 400
MAX_K_TIMES_GAMES = 700

KReason = Literal["given", "reached_2400", "junior", "newcomer", "standard"]


class FideGame(NamedTuple):
    opponent: int
    score: float


@dataclass(frozen=True)
class RuleSet:
    in_force_from: date
    # From this rating up, a player's gaps are not cut to 400.
    uncapped_from: int | None = None

    def counted_lead(self, rating: int, opponent: int) -> int:
        if self.uncapped_from and rating >= self.uncapped_from:
            return rating - opponent
        return max(-MAX_GAP, min(MAX_GAP, rating - opponent))


RULE_SETS = (RuleSet(date(2024, 3, 1)), RuleSet(date(2025, 10, 1), uncapped_from=2650))
FIRST_DAY = RULE_SETS[0].in_force_from


def rules_on(day: date) -> RuleSet:
    if day < FIRST_DAY:
        raise ValueError(f"No rule set is kept from before {FIRST_DAY}")
    return [rules for rules in RULE_SETS if rules.in_force_from <= day][-1]


def k_factor(
    rating: int, day: date, *, peak: int | None, birth_year: int | None, games_played: int | None
) -> tuple[int, KReason]:
    """What is not known is taken to be as for an adult with 30 games or more."""
    if max(rating, peak or 0) >= 2400:
        return 10, "reached_2400"
    if birth_year is not None and day.year <= birth_year + 18 and rating < 2300:
        return 40, "junior"
    if games_played is not None and games_played < 30:
        return 40, "newcomer"
    return 20, "standard"


@dataclass(frozen=True)
class PeriodGame:
    game: FideGame
    lead: int
    is_capped: bool
    expected: Fraction
    change: Fraction


@dataclass(frozen=True)
class RatingPeriod:
    rating: int
    rules: RuleSet
    k: int
    k_used: int
    games: list[PeriodGame]

    @property
    def change(self) -> Fraction:
        return sum((game.change for game in self.games), Fraction())

    @property
    def rounded_change(self) -> int:
        """Once for the whole period, half away from zero."""
        return half_up(self.change) if self.change >= 0 else -half_up(-self.change)

    @property
    def result(self) -> int:
        return self.rating + self.rounded_change

    @property
    def new_rating(self) -> int | None:
        """None is unrated."""
        return self.result if self.result >= MIN_PUBLISHED_RATING else None


def rate_period(rating: int, games: Sequence[FideGame], *, k: int, day: date) -> RatingPeriod:
    rules, k_used, rated = rules_on(day), min(k, MAX_K_TIMES_GAMES // len(games)), []
    for game in games:
        lead = rules.counted_lead(rating, game.opponent)
        expected = table_expected_score(lead)
        change = k_used * (Fraction(game.score) - expected)
        rated.append(PeriodGame(game, lead, lead != rating - game.opponent, expected, change))
    return RatingPeriod(rating, rules, k, k_used, rated)
