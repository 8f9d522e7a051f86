"""A file of results as games in playing order, and the rows that could not be read."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from functools import cache
from itertools import pairwise

from imports.reading.columns import Table, find_table
from imports.reading.dates import DateOrder, date_order, read_date
from imports.reading.errors import BadCell, BadRow, Refusal, quoted
from imports.reading.outcomes import (
    Outcome,
    check_result_scale,
    is_blank,
    is_draw,
    read_outcome,
    read_whole_number,
    with_sides_by_winner,
)
from imports.reading.text import decode
from players.names import MAX_NAME_LENGTH, match_key

_RANKED = dict.fromkeys(["1", "1.0", "true", "yes", "y", "x", "ranked", "rated"], True) | (
    dict.fromkeys(["0", "0.0", "false", "no", "n", "casual", "unranked", "unrated"], False)
)
# Named rounds, such as a final, come after the numbered ones.
_LAST_ROUND = 10**9

Cells = dict[str, str]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    encoding: str | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)
    date_order: DateOrder | None = None
    undated: date | None = None
    # For rows whose own `ranked` cell does not say.
    ranked: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    day: date
    # Only where the file gives a time of day.
    moment: datetime | None
    round: int
    player1: str
    player2: str
    outcome: Outcome
    army1: str
    army2: str
    scenario: str
    points: int | None
    ranked: bool


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    bad_rows: list[BadRow]
    byes: int
    encoding: str
    # The header that each field was taken from, and those that nothing was.
    headers: dict[str, str]
    unused_headers: list[str]


def read_sheet(data: bytes, options: ReadOptions, *, today: date, zone: tzinfo) -> Sheet:
    text, encoding = decode(data, options.encoding)
    table = find_table(text, options.mapping)
    if "date" not in table.columns and options.undated is None:
        raise Refusal(
            "There is no date column. Name one with --map date=HEADER, "
            "or give every game a date with --undated."
        )
    entries, bad_rows = _entries(table)
    games = [(line, cells) for line, cells in entries if not _is_bye(cells)]
    check_result_scale(games)
    order = options.date_order or date_order((line, c.get("date", "")) for line, c in games)

    @cache
    def when(cell: str) -> tuple[date, datetime | None]:
        if is_blank(cell) and options.undated is None:
            raise BadCell("it has no date (--undated gives one to such rows)")
        read = options.undated if is_blank(cell) else None
        read = read or read_date(cell, order, today)
        return _in_zone(read, zone) if isinstance(read, datetime) else (read, None)

    rows = []
    for line, cells in games:
        try:
            rows.append(_row(line, cells, when, options))
        except BadCell as bad:
            bad_rows.append(BadRow(line, str(bad)))
    header, used = table.header.cells, table.columns.values()
    return Sheet(
        rows=_in_playing_order(rows),
        bad_rows=sorted(bad_rows),
        byes=len(entries) - len(games),
        encoding=encoding,
        headers={field: header[at] for field, at in table.columns.items()},
        unused_headers=[name for at, name in enumerate(header) if name and at not in used],
    )


def _entries(table: Table) -> tuple[list[tuple[int, Cells]], list[BadRow]]:
    entries, bad_rows = [], []
    for line in table.body:
        if line.cells == table.header.cells:
            continue
        if any(line.cells[len(table.header.cells) :]):
            bad_rows.append(BadRow(line.number, "it has more cells than the header has"))
            continue
        cells = table.cells_of(line)
        if "player1" not in cells or "player2" not in cells:
            cells |= {"player1": cells["winner"], "player2": cells["loser"]}
            if is_draw(cells.get("result", "")):
                # Such a sheet has no other way to show one.
                del cells["winner"]
        entries.append((line.number, cells))
    return entries, bad_rows


def _is_bye(cells: Cells) -> bool:
    return any(cells[side].lower().strip(" -*()[]<>") == "bye" for side in ("player1", "player2"))


def _in_zone(moment: datetime, zone: tzinfo) -> tuple[date, datetime]:
    try:
        local = moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    except (ValueError, OverflowError) as error:
        raise BadCell("its date is out of range") from error
    return local.date(), local


def _row(
    line: int,
    cells: Cells,
    when: Callable[[str], tuple[date, datetime | None]],
    options: ReadOptions,
) -> Row:
    player1, player2 = _name(cells["player1"]), _name(cells["player2"])
    if any(_is_placeholder(name) for name in (player1, player2)):
        raise BadCell("a player's name is missing")
    if match_key(player1) == match_key(player2):
        raise BadCell(f"{quoted(player1)} cannot play against themselves")
    cells = with_sides_by_winner(cells)
    day, moment = when(cells.get("date", ""))
    army1, army2, scenario = (
        "" if is_blank(cell := cells.get(field, "")) else _name(cell)
        for field in ("army1", "army2", "scenario")
    )
    return Row(
        line=line,
        day=day,
        moment=moment,
        round=_round(cells.get("round", "")),
        player1=player1,
        player2=player2,
        outcome=read_outcome(cells),
        army1=army1,
        army2=army2,
        scenario=scenario,
        points=read_whole_number(cells.get("points", ""), "a points size") or None,
        ranked=_ranked(cells.get("ranked", ""), default=options.ranked),
    )


def _is_placeholder(name: str) -> bool:
    """Fewer words than for a blank cell: Nan and Na are names."""
    return name.lower() in ("n/a", "#n/a", "null", "unknown", "tbd") or not any(
        map(str.isalnum, name)
    )


def _name(cell: str) -> str:
    if len(cell) > MAX_NAME_LENGTH:
        raise BadCell(f"{quoted(cell)} is longer than {MAX_NAME_LENGTH} characters")
    return cell


def _round(cell: str) -> int:
    if is_blank(cell):
        return 0
    number = re.fullmatch(
        r"(?:r|rd|rnd|round|g|game|match)?\.? ?(\d{1,6})(?:[.,]0+)?", cell.lower()
    )
    return int(number[1]) if number else _LAST_ROUND


def _ranked(cell: str, *, default: bool) -> bool:
    if is_blank(cell):
        return default
    if cell.lower() not in _RANKED:
        raise BadCell(f"{quoted(cell)} does not say whether the game is ranked; write yes or no")
    return _RANKED[cell.lower()]


def _in_playing_order(rows: list[Row]) -> list[Row]:
    def time_of(row: Row) -> tuple[date, float]:
        return row.day, row.moment.timestamp() if row.moment else float("inf")

    steps = [(time_of(a) < time_of(b)) - (time_of(a) > time_of(b)) for a, b in pairwise(rows)]
    runs_newest_first = sum(steps) < 0
    return sorted(
        reversed(rows) if runs_newest_first else rows, key=lambda row: (time_of(row), row.round)
    )
