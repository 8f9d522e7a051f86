"""These need no sign-in, even on a members-only site: they read nothing from it."""

import datetime
from itertools import groupby
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Field, Router, Schema
from pydantic import ValidationInfo, field_validator

from ratings.calculators import limits
from ratings.calculators.elo import EloGame, EloPlayer
from ratings.engine.elo import EloRules
from ratings.engine.fide.change import FIRST_DAY, RULE_SETS, FideGame, k_factor, rate_period
from ratings.engine.fide.first_rating import first_rating
from ratings.engine.fide.norms import screen_norms
from ratings.engine.performance import Performance

router = Router(tags=["calculators"])

LadderRating = Annotated[int, Field(ge=limits.MIN_RATING, le=limits.MAX_RATING)]
FideRating = Annotated[int, Field(ge=limits.MIN_FIDE_RATING, le=limits.MAX_FIDE_RATING)]
KFactor = Annotated[int, Field(ge=1, le=limits.MAX_K)]
Score = Annotated[float, Field(ge=0, le=limits.MAX_GAMES, multiple_of=0.5, allow_inf_nan=False)]
_SOME_GAMES = Field(min_length=1, max_length=limits.MAX_GAMES)


class EloIn(Schema):
    rating_a: LadderRating
    rating_b: LadderRating
    k: KFactor | None = Field(None, description="32 if left out")
    k_b: KFactor | None = Field(None, description="B's own K, if it differs")


class RatingPair(Schema):
    rating_a: int
    rating_b: int


class EloOut(Schema):
    expected_a: float
    expected_b: float
    win: RatingPair = Field(description="After A wins")
    draw: RatingPair
    loss: RatingPair
    needed_for_90: RatingPair


class PerformanceIn(Schema):
    opponents: Annotated[list[LadderRating], _SOME_GAMES]
    score: Score

    @field_validator("score")
    @classmethod
    def within_the_games(cls, score: float, info: ValidationInfo) -> float:
        if "opponents" in info.data and score > len(info.data["opponents"]):
            raise ValueError("The score is more than the number of games")
        return score


class PerformanceOut(Schema):
    fide: int
    linear: int
    exact: int | None = Field(description="Null at 0% and 100%")
    average: int
    norms: list[str] = Field(description="The titles whose first screen it passes")


class FideGameIn(Schema):
    opponent: FideRating
    score: Annotated[Score, Field(le=1)]
    event: int = Field(1, description="For a first rating, which event it was in")


class GamesIn(Schema):
    games: Annotated[list[FideGameIn], _SOME_GAMES]


class FideChangeIn(GamesIn):
    rating: FideRating
    date: datetime.date = Field(default_factory=datetime.date.today, ge=FIRST_DAY)
    k: KFactor | None = Field(None, description="If left out, worked out from the next three")
    games_played: int | None = Field(None, ge=0)
    birth_year: int | None = Field(None, ge=1900, le=2999)
    peak: FideRating | None = None


class FideChangeOut(Schema):
    k_used: int
    change: float = Field(description="Unrounded")
    new_rating: int | None = Field(description="Null under 1400, which is unrated")
    rules: datetime.date = Field(description="The day the rule set came into force")


class FirstRatingOut(Schema):
    rating: int | None
    reason: str | None
    rules: datetime.date


@router.post("calculators/elo", response=EloOut)
def calculate_elo(request: HttpRequest, asked: EloIn) -> dict[str, Any]:
    k = asked.k or limits.DEFAULT_K
    game = EloGame(
        EloPlayer("A", asked.rating_a, k),
        EloPlayer("B", asked.rating_b, asked.k_b or k),
        EloRules(),
    )
    a, b = game.sides
    pairs = {name: (one.rating, two.rating) for name, (one, two) in game.outcomes.items()}
    pairs["needed_for_90"] = a.needed_for_90, b.needed_for_90
    ratings = {name: {"rating_a": one, "rating_b": two} for name, (one, two) in pairs.items()}
    return {"expected_a": a.expected, "expected_b": b.expected, **ratings}


@router.post("calculators/performance", response=PerformanceOut)
def calculate_performance(request: HttpRequest, asked: PerformanceIn) -> dict[str, Any]:
    made = Performance(asked.opponents, asked.score)
    norms = [check.title for check in screen_norms(asked.opponents, asked.score) if check.passes]
    return {name: getattr(made, name) for name in ("fide", "linear", "exact", "average")} | {
        "norms": norms
    }


@router.post("calculators/fide/change", response=FideChangeOut)
def calculate_fide_change(request: HttpRequest, asked: FideChangeIn) -> dict[str, Any]:
    known = asked.dict(include={"peak", "birth_year", "games_played"})
    k = asked.k or k_factor(asked.rating, asked.date, **known)[0]
    games = [FideGame(game.opponent, game.score) for game in asked.games]
    period = rate_period(asked.rating, games, k=k, day=asked.date)
    return {
        "k_used": period.k_used,
        "change": float(period.change),
        "new_rating": period.new_rating,
        "rules": period.rules.in_force_from,
    }


@router.post("calculators/fide/initial", response=FirstRatingOut)
def calculate_first_rating(request: HttpRequest, asked: GamesIn) -> dict[str, Any]:
    events = groupby(sorted(asked.games, key=lambda game: game.event), lambda game: game.event)
    first = first_rating([[FideGame(g.opponent, g.score) for g in games] for _, games in events])
    reason = str(limits.NO_RATING_REASONS[first.obstacle]) if first.obstacle else None
    return {"rating": first.rating, "reason": reason, "rules": RULE_SETS[-1].in_force_from}
