"""What the commands share: migration checks, CSV output and argument types."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from core.spreadsheets import CsvRows, csv_chunks
from games.models import GameSystem


class LadderCommand(BaseCommand):
    """Sets up a brand-new database by itself, but leaves upgrading one to `migrate`."""

    # They load every view, which is half of a short command's time.
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        if not MigrationExecutor(connection).loader.applied_migrations:
            self.start_new_site()
        require_migrated()
        return super().execute(*args, **options)

    def start_new_site(self) -> None:
        self.say(f"There was no site in {where_the_site_is()}, so an empty one has been made.")
        call_command("migrate", verbosity=0)

    def say(self, message: str) -> None:
        """Standard output is kept for data."""
        self.stderr.write(message, style_func=str)


class ExportCommand(LadderCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--system", required=True, metavar="SLUG")
        parser.add_argument(
            "--excel", action="store_true", help="start with the mark that tells Excel it is UTF-8"
        )

    def write_csv(self, rows: CsvRows, *, for_excel: bool) -> None:
        for chunk in csv_chunks(rows, for_excel=for_excel):
            self.stdout.write(chunk, ending="")


def where_the_site_is() -> str:
    name = connection.settings_dict["NAME"]
    return str(Path(name).parent) if connection.vendor == "sqlite" else f"the database {name}"


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def require_migrated() -> None:
    if not is_migrated():
        raise CommandError("The database is from an older version. Run migrate first.")


def number_between(least: int, most: int) -> Callable[[str], int]:
    def number(argument: str) -> int:
        if not argument.isdecimal() or not least <= int(argument) <= most:
            raise ArgumentTypeError(f"give a number from {least} to {most}")
        return int(argument)

    return number


def system_by_slug(slug: str, hint: str = "") -> GameSystem:
    system = GameSystem.objects.filter(slug=slug).first()
    if system is None:
        slugs = ", ".join(GameSystem.objects.values_list("slug", flat=True)) or "none"
        raise CommandError(f'There is no game system "{slug}". This site has: {slugs}.{hint}')
    return system
