"""One line's cells as a game, or as a bye."""

import re
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from functools import lru_cache

from core.names import MAX_NAME_LENGTH, match_key
from imports.reading.dates import read_date
from imports.reading.errors import BadCell, quoted
from imports.reading.options import DateOrder, ReadOptions
from imports.reading.outcomes import (
    Outcome,
    is_blank,
    read_outcome,
    read_whole_number,
    with_sides_by_winner,
)

Cells = dict[str, str]

_RANKED = dict.fromkeys(["1", "1.0", "true", "yes", "y", "x", "ranked", "rated"], True) | (
    dict.fromkeys(["0", "0.0", "false", "no", "n", "casual", "unranked", "unrated"], False)
)
# Named rounds come after the numbered ones, in this order.
_NAMED_ROUNDS = (
    "play.?off",
    "(of|top|last) ?32",
    "(of|top|last) ?16|1/8",
    "quarter|^qf|(top|last) ?8|1/4",
    "semi|^sf|(top|last) ?4|1/2",
    "final|^f$|top ?2|bronze|(third|3rd) place",
)
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
_FIRST_NAMED_ROUND = 10**9
NO_ROUND = -1
NO_DATE = "it has no date"


@dataclass(frozen=True, slots=True)
class GameRow:
    line: int
    day: date
    # Only where the file gives a time of day.
    moment: datetime | None
    round: int
    event: str
    player1: str
    # Empty for a bye.
    player2: str
    outcome: Outcome
    army1: str = ""
    army2: str = ""
    scenario: str = ""
    points: int | None = None
    ranked: bool = False
    # These three come only from Escalade's own export.
    key1: str = ""
    key2: str = ""
    notes: str = ""


def is_bye(cells: Cells) -> bool:
    return not cells.get("key1") and (_says_bye(cells["player1"]) or _says_bye(cells["player2"]))


def says_yes(cell: str) -> bool:
    return cell.lower() in ("1", "true", "yes", "y", "x", "d", "draw", "tie")


class RowReader:
    def __init__(self, options: ReadOptions, order: DateOrder, today: date, zone: tzinfo) -> None:
        self._options, self._order, self._today, self._zone = options, order, today, zone
        self._when = lru_cache(65_536)(self._read_when)

    def game(self, line: int, cells: Cells) -> GameRow:
        key1, key2 = cells.get("key1", ""), cells.get("key2", "")
        # An export means its cells literally, even for a player called Unknown.
        is_exact = bool(key1 and key2)
        player1, player2 = (_player(cells[side], is_exact) for side in ("player1", "player2"))
        if key1 == key2 if is_exact else match_key(player1) == match_key(player2):
            raise BadCell(f"{quoted(player1)} cannot play against themselves")
        cells = with_sides_by_winner(cells)
        day, moment = self._when(cells.get("date", ""))
        if cells.get("played_at"):
            moment = self._read_when(cells["played_at"])[1]
        army1, army2, scenario, event = (
            _optional_name(cells.get(field, ""), is_exact)
            for field in ("army1", "army2", "scenario", "event")
        )
        return GameRow(
            line=line,
            day=day,
            moment=moment,
            round=NO_ROUND if is_exact else _round(cells.get("round", "")),
            event=event,
            player1=player1,
            player2=player2,
            outcome=read_outcome(cells),
            army1=army1,
            army2=army2,
            scenario=scenario,
            points=read_whole_number(cells.get("points", ""), "a points size") or None,
            ranked=_ranked(cells.get("ranked", ""), default=self._options.ranked),
            key1=key1 if is_exact else "",
            key2=key2 if is_exact else "",
            notes=cells.get("notes", ""),
        )

    def bye(self, line: int, cells: Cells) -> GameRow | None:
        """None unless it counts as a win in an event's round."""
        round, event = _round(cells.get("round", "")), _optional_name(cells.get("event", ""))
        names = [cells[side] for side in ("player1", "player2") if not _says_bye(cells[side])]
        if not event or round == NO_ROUND or not names:
            return None
        try:
            result = read_outcome(cells).result
        except BadCell:
            result = None
        if result == float(_says_bye(cells["player1"])):
            # Losing to the bye is how some programs show an absence.
            return None
        day, moment = self._when(cells.get("date", ""))
        return GameRow(
            line, day, moment, round, event, _player(names[0]), "", Outcome(1, None, None)
        )

    def _read_when(self, cell: str) -> tuple[date, datetime | None]:
        if is_blank(cell):
            if self._options.undated is None:
                raise BadCell(NO_DATE)
            return self._options.undated, None
        read = read_date(cell, self._order, self._today)
        if not isinstance(read, datetime):
            return read, None
        try:
            local = read.astimezone(self._zone) if read.tzinfo else read.replace(tzinfo=self._zone)
        except (ValueError, OverflowError) as error:
            raise BadCell("its date is out of range") from error
        return local.date(), local


def _says_bye(cell: str) -> bool:
    return match_key(cell).strip(" .-*()[]<>") == "bye"


def _player(cell: str, is_exact: bool = False) -> str:
    # Fewer words than for a blank cell: Nan and Na are names.
    is_placeholder = cell.lower() in ("n/a", "#n/a", "null", "unknown", "tbd")
    if not cell or (not is_exact and (is_placeholder or not any(map(str.isalnum, cell)))):
        raise BadCell("a player's name is missing")
    return _optional_name(cell, is_exact=True)


def _optional_name(cell: str, is_exact: bool = False) -> str:
    if len(cell) > MAX_NAME_LENGTH:
        raise BadCell(f"{quoted(cell)} is longer than {MAX_NAME_LENGTH} characters")
    return "" if not is_exact and is_blank(cell) else cell


@lru_cache(1024)
def _round(cell: str) -> int:
    if is_blank(cell):
        return NO_ROUND
    words = match_key(cell)
    for at, name in enumerate(_NAMED_ROUNDS):
        if re.search(name, words):
            return _FIRST_NAMED_ROUND + at
    if (first_word := words.partition(" ")[0]) in _ORDINALS:
        return _ORDINALS.index(first_word) + 1
    # As in "R2", "Swiss round 2" or "2nd game".
    labelled = re.fullmatch(r"[^\d-]*?(\d{1,6})[^\d]*", words)
    number = int(labelled[1]) if labelled else read_whole_number(words, "a round")
    if number is None or number < 0:
        raise BadCell(f"{quoted(cell)} is not a round")
    return number


def _ranked(cell: str, *, default: bool) -> bool:
    if is_blank(cell):
        return default
    if cell.lower() not in _RANKED:
        raise BadCell(f"{quoted(cell)} does not say whether the game is ranked; write yes or no")
    return _RANKED[cell.lower()]
