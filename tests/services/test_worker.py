"""PostgreSQL, Redis and a Celery worker, each a process of its own."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_board, play_a_first_game
from tests.support.programs import redis_server
from tests.support.site import Site

pytestmark = pytest.mark.standalone


def test_a_real_worker_rates_the_first_game(tmp_path, postgres_url, redis_url, open_page):
    site = Site(tmp_path, DATABASE_URL=postgres_url, REDIS_URL=redis_url)
    with site.serving():
        ann, bjorn = open_page(site), open_page(site)
        play_a_first_game(ann, bjorn)
        # No worker yet, so nothing else can be what moves the ratings.
        expect(bjorn.get_by_text("Ratings are catching up")).to_be_visible()
        assert site.get("/healthz").json()["broker"] == "ok"
        with site.worker():
            expect_board(bjorn, "~1516", "~1484")
            expect(bjorn.get_by_text("Ratings are catching up")).to_be_hidden()
    assert "update_ratings" in site.log("worker")
    assert not (tmp_path / "data" / "escalade.sqlite3").exists()
    site.run("rebuild_ratings", "--check")


def test_a_game_played_while_redis_is_down_is_rated_by_the_sweep(
    tmp_path, postgres_url, redis_port, open_page
):
    site = Site(tmp_path, DATABASE_URL=postgres_url, REDIS_URL=f"redis://127.0.0.1:{redis_port}/0")
    with site.serving():
        ann, bjorn = open_page(site), open_page(site)
        play_a_first_game(ann, bjorn)
        health = site.get("/healthz")
        assert (health.status_code, health.json()["broker"]) == (200, "down")
        assert "Could not reach the broker" in site.log()
        with redis_server(tmp_path, redis_port), site.worker("--beat"):
            expect_board(bjorn, "~1516", "~1484")
