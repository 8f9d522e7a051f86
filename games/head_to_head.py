"""Players' wins, draws and losses against each other."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet

from core.prepared import prepared
from games.models import Game, GameSystem, Result
from players.models import Player


class HeadToHead:
    """The records between some players in one system, casual games included, from one query."""

    def __init__(self, system: GameSystem, players: Iterable[Player], *, before: datetime) -> None:
        self._results = Counter(_results_among({player.pk for player in players}, system, before))

    def record(self, one: Player, two: Player) -> list[int]:
        """The first player's wins, draws and losses."""
        return [
            self._results[one.pk, two.pk, result] + self._results[two.pk, one.pk, result.opposite]
            for result in Result
        ]


@prepared
def _results_among(
    player_ids: set[int], system: GameSystem, before: datetime
) -> QuerySet[Game, tuple[int, int, str]]:
    games = Game.objects.counted().filter(
        system=system, player1__in=player_ids, player2__in=player_ids, played_at__lt=before
    )
    return games.values_list("player1", "player2", "result")
