"""Every kind of page, on the simulated club."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.site import Site

pytestmark = pytest.mark.standalone


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    # The demo must ignore the real site's database, so this one does not even exist.
    folder = tmp_path_factory.mktemp("demo")
    site = Site(folder, DATABASE_URL=f"sqlite:///{folder}/none/real.sqlite3")
    with site.serving("--demo"):
        yield site


def sign_in(page, role):
    page.goto("/")
    page.get_by_role("button", name=role).click()
    expect(page.get_by_text("Your ratings")).to_be_visible()


def test_it_is_a_labelled_club_of_sixty_with_two_years_of_games(demo):
    assert "Simulated players and games" in demo.get("/").text
    assert demo.get("/api/v1/players").json()["count"] == 60
    newest = demo.get("/api/v1/games?limit=1").json()
    oldest = demo.get(f"/api/v1/games?offset={newest['count'] - 1}").json()
    years = [int(page["items"][0]["played_on"][:4]) for page in (newest, oldest)]
    assert newest["count"] > 1000
    assert years[0] - years[1] in (1, 2)
    states = {event["state"] for event in demo.get("/api/v1/events").json()["items"]}
    assert states == {"coming", "running", "finished"}
    assert "/setup/" not in demo.log()


def test_an_organizer_signs_in_with_one_click_and_finds_work(demo, open_page):
    page = open_page(demo)
    sign_in(page, "an organizer")
    page.get_by_role("link", name="Settle this game").last.click()
    expect(page.get_by_role("button", name="Let it stand")).to_be_visible()


def test_switching_system_keeps_the_form_and_an_odd_result_is_queried(demo, open_page):
    page = open_page(demo)
    sign_in(page, "a player")
    page.goto("/games/record/")
    page.locator("#player2-options input").first.check()
    page.get_by_label("Your VP").fill("3")
    page.get_by_label("Their VP").fill("9")
    page.get_by_role("radio", name="40k").check()
    expect(page.get_by_label("Their army")).to_contain_text("Necrons")
    expect(page.locator("#player2-options input").first).to_be_checked()
    expect(page.get_by_role("radio", name="Loss")).to_be_checked()
    expect(page.get_by_text("despite the VP")).to_be_hidden()
    page.get_by_role("radio", name="Win").check()
    expect(page.get_by_text("despite the VP")).to_be_visible()


@pytest.mark.parametrize(("width", "theme"), [(375, "light"), (1280, "dark")])
def test_pages_fit_the_screen_and_pass_axe(demo, open_page, width, theme):
    rated = demo.get("/api/v1/games?ranked=true&system=aos&limit=1").json()["items"][0]
    disputed = demo.get("/api/v1/games?status=pending&limit=1").json()["items"][0]
    club, player = rated["club"]["slug"], rated["sides"][0]["player"]["slug"]
    visitors = ["/", "/accounts/login/", "/accounts/signup/", "/accounts/password/reset/"]
    admins = ["/systems/mesbg/", "/games/", "/players/", f"/players/{player}/", "/clubs/"]
    admins += [f"/games/{rated['id']}/{action}" for action in ("", "correct/", "void/")]
    admins += [f"/games/{disputed['id']}/", f"/clubs/{club}/", f"/clubs/{club}/members/"]
    admins += ["/games/record/for-others/", "/account/", "/account/delete/", "/accounts/email/"]
    manage = ["site", "systems", "systems/mesbg", "systems/mesbg/scenarios", "people", "disputes"]
    admins += [f"/manage/{page}/" for page in (*manage, "invitations", "log")]
    running = "/events/light-and-shadow"
    table = re.search(f"{running}/tables/[0-9]+/", demo.get(f"{running}/rounds/2/").text)[0]
    visitors += ["/events/", "/events/hilltop-open/", "/events/hilltop-open/standings/"]
    admins += [f"{running}/{page}/" for page in ("players", "rounds/2", "run", "run/rounds/2")]
    admins += [f"{running}/run/{page}/" for page in ("players", "awards", "settings")]
    admins += [table, "/events/rust-belt-cup/run/rounds/2/", "/events/beginners-day/"]
    army = demo.get("/api/v1/systems/mesbg/armies").json()["items"][0]["id"]
    visitors += [
        f"/systems/mesbg/{page}/" for page in ("armies", f"armies/{army}", "matchups", "trends")
    ]
    visitors += [
        f"/players/{player}/?breakdown",
        f"/players/{player}/v/{rated['sides'][1]['player']['slug']}/",
    ]
    admins += ["/manage/systems/mesbg/try/?k0=40&army_adjusted=on"]
    calculators = ("elo", "elo/players", "performance", "fide/change", "fide/initial")
    visitors += ["/how-ratings-work/", *(f"/calculators/{page}/" for page in calculators)]
    page, problems = open_page(demo, width=width, color_scheme=theme), []
    for role, paths in [
        (None, visitors),
        ("a player", ["/", "/games/record/"]),
        ("the admin", admins),
    ]:
        if role:
            sign_in(page, role)
        for path in paths:
            assert page.goto(path).ok, path
            if page.evaluate("document.documentElement.scrollWidth") > width:
                problems.append((path, "scrolls sideways"))
            for violation in Axe().run(page).response["violations"]:
                problems.append((path, violation["id"], violation["nodes"][0]["html"]))
    assert problems == []


def test_the_api_page_lists_the_routes(demo, open_page):
    page = open_page(demo, width=1280)
    page.goto("/api/v1/docs")
    expect(page.get_by_text("Get Leaderboard")).to_be_visible()


def test_calculators_answer_as_you_type_and_the_url_keeps_up(demo, open_page):
    page = open_page(demo)
    page.goto("/calculators/elo/")
    page.get_by_label("Rating of B").fill("9")
    expect(page.locator("#notes-rating_b")).to_contain_text("100")
    page.get_by_label("Rating of B").fill("1300")
    expect(page.locator(".chance")).to_have_text(["75.97%", "24.03%"])
    expect(page.locator("#notes-rating_b")).to_be_empty()
    page.get_by_role("link", name="40", exact=True).click()
    expect(page.locator(".new-ratings tbody tr").first).to_contain_text("1510 +10")

    leaders = demo.get("/api/v1/systems/mesbg/leaderboard?limit=2").json()["items"]
    page.get_by_role("link", name="Or pick two players").click()
    for label, place in zip(("Player A", "Player B"), leaders, strict=True):
        page.get_by_label(label).fill(place["player"]["name"][:-1])
        page.get_by_role("radio", name=place["player"]["name"]).check()
    expect(page.locator(".formula")).to_contain_text(
        f"{leaders[1]['rating']} − {leaders[0]['rating']}"
    )
    answer = page.locator("#answer").inner_text()
    shared = open_page(demo, java_script_enabled=False)
    shared.goto(page.url)
    assert shared.locator("#answer").inner_text() == answer
