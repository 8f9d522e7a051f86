"""Saves many instances of one model in a fixed number of queries.

Django's own bulk methods build an expression for every value, and on SQLite split the rows into
a query for every 999 values. Before SQLite 3.35 they also leave new rows without their ids.
"""

import json
from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Field, JSONField, Model

from core.bulk import insert_rows


def create_all(rows: Sequence[Model]) -> None:
    """Gives them ids that rise in order. Whatever they point at was saved before being assigned."""
    if not rows:
        return
    model, connection = type(rows[0]), connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    names, columns = [field.attname for field in fields], [_column(rows, it) for it in fields]
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [model._meta.db_table, len(rows)],
            )
            ids: Sequence[int] = sorted(pk for [pk] in cursor.fetchall())
            insert_rows(model, ["id", *names], list(zip(ids, *columns, strict=True)))
        else:
            insert_rows(model, names, list(zip(*columns, strict=True)))
            # SQLite has one writer, so the ids have no gaps.
            cursor.execute("SELECT last_insert_rowid()")
            [last] = cursor.fetchone()
            ids = range(last - len(rows) + 1, last + 1)
    for row, pk in zip(rows, ids, strict=True):
        row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update_all(rows: Sequence[Model], names: Sequence[str]) -> None:
    """Saves the named fields of each."""
    if not rows:
        return
    meta, connection = rows[0]._meta, connections[DEFAULT_DB_ALIAS]
    by_name, quote = {it.name: it for it in meta.concrete_fields}, connection.ops.quote_name
    fields = [by_name[name] for name in names]
    columns = ", ".join(f"{quote(str(field.column))} = %s" for field in fields)
    values = [
        [*(it.get_db_prep_save(getattr(row, it.attname), connection) for it in fields), row.pk]
        for row in rows
    ]
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quote(meta.db_table)} SET {columns} WHERE id = %s", values)


def _column(rows: Sequence[Model], field: Field[Any, Any]) -> list[Any]:
    values = [getattr(row, field.attname) for row in rows]
    if isinstance(field, JSONField):
        return [json.dumps(value, cls=field.encoder) for value in values]
    return values
