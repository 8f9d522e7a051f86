"""`backup`: writes the whole site to one file."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from ladder.backups.format import is_backup
from ladder.backups.writing import write_backup
from ladder.management.base import LadderCommand


class Command(LadderCommand):
    help = "Writes the whole site to one file. The site can stay up meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"])
        try:
            is_taken = path.exists() and not (path.is_file() and not path.stat().st_size)
            if is_taken and not (path.is_file() and is_backup(path)):
                raise CommandError(
                    f"{path} is there already and is no backup. Choose another name."
                )
            manifest = write_backup(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
        self.say(f"Backed up {manifest.contents} to {path}.")
