"""Reads ratings and scores as people type or paste them."""

import re
from fractions import Fraction

_SEPARATORS = re.compile(r"[\s,;|/]+")
_SCORE = re.compile(r"(\d{1,4})?\s*(½|(?<![\d.,])1/2(?!\d)|[.,]50*|[.,]0*)?(?:\s*/\s*(\d{1,4}))?")
_RESULTS = (
    dict.fromkeys(["1", "1.0", "1,0", "1-0", "+", "w", "win"], 1.0)
    | dict.fromkeys(["0.5", "0,5", ".5", ",5", "½", "1/2", "½-½", "1/2-1/2", "=", "d", "draw"], 0.5)
    | dict.fromkeys(["0", "0.0", "0,0", "0-1", "-", "l", "loss"], 0.0)
)


def words_of(text: str) -> list[str]:
    """A provisional rating can be pasted with its ~."""
    return [word.lstrip("~") for word in _SEPARATORS.split(text) if word]


def read_score(text: str) -> tuple[float, int | None] | None:
    """The score, and the number of games if it came as "6½/9"."""
    match = _SCORE.fullmatch(text.strip())
    if not match or not (match[1] or (match[2] or "").strip(".,")):
        return None
    half = bool((match[2] or "").strip(".,0"))
    return float(int(match[1] or 0) + Fraction(half, 2)), int(match[3]) if match[3] else None


def read_game(line: str) -> tuple[int, float] | None:
    """An opponent's rating, then the result."""
    match = re.fullmatch(r"(\d{1,9})(?!\d)[\s,;:|]*(.+)", line.strip())
    score = _RESULTS.get(match[2].lower()) if match else None
    return None if match is None or score is None else (int(match[1]), score)
