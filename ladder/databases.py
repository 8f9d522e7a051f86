"""Two things that Django's connection does not offer."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.utils import ConnectionHandler

_in_snapshot = ContextVar("in_snapshot", default=False)


@contextmanager
def other_database(file: Path | str = ":memory:") -> Iterator[None]:
    """Stands an unmigrated SQLite database in for the site's own."""
    real = connections[DEFAULT_DB_ALIAS]
    config = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    stand_in = connections[DEFAULT_DB_ALIAS] = ConnectionHandler(config)[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        stand_in.close()
        connections[DEFAULT_DB_ALIAS] = real


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees one moment. Unlike `atomic` on SQLite, it holds up no writer."""
    if connection.in_atomic_block or _in_snapshot.get():
        yield
        return
    steady = " ISOLATION LEVEL REPEATABLE READ READ ONLY" * (connection.vendor == "postgresql")
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{steady}")
        _in_snapshot.set(True)
        try:
            yield
        finally:
            _in_snapshot.set(False)
            cursor.execute("ROLLBACK")
