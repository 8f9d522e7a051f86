"""The two ways that reading fails: the whole file, or one row."""

from typing import NamedTuple


class FileRefused(Exception):
    """The file as a whole cannot be taken. The message says why, and what to do.

    `setting` names the option that answers it, which the command and the form each point to.
    """

    def __init__(self, message: str, *, setting: str = "") -> None:
        super().__init__(message)
        self.setting = setting


class BadCell(ValueError):
    """One row cannot be taken."""


class BadRow(NamedTuple):
    line: int
    cause: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


def quoted(cell: str) -> str:
    return f'"{cell[:40]}…"' if len(cell) > 40 else f'"{cell}"'
