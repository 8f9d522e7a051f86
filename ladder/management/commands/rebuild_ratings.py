"""`rebuild_ratings`: replays the ratings from the start, or checks them."""

from typing import Any

from django.core.management import CommandError, CommandParser

from games.models import GameSystem
from ladder.management.base import LadderCommand, system_by_slug
from ratings.ledger.updating import rebuild
from ratings.ledger.verification import differences
from ratings.stats.current import is_behind


class Command(LadderCommand):
    help = "Replays ratings from the first game."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--system", metavar="SLUG", help="this system only")
        parser.add_argument(
            "--check", action="store_true", help="change nothing, and fail on any difference"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        slug = options["system"]
        systems = [system_by_slug(slug)] if slug else list(GameSystem.objects.all())
        if not options["check"]:
            for system in systems:
                rebuild(system.pk)
                self.say(f"{system.slug}: rebuilt.")
        elif wrong := [system.slug for system in systems if not self._check(system)]:
            raise CommandError(
                f"Stored ratings differ from a fresh replay in {', '.join(wrong)}. "
                "Run rebuild_ratings without --check to mend them."
            )

    def _check(self, system: GameSystem) -> bool:
        found = differences(system.pk)
        for difference in found[:10] or ["the stored ratings equal a fresh replay"]:
            self.say(f"{system.slug}: {difference}.")
        if found and is_behind(system.pk):
            self.say(f"{system.slug}: some changes are still waiting to be rated.")
        return not found
