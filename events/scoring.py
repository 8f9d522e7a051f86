"""What a result is worth in event points."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Ending(StrEnum):
    PLAYED = "played"
    CONCEDED = "conceded"
    FORFEIT = "forfeit"
    BYE = "bye"


@dataclass(frozen=True, kw_only=True)
class Scoring:
    major_win: int
    win: int
    draw: int
    loss: int
    major_loss: int
    # The 20-0 table: where both sides' VP are known, their gap decides.
    by_vp_gap: bool = False

    # For the winner. None is a plain win, or for a concession a major one.
    bye_points: int | None = None
    forfeit_points: int | None = None
    conceded_points: int | None = None
    # None is the player's own average, or for a concession the system's highest VP to 0.
    bye_vp_for: int | None = None
    bye_vp_against: int | None = None
    forfeit_vp_for: int | None = None
    forfeit_vp_against: int | None = None
    conceded_vp_for: int | None = None
    conceded_vp_against: int | None = None

    @property
    def needs_vp(self) -> bool:
        return self.by_vp_gap or self.major_win != self.win or self.major_loss != self.loss

    def points(self, ending: Ending, score: float, vp: tuple[int, int] | None) -> int:
        """For the side that scored `score` (1, 0.5 or 0), with its own VP first."""
        if ending == Ending.BYE:
            return _or(self.bye_points, self.win)
        if ending == Ending.FORFEIT:
            return _or(self.forfeit_points, self.win) if score == 1 else 0
        if ending == Ending.CONCEDED:
            return _or(self.conceded_points, self.major_win) if score == 1 else self.major_loss
        if score == 0.5:
            return self.draw
        winner, loser = (0, 0) if vp is None else vp if score == 1 else vp[::-1]
        if self.by_vp_gap and vp:
            # A gap of up to 5 is level, and each further 5 moves a point.
            moved = min(10, max(0, (winner - loser - 1) // 5))
            return 10 + moved if score == 1 else 10 - moved
        is_major = winner > loser and winner >= 2 * loser
        if score == 1:
            return self.major_win if is_major else self.win
        return self.major_loss if is_major else self.loss

    def stated_vp(self, ending: Ending) -> tuple[int | None, int | None]:
        """For and against the winner of a table that was not played out."""
        if ending == Ending.BYE:
            return self.bye_vp_for, self.bye_vp_against
        return self.forfeit_vp_for, self.forfeit_vp_against


def _or(chosen: int | None, default: int) -> int:
    return default if chosen is None else chosen


def _scale(major_win: int, win: int, draw: int, loss: int, major_loss: int) -> Scoring:
    return Scoring(major_win=major_win, win=win, draw=draw, loss=loss, major_loss=major_loss)


PRESETS = {
    "3-1-0": _scale(3, 3, 1, 0, 0),
    "6-5-2-1-0": _scale(6, 5, 2, 1, 0),
    "4-3-2-1-0": _scale(4, 3, 2, 1, 0),
    "20-0": replace(_scale(20, 14, 10, 6, 0), by_vp_gap=True),
    "3-2-2": _scale(3, 3, 2, 2, 2),
    "custom": _scale(3, 3, 1, 0, 0),
}
