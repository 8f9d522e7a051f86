"""Has the leagues listen to `games`."""

from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "events"

    def ready(self) -> None:
        from events.services import league_games  # noqa: F401
