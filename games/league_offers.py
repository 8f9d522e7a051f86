"""The leagues that a game could count for, which `events` knows and the Record form offers."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from games.models import Game, GameSystem
from games.signals import league_offers_wanted
from players.models import Player


class LeagueOffer(NamedTuple):
    slug: str
    label: str
    # Counts a game as the given player's doing, and returns what to tell them.
    count_game: Callable[[Game, Player], str]


def league_offers(system: GameSystem, players: Sequence[Player]) -> list[LeagueOffer]:
    """With fewer than two players, those that might fit once both are known."""
    answers: list[Any] = league_offers_wanted.send(Game, system=system, players=players)
    return [offer for _receiver, offers in answers for offer in offers]
