from datetime import timedelta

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
