"""With no room on its disk, a site can be read, and says why it cannot be changed."""

import pytest
from bs4 import BeautifulSoup

from tests.support.bot import Bot
from tests.support.site import Site
from tests.support.small_disk import fill, run_on_small_disk

pytestmark = pytest.mark.standalone


def test_pages_are_read_a_write_keeps_its_input_and_health_says_why(tmp_path):
    run_on_small_disk(the_disk_fills_up, tmp_path)


def the_disk_fills_up(folder):
    site = Site(folder)
    bot = Bot(site)
    with site.serving(with_errors=True):
        assert bot.record() == 201
        site.assert_rated()
        ann = site.sign_in("ann1@example.com").visitor
        filler = fill(folder / "data")
        # SQLite's log may have room left in it for a few.
        assert any(bot.record() == 507 for _ in range(200))
        assert_readable(site, ann)

    # A command that ends cleanly removes the files that SQLite needs even to read.
    filler.unlink()
    site.run("rebuild_ratings")
    fill(folder / "data")
    with site.serving(with_errors=True):
        assert_readable(site, ann)
        assert any(bot.record() == 507 for _ in range(200))
        # A club is smaller than a game. Counting these tries takes the log's last pages.
        assert {bot.record() for _ in range(50)} == {507}
        url = f"{site.url}/start-a-club/"
        ann.get(url)
        typed = {"name": "Tuesday Club", "csrfmiddlewaretoken": ann.cookies["csrftoken"]}
        refusal = ann.post(url, typed)
        assert refusal.status_code == 507, refusal.status_code
        assert "disk is full" in refusal.text

        filler.unlink()
        kept = BeautifulSoup(refusal.text, "html.parser").select("#consent input")
        assert "Tuesday Club" in ann.post(url, {it["name"]: it["value"] for it in kept}).text
        assert site.shell("print(Club.objects.get().name)") == "Tuesday Club"
        assert (bot.record(), site.get("/healthz").json()["database"]) == (201, "ok")
        bot.assert_nothing_lost()


def assert_readable(site, ann):
    for path in ("/", "/systems/mesbg/", "/players/ann/", "/games.csv", "/api/v1/games"):
        assert (site.get(path).status_code, ann.get(site.url + path).status_code) == (200, 200), (
            path
        )
    assert site.get("/healthz").json()["database"] == "full"
