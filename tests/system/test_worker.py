"""PostgreSQL, Redis and a Celery worker, each a process of its own."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_board, play_a_first_game
from tests.support.site import Site

pytestmark = [pytest.mark.standalone, pytest.mark.slow]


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
