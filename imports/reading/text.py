"""From bytes to rows of cells."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import charset_normalizer

from core.names import tidy
from core.spreadsheets import unguarded
from imports.reading.errors import FileRefused

DELIMITERS = ",;\t|"

# With more to choose from, it takes "Muñoz" for another code page's letters.
_ENCODINGS = {
    "utf_8": "utf-8",
    "utf_16": "utf-16",
    "utf_16_le": "utf-16-le",
    "utf_16_be": "utf-16-be",
    "utf_32": "utf-32",
    "cp1252": "windows-1252",
}
# Names and scores look messier to it than the prose that its default of 0.2 is meant for.
_MAX_MESS = 0.6
_MARKDOWN = re.compile(r"^[ |:]*-[-:| ]*\|[-:| ]*\r?$", re.MULTILINE)
_MARKDOWN_RULE = re.compile(":?-+:?")
_MARKDOWN_EMPHASIS = re.compile(r"^(\*{1,2}|__|`)(.+)\1$")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class CsvLine(NamedTuple):
    number: int
    cells: list[str]


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding it was read in."""
    if not encoding:
        found = charset_normalizer.from_bytes(
            data, cp_isolation=[*_ENCODINGS], threshold=_MAX_MESS
        ).best()
        if found is None:
            raise FileRefused(
                "The file is not text in a usual encoding. If it is a sheet of results, name its "
                "encoding.",
                setting="encoding",
            )
        return str(found), _ENCODINGS[found.encoding]
    try:
        return data.decode(encoding), encoding
    except LookupError as error:
        raise FileRefused(
            f"There is no text encoding called {encoding}.", setting="encoding"
        ) from error
    except UnicodeError as error:
        raise FileRefused(f"The file is not {encoding} text.", setting="encoding") from error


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
        number, is_markdown = 1, self.delimiter == "|" and bool(_MARKDOWN.search(self.text))
        try:
            for cells in reader:
                cleaned = list(map(clean, cells))
                cleaned = _from_markdown(cleaned) if is_markdown else cleaned
                if any(cleaned) and not cleaned[0].startswith("```"):
                    yield CsvLine(number, cleaned)
                number = reader.line_num + 1
        except csv.Error as error:
            raise FileRefused(
                f"Line {number} cannot be read as CSV ({error}). Check its quotation marks."
            ) from error


def _from_markdown(cells: list[str]) -> list[str]:
    """Headings, prose and the rule under a table's header are no rows."""
    if len(cells) < 2 or all(_MARKDOWN_RULE.fullmatch(cell) for cell in cells if cell):
        return []
    return [_MARKDOWN_EMPHASIS.sub(r"\2", cell) for cell in cells]
