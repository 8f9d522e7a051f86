"""Players' wins, draws and losses against each other."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from games.models import Game, GameSystem, Result
from players.models import Player


class HeadToHead:
    """The records between some players in one system, casual games included, from one query."""

    def __init__(self, system: GameSystem, players: Iterable[Player], *, before: datetime) -> None:
        ids = {player.pk for player in players}
        games = Game.objects.counted().filter(
            system=system, player1__in=ids, player2__in=ids, played_at__lt=before
        )
        self._results = Counter(games.values_list("player1", "player2", "result"))

    def record(self, one: Player, two: Player) -> list[int]:
        """The first player's wins, draws and losses."""
        return [
            self._results[one.pk, two.pk, result] + self._results[two.pk, one.pk, result.opposite]
            for result in Result
        ]
