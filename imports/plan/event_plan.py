"""One event as an import would make it, or add to it."""

from dataclasses import dataclass, field

from events.models import Event
from imports.plan.names import MatchedRow
from imports.reading.event_details import EventDetails
from imports.reading.rows import GameRow
from players.models import Player


@dataclass
class EventPlan:
    name: str
    # One that an earlier import made, where this file has more of it.
    existing: Event | None
    # Each with the number of its round.
    games: list[tuple[int, MatchedRow]] = field(default_factory=list)
    byes: list[tuple[int, GameRow, Player]] = field(default_factory=list)
    _seats: set[tuple[int, int]] = field(default_factory=set)
    forfeits: list[tuple[int, GameRow, Player, Player]] = field(default_factory=list)
    # From Escalade's own export.
    details: EventDetails | None = None

    def seat(self, round: int, *players: Player) -> Player | None:
        """Returns whoever already has a table in that round, and then seats nobody."""
        # A new guest has no id yet, but is one object wherever the file names them.
        seats = {(round, player.pk or -id(player)): player for player in players}
        if taken := seats.keys() & self._seats:
            return seats[taken.pop()]
        self._seats.update(seats)
        return None

    @property
    def players(self) -> int:
        return len({player for _round, player in self._seats})

    @property
    def unplayed(self) -> list[tuple[int, GameRow, list[Player]]]:
        """Its byes and forfeits."""
        byes = [(round, row, [player]) for round, row, player in self.byes]
        return byes + [(round, row, [one, two]) for round, row, one, two in self.forfeits]


class NotAnEvent(Exception):
    """Its games come in alone. With no reason given, part of it is here already."""
