"""CSV in which no name becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from more_itertools import chunked

CsvRows = Iterable[Sequence[str | float | None]]

# Excel reads a file as UTF-8 only if it starts with this.
BYTE_ORDER_MARK = "\ufeff"
# Where lists are separated by semicolons, Excel starts a new cell after each one.
_CELL_START = r"(^|[;\r\n\t])"
_FORMULA = r"""(?=['" ]*[-=+@])"""
_NEEDS_GUARD, _GUARDED = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")


def csv_chunks(rows: CsvRows, *, for_excel: bool) -> Iterator[str]:
    if for_excel:
        yield BYTE_ORDER_MARK
    for some in chunked(rows, 1000):
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in some)
        yield text.getvalue()


def unguarded(cell: str) -> str:
    """A cell as it was before `csv_chunks` wrote it."""
    return _GUARDED.sub(r"\1", cell)


def _cell(value: str | float | None) -> str | float | None:
    if isinstance(value, bool):
        return "true" if value else "false"
    # An apostrophe is what tells a spreadsheet that the rest is text.
    return _NEEDS_GUARD.sub(r"\1'", value) if isinstance(value, str) else value
