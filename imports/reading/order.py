"""Puts a file's rows in the order in which they were played."""

from dataclasses import replace
from datetime import date
from itertools import pairwise

from core.names import match_key
from imports.reading.rounds import NO_ROUND, UNORDERED_ROUND, renumbered
from imports.reading.rows import GameRow


def in_playing_order(rows: list[GameRow]) -> list[GameRow]:
    """By date, time, round and row. Where a round's name gives no order, the rows do."""
    # An export's times alone give its order, whatever days they fell on in its time zone.
    by_time_alone = all(row.key1 and row.moment for row in rows)

    def time_of(row: GameRow) -> tuple[date, float]:
        day = date.min if by_time_alone else row.day
        return day, row.moment.timestamp() if row.moment else float("inf")

    newest_first = sum((a < b) - (a > b) for a, b in pairwise(map(time_of, rows))) < 0
    unordered = {match_key(row.event) for row in rows if row.round == UNORDERED_ROUND}
    rows = _with_rounds_numbered(rows, sorted(rows[:: -1 if newest_first else 1], key=time_of))
    rounds: dict[int, int] = {}
    for above, row in () if by_time_alone else zip([None, *rows], rows, strict=False):
        # A round that is written once, beside its first game, holds for the rows under it.
        if row.round == NO_ROUND and above and row.day == above.day:
            rounds[row.line] = rounds[above.line]
        else:
            rounds[row.line] = NO_ROUND if match_key(row.event) in unordered else row.round
    return sorted(
        reversed(rows) if newest_first else rows,
        key=lambda row: (*time_of(row), rounds.get(row.line, NO_ROUND)),
    )


def _with_rounds_numbered(rows: list[GameRow], by_time: list[GameRow]) -> list[GameRow]:
    def name_of(row: GameRow) -> tuple[str, str]:
        return match_key(row.event), match_key(row.round_name)

    if not (numbers := renumbered([name_of(row) for row in by_time if row.round_name])):
        return rows
    return [replace(row, round=numbers.get(name_of(row), row.round)) for row in rows]
