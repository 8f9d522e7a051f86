"""Senders, readers and a broker that stall hold up nobody else."""

import json
import sys

import pytest

from tests.support.bot import Bot
from tests.support.programs import ROOT
from tests.support.site import Site, session
from tests.support.stalls import connect, paused, stalled

pytestmark = pytest.mark.standalone

# As on a Mac, where a program may raise it.
WITH_256_FILES = ("sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh")


def test_a_board_and_a_result_go_through_while_300_phones_stall(tmp_path):
    site = Site(tmp_path, program=(*WITH_256_FILES, sys.executable, ROOT / "manage.py"))
    bot = Bot(site)
    with site.serving():
        with stalled(site, 300):
            assert (site.get("/systems/mesbg/").status_code, bot.record()) == (200, 201)
        bot.assert_nothing_lost()


def test_they_go_through_while_redis_is_paused(tmp_path, redis_url):
    site = Site(tmp_path, REDIS_URL=redis_url)
    bot = Bot(site)
    with site.serving(), site.worker("--beat"):
        assert bot.record() == 201
        with paused(redis_url):
            # More than the server has threads.
            assert [bot.record() for _ in range(10)] == [201] * 10
            assert site.get("/systems/mesbg/").ok
            assert site.get("/healthz").json()["broker"] == "down"
        bot.assert_nothing_lost()


def test_a_body_is_taken_in_chunks_but_not_cut_short_or_too_big(tmp_path):
    site = Site(tmp_path)
    bot = Bot(site)
    game = json.dumps({"system": "mesbg", "player1": "ann", "player2": "bob", "result": "win"})
    headers = {"Authorization": f"Bearer {bot.token}"}

    def status_after(length, body):
        with connect(site) as phone:
            head = f"POST /api/v1/games HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {length}"
            phone.sendall(f"{head}\r\nAuthorization: Bearer {bot.token}\r\n\r\n{body}".encode())
            return int(phone.recv(12).split()[1]) if length > 1000 else None

    with site.serving():
        status_after(len(game) + 5, game)
        # Before any of it has been sent.
        assert status_after(3_000_000, "") == 413
        chunks = (game[at : at + 10].encode() for at in range(0, len(game), 10))
        answer = session().post(f"{site.url}/api/v1/games", data=chunks, headers=headers)
        assert answer.status_code == 201
        assert site.get("/api/v1/players/ann/games").json()["count"] == 1
