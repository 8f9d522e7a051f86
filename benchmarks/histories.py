"""Seeded, simulated histories. It needs Django to be set up."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random

from django.db import connection, transaction
from more_itertools import chunked

from core.bulk import insert_rows
from games.models import Game, GameSystem
from players.models import Player, User
from ratings.engine.elo import expected_score
from ratings.engine.records import RatedGame

# Ratings of a year ago still count as active, so nearly everyone is on the board.
SPAN = timedelta(days=730)
_RESULTS = {1.0: "win", 0.5: "draw", 0.0: "loss"}


def simulated_games(games: int, players: int) -> Iterator[RatedGame]:
    """Between players numbered from 1, evenly over two years up to yesterday."""
    random, start = Random(games + players), datetime.now(UTC) - SPAN - timedelta(days=1)
    strengths = [random.gauss(1500, 150) for _ in range(players + 1)]
    for number in range(1, games + 1):
        one, two = random.sample(range(1, players + 1), 2)
        won = random.random() < expected_score(strengths[one], strengths[two])
        score, moment = 0.5 if random.random() < 0.1 else float(won), start + SPAN * number / games
        yield RatedGame(number, moment, moment.date(), one, two, score)


def fill_site(games: int, players: int) -> None:
    """An empty site gets the games unrated. One player in ten has an account."""
    now, system = datetime.now(UTC), GameSystem.objects.get(slug="mesbg")
    accounts = range(1, players // 10 + 1)
    with transaction.atomic():
        User.objects.bulk_create(User(email=f"{n}@simulated.invalid") for n in accounts)
        insert_rows(
            Player,
            ["name", "search_name", "slug", "anonymous", "created_at", "user_id"],
            [
                (
                    f"Player {n}",
                    f"player {n}",
                    f"player-{n}",
                    False,
                    now,
                    n if n in accounts else None,
                )
                for n in range(1, players + 1)
            ],
        )
    shared = {"system_id": system.pk, "ranked": True, "status": "counted", "basis": "agreed"}
    shared |= {"recorded_at": now, "revision": 0, "managed": False, "notes": "", "submission": ""}
    columns = ["played_at", "played_on", "player1_id", "player2_id", "result", *shared]
    for chunk in chunked(simulated_games(games, players), 200_000):
        with transaction.atomic():
            rows = [(*game[1:5], _RESULTS[game.score], *shared.values()) for game in chunk]
            insert_rows(Game, columns, rows)
    settle()


def settle() -> None:
    """What autovacuum would have done by the time that anyone used so large a site."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
