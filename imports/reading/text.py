"""From bytes to rows of cells."""

import codecs
import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from core.names import tidy
from core.spreadsheets import unguarded
from imports.reading.errors import FileRefused, quoted

DELIMITERS = ",;\t|"

# UTF-32's marks begin with UTF-16's, so they come first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# What Central European, Cyrillic or UTF-8 text looks like when it is read as Western European.
_GARBLED = re.compile("[£¥Œ¯][a-z]|[a-zA-Z][³¹¿Ÿ£¥]|[À-ÿ]{4}|[ÃÅÄ][\xa0-\xbf]")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class CsvLine(NamedTuple):
    number: int
    cells: list[str]


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding it was read in."""
    is_guess, encoding = not encoding, encoding or _likeliest_encoding(data)
    try:
        text = data.decode(encoding)
    except LookupError as error:
        raise FileRefused(
            f"There is no text encoding called {encoding}.", setting="encoding"
        ) from error
    except UnicodeError as error:
        raise FileRefused(
            f"The file is not {encoding} text. If it is a sheet of results, name its encoding.",
            setting="encoding",
        ) from error
    if is_guess and encoding == "windows-1252" and (garbled := _GARBLED.search(text)):
        nearby = tidy(text[max(0, garbled.start() - 10) : garbled.end() + 10])
        raise FileRefused(
            f"The file's encoding is unclear: as windows-1252, it has {quoted(nearby)}. Name it.",
            setting="encoding",
        )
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


class Grid(NamedTuple):
    text: str
    delimiter: str
    sheet: str = ""

    def lines(self) -> Iterator[CsvLine]:
        """The rows that hold anything, each with the line of the file it starts on."""
        # Spaces after a closing quote are harmless, but strict reading would stop at them.
        stray = re.compile(rf'(?<=")[ \xa0]+(?={re.escape(self.delimiter)}|\r|$)')
        raw = (match[0] for match in _LINE.finditer(self.text))
        # Strict, because otherwise one unclosed quote silently swallows the rows after it.
        reader = csv.reader(
            (stray.sub("", line) if '"' in line else line for line in raw),
            delimiter=self.delimiter,
            skipinitialspace=True,
            strict=True,
        )
        # Also makes the many cells that repeat a name share one string.
        clean = lru_cache(65_536)(lambda cell: unguarded(tidy(cell)))
        number = 1
        try:
            for cells in reader:
                if any(cleaned := list(map(clean, cells))):
                    yield CsvLine(number, cleaned)
                number = reader.line_num + 1
        except csv.Error as error:
            raise FileRefused(
                f"Line {number} cannot be read as CSV ({error}). Check its quotation marks."
            ) from error
