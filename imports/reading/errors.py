from typing import NamedTuple


class Refusal(Exception):
    """The file as a whole cannot be taken. The message says why, and what to do."""


class BadCell(ValueError):
    """One row cannot be taken."""


class BadRow(NamedTuple):
    line: int
    cause: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


def quoted(cell: str) -> str:
    return f'"{cell[:40]}…"' if len(cell) > 40 else f'"{cell}"'
