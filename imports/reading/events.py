"""Groups the rows that have an event and a round into separate events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import groupby

from core.names import match_key
from imports.reading.rounds import NO_ROUND
from imports.reading.rows import GameRow

# A postponed game can come this long after the rounds that followed it.
MAX_GAP_BETWEEN_ROUNDS = timedelta(days=21)


def events_in(rows: Iterable[GameRow]) -> Iterator[list[GameRow]]:
    by_name: defaultdict[str, list[GameRow]] = defaultdict(list)
    exported: defaultdict[str, list[GameRow]] = defaultdict(list)
    for row in rows:
        if row.event and row.round != NO_ROUND:
            (exported[row.event_key] if row.event_key else by_name[match_key(row.event)]).append(
                row
            )
    yield from exported.values()
    for named in by_name.values():
        event: list[GameRow] = []
        seats: set[tuple[int, str]] = set()
        named.sort(key=lambda row: (row.day, row.round))
        for _day, group in groupby(named, key=lambda row: row.day):
            today = list(group)
            if event and _starts_again(event, seats, today):
                yield event
                event, seats = [], set()
            event += today
            seats |= _seats(today)
        yield event


def _starts_again(event: list[GameRow], seats: set[tuple[int, str]], today: list[GameRow]) -> bool:
    rounds = {row.round for row in today}
    if min(rounds) > event[0].round and min(rounds) > 1:
        return False
    # The same players, with no round twice, are catching up on postponed games.
    has_newcomers = not {name for _, name in _seats(today)} <= {name for _, name in seats}
    replays_rounds = has_newcomers and sum(round <= event[-1].round for round in rounds) > 1
    is_much_later = today[0].day - event[-1].day > MAX_GAP_BETWEEN_ROUNDS
    return replays_rounds or is_much_later or not seats.isdisjoint(_seats(today))


def _seats(rows: list[GameRow]) -> set[tuple[int, str]]:
    return {(row.round, match_key(n)) for row in rows for n in (row.player1, row.player2) if n}
