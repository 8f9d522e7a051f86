"""What an organizer sets for a league that is played in any order."""

from dataclasses import dataclass
from datetime import date, timedelta


@dataclass(frozen=True, kw_only=True)
class LeagueRules:
    """Each format reads the ones that apply to it. None is no limit."""

    groups: int = 1
    # From each division, up and down. With none, the groups are pods of even strength.
    promoted: int = 0
    meets_twice: bool = False
    period_days: int | None = None
    # Added to the points size with each period after the first.
    points_step: int = 0
    max_games: int | None = None
    max_games_a_week: int | None = None
    max_meetings: int | None = None
    # How many rungs above their own a player may challenge.
    reach: int = 3
    # To answer a challenge, and then as many again to play it.
    answer_days: int = 7

    @property
    def grouping(self) -> tuple[int, bool]:
        """How many groups, and whether they are divisions."""
        return self.groups, self.promoted > 0

    def period_on(self, day: date, *, first_day: date) -> int:
        return 1 + max(0, (day - first_day).days) // self.period_days if self.period_days else 1

    def end_of(self, period: int, *, first_day: date) -> date | None:
        return first_day + timedelta(period * self.period_days - 1) if self.period_days else None

    def points_in(self, period: int, *, first_size: int | None) -> int | None:
        return first_size and first_size + self.points_step * (period - 1)
