"""Registers the lookups that every app's queries use, and sets up each new connection."""

from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        from core import lookups  # noqa: F401

        connection_created.connect(_turn_off_jit)


def _turn_off_jit(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """On a large site, PostgreSQL would take seconds to compile a query that runs in 10 ms."""
    if connection.vendor == "postgresql":
        # Not as an option of the connection, which a pooler in front of the database may refuse.
        with connection.cursor() as cursor:
            cursor.execute("SET jit = off")
