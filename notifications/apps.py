"""Finds each app's `notices` module, whose kinds and channels register themselves."""

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class NotificationsConfig(AppConfig):
    name = "notifications"

    def ready(self) -> None:
        from notifications import devices  # noqa: F401  (listens for signing in and out)
        from notifications.channels import account_mail, crowd, mail, push  # noqa: F401

        autodiscover_modules("notices")
