"""`python -m benchmarks.publishing [postgres]`: publishing a round, with and without telling."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from statistics import median
from unittest.mock import patch

import django

from benchmarks.sites import empty_site

TURNS, MAX_RATIO = 21, 1.2


def seconds_of(step: Callable[[], None]) -> float:
    start = time.perf_counter()
    step()
    return time.perf_counter() - start


def measure() -> float:
    """All 1,024 are members, who have asked for their table by email and have a phone for push."""
    from django.db import transaction

    from events.models.event import MAX_PLAYERS
    from events.services.registration import NewEntry, add_entries
    from events.services.rounds import publish_round
    from games.models import GameSystem
    from notifications.choices import choose
    from notifications.models import Delivery
    from notifications.outbox import send_due
    from players.services.people import create_account
    from tests.events.hall import Hall
    from tests.support import make

    hall = Hall(GameSystem.objects.first(), None, make.member("Olu", is_admin=True), [])
    with transaction.atomic():
        players = [
            create_account(name=f"Member {n}", email=f"{n}@example.com", password=None)
            for n in range(MAX_PLAYERS)
        ]
        for player in players:
            choose(player.user, {"table_email": True})
            endpoint = f"https://example.invalid/{player.pk}"
            player.user.push_subscriptions.create(device=player.pk, endpoint=endpoint)
    add_entries(event=hall.event, newcomers=map(NewEntry, players), actor=hall.organizer)
    draft = hall.draft()

    def publish() -> None:
        publish_round(round=draft, actor=hall.organizer)

    def turn(tells: bool) -> float:
        silence = nullcontext() if tells else patch("events.notices.tables.tell_of_round")
        with silence, transaction.atomic():
            seconds = seconds_of(publish)
            assert Delivery.objects.filter(channel="crowd").count() == tells
            transaction.set_rollback(True)
        return seconds

    without, told = map(
        median, zip(*((turn(False), turn(True)) for _ in range(TURNS)), strict=True)
    )
    publish()
    background = seconds_of(lambda: send_due("crowd"))
    assert Delivery.objects.filter(notification__kind="table").count() == 2 * MAX_PLAYERS
    print("| Without | With | Ratio | Then, in the background |\n|---|---|---|---|")
    times = f"{1000 * without:.0f} ms | {1000 * told:.0f} ms"
    print(f"| {times} | {told / without:.2f} | {background:.1f} s |")
    return told / without


def main(database: str = "sqlite") -> None:
    with empty_site(database) as site:
        os.environ.clear()
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="ladder.settings")
        # Mail is queued, and nothing here sends it.
        os.environ["EMAIL_URL"] = "dummymail://"
        django.setup()
        if measure() > MAX_RATIO:
            raise SystemExit(f"The target is {MAX_RATIO} times as long.")


if __name__ == "__main__":
    main(*sys.argv[1:])
