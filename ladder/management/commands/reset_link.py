"""`reset_link`: prints a link that sets an account's password."""

from typing import Any

from django.core.management import CommandError, CommandParser

from ladder.management.base import LadderCommand
from players.models import User
from players.services.people import password_reset_link


class Command(LadderCommand):
    help = "Prints a link that sets an account's password, for when no admin can sign in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, **options: Any) -> None:
        user = User.objects.filter(email__iexact=options["email"]).first()
        if user is None:
            raise CommandError(f"No account has the email {options['email']}.")
        self.stdout.write(password_reset_link(user=user, actor=None))
