import pytest
from django.db import connection
from django.utils import timezone

from core.bulk import insert_rows, refresh_statistics
from ratings.models import StaleMark


def test_sqlites_statistics_come_from_every_row(system):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL keeps its own")
    now = timezone.now()
    insert_rows(StaleMark, ["system_id", "since", "made_at"], [(system.pk, now, now)] * 50_000)
    refresh_statistics()
    with connection.cursor() as cursor:
        cursor.execute("SELECT stat FROM sqlite_stat1 WHERE tbl = 'ratings_stalemark'")
        # The rows, and how many share each value. A sample makes the index seem to narrow them.
        assert cursor.fetchall() == [("50000 50000",)]
        cursor.execute("DELETE FROM sqlite_stat1")
        cursor.execute("ANALYZE sqlite_schema")
