"""CSV in which no name becomes a formula."""

import csv
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(file: "SupportsWrite[str]", rows: Iterable[Sequence[str | float]]) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(_cell, row) for row in rows)


def _cell(value: str | float) -> str | float:
    if isinstance(value, bool):
        return "true" if value else "false"
    # An apostrophe is what tells a spreadsheet that the rest is text.
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
