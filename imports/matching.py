"""Finds whom and what a file's names mean, and makes unsaved rows for those that are new."""

import re
from collections import defaultdict
from difflib import get_close_matches
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from games.models import Army, GameSystem, Scenario
from imports.reading.errors import BadCell, quoted
from imports.reading.sheet import Row
from players.models import Player
from players.names import match_key, search_key

Named = TypeVar("Named", Player, Army, Scenario)

# Past this many comparisons, only names that differ in accents or punctuation are pointed out.
MOST_COMPARISONS = 200_000


class Entry(NamedTuple):
    """A row with its names looked up."""

    row: Row
    player1: Player
    player2: Player
    army1: Army | None
    army2: Army | None
    scenario: Scenario | None


class Names(Generic[Named]):
    def __init__(self, model: type[Named], known: list[Named]) -> None:
        self._model: type[Named] = model
        self._known: list[Named] = known
        self._key = cache(match_key)
        self._by_key: defaultdict[str, list[Named]] = defaultdict(list)
        for row in known:
            self._by_key[match_key(row.name)].append(row)

    def also_known_as(self, spelling: str, row: Named) -> None:
        self._by_key.setdefault(match_key(spelling), [row])

    def find(self, name: str) -> Named:
        """The first spelling of a new name is the one that is kept."""
        found = self._by_key[self._key(name)]
        if not found:
            found.append(self._model(name=name))
        if len(found) > 1 and self._model is Player:
            choices = " or ".join(f'"{_with_slug(row)}"' for row in found)
            raise BadCell(f"{len(found)} players are called {quoted(name)}; write {choices}")
        return found[0]

    def near_matches(self, new: list[Named]) -> dict[str, str]:
        """New names that may be another spelling of a known one, or of each other."""
        known = {_letters(row.name): row.name for row in self._known}
        compare = len(known) * len(new) <= MOST_COMPARISONS
        seen, near = dict(known), {}
        for row in new:
            letters = _letters(row.name)
            if letters in seen:
                near[row.name] = seen[letters]
            elif compare and (close := get_close_matches(letters, known, n=1, cutoff=0.85)):
                near[row.name] = known[close[0]]
            seen.setdefault(letters, row.name)
        return near


def player_names() -> Names[Player]:
    players = list(Player.objects.listed().only("name", "slug"))
    names = Names(Player, players)
    for player in players:
        names.also_known_as(_with_slug(player), player)
    return names


def army_names(system: GameSystem) -> Names[Army]:
    armies = list(Army.objects.filter(system=system)) if system.pk else []
    names = Names(Army, armies)
    for army in armies:
        for alias in army.aliases:
            names.also_known_as(alias, army)
    return names


def scenario_names(system: GameSystem) -> Names[Scenario]:
    return Names(Scenario, list(Scenario.objects.filter(system=system)) if system.pk else [])


def _with_slug(row: Player | Army | Scenario) -> str:
    return f"{row.name} [{getattr(row, 'slug', '')}]"


def _letters(name: str) -> str:
    return re.sub(r"\W", "", search_key(name))
