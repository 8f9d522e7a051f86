from pathlib import Path

import pytest
from django.db import connection

from core.statements import run_often
from ladder.environment import database


@pytest.mark.postgres
def test_postgresql_compiles_no_query(db):
    with connection.cursor() as cursor:
        cursor.execute("SHOW jit")
        assert cursor.fetchone() == ("off",)


@pytest.mark.postgres
@pytest.mark.parametrize(("query", "kept"), [("", 1), ("?disable_server_side_cursors=True", 0)])
def test_postgresql_keeps_a_busy_querys_plan_unless_it_is_behind_a_pooler(
    db, monkeypatch, query, kept
):
    options = database(f"postgres://host/name{query}", Path())["OPTIONS"]
    monkeypatch.setitem(connection.settings_dict, "OPTIONS", options)
    sql = f"SELECT %s + {kept} AS busy_{kept}"
    assert [run_often(sql, [it]) for it in range(3)] == [[(it + kept,)] for it in range(3)]
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        assert sum(f"busy_{kept}" in it for [it] in cursor.fetchall()) == kept
