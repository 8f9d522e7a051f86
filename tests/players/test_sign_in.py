import re
from urllib.parse import urlsplit

from django.test import Client

from tests.support.background import send_mail_that_was_asked_for
from tests.support.make import PASSWORD
from tests.support.pages import command, press, soup, submit, text

NEW_PASSWORD = "nine mortal men"


def sign_in(client, player, password=PASSWORD):
    return submit(client, "/accounts/login/", login=player.user.email.upper(), password=password)


def follow_reset_link(link):
    client = Client()
    opened = client.get(urlsplit(link).path, follow=True)
    url = opened.request["PATH_INFO"]
    return client.post(url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}, follow=True)


def test_signing_in_and_out(client, ann):
    assert "Signed in as Ann" in text(sign_in(client, ann))
    client.post("/accounts/logout/")
    assert client.get("/account/").status_code == 302


def test_guessing_locks_one_account_but_not_the_rest_of_the_room(client, ann, bob):
    for _ in range(5):
        assert "not correct" in text(sign_in(client, ann, "guess"))
    assert "Too many failed login attempts" in text(sign_in(client, ann))
    assert "Signed in as Bob" in text(sign_in(client, bob))


def test_with_mail_a_password_is_reset_by_email(client, mail, ann, set_site):
    set_site(name="Tuesday Club")
    submit(client, "/accounts/password/reset/", email=ann.user.email)
    send_mail_that_was_asked_for()
    assert mail[0].subject.startswith("[Tuesday Club]")
    follow_reset_link(re.search(r"http\S+/reset/key/\S+", mail[0].body)[0])
    assert "Signed in as Ann" in text(sign_in(client, ann, NEW_PASSWORD))


def test_without_mail_an_admin_hands_out_a_link_that_works_once(client, as_, ann, bob, admin):
    assert "Ask one of its admins" in text(client.get("/accounts/password/reset/"))
    assert as_(bob).post("/manage/people/ann/reset-link/").status_code == 403
    manager = as_(admin)
    page = press(manager, manager.get("/manage/people/ann/"), "Make a password reset link")
    link = soup(page).select_one(".copy input")["value"]
    assert "Signed in as Ann" in text(follow_reset_link(link))
    assert "This link no longer works" in text(follow_reset_link(link))


def test_a_locked_out_admin_gets_a_link_from_the_command_line(admin):
    link, _ = command("reset_link", admin.user.email)
    assert "Signed in as Ada" in text(follow_reset_link(link.strip()))


def test_an_email_is_changed_without_a_mail_server(as_, ann):
    client, url = as_(ann), "/accounts/email/"
    added = client.post(url, {"email": "new@example.com", "action_add": ""}, follow=True)
    assert "email sent" not in text(added)
    client.post(url, {"email": "new@example.com", "action_primary": ""})
    ann.user.refresh_from_db()
    assert ann.user.email == "new@example.com"


def test_a_new_name_keeps_the_old_link(as_, ann):
    submit(as_(ann), "/account/", name="Ánn Oakes")
    assert text(as_(ann).get("/players/ann/"), "h1") == "Ánn Oakes"
    assert "Ánn Oakes" in text(as_(ann).get("/players/?q=oakes+ann"))


def test_another_accounts_email_cannot_be_added(as_, ann, bob):
    page = as_(ann).post("/accounts/email/", {"email": bob.user.email, "action_add": ""})
    assert "Another account uses that address" in text(page)


def test_another_host_header_gets_no_more_guesses_and_no_link_of_its_own(mail, ann, settings):
    settings.ALLOWED_HOSTS, settings.SITE_URL = ["*"], "https://ladder.example.org"
    for port in range(5):
        sign_in(Client(headers={"Host": f"localhost:{port + 1}"}), ann, "guess")
    elsewhere = Client(headers={"Host": "elsewhere.example.org"})
    assert "Too many failed login attempts" in text(sign_in(elsewhere, ann))
    submit(elsewhere, "/accounts/password/reset/", email=ann.user.email)
    send_mail_that_was_asked_for()
    assert "https://ladder.example.org/accounts/password/reset/key/" in mail[0].body
    assert "elsewhere" not in mail[0].body


def test_signing_in_works_behind_fewer_proxies_than_are_trusted(ann, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    client = Client(headers={"X-Forwarded-For": "203.0.113.7"})
    assert "Signed in as Ann" in text(sign_in(client, ann))
