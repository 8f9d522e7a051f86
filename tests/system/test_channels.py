"""A real site, in both deployments, with a mail server, a push service, Discord and a sign-in."""

import re
from contextlib import ExitStack

import pytest
from bs4 import BeautifulSoup

from tests.support.pages import form_values
from tests.support.programs import ROOT, eventually
from tests.support.site import PASSWORD, Site, session
from tests.support.stand_ins import Discord, MailServer, PushService, SignInProvider

pytestmark = pytest.mark.standalone

SET_UP = """
from tests.support import make
club, ann, bob = make.club("Home"), make.member("Ann"), make.member("Bob")
club.memberships.create(player=ann, role="organizer")
club.memberships.create(player=bob, role="member")
print(ann.user.email, bob.user.email, club.pk)
"""


def send(visitor, url, selector="main form", /, **changes):
    page = visitor.get(url)
    answer = visitor.post(page.url, form_values(page, selector) | changes)
    assert answer.ok
    return answer


@pytest.mark.parametrize(("deployment", "provider"), [("runner", "google"), ("celery", "discord")])
def test_every_channel_is_down_and_then_back(tmp_path, request, deployment, provider):
    with ExitStack() as stack:
        kinds = (MailServer, PushService, Discord, SignInProvider)
        mail, push, discord, sign_in = (stack.enter_context(kind()) for kind in kinds)
        site = Site(
            tmp_path,
            DJANGO_SETTINGS_MODULE="tests.support.stand_in_settings",
            PYTHONPATH=str(ROOT),
            EMAIL_URL=f"smtp://127.0.0.1:{mail.port}",
            STAND_IN_PUSH=push.origin,
            STAND_IN_DISCORD=discord.origin,
            STAND_IN_SIGN_IN=sign_in.origin,
            no_proxy="127.0.0.1",
            **{f"{provider.upper()}_CLIENT_{part}": "stand-in" for part in ("ID", "SECRET")},
        )
        site.env["SITE_URL"] = site.url
        if deployment == "celery":
            site.env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
            site.env["REDIS_URL"] = request.getfixturevalue("redis_url")
        anns, bobs, club = site.migrate().shell(SET_UP).split()
        if deployment == "celery":
            stack.enter_context(site.worker("--beat"))
        stack.enter_context(site.serving())

        ann, bob = (site.sign_in(email).visitor for email in (anns, bobs))
        page = bob.get(f"{site.url}/account/notifications/")
        phone = push.new_phone(
            BeautifulSoup(page.text, "html.parser").find(id="push")["data-server-key"]
        )
        bob.post(f"{site.url}/account/push/", form_values(page) | phone.subscription)
        webhook = {"url": "https://discord.com/api/webhooks/1/key", "connect": ""}
        send(ann, f"{site.url}/clubs/home/discord/", **webhook)
        game = {"player2": "bob", "result": "win", "ranked": "True", "club": club}
        recorded = send(ann, f"{site.url}/games/record/", "#game-form", **game)
        send(forgetful := session(), f"{site.url}/accounts/password/reset/", email=anns)

        failures = ("by email", "by account_email", "reach a push service", "answer from Discord")
        log = "worker" if deployment == "celery" else "serve"
        eventually(lambda: all(it in site.log(log) for it in failures))
        for server in (mail, push, discord, sign_in):
            server.start()
        [asked] = eventually(lambda: mail.to(bobs))
        assert recorded.url in asked.text
        assert eventually(lambda: phone.titles) == ["Please confirm: Ann v Bob"]
        page = bob.get(recorded.url)
        bob.post(f"{recorded.url}confirm/", form_values(page, "form[action$='/confirm/']"))
        eventually(lambda: any(r"Ann \~1516 \(+16\)" in line for line in discord.lines))
        assert discord.lines[0] == "News of **Home** will appear here."

        [reset] = eventually(lambda: [it for it in mail.to(anns) if "/reset/key/" in it.text])
        new = dict.fromkeys(["password1", "password2"], PASSWORD[::-1])
        send(forgetful, re.search(r"http\S+/reset/key/\S+", reset.text)[0], **new)
        assert anns in forgetful.get(f"{site.url}/account/").text

        for visitor in (session(), session()):
            page = send(visitor, f"{site.url}/accounts/{provider}/login/")
            if page.url.endswith("/signup/"):
                send(visitor, page.url, name="Dev")
            assert "dev@example.com" in visitor.get(f"{site.url}/account/").text
        assert (len(mail.to(bobs)), len(phone.pushes)) == (1, 1)
