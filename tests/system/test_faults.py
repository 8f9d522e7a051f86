"""Real processes are stopped or killed. Every accepted game must be there afterwards, and rated."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest
import requests

from tests.support.bot import Bot
from tests.support.crowd import Crowd
from tests.support.programs import eventually, postgres_cluster, redis_server
from tests.support.site import Site

pytestmark = pytest.mark.standalone

ASK_FOR_A_REBUILD = """
from ratings.models import BEGINNING, StaleMark
from ratings.tasks import update_ratings
StaleMark.objects.create(system_id=1, since=BEGINNING)
update_ratings.delay(1), update_ratings.delay(1)
"""


def long_history(site, games):
    rows = (f"2020-01-01,P{n % 997},Q{n % 991},{n % 2}" for n in range(games))
    (site.folder / "games.csv").write_text("date,player1,player2,result\n" + "\n".join(rows))
    return "import_games", "games.csv", "--system", "mesbg", "--ranked"


def test_a_task_comes_twice_to_two_workers_and_one_is_killed_in_mid_replay(
    tmp_path, postgres_url, redis_url
):
    site = Site(tmp_path, DATABASE_URL=postgres_url, REDIS_URL=redis_url)
    bot = Bot(site)
    site.run(*long_history(site, 12_000))
    with site.serving(), psycopg.connect(postgres_url, autocommit=True) as database:

        def pool(column):
            query = f"SELECT {column} FROM ratings_pool WHERE system_id = 1"
            return database.execute(query).fetchone()[0]

        with site.worker(name="one") as one, site.worker(name="two") as two:
            site.shell(ASK_FOR_A_REBUILD)
            eventually(lambda: pool("generation") == 2 and not pool("lease_holder"))
            assert all("update_ratings" in site.log(name) for name in ("one", "two"))
            site.assert_rated()
            assert pool("generation") == 2

            with ThreadPoolExecutor(1) as thread:
                thread.submit(site.shell, ASK_FOR_A_REBUILD)
                eventually(lambda: pool("drafting_from"))
                for worker in (one, two):
                    os.killpg(worker.pid, signal.SIGKILL)
        assert (pool("generation"), bot.record()) == (2, 201)
        assert site.get("/api/v1/systems/mesbg/leaderboard?inactive=true").json()["count"] == 1988
        with site.worker("--beat", name="three"):
            bot.assert_nothing_lost()


def test_redis_stops_and_starts_and_then_postgres_does(tmp_path, redis_port):
    with postgres_cluster() as cluster, ExitStack() as redis, ExitStack() as postgres:
        postgres.enter_context(cluster.running(stop_with=signal.SIGQUIT))
        redis_url = redis.enter_context(redis_server(tmp_path, redis_port))
        site = Site(tmp_path, DATABASE_URL=cluster.url, REDIS_URL=redis_url)
        bot = Bot(site)
        with site.serving(with_errors=True), site.worker("--beat"):
            assert bot.record() == 201
            redis.close()
            assert [bot.record() for _ in "123"] == [201] * 3
            assert site.get("/healthz").json()["broker"] == "down"
            assert "Your ratings" in site.sign_in("ann1@example.com").text
            assert site.get("/systems/mesbg/").ok
            redis.enter_context(redis_server(tmp_path, redis_port))
            bot.assert_nothing_lost()

            assert bot.record() == 201
            # With no clean shutdown, so it has to recover.
            postgres.close()
            assert (site.get("/healthz").status_code, bot.record(99)) == (503, 500)
            postgres.enter_context(cluster.running())
            assert bot.record(99) == 201
            bot.assert_nothing_lost()
            postgres.pop_all().close()


def test_the_embedded_server_is_killed_in_mid_write(tmp_path):
    site = Site(tmp_path)
    bot, unanswered = Bot(site), []

    def keep_recording():
        for number in (next(bot.numbers) for _ in range(60)):
            try:
                assert bot.record(number) == 201
            except requests.RequestException:
                return unanswered.append(number)
        return None

    with site.serving() as server, ThreadPoolExecutor(4) as threads:
        writers = [threads.submit(keep_recording) for _ in range(4)]
        eventually(lambda: len(bot.accepted) > 20)
        os.killpg(server.pid, signal.SIGKILL)
        assert [writer.result() for writer in writers] == [None] * 4
    with site.serving():
        # The site may or may not have these. Sent again, each is there once.
        assert [bot.record(number) for number in unanswered] == [201] * 4
        bot.assert_nothing_lost()


def test_a_long_import_and_replay_on_sqlite_fail_no_result(tmp_path):
    site = Site(tmp_path)
    bot = Bot(site)
    with site.serving(), ThreadPoolExecutor(1) as thread:
        importing = thread.submit(site.run, *long_history(site, 15_000))
        while not importing.done():
            assert bot.record() == 201
            time.sleep(0.25)
        assert "Imported 15000 games" in importing.result().stderr
        bot.assert_nothing_lost()


@pytest.mark.parametrize("deployment", ["embedded", "with a worker"])
@pytest.mark.parametrize("players", [96, pytest.param(512, marks=pytest.mark.slow)])
def test_a_full_hall_polls_reports_and_confirms(tmp_path, request, deployment, players):
    site = Site(tmp_path)
    with ExitStack() as stack:
        if deployment != "embedded":
            site.env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
            site.env["REDIS_URL"] = request.getfixturevalue("redis_url")
        site.migrate()
        crowd = Crowd(site, players)
        if deployment != "embedded":
            stack.enter_context(site.worker("--beat"))
        with site.serving("--workers", "2"):
            crowd.rush()
            crowd.assert_every_result_counts_once()
