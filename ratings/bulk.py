from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import DateField, Field, Model

# SQLite's waiting writers poll, so back-to-back transactions would starve them.
BREATHER_SECONDS = 0.02


def insert_rows(model: type[Model], fields: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Several times faster than `bulk_create`, which builds an instance for every row."""
    by_name: dict[str, Field[Any, Any]] = {f.attname: f for f in model._meta.concrete_fields}
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(by_name[name].column)) for name in fields)
    target = f"{quote(model._meta.db_table)} ({columns})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        adapted = [
            _for_sqlite(by_name[name], column)
            for name, column in zip(fields, zip(*rows, strict=True), strict=bool(rows))
        ]
        placeholders = ", ".join(["%s"] * len(fields))
        cursor.executemany(
            f"INSERT INTO {target} VALUES ({placeholders})", list(zip(*adapted, strict=True))
        )


def _for_sqlite(field: Field[Any, Any], column: Sequence[Any]) -> Sequence[Any]:
    if not isinstance(field, DateField):
        return column
    adapt = lru_cache(None)(lambda value: field.get_db_prep_value(value, connection))
    return [adapt(value) for value in column]
