"""Dates as people write them. Day or month first is decided once, for the whole file."""

import re
import warnings
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from dateutil import parser

from imports.reading.errors import BadCell, FileRefused, quoted
from imports.reading.options import DateOrder

_ISO = re.compile(
    r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?(Z|[-+]\d\d:\d\d)?)?", re.ASCII
)

_YEAR_LAST = re.compile(r"(?:[a-zA-Z]+,? )?(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])(.*)")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ]+(\d\d?)[-/. ]+(\d\d?)(?!\d)(.*)")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?!\d)(.*)")
# A spreadsheet's count of days, which shows when a date cell has lost its format.
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,](\d+))?")
_SERIAL_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
_ANY_DAY = date(2000, 1, 1)


def looks_like_a_date(cell: str) -> bool:
    try:
        return any(map(str.isdigit, cell)) and bool(read_date(cell, "dmy", _ANY_DAY))
    except BadCell:
        return bool(_YEAR_LAST.fullmatch(cell) or _YEAR_FIRST.fullmatch(cell))


def date_order(cells: Iterable[tuple[int, str]]) -> DateOrder:
    """From (line, cell) pairs. Refuses a file that could be read both ways, or neither."""
    evidence: dict[str, str] = {}
    for line, cell in cells:
        if not (match := _YEAR_LAST.fullmatch(cell)):
            continue
        first, second, where = int(match[1]), int(match[3]), f"line {line}, {quoted(cell)}"
        if match[2] == "-" and len(match[4]) == 2:
            raise FileRefused(
                f"The year could be first or last in {where}. Write it with four digits, "
                "or, if it is last, say whether the day or the month comes first.",
                setting="date_order",
            )
        if first != second and min(first, second) <= 12:
            evidence.setdefault("dmy" if first > 12 else "mdy" if second > 12 else "either", where)
    if "dmy" in evidence and "mdy" in evidence:
        raise FileRefused(
            f"The day comes first in {evidence['dmy']}, but the month does in {evidence['mdy']}. "
            "Write all dates one way."
        )
    if evidence.keys() == {"either"}:
        raise FileRefused(
            f"The dates could be day first or month first ({evidence['either']}). Say which.",
            setting="date_order",
        )
    return "mdy" if "mdy" in evidence else "dmy"


def read_date(cell: str, order: DateOrder, today: date) -> date | datetime:
    """A datetime only where the cell gives a time of day."""
    try:
        moment = _parse(cell, order, today)
    except (ValueError, OverflowError, ArithmeticError, Warning) as error:
        raise BadCell(f"{quoted(cell)} is not a date") from error
    is_midnight = moment.time() == datetime.min.time()
    return moment.date() if is_midnight and moment.tzinfo is None else moment


def _parse(cell: str, order: DateOrder, today: date) -> datetime:
    if _ISO.fullmatch(cell):
        return datetime.fromisoformat(cell)
    if match := _SERIAL.fullmatch(cell):
        seconds = round(float(f"{match[1]}.{match[2] or 0}") * 86400)
        return _SERIAL_EPOCH + timedelta(seconds=seconds)
    if match := _YEAR_FIRST.fullmatch(cell) or _COMPACT.fullmatch(cell):
        cell = f"{date(int(match[1]), int(match[2]), int(match[3]))}{match[4]}"
    elif match := _YEAR_LAST.fullmatch(cell):
        day, month = (match[1], match[3]) if order == "dmy" else (match[3], match[1])
        year = int(match[4])
        if len(match[4]) == 2:
            # Next year stays in the future, to be refused, instead of moving back a century.
            year += 2000 if 2000 + year <= today.year + 10 else 1900
        cell = f"{date(year, int(month), int(day))}{match[5]}"
    elif not re.search("[a-zA-Z]{3}", cell):
        raise ValueError("Only a month's name makes any other form unambiguous")
    return _parse_whole(cell)


def _parse_whole(cell: str) -> datetime:
    """dateutil fills a missing part from its default, so two defaults must give one answer."""
    with warnings.catch_warnings():
        # Its warning is for a time zone that it does not know and would ignore.
        warnings.simplefilter("error")
        one, other = (
            parser.parse(cell, default=datetime.fromisoformat(default))
            for default in ("2000-01-01", "2004-03-03")
        )
    if one != other:
        raise ValueError("Part of the date is missing")
    # Given a span, such as "14-15 March 2025", it would make a year of one day and a time of 2025.
    years = re.findall(r"(?<![\d:+-])\d{4}(?![\d:])", cell)
    is_timed = re.search(r":|\d ?[ap]\.?m|\dT\d", cell, re.IGNORECASE)
    if (years and int(years[0]) != one.year) or (one.time() != time.min and not is_timed):
        raise ValueError("It is more than one date")
    return one
