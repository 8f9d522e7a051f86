"""`python -m scripts.screenshots` remakes docs/images from the demo. It needs Chromium."""

import tempfile
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.browser import launch
from tests.support.programs import ROOT
from tests.support.site import Site

IMAGES = ROOT / "docs" / "images"
PHONE, LAPTOP = (375, 760), (1280, 760)


def signed_in(browser: Browser, site: Site, role: str, size: tuple[int, int]) -> Page:
    viewport = {"width": size[0], "height": size[1]}
    page = browser.new_context(base_url=site.url, viewport=viewport).new_page()
    page.goto("/")
    page.get_by_role("button", name=role).click()
    return page


def side_by_side(browser: Browser, shots: list[bytes], name: str) -> None:
    page = browser.new_page(viewport={"width": 395 * len(shots) + 20, "height": PHONE[1] + 40})
    tags = "".join(f'<img src="data:image/png;base64,{b64encode(it).decode()}">' for it in shots)
    page.set_content(
        "<style>body { display: flex; gap: 20px; margin: 20px; background: #d9cfba }"
        f"img {{ border-radius: 14px }}</style>{tags}"
    )
    page.screenshot(path=IMAGES / name)


def on_a_phone(page: Page) -> list[bytes]:
    page.goto("/systems/mesbg/")
    shots = [page.screenshot()]
    page.goto("/games/record/?system=mesbg")
    page.locator("#player2-options input").first.check()
    page.get_by_label("Your VP").fill("12")
    page.get_by_label("Their VP").fill("7")
    page.get_by_role("radio", name="Ranked").check()
    page.locator("#stakes table").evaluate("stakes => stakes.scrollIntoView({block: 'end'})")
    page.evaluate("scrollBy(0, 80)")
    shots.append(page.screenshot())
    page.goto("/events/light-and-shadow/me/")
    return [*shots, page.screenshot()]


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, browser = Site(Path(folder)), launch(playwright)
        with site.serving("--demo"):
            player = signed_in(browser, site, "a player", PHONE)
            side_by_side(browser, on_a_phone(player), "phones.png")
            organizer = signed_in(browser, site, "the admin", LAPTOP)
            organizer.goto("/events/light-and-shadow/run/rounds/2/")
            organizer.screenshot(path=IMAGES / "results.png")


if __name__ == "__main__":
    main()
