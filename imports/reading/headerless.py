"""Files with no header: tells a row of results from a header, and maps it by its shape."""

import re

from imports.reading.dates import looks_like_a_date
from imports.reading.outcomes import is_result
from imports.reading.values import is_number

# A letter for each cell: Date, Name, Score (any number) or Result. Only text may follow.
_SHAPES = {
    "DNNR": "date player1 player2 result",
    "DNNS": "date player1 player2 result",
    "DNNSS": "date player1 player2 score1 score2",
    "DNNRSS": "date player1 player2 result score1 score2",
    "DNNSSR": "date player1 player2 score1 score2 result",
    "DNSNS": "date player1 score1 player2 score2",
    "DNSSN": "date player1 score1 score2 player2",
}


def is_a_game(cells: list[str]) -> bool:
    return any(kind != "N" for kind in _shape([cell for cell in cells if cell]))


def by_position(cells: list[str]) -> dict[str, int]:
    """Nothing, unless the row can be meant only one way."""
    filled = [at for at, cell in enumerate(cells) if cell]
    # A gap could be an optional cell that other rows fill.
    if filled[-1] - filled[0] >= len(filled):
        return {}
    shape = _shape([cells[at] for at in filled])
    for known, fields in _SHAPES.items():
        if re.fullmatch(f"{known}N*", shape):
            return dict(zip(fields.split(), filled, strict=False))
    return {}


def _shape(cells: list[str]) -> str:
    def kind(at: int, cell: str) -> str:
        if looks_like_a_date(cell):
            return "D"
        if is_number(cell):
            return "S"
        # The first cells are the players, even if one is called D; a repeated name is the winner.
        return "R" if at > 2 and (is_result(cell) or cell in cells[:3]) else "N"

    return "".join(kind(at, cell) for at, cell in enumerate(cells))
