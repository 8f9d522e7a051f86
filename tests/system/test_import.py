"""Import, undo and restore in a browser, on PostgreSQL, with Redis and a Celery worker."""

import csv

import pytest
from playwright.sync_api import expect

from tests.support.programs import SAMPLES, eventually
from tests.support.site import PASSWORD, Site

pytestmark = pytest.mark.standalone

ADD_PEOPLE = """
from tests.support import make
make.member("Ann Oakes", is_admin=True)
"""
EXPECTED = {
    row["player"]: int(row["rating"])
    for row in csv.DictReader(
        (SAMPLES / "spreadsheets/expected_ratings.csv").read_text("utf-8").splitlines()
    )
}


def board(site):
    items = site.get("/api/v1/systems/mesbg/leaderboard?inactive=true").json()["items"]
    return {item["player"]["name"]: item["rating"] for item in items}


def signed_in(page, email):
    page.goto("/accounts/login/")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    return page


def import_with_its_year(page):
    page.goto("/manage/imports/")
    page.get_by_label("File").set_input_files(SAMPLES / "club_files/ask_year.csv")
    page.get_by_text("Ranked", exact=True).click()
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("The dates have no year")).to_be_visible()
    page.get_by_label("First game's year").fill("2025")
    page.get_by_role("button", name="Read it again").click()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("8 games imported")).to_be_visible()


def undo(site, page):
    page.get_by_role("link", name="Undo this import").click()
    page.get_by_role("button", name="Undo the import").click()
    eventually(lambda: board(site) == {})


def test_a_real_worker_imports_and_rates_through_an_undo_and_a_restore(
    tmp_path, postgres_url, redis_url, open_page
):
    site = Site(tmp_path, DATABASE_URL=postgres_url, REDIS_URL=redis_url).migrate()
    site.shell(ADD_PEOPLE)
    with site.serving(), site.worker():
        ann = signed_in(open_page(site), "ann-oakes0@example.com")
        import_with_its_year(ann)
        eventually(lambda: board(site) == EXPECTED)
        site.run("backup", backup := tmp_path / "site.zip")

        # No sweep runs here, so the second import meets all that the undo left.
        undo(site, ann)
        import_with_its_year(ann)
        eventually(lambda: board(site) == EXPECTED)
        undo(site, ann)

        site.run("restore", backup, "--overwrite")
        assert board(site) == EXPECTED
        signed_in(ann, "ann-oakes0@example.com").goto("/manage/imports/1/")
        undo(site, ann)
        site.assert_rated()
    assert site.log("worker").count("work_on_import") >= 6
    assert "Traceback" not in site.log("worker")
