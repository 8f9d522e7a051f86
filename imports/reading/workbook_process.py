"""A program: takes a workbook on standard input, and writes its sheets as CSV inside JSON."""

import csv
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY_BYTES = 2 * 1024**3
MAX_COLUMNS = 200
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

# The row and column of its first cell, and of its last.
Merged = tuple[tuple[int, int], tuple[int, int]]


def main() -> None:
    # Not every system has such limits.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    data = sys.stdin.buffer.read()
    workbook, merged = CalamineWorkbook.from_filelike(io.BytesIO(data)), _merged_in_ods(data)
    sheets = {
        " ".join(sheet.name.split()): _as_csv(
            workbook.get_sheet_by_name(sheet.name), merged.get(sheet.name, [])
        )
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    }
    json.dump(sheets, sys.stdout)


def _as_csv(sheet: CalamineSheet, merged: list[Merged]) -> str:
    text = io.StringIO()
    # Empty rows are kept, so that a line's number is the one the spreadsheet shows.
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or merged:
        # A merged cell holds for all its rows. Across columns it is a title, and stays one cell.
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    csv.writer(text).writerows(map(_as_text, row[:MAX_COLUMNS]) for row in rows)
    return text.getvalue()


def _merged_in_ods(data: bytes) -> dict[str, list[Merged]]:
    """By sheet. The library gives them for Excel's formats only."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    if not re.search(rb"number-rows-spanned=.(?!1\D)", content):
        return {}
    sheets = ElementTree.fromstring(content).iter(f"{_ODS}table")
    return {sheet.get(f"{_ODS}name", ""): list(_spans(sheet)) for sheet in sheets}


def _spans(sheet: ElementTree.Element) -> Iterator[Merged]:
    top = 0
    for row in sheet.iter(f"{_ODS}table-row"):
        left = 0
        for cell in row:
            if (rows := int(cell.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                yield (top, left), (top + rows - 1, left)
            left += int(cell.get(f"{_ODS}number-columns-repeated", 1))
        top += int(row.get(f"{_ODS}number-rows-repeated", 1))


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # A spreadsheet shows 15 digits; the rest is noise from its arithmetic.
        return f"{cell:.15g}"
    return " ".join(str(cell).split())


if __name__ == "__main__":
    main()
