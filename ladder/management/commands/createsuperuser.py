"""`createsuperuser`: says how the first admin is really made."""

from typing import Any

from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    """Stands in for Django's, which would make an account that has no player."""

    help = "Not used here: the first admin comes from the link that serve prints."

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError(
            "Run serve and open the link it prints to create the first admin. "
            "If you are locked out, run reset_link EMAIL."
        )
