"""`backup`: writes the whole site to one file."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from ladder.backups.contents import site_contents
from ladder.backups.format import is_backup
from ladder.backups.writing import write_backup
from ladder.databases import snapshot
from ladder.management.base import LadderCommand, where_the_site_is
from players.models import Player

_WHICH_SITE = "Set DATA_DIR or DATABASE_URL as they are for serve."


class Command(LadderCommand):
    help = "Writes the whole site to one file. The site can stay up meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def start_new_site(self) -> None:
        raise CommandError(f"There is no site in {where_the_site_is()}. {_WHICH_SITE}")

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"])
        try:
            is_taken = path.exists() and not (path.is_file() and not path.stat().st_size)
            if is_taken and not (path.is_file() and is_backup(path)):
                raise CommandError(
                    f"{path} is there already and is no backup. Choose another name."
                )
            if not Player.objects.exists():
                unused = f"Nobody has used the site in {where_the_site_is()}."
                if is_taken:
                    raise CommandError(f"{unused} It must not replace {path}. {_WHICH_SITE}")
                self.say(f"{unused} {_WHICH_SITE}")
            with snapshot():
                write_backup(path)
                contents = site_contents()
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
        self.say(f"Backed up {contents} from {where_the_site_is()} to {path}.")
