"""The two conversion tables of the FIDE Rating Regulations, section 8.1. All in exact fractions."""

import csv
import math
from fractions import Fraction
from functools import cache
from pathlib import Path


def half_up(value: Fraction) -> int:
    return math.floor(value + Fraction(1, 2))


def score_percent(score: float, games: int) -> int:
    return half_up(Fraction(score) * 100 / games)


def rating_difference(percent: int) -> int:
    """FIDE's dp."""
    return int(_rows("dp")[percent]["dp"])


def table_expected_score(lead: int) -> Fraction:
    """FIDE's PD, for a player rated this far above their opponent."""
    row = next(row for row in _rows("expected_score")[::-1] if int(row["diff_min"]) <= abs(lead))
    return Fraction(row["pd_higher" if lead >= 0 else "pd_lower"])


@cache
def _rows(name: str) -> list[dict[str, str]]:
    path = Path(__file__).parent / f"{name}.csv"
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))
