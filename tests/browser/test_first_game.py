import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_board, play_a_first_game, set_up, sign_up
from tests.support.site import Site

pytestmark = pytest.mark.standalone


def test_from_first_start_to_the_board_with_nothing_configured(tmp_path, open_page):
    site = Site(tmp_path, DJANGO_SETTINGS_MODULE="ladder.settings")
    with site.serving():
        admin = open_page(site, width=1280, timezone_id="Pacific/Auckland")
        admin.goto(site.setup_link())
        expect(admin.get_by_label("Time zone")).to_have_value("Pacific/Auckland")
        set_up(admin, site)

        ann, bjorn = open_page(site), open_page(site)
        play_a_first_game(ann, bjorn)
        expect_board(bjorn, "~1516", "~1484")

        bjorn.get_by_role("button", name="~1516").click()
        expect(bjorn.get_by_text("~ means provisional")).to_be_visible()
        bjorn.get_by_role("button", name="Close").click()
        bjorn.get_by_label("Search").fill("bjor")
        expect(bjorn.locator(".board tbody .rank")).to_have_text(["2"])
        assert "q=bjor" in bjorn.url


def test_a_game_is_recorded_without_javascript(tmp_path, open_page):
    site = Site(tmp_path).migrate()
    with site.serving():
        page = open_page(site, java_script_enabled=False)
        sign_up(page, "Ann")
        page.goto("/games/record/")
        page.get_by_role("radio", name="40k").check()
        page.get_by_role("button", name="Switch system").click()
        page.get_by_label("Opponent").fill("Gus")
        page.get_by_label("Your VP").fill("55")
        page.get_by_label("Their VP").fill("80")
        page.get_by_label("Your army").select_option("Orks")
        page.get_by_role("button", name="Record game").click()
        page.get_by_role("radio", name="as a guest").check()
        page.get_by_role("button", name="Record game").click()
        expect(page.locator(".versus .loss")).to_contain_text("Loss 55 Ann Orks")
