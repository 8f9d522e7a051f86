"""A file of results as games in playing order, and the rows that could not be read."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, tzinfo
from itertools import pairwise

from core.names import match_key
from imports.reading.columns import ResultsTable, check_table, find_table
from imports.reading.dates import date_order
from imports.reading.errors import BadCell, BadRow, FileRefused, quoted
from imports.reading.options import ReadOptions
from imports.reading.outcomes import check_result_scale, is_draw
from imports.reading.rows import NO_ROUND, Cells, GameRow, RowReader, is_bye, says_yes
from imports.reading.source import check_length, open_source
from imports.reading.text import CsvLine


@dataclass(frozen=True)
class Sheet:
    rows: list[GameRow]
    bad_rows: list[BadRow]
    # Those that belong to an event's round.
    byes: list[GameRow]
    # Other byes, and an export's void and unconfirmed games.
    not_games: int
    # The encoding, or the workbook's sheet.
    read_as: str
    has_header: bool
    # The header that each field was taken from, and those that nothing was.
    headers: dict[str, str]
    unused_headers: list[str]


def read_sheet(data: bytes, options: ReadOptions, *, today: date, zone: tzinfo) -> Sheet:
    table = find_table(open_source(data, options), options)
    return read_table(table, options, today=today, zone=zone)


def read_table(table: ResultsTable, options: ReadOptions, *, today: date, zone: tzinfo) -> Sheet:
    if options.most_rows:
        check_length(table.grid.text, options.most_rows)
    check_table(table, options)
    headers, lines = table.headers, []
    bad_rows = [
        BadRow(it.number, "it looks like a game, but is above the header") for it in table.strays
    ]
    for line in table.body():
        if any(line.cells[len(headers) :]):
            above = "the header has" if table.has_header else "the first rows have"
            bad_rows.append(BadRow(line.number, f"it has more cells than {above}"))
        else:
            lines.append(line)

    _check_one_system(table, lines)
    check_result_scale(found for found in _cells(table, lines) if not is_bye(found[1]))
    order = options.date_order or date_order(_column(table, lines, "date"))
    reader, rows, byes, not_games = RowReader(options, order, today, zone), [], [], 0
    for number, cells in _cells(table, lines):
        try:
            if cells.get("status") in ("pending", "void"):
                not_games += 1
            elif not is_bye(cells):
                rows.append(reader.game(number, cells))
            elif bye := reader.bye(number, cells):
                byes.append(bye)
            else:
                not_games += 1
        except BadCell as bad:
            bad_rows.append(BadRow(number, str(bad)))

    used = table.columns.values()
    return Sheet(
        rows=_in_playing_order(rows),
        bad_rows=sorted(bad_rows),
        byes=byes,
        not_games=not_games,
        read_as=table.source.encoding or f"the sheet {quoted(table.grid.sheet)}",
        has_header=table.has_header,
        headers={field: headers[at] for field, at in table.columns.items() if at < len(headers)},
        unused_headers=[name for at, name in enumerate(headers) if name and at not in used],
    )


def _cells(table: ResultsTable, lines: list[CsvLine]) -> Iterator[tuple[int, Cells]]:
    """Made afresh for each pass: keeping them would take more memory than all the rest."""
    columns = table.columns.items()
    by_winner = not {"player1", "player2"} <= table.columns.keys()
    for number, values in lines:
        cells = {field: values[at] if at < len(values) else "" for field, at in columns}
        if by_winner:
            cells |= {"player1": cells["winner"], "player2": cells["loser"]}
            if is_draw(cells.get("result") or cells.get("score", "")):
                # Such a sheet has no other way to show one.
                del cells["winner"]
        if says_yes(cells.get("draw", "")):
            cells["result"] = "draw"
            cells.pop("winner", None)
        yield number, cells


def _column(table: ResultsTable, lines: list[CsvLine], field: str) -> Iterator[tuple[int, str]]:
    if (at := table.columns.get(field)) is not None:
        yield from ((number, cells[at]) for number, cells in lines if any(cells[at : at + 1]))


def _check_one_system(table: ResultsTable, lines: list[CsvLine]) -> None:
    first = ""
    for number, name in _column(table, lines, "system"):
        first = first or name
        if name != first and match_key(name) != match_key(first):
            raise FileRefused(
                f"The file mixes game systems: {quoted(first)}, and {quoted(name)} on line "
                f"{number}. Import one at a time or, if they are one, leave that column out.",
                setting="columns",
            )


def _in_playing_order(rows: list[GameRow]) -> list[GameRow]:
    # An export's times alone give its order, whatever days they fell on in its time zone.
    by_time_alone = all(row.key1 and row.moment for row in rows)

    def time_of(row: GameRow) -> tuple[date, float]:
        day = date.min if by_time_alone else row.day
        return day, row.moment.timestamp() if row.moment else float("inf")

    runs_newest_first = sum((a < b) - (a > b) for a, b in pairwise(map(time_of, rows))) < 0
    # A round that is written once, beside its first game, holds for the rows under it.
    rounds: dict[int, int] = {}
    for above, row in pairwise(rows):
        if row.round == NO_ROUND and row.day == above.day:
            rounds[row.line] = rounds.get(above.line, above.round)
    return sorted(
        reversed(rows) if runs_newest_first else rows,
        key=lambda row: (*time_of(row), rounds.get(row.line, row.round)),
    )
