"""Connects changes in `games` to the ratings."""

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from games.signals import history_changed
        from ratings.tasks import mark_stale

        history_changed.connect(mark_stale)
