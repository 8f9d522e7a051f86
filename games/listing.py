"""Pages of a long list of games, which cost the same wherever they are in it."""

from collections.abc import Sequence
from functools import cached_property
from typing import overload

from games.models import Game
from games.models.game import GameQuerySet


class NewestFirst(Sequence[Game]):
    """A slice finds its ids in an index, from the nearer end, and then reads just those games.

    With a plain OFFSET, the database would join every game that it skips to its players and armies.
    """

    def __init__(self, games: GameQuerySet) -> None:
        self._games = games.newest_first()

    @cached_property
    def _count(self) -> int:
        return self._games.count()

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> list[Game]: ...
    def __getitem__(self, index: int | slice) -> Game | list[Game]:
        if isinstance(index, int):
            at = range(len(self))[index]
            return self[at : at + 1][0]
        start, stop, step = index.indices(len(self))
        ids = self._games.values_list("pk", flat=True)
        if start > len(self) - stop:
            ids, start, stop = ids.reverse(), len(self) - stop, len(self) - start
        games = Game.objects.filter(pk__in=list(ids[start:stop]))
        return list(games.with_names().newest_first())[::step]
