"""Finds the header, and which column holds what."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, product

from imports.reading.errors import Refusal, quoted
from imports.reading.text import DELIMITERS, Line, lines_of
from players.names import match_key, search_key

MOST_TITLE_ROWS = 30

_SIDES = {
    "1": ["1", "a", "one", "p1", "player1", "playera", "playerone", "home", "white"],
    "2": ["2", "b", "two", "p2", "player2", "playerb", "playertwo", "away", "black", "opponent"],
}
_SIDED_NOUNS = {
    "player": ["player", "name", "playername", "coach", "team"],
    "score": ["score", "vp", "vps", "victorypoints", "goals", "points", "pts"],
    "army": ["army", "faction", "race", "character"],
    "result": ["result", "outcome"],
}
_PLAIN = {
    "date": [
        "date",
        "dateplayed",
        "playedon",
        "playedat",
        "gamedate",
        "matchdate",
        "eventdate",
        "played",
        "datetime",
        "timestamp",
        "day",
    ],
    "result": ["result", "outcome"],
    "score": ["score", "finalscore"],
    "winner": ["winner", "wonby", "winnername"],
    "loser": ["loser", "losername"],
    "scenario": ["scenario", "mission", "battleplan"],
    "points": ["points", "pointssize", "pointslimit", "gamesize"],
    "event": ["event", "eventname"],
    "round": ["round", "rnd"],
    "ranked": ["ranked", "rated"],
}


def _spellings() -> dict[str, list[str]]:
    """Each field's headers, the standard one first."""
    spellings = dict(_PLAIN)
    for (field, nouns), (number, sides) in product(_SIDED_NOUNS.items(), _SIDES.items()):
        alone = [side for side in sides if len(side) > 1] if field == "player" else []
        pairs = product(nouns, sides)
        spellings[field + number] = [
            *(header for noun, side in pairs for header in (noun + side, side + noun)),
            *alone,
        ]
    for side, field in product(("winner", "loser"), ("score", "army")):
        nouns = _SIDED_NOUNS[field]
        spellings[f"{side}_{field}"] = [h for noun in nouns for h in (side + noun, noun + side)]
    return spellings


SPELLINGS = _spellings()
FIELDS = sorted(SPELLINGS)


@dataclass(frozen=True)
class Table:
    header: Line
    columns: dict[str, int]
    body: Iterator[Line]

    def cells_of(self, line: Line) -> dict[str, str]:
        cells = line.cells
        return {field: cells[at] if at < len(cells) else "" for field, at in self.columns.items()}


def find_table(text: str, mapping: Mapping[str, str]) -> Table:
    """Tries each delimiter on the first rows. `mapping` names the headers that a person chose."""
    if unknown := mapping.keys() - SPELLINGS.keys():
        raise Refusal(f"There is no field {min(unknown)}. The fields are {', '.join(FIELDS)}.")
    candidates: list[tuple[int, Line, str]] = []
    unreadable = None
    for delimiter in DELIMITERS:
        try:
            for line in islice(lines_of(text, delimiter), MOST_TITLE_ROWS):
                candidates.append((len(_columns(line, mapping)), line, delimiter))
        except Refusal as refusal:
            unreadable = unreadable or refusal
    if not candidates:
        raise unreadable or Refusal("The file is empty.")
    _known, header, delimiter = max(candidates, key=lambda candidate: candidate[0])
    columns = _columns(header, mapping)
    _check(header, columns, mapping)
    body = (line for line in lines_of(text, delimiter) if line.number > header.number)
    return Table(header, columns, body)


def _key(header: str) -> str:
    return re.sub("[^a-z0-9]", "", search_key(header).replace("'s ", " "))


def _columns(header: Line, mapping: Mapping[str, str]) -> dict[str, int]:
    exact = [match_key(cell) for cell in header.cells]
    columns = {
        field: exact.index(match_key(name))
        for field, name in mapping.items()
        if match_key(name) in exact
    }
    keys = ["" if at in columns.values() else _key(cell) for at, cell in enumerate(header.cells)]
    for field, spellings in SPELLINGS.items():
        found = next((spelling for spelling in spellings if spelling in keys), None)
        if found and field not in mapping:
            columns[field] = keys.index(found)
    return columns


def _check(header: Line, columns: dict[str, int], mapping: Mapping[str, str]) -> None:
    has = columns.keys()
    seen = f"Line {header.number} has {', '.join(quoted(c) for c in header.cells[:15] if c)}."
    if missing := [name for field, name in mapping.items() if field not in has]:
        raise Refusal(f"No column is headed {quoted(missing[0])}. {seen}")
    by_winner = {"winner", "loser"} <= has
    if not (by_winner or {"player1", "player2"} <= has):
        raise Refusal(
            f"There is no header row with the columns player1 and player2. {seen} "
            "Add one, or name the columns with --map FIELD=HEADER."
        )
    outcomes = [{"result"}, {"winner"}, {"score"}, {"score1", "score2"}, {"result1", "result2"}]
    if not any(fields <= has for fields in outcomes):
        raise Refusal(
            f"There is no result column, nor score1 and score2. {seen} "
            "Name one with --map result=HEADER."
        )
    keys = [_key(cell) for cell in header.cells]
    for field, at in columns.items():
        if field not in mapping and keys.count(keys[at]) > 1:
            raise Refusal(f"Two columns are headed {quoted(header.cells[at])}. Rename one.")
