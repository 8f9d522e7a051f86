"""What a column can hold, and the headers that people give each."""

import re
from itertools import product

from core.names import search_key

_SIDES = {
    "1": ["1", "a", "one", "p1", "player1", "playera", "playerone", "home", "white", "my"],
    "2": [
        *("2", "b", "two", "p2", "player2", "playerb", "playertwo", "away", "black"),
        *("opponent", "opp"),
    ],
}
_SIDED_NOUNS = {
    "player": ["player", "name", "playername", "coach", "team"],
    "score": ["score", "vp", "vps", "victorypoints", "goals", "points", "pts"],
    "army": ["army", "faction", "race", "character"],
    "result": ["result", "outcome"],
}
_PLAIN = {
    "date": [
        *("date", "dateplayed", "playedon", "playedat", "gamedate", "matchdate", "eventdate"),
        *("played", "datetime", "timestamp", "day"),
    ],
    "result": ["result", "outcome"],
    "score": ["score", "finalscore"],
    "winner": ["winner", "wonby", "winnername"],
    "loser": ["loser", "losername"],
    "draw": ["draw", "isdraw", "tie", "drawn"],
    "scenario": ["scenario", "mission", "battleplan"],
    "points": ["points", "pointssize", "pointslimit", "gamesize"],
    "event": ["event", "eventname", "tournament", "tournamentname"],
    "round": ["round", "rnd", "roundnumber"],
    "ranked": ["ranked", "rated"],
    "system": ["system", "gamesystem"],
}
# Read only from Escalade's own export, which the two keys mark.
KEY_HEADERS = {"key1": "player1key", "key2": "player2key"}
EXPORT_HEADERS = KEY_HEADERS | {"played_at": "playedat", "status": "status", "notes": "notes"}


def _sided(noun: str, sides: list[str]) -> list[str]:
    return [header for side in sides for header in (noun + side, side + noun)]


def _spellings() -> dict[str, list[str]]:
    """Each field's headers, the standard one first."""
    spellings = dict(_PLAIN)
    for (field, nouns), (number, sides) in product(_SIDED_NOUNS.items(), _SIDES.items()):
        alone = [side for side in sides if len(side) > 1] if field == "player" else []
        spellings[field + number] = [h for noun in nouns for h in _sided(noun, sides)] + alone
    for side, field in product(("winner", "loser"), ("score", "army")):
        nouns = _SIDED_NOUNS[field]
        spellings[f"{side}_{field}"] = [h for noun in nouns for h in (side + noun, noun + side)]
    return spellings


HEADER_SPELLINGS = _spellings()
FIELDS = sorted([*HEADER_SPELLINGS, *EXPORT_HEADERS])


def header_key(header: str) -> str:
    return re.sub("[^a-z0-9]", "", search_key(header[:100]).replace("'s ", " "))


def by_header(keys: list[str]) -> dict[str, int]:
    """The fields among these header keys, each with its column."""
    spellings, present = HEADER_SPELLINGS, set(keys)
    if present.issuperset(KEY_HEADERS.values()):
        spellings = spellings | {field: [key] for field, key in EXPORT_HEADERS.items()}
    columns: dict[str, int] = {}
    for field, headers in spellings.items():
        if found := next((header for header in headers if header in present), None):
            columns[field] = keys.index(found)
    # As in "Player, Opponent".
    if "player2" in columns and (alone := present & {"player", "name"}):
        columns.setdefault("player1", keys.index(max(alone)))
    for field in ("score", "army", "result"):
        if (at := _unmarked_first_side(field, columns, keys)) is not None:
            columns = {other: column for other, column in columns.items() if column != at}
            columns[f"{field}1"] = at
    return columns


def _unmarked_first_side(field: str, columns: dict[str, int], keys: list[str]) -> int | None:
    """As in "VP, Opp VP", where only the second side's header names its side."""
    if f"{field}1" in columns or f"{field}2" not in columns:
        return None
    second = keys[columns[f"{field}2"]]
    for noun in _SIDED_NOUNS[field]:
        if noun in keys and second in _sided(noun, _SIDES["2"]):
            return keys.index(noun)
    return None
