"""A line of the file as cells by field, in one shape whichever columns the file has."""

from collections.abc import Iterable, Iterator, Mapping

from imports.reading.outcomes import OTHER_MARK, is_draw
from imports.reading.text import CsvLine
from imports.reading.values import is_blank
from imports.reading.words import DRAW, NO, YES, plain

Cells = dict[str, str]


def says_yes(cell: str) -> bool:
    """Of a column that marks rows, such as Draw: any mark does, unless it is a word for no."""
    return not is_blank(cell) and plain(cell) not in NO


def cells_of(columns: Mapping[str, int], lines: Iterable[CsvLine]) -> Iterator[tuple[int, Cells]]:
    """Made afresh for each pass: keeping them would take more memory than all the rest."""
    by_winner = not {"player1", "player2"} <= columns.keys()
    for number, values in lines:
        cells = {field: values[at] if at < len(values) else "" for field, at in columns.items()}
        if by_winner:
            cells |= {"player1": cells["winner"], "player2": cells["loser"]}
            if is_draw(cells.get("result") or cells.get("score", "")):
                # Such a sheet has no other way to show one.
                del cells["winner"]
        if "draw" in cells and says_yes(cells["draw"]):
            is_explicit = plain(cells["draw"]) in (*YES, *DRAW)
            # Any other mark is a draw only if nothing else in the row says otherwise.
            cells["draw"] = "draw" if is_explicit else OTHER_MARK
            if is_explicit or by_winner:
                cells.pop("winner", None)
        else:
            cells.pop("draw", None)
        yield number, cells


def column_of(lines: Iterable[CsvLine], at: int | None) -> Iterator[tuple[int, str]]:
    """The cells that hold anything, each with its line."""
    if at is not None:
        yield from ((number, cells[at]) for number, cells in lines if any(cells[at : at + 1]))
