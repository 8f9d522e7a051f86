"""A file of results as games in playing order, and the rows that are none or cannot be read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, tzinfo

from core.names import match_key
from events.scoring import Ending
from imports.reading.both_sides import once_each
from imports.reading.cells import cells_of, column_of, says_yes
from imports.reading.columns import ResultsTable, check_table, find_table
from imports.reading.dates import date_order
from imports.reading.errors import BadCell, BadRow, FileRefused, quoted, some_lines
from imports.reading.fields import header_key, names_an_opponent
from imports.reading.options import ReadOptions
from imports.reading.order import in_playing_order
from imports.reading.other_layouts import DOUBLES, is_extra_player
from imports.reading.outcomes import check_result_scale
from imports.reading.rows import GameRow, RowReader, unplayed_tables
from imports.reading.scales import Scale, scale_of
from imports.reading.source import check_length, open_source
from imports.reading.text import CsvLine
from imports.reading.times import check_times
from imports.reading.unplayed import Unplayed, is_bye, mentioned_in, why_unplayed
from imports.reading.years import with_years


@dataclass(frozen=True)
class Sheet:
    rows: list[GameRow]
    bad_rows: list[BadRow]
    # Those that belong to an event's round.
    byes: list[GameRow]
    # How many of the unrated rows are no part of an event.
    not_games: int
    # The encoding, or the workbook's sheet.
    read_as: str
    has_header: bool
    # The header that each field was taken from, and those that nothing was.
    headers: dict[str, str]
    unused_headers: list[str]
    # Walkovers and double losses that belong to an event's round.
    forfeits: list[GameRow] = field(default_factory=list)
    # The lines that are no played game.
    unrated: dict[Unplayed, list[int]] = field(default_factory=dict)
    # What was decided about the file that its reader should know, in sentences.
    notes: list[str] = field(default_factory=list)


@dataclass
class _Reading:
    """What each line came to, in the file's order."""

    rows: list[GameRow] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)
    unrated: dict[int, Unplayed] = field(default_factory=dict)
    # Games whose remarks speak of a walkover or the like, among other things.
    doubtful: list[int] = field(default_factory=list)


def read_sheet(data: bytes, options: ReadOptions, *, today: date, zone: tzinfo) -> Sheet:
    table = find_table(open_source(data, options), options)
    return read_table(table, options, today=today, zone=zone)


def read_table(table: ResultsTable, options: ReadOptions, *, today: date, zone: tzinfo) -> Sheet:
    if options.most_rows:
        check_length(table.grid.text, options.most_rows)
    check_table(table, options)
    headers, found = table.headers, _Reading()
    lines = list(_whole_lines(table, found.bad_rows))
    _check_columns(table, lines, options)
    order = options.date_order or date_order(column_of(lines, table.columns.get("date")))
    notes = [*table.notes, *with_years(lines, table.columns.get("date"), options.year, order)]
    _read_lines(table, lines, RowReader(options, order, today, zone), found)
    del lines

    taken = {field: headers[at] for field, at in table.columns.items() if at < len(headers)}
    by_opponent = names_an_opponent(header_key(taken.get("player2", "")))
    rows, repeats, clashes = once_each(found.rows, options.rows, by_opponent=by_opponent)
    if repeats:
        notes.append(
            f"The file has a row for each player, so {len(repeats)} games were there twice."
        )
    if found.doubtful:
        notes.append(
            "Warning: a remark speaks of a walkover or the like, but the game is taken as played "
            f'({some_lines(found.doubtful)}). If it was not, make the remark just "walkover".'
        )
    unrated, gone = defaultdict(list), {*repeats, *(row.line for row in clashes)}
    for line, kind in found.unrated.items():
        if line not in gone:
            unrated[kind].append(line)
    not_games = sum(map(len, unrated.values())) - sum(not row.is_game for row in rows)
    rows = in_playing_order(rows)
    rows += [table for row in rows if row.details for table in unplayed_tables(row)]
    return Sheet(
        rows=[row for row in rows if row.is_game],
        bad_rows=sorted(found.bad_rows + clashes),
        byes=[row for row in rows if row.ending == Ending.BYE],
        not_games=not_games,
        read_as=table.source.encoding or f"the sheet {quoted(table.grid.sheet)}",
        has_header=table.has_header,
        headers=taken,
        unused_headers=[name for _at, name in table.unused_columns if name],
        forfeits=[row for row in rows if row.ending == Ending.FORFEIT],
        unrated=dict(unrated),
        notes=notes,
    )


def _whole_lines(table: ResultsTable, bad_rows: list[BadRow]) -> Iterator[CsvLine]:
    width, above = (
        len(table.headers),
        "the header has" if table.has_header else "the first rows have",
    )
    for line in table.strays:
        bad_rows.append(BadRow(line.number, "it looks like a game, but is above the header"))
    for line in table.body():
        if any(line.cells[width:]):
            bad_rows.append(BadRow(line.number, f"it has more cells than {above}"))
        else:
            yield line


def _check_columns(table: ResultsTable, lines: list[CsvLine], options: ReadOptions) -> None:
    """Refuses what no single row shows to be wrong."""
    columns, first = table.columns, ""
    for number, name in column_of(lines, columns.get("system")):
        first = first or name
        if name != first and match_key(name) != match_key(first):
            raise FileRefused(
                f"The file mixes game systems: {quoted(first)}, and {quoted(name)} on line "
                f"{number}. Import one at a time or, if they are one, leave that column out.",
                setting="columns",
            )
    if columns.keys() & {"result", "score"}:
        check_result_scale(found for found in cells_of(columns, lines) if not is_bye(found[1]))
    if options.is_guessed("time"):
        check_times(column_of(lines, columns.get("time")))
    marks = [cell for _line, cell in column_of(lines, columns.get("draw")) if says_yes(cell)]
    if options.is_guessed("draw") and len(marks) == len(lines) > 4:
        raise FileRefused(
            f"Every row has something under {quoted(table.headers[columns['draw']])}, which would "
            "make every game a draw. Say that it marks draws, or leave that column out.",
            setting="columns",
        )


def _read_lines(
    table: ResultsTable, lines: list[CsvLine], reader: RowReader, found: _Reading
) -> None:
    columns, is_export = table.columns, "key1" in table.columns
    played = (cells for _line, cells in cells_of(columns, lines) if not is_bye(cells))
    scale = Scale() if is_export else scale_of(played)
    unused = [(at, header_key(name)) for at, name in table.unused_columns]
    partners = {key for _at, key in unused if is_extra_player(key)}
    for (number, cells), (_number, values) in zip(cells_of(columns, lines), lines, strict=True):
        remarks = [(key, values[at]) for at, key in unused if at < len(values) and values[at]]
        try:
            if partners and any(key in partners and says_yes(cell) for key, cell in remarks):
                raise BadCell(DOUBLES)
            kind = why_unplayed(cells, remarks, scale)
            if kind is None:
                if scale.scores_are_results and cells["score1"]:
                    cells |= {"result1": cells.pop("score1"), "result2": cells.pop("score2")}
                found.rows.append(reader.game(number, cells))
                if not is_export and any(mentioned_in(cell) for _key, cell in remarks):
                    found.doubtful.append(number)
                continue
            if row := reader.unplayed(number, cells, kind):
                found.rows.append(row)
            found.unrated[number] = kind
        except BadCell as bad:
            found.bad_rows.append(BadRow(number, str(bad)))
