from datetime import date, datetime, time
from zoneinfo import ZoneInfo

EARLIEST_DAY = date(1800, 1, 1)


def moment_of(day: date, *, zone: ZoneInfo, now: datetime) -> datetime:
    """Where a game known only by its day stands in the order of play.

    Today's game is played now. An earlier day's goes at the end of that day, after those entered
    on the day itself, so a day's games always stay in order of entry.
    """
    return min(datetime.combine(day, time.max, zone), now)
