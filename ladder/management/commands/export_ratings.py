from typing import Any

from django.core.management import CommandParser

from ladder.management.base import LadderCommand, system_by_slug
from players.spreadsheets import write_csv
from ratings.board import Board
from ratings.queries import is_behind
from ratings.updating import catch_up_now

HEADER = ("rank", "player", "rating", "games", "wins", "draws", "losses", "provisional")


class Command(LadderCommand):
    help = "Writes a system's whole leaderboard, inactive players included, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--system", required=True, metavar="SLUG")

    def handle(self, *args: Any, **options: Any) -> None:
        system = system_by_slug(options["system"])
        if is_behind(system.pk):
            catch_up_now(system.pk)
        board = Board(system, inactive=True)
        rows = [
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
        write_csv(self.stdout, [HEADER, *rows])
