"""What a person does on a phone."""

from playwright.sync_api import expect

from tests.support.site import PASSWORD


def click(page, name, role="button"):
    page.get_by_role("main").get_by_role(role, name=name, exact=True).click()


def set_up(page, site):
    page.goto(site.setup_link())
    page.get_by_label("Site name").fill("Tuesday Club")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Your email").fill("ada@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create the site").click()
    expect(page).to_have_title("Tuesday Club")


def sign_up(page, name):
    page.goto("/")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Email").fill(f"{name[0].lower()}@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text(f"Signed in as {name}")).to_be_visible()


def sign_in(page, email):
    page.goto("/accounts/login/")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("Your ratings")).to_be_visible()


def record_a_ranked_win(page, *, typed, opponent):
    page.get_by_role("banner").get_by_role("link", name="Record a game").click()
    with page.expect_response("**/games/record/"):
        page.get_by_label("Opponent").fill(typed)
    expect(page.get_by_role("radio", name="as a guest")).to_be_attached()
    page.get_by_role("radio", name=opponent).check()
    page.get_by_label("Your VP").fill("12")
    page.get_by_label("Their VP").fill("7")
    expect(page.get_by_role("radio", name="Win")).to_be_checked()
    page.get_by_role("radio", name="Ranked").check()
    expect(page.locator("#stakes")).to_contain_text(opponent)
    page.get_by_role("button", name="Record game").click()
    expect(page.get_by_text(f"once {opponent} confirms")).to_be_visible()


def confirm_from_home(page):
    page.goto("/")
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("Confirmed. The game counts.")).to_be_visible()


def play_a_first_game(ann, bjorn):
    sign_up(ann, "Ann")
    sign_up(bjorn, "Björn")
    record_a_ranked_win(ann, typed="bjo", opponent="Björn")
    confirm_from_home(bjorn)
    bjorn.get_by_role("link", name="Boards").click()


def expect_board(page, *ratings):
    expect(page.locator(".board tbody th a")).to_have_text(["Ann", "Björn"])
    expect(page.locator(".board .rating")).to_have_text(list(ratings))
