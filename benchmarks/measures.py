"""What `benchmarks.speed` measures. Times are in seconds. It needs Django to be set up."""

import gzip
import re
import resource
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import count

from django.db import transaction
from django.test import Client

from benchmarks.histories import fill_site, settle
from games.details import GameDetails
from games.models import Game, GameSystem, Result
from games.services.confirming import confirm_game
from games.services.correcting import correct_game
from games.services.recording import record_game
from players.models import Player, SiteSettings
from players.services.people import create_account
from ratings.engine.elo import EloRules
from ratings.engine.records import PlayerRecord, RatedGame, Records
from ratings.engine.replay import replay
from ratings.ledger import updating
from ratings.ledger.inputs import games_since
from ratings.models import BEGINNING, LedgerLine, Pool, Standing

fill, vacuum = fill_site, settle
_turns = count()


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def game_by_game(games: int) -> float:
    """The plain way: a transaction for each game, with the ORM reading and saving each row."""
    pool = Pool.objects.get_or_create(system=_system())[0]
    unplayed = PlayerRecord(1500, 1500)._asdict()

    def rate(game: Game) -> None:
        standings = [
            Standing.objects.get_or_create(
                pool=pool, generation=0, player_id=key, defaults=unplayed
            )[0]
            for key in (game.player1_id, game.player2_id)
        ]
        records = Records(
            {
                it.player_id: PlayerRecord(*(getattr(it, name) for name in unplayed))
                for it in standings
            }
        )
        score = Result(game.result).score
        played = RatedGame(game.pk, game.played_at, game.played_on, *records.players, score)
        lines = replay([played], records, EloRules()).players
        for standing, (change, before) in zip(standings, lines, strict=True):
            LedgerLine.objects.create(
                pool=pool, generation=0, **change._asdict(), **before._asdict()
            )
            vars(standing).update(records.players[standing.player_id]._asdict())
            standing.save()

    first = list(games_since(pool.pk, BEGINNING).order_by("played_at", "id")[:games])
    seconds = timed(lambda: [transaction.atomic(rate)(game) for game in first])
    for model in (LedgerLine, Standing):
        model.objects.all().delete()
    return seconds


def rebuild() -> dict[str, float]:
    seconds = timed(partial(updating.rebuild, _system().pk))
    return {
        "seconds": seconds,
        "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }


def todays_game() -> float:
    system, today, turn = _system(), SiteSettings.load().today(), next(_turns) % 50
    one, two = Player.objects.filter(pk__in=[2 * turn + 1, 2 * turn + 2])
    details = GameDetails(player1=one, player2=two, played_on=today, result="win", ranked=True)

    def record_confirm_and_rate() -> None:
        confirm_game(game=record_game(system=system, details=details, actor=one).game, actor=two)
        updating.catch_up(system.pk)

    return timed(record_confirm_and_rate)


def result_elsewhere() -> float:
    """A casual game in another system, which is one write and no rating."""
    one, two = Player.objects.filter(pk__in=[1, 2])
    details = GameDetails(
        player1=one, player2=two, played_on=SiteSettings.load().today(), result="win"
    )
    system = GameSystem.objects.get(slug="aos")
    return timed(partial(record_game, system=system, details=details, actor=one))


def correction() -> float:
    game, admin = Game.objects.rated().newest_first()[1000], _admin()
    details = replace(GameDetails.of(game), result="loss" if game.result == "win" else "win")

    def correct_and_rate() -> None:
        correct_game(game=game, details=details, actor=admin)
        updating.catch_up(game.system_id)

    return timed(correct_and_rate)


def leaderboard() -> float:
    return _page("/systems/mesbg/")


def profile() -> float:
    return _page(f"/players/player-{next(_turns) % 100 + 1}/")


def home() -> float:
    return _page("/")


def first_visit() -> int:
    """In bytes: the page and all that it links, each as a browser receives it."""
    visitor = Client(headers={"Host": "localhost", "Accept-Encoding": "gzip"})
    page = visitor.get("/systems/mesbg/").content
    assets = re.findall('"(/static/[^"]+)"', gzip.decompress(page).decode())
    return len(page) + sum(len(visitor.get(asset).getvalue()) for asset in assets)


def _page(path: str) -> float:
    client = _member()

    def fetch() -> None:
        assert client.get(path).status_code == 200

    return timed(fetch)


@cache
def _system() -> GameSystem:
    return GameSystem.objects.get(slug="mesbg")


@cache
def _admin() -> Player:
    admin = create_account(name="Admin", email=f"{time.time()}@simulated.invalid", password=None)
    admin.account.is_admin = True
    admin.account.save()
    return admin


@cache
def _member() -> Client:
    """Signed in as a player from the middle of the board, whose rank home has to count."""
    members = Standing.objects.of(_system().pk).filter(player__user__isnull=False, rating__lte=1500)
    client = Client(headers={"Host": "localhost"})
    client.force_login(members.latest("rating", "last_played").player.account)
    return client
