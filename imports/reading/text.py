"""From bytes to rows of cells."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from imports.reading.errors import Refusal
from players.names import tidy

DELIMITERS = ",;\t|"

# UTF-32's marks begin with UTF-16's, so they come first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Line(NamedTuple):
    number: int
    cells: list[str]


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding it was read in."""
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise Refusal("This is a workbook. Save the sheet of games as CSV and import that.")
    encoding = encoding or _likeliest_encoding(data)
    try:
        text = data.decode(encoding)
    except LookupError as error:
        raise Refusal(f"There is no text encoding called {encoding}.") from error
    except UnicodeError as error:
        raise Refusal(
            f"The file is not {encoding} text. Name its encoding with --encoding."
        ) from error
    # A final Ctrl-Z is how some old Windows programs end a file.
    return text.lstrip("\ufeff").rstrip("\x1a"), encoding


def _likeliest_encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:200]
    if start.count(0) > len(start) / 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "windows-1252"
    return "utf-8"


def lines_of(text: str, delimiter: str) -> Iterator[Line]:
    """The rows that hold anything, each with the line of the file it starts on."""
    # Spaces after a closing quote are harmless, but strict reading would stop at them.
    escaped = re.escape(delimiter)
    text = re.sub(rf'(?<=")[ \xa0]+(?={escaped}|\r|$)', "", text, flags=re.MULTILINE)
    # Strict, because otherwise one unclosed quote silently swallows the rows after it.
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    number = 1
    try:
        for cells in reader:
            if any(tidied := [tidy(cell) for cell in cells]):
                yield Line(number, tidied)
            number = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"Line {number} cannot be read as CSV ({error}). Check its quotation marks."
        ) from error
