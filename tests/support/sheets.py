"""Reads a few rows as a file of results, with no database."""

from datetime import date
from zoneinfo import ZoneInfo

from imports.reading.options import ReadOptions
from imports.reading.sheet import read_sheet

HEADER = "date,player1,player2,result\n"


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    zone = ZoneInfo("America/Los_Angeles")
    return read_sheet(data, ReadOptions(**options), today=date(2026, 1, 1), zone=zone)


def only_row(content, **options):
    sheet = read(content, **options)
    assert sheet.bad_rows == []
    [row] = sheet.rows
    return row


def sheet_of(header, *rows, **options):
    """Every row is on one day."""
    lines = [f"date,{header}", *(f"2025-03-04,{row}" for row in rows)]
    return read("\n".join(lines), **options)


def unrated(sheet):
    assert sheet.bad_rows == []
    return {kind.value[0]: lines for kind, lines in sheet.unrated.items()}


def results(sheet):
    assert sheet.bad_rows == []
    return [row.outcome.result for row in sheet.rows]
