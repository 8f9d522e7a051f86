import re
from argparse import ArgumentTypeError
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from games.models import GameSystem
from imports.importing import import_sheet
from imports.reading.errors import Refusal
from imports.reading.sheet import ReadOptions, read_sheet
from imports.report import report
from ladder.management.base import LadderCommand, system_by_slug
from players.models import SiteSettings
from players.names import tidy
from ratings.updating import catch_up_now


def field_and_header(argument: str) -> tuple[str, str]:
    field, _, header = argument.partition("=")
    if not field or not header:
        raise ArgumentTypeError(f'"{argument}" is not FIELD=HEADER')
    return field.strip().lower(), header


def day(argument: str) -> date:
    try:
        return date.fromisoformat(argument)
    except ValueError as error:
        raise ArgumentTypeError(f'"{argument}" is not a date such as 2025-03-04') from error


class Command(LadderCommand):
    help = "Imports games from a CSV or TSV file, whole or not at all."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", type=Path)
        add("--system", required=True, metavar="SLUG")
        add("--create-system", action="store_true", help="add the system if the site lacks it")
        add("--ranked", action="store_true", help="for rows whose ranked column does not say")
        add("--dry-run", action="store_true", help="report, and write nothing")
        add("--skip-invalid", action="store_true", help="leave bad rows out")
        add("--date-order", choices=["dmy", "mdy"], help="for dates such as 04/03/2025")
        add(
            "--map",
            type=field_and_header,
            action="extend",
            nargs="+",
            default=[],
            metavar="FIELD=HEADER",
            help="take a field from the column with this header",
        )
        add("--encoding", help="such as windows-1250")
        add("--undated", type=day, metavar="DATE", help="the date for rows that have none")

    def handle(self, *args: Any, **options: Any) -> None:
        path, site = Path(options["file"]), SiteSettings.load()
        try:
            data = path.read_bytes()
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
        system = self._system(options["system"], create=options["create_system"])
        read_options = ReadOptions(
            encoding=options["encoding"],
            mapping=dict(options["map"]),
            date_order=options["date_order"],
            undated=options["undated"],
            ranked=options["ranked"],
        )
        try:
            sheet = read_sheet(data, read_options, today=site.today(), zone=site.zone)
            plan = import_sheet(
                sheet=sheet,
                system=system,
                label=tidy(path.name.encode(errors="replace").decode()),
                skip_invalid=options["skip_invalid"],
                dry_run=options["dry_run"],
            )
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        if not options["dry_run"]:
            catch_up_now(system.pk)
        for line in report(sheet, plan, dry_run=options["dry_run"]):
            self.say(line)

    def _system(self, slug: str, *, create: bool) -> GameSystem:
        if not create or GameSystem.objects.filter(slug=slug).exists():
            system = system_by_slug(slug, hint=" Add it with --create-system.")
            if system.archived:
                raise CommandError(f"{system.name} is archived and takes no new games.")
            return system
        if not re.fullmatch("[a-z0-9][-_a-z0-9]{0,49}", slug):
            raise CommandError("A system's slug is up to 50 small letters, digits and hyphens.")
        return GameSystem(slug=slug, name=re.sub("[-_]+", " ", slug).strip().title())
