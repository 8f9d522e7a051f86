"""Rounds as people name them, as numbers that sort in the order of play."""

import re
from collections import defaultdict
from functools import lru_cache

from imports.reading.values import as_number, is_blank
from imports.reading.words import plain

NO_ROUND = -1
# A name that says nothing of its place, such as Group or Consolation.
UNORDERED_ROUND = -2
FIRST_NAMED_ROUND = 10**9
# Named rounds come after the numbered ones, in this order.
_NAMED_ROUNDS = (
    "play.?off",
    "(of|top|last) ?128",
    "(of|top|last) ?64",
    "(of|top|last) ?32|1/16",
    "(of|top|last) ?16|1/8|achtel|huitieme|octavos|ottavi|achtste",
    "quart|^qf|(of|top|last) ?8|1/4|viertel|cuartos|cwierc|kwart",
    "semi|^sf|(of|top|last) ?4|1/2|halb|demi|polfina|halve",
    "final|^f$|top ?2|bronze|(third|3rd) place",
)
_BRACKET_SIZES = {128: 1, 64: 2, 32: 3, 16: 4}
# These stages run beside the main rounds, or number their own.
_SIDE_STAGE = re.compile(
    r"qual|prelim|consol|repech|loser|lower|plate|^q\d|^(group|grupp?[aeo]|groupe|groep|poo?ule?)"
    r"\W*\w{0,2}$"
)
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]


@lru_cache(1024)
def round_number(cell: str) -> int:
    if is_blank(cell):
        return NO_ROUND
    words = plain(cell)
    if _SIDE_STAGE.search(words):
        return UNORDERED_ROUND
    for at, name in enumerate(_NAMED_ROUNDS):
        if re.search(name, words):
            return FIRST_NAMED_ROUND + at
    if (first_word := words.partition(" ")[0]) in _ORDINALS:
        return _ORDINALS.index(first_word) + 1
    # As in "R2", "Swiss round 2" or "2nd game".
    labelled = re.fullmatch(r"[^\d-]*?(\d{1,6})[^\d]*", words)
    number = int(labelled[1]) if labelled else as_number(words)
    is_whole = number is not None and number == int(number) and 0 <= number < FIRST_NAMED_ROUND
    return int(number or 0) if is_whole else UNORDERED_ROUND


def renumbered(rounds: list[tuple[str, str]]) -> dict[tuple[str, str], int]:
    """For the events whose rounds do not sort as they are. From (event, round), in row order."""
    by_event: defaultdict[str, list[str]] = defaultdict(list)
    for event, name in dict.fromkeys(rounds):
        by_event[event].append(name)
    numbers: dict[tuple[str, str], int] = {}
    for event, names in by_event.items():
        own = {name: number for name in names if (number := round_number(name)) != NO_ROUND}
        counted = {number for number in own.values() if number < FIRST_NAMED_ROUND}
        if UNORDERED_ROUND in counted:
            numbers |= {(event, name): at for at, name in enumerate(own, 1)}
        elif counted <= _BRACKET_SIZES.keys() and len(counted) < len(own):
            # Beside a semi-final, R32 and R16 count the players who are left.
            sizes = {name: _BRACKET_SIZES[it] for name, it in own.items() if it in counted}
            numbers |= {(event, name): FIRST_NAMED_ROUND + at for name, at in sizes.items()}
    return numbers
