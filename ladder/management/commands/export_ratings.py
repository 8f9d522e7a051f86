"""`export_ratings`: a system's board of players or armies as CSV."""

from typing import Any

from django.core.management import CommandParser

from ladder.management.base import ExportCommand, system_by_slug
from ratings.ledger.updating import catch_up_now
from ratings.stats.armies import army_board
from ratings.stats.board import Board
from ratings.stats.current import is_behind
from ratings.stats.exports import armies_sheet, players_sheet


class Command(ExportCommand):
    help = "Writes a system's whole leaderboard, inactive players included, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--armies", action="store_true", help="the armies' board instead")

    def handle(self, *args: Any, **options: Any) -> None:
        system = system_by_slug(options["system"])
        if is_behind(system.pk):
            catch_up_now(system.pk)
        if options["armies"]:
            rows = armies_sheet(army_board(system))
        else:
            board = Board(system, inactive=True)
            rows = players_sheet(board.places(board.standings()))
        self.write_csv(rows, for_excel=options["excel"])
