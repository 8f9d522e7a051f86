"""A program: takes a workbook on standard input, and writes its sheets as CSV inside JSON."""

import csv
import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY_BYTES = 2 * 1024**3
MAX_COLUMNS = 200


def main() -> None:
    # Not every system has such limits.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = {
        " ".join(sheet.name.split()): _as_csv(workbook.get_sheet_by_name(sheet.name))
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    }
    json.dump(sheets, sys.stdout)


def _as_csv(sheet: CalamineSheet) -> str:
    text = io.StringIO()
    # Empty rows are kept, so that a line's number is the one the spreadsheet shows.
    rows = sheet.to_python(skip_empty_area=False)
    csv.writer(text).writerows(map(_as_text, row[:MAX_COLUMNS]) for row in rows)
    return text.getvalue()


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # A spreadsheet shows 15 digits; the rest is noise from its arithmetic.
        return f"{cell:.15g}"
    return " ".join(str(cell).split())


if __name__ == "__main__":
    main()
