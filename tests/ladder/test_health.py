from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from tests.support import make
from tests.support.background import sweep


def test_it_reports_how_far_ratings_lag(client, system, ann, bob, admin, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    make.recorded(system, ann, bob, by=admin)
    time_machine.shift(timedelta(seconds=42))
    report = {"database": "ok", "broker": "none", "ratings_lag_seconds": 42}
    assert client.get("/healthz").json() == report
    sweep()
    assert client.get("/healthz").json() == report | {"ratings_lag_seconds": 0}


def test_it_fails_when_the_database_does(client, db):
    def refuse(*query):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        reply = client.get("/healthz")
    assert (reply.status_code, reply.json()["database"]) == (503, "down")


@pytest.mark.postgres
def test_a_full_disk_under_postgres_is_told_apart(as_, ann):
    def no_room(execute, sql, *args):
        if sql.startswith(("CREATE", 'INSERT INTO "players_club"')):
            return execute("DO $$ BEGIN RAISE disk_full; END $$", None, False, args[-1])
        return execute(sql, *args)

    client = as_(ann)
    client.raise_request_exception = False
    with connection.execute_wrapper(no_room):
        assert client.get("/healthz").json()["database"] == "full"
        plain = "application/x-www-form-urlencoded"
        refusal = client.post("/start-a-club/", "name=Tuesday+Club", content_type=plain)
        # As a form with a file is sent, which no page can hold.
        multipart = client.post("/start-a-club/", {"name": "Tuesday Club"})
    assert (multipart.status_code, "Send it again" in multipart.text) == (507, False)
    assert (refusal.status_code, 'value="Tuesday Club"' in refusal.text) == (507, True)
