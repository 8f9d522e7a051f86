from typing import Any

from django.core.management import CommandParser

from games.models import GameSystem
from ladder.management.base import LadderCommand, system_by_slug
from players.spreadsheets import write_csv
from ratings.armies import army_board
from ratings.board import Board
from ratings.queries import is_behind
from ratings.updating import catch_up_now

HEADER = ("rank", "player", "rating", "games", "wins", "draws", "losses", "provisional")
ARMY_HEADER = ("rank", "army", "rating", "games", "edge", "wins", "draws", "losses", "provisional")


class Command(LadderCommand):
    help = "Writes a system's whole leaderboard, inactive players included, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--system", required=True, metavar="SLUG")
        parser.add_argument("--armies", action="store_true", help="the armies' board instead")

    def handle(self, *args: Any, **options: Any) -> None:
        system = system_by_slug(options["system"])
        if is_behind(system.pk):
            catch_up_now(system.pk)
        rows = self._armies(system) if options["armies"] else self._players(system)
        write_csv(self.stdout, [ARMY_HEADER if options["armies"] else HEADER, *rows])

    def _armies(self, system: GameSystem) -> list[tuple[str | float, ...]]:
        return [
            (
                *(place.rank, place.army.name, place.rating.value, place.tally.games),
                round(place.edge, 2),
                *(place.tally.wins, place.tally.draws, place.tally.losses),
                place.rating.provisional,
            )
            for place in army_board(system)
        ]

    def _players(self, system: GameSystem) -> list[tuple[str | float, ...]]:
        board = Board(system, inactive=True)
        return [
            (
                place.rank,
                place.player.name,
                place.rating.value,
                place.standing.games,
                place.standing.wins,
                place.standing.draws,
                place.standing.losses,
                place.rating.provisional,
            )
            for place in board.places(board.standings())
        ]
