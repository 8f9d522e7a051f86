"""Finds names that may be another spelling of one another, without comparing every pair."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from more_itertools import unique_everseen

from core.names import search_key

# Looking for typing slips takes a key for every letter, which is too much memory past this.
MAX_NAMES_FOR_TYPOS = 5000
MIN_LETTERS_FOR_TYPOS = 6
# A shortening that fits more names than this, such as a common first name, suggests nothing.
MAX_SIMILAR = 4


class SimilarNames:
    """Alike are: accents, punctuation and word order; one slip; an initial; a first name alone."""

    def __init__(self, names: Iterable[str]) -> None:
        names = list(dict.fromkeys(names))
        self._slips = len(names) <= MAX_NAMES_FOR_TYPOS
        self._spelled: defaultdict[str, list[str]] = defaultdict(list)
        self._shortened: defaultdict[str, list[str]] = defaultdict(list)
        for name in names:
            words = _words(name)
            for key in self._spellings(words):
                self._spelled[key].append(name)
            for key in _shortenings(words):
                self._shortened[key].append(name)

    def like(self, name: str) -> list[str]:
        """The closest first, and never the name itself."""
        words = _words(name)
        groups = [self._spelled.get(key, []) for key in self._spellings(words)]
        looser = [self._shortened.get("".join(words), [])]
        looser += [self._spelled.get(key, []) for key in _shortenings(words)]
        groups += [group for group in looser if len(group) <= MAX_SIMILAR]
        found = unique_everseen(other for group in groups for other in group[: MAX_SIMILAR + 1])
        return [other for other in found if other != name][:MAX_SIMILAR]

    def _spellings(self, words: list[str]) -> list[str]:
        joined = "".join(words)
        keys = [joined, "".join(sorted(words))]
        if self._slips and len(joined) >= MIN_LETTERS_FOR_TYPOS:
            # Digits and initials are what tell "Ann B" from "Ann C", so they are no slip.
            for at, word in enumerate(words):
                before, after = "".join(words[:at]), "".join(words[at + 1 :])
                slips = range(len(word)) if len(word) > 2 and word.isalpha() else ()
                keys += [f"{before}{word[:slip]}{word[slip + 1 :]}{after}" for slip in slips]
        return [key for key in dict.fromkeys(keys) if key]


def _words(name: str) -> list[str]:
    return re.findall("[a-z0-9]+", search_key(name).replace("'", ""))


def _shortenings(words: list[str]) -> Iterator[str]:
    if len(words) > 1 and len(words[-1]) > 1 and words[-1].isalpha():
        first, last = words[0], words[-1]
        yield from dict.fromkeys([first, first + last[0], first[0] + last, first + last])
