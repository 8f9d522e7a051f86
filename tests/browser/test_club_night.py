"""On phones: sign up for a night, be paired, record, confirm, and see the league table move."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import click, confirm_from_home
from tests.support.programs import eventually
from tests.support.site import Site

pytestmark = pytest.mark.standalone

A_CLUB_WITH_A_LEAGUE = """
import json
from games.models import GameSystem
from tests.events.league import AnyOrderLeague
from tests.matchmaking.evening import Evening
from tests.support import make
from tests.support.full_hall import session_of
system, club, olu = GameSystem.objects.get(slug="mesbg"), make.club("Home"), make.member("Olu")
club.memberships.create(player=olu, role="organizer")
league = AnyOrderLeague(system, club, olu, ["Ann", "Bob"], "fixtures", name="Winter", ranked=True)
for player in league.start().players.values():
    club.memberships.create(player=player, role="member")
Evening(system, club, olu)
print(json.dumps([session_of(it.user) for it in league.players.values()]))
"""
# It has begun, so the sweep pairs it.
TIME_PASSES = """
from datetime import timedelta
from django.utils import timezone
from matchmaking.models import ClubNight
from tests.support import make
began = timezone.now() - timedelta(minutes=1)
tonight = ClubNight.objects.filter(pk=ClubNight.objects.first().pk)
tonight.update(day=make.days_ago(0), closes_at=began, starts_at=began)
"""


def test_from_signing_up_to_the_league_table(tmp_path, open_page):
    site = Site(tmp_path).migrate()
    sessions = json.loads(site.shell(A_CLUB_WITH_A_LEAGUE))
    with site.serving():
        ann, bob = phones = [open_page(site, width=375) for _ in sessions]
        for page, session in zip(phones, sessions, strict=True):
            page.context.add_cookies([{"name": "escalade", "value": session, "url": site.url}])
            page.goto("/")
            click(page, "I'm coming", "link")
            page.get_by_label("Army").select_option("Fangorn" if page is ann else "Moria")
            page.get_by_role("radio", name="Ranked").check()
            click(page, "Sign me up")
            expect(page.get_by_role("heading", name="You are coming")).to_be_visible()

        site.shell(TIME_PASSES)
        eventually(lambda: site.get("/api/v1/nights").json()["items"][0]["is_paired"])
        # A draft of some other game must not come back over this one.
        ann.goto("/games/record/")
        ann.get_by_role("radio", name="Olu").check()
        expect(ann.get_by_role("radio", name="Winter")).to_have_count(0)
        ann.get_by_role("radio", name="Bob").check()
        expect(ann.get_by_role("radio", name="Winter")).to_be_attached()
        ann.get_by_role("radio", name="Olu").check()
        expect(ann.get_by_role("radio", name="Winter")).to_have_count(0)
        ann.goto("/nights/1/")
        expect(ann.get_by_role("heading", name="Table 1 against Bob")).to_be_visible()
        click(ann, "Record the game", "link")
        expect(ann.get_by_role("radio", name="Bob")).to_be_checked()
        expect(ann.get_by_label("Their army").locator(":checked")).to_have_text("Moria")
        ann.get_by_role("radio", name="Winter (ranked)").check()
        ann.get_by_label("Your VP").fill("4")
        ann.get_by_label("Their VP").fill("11")
        click(ann, "Record game")
        expect(ann.get_by_role("status").get_by_text("will count for Winter too")).to_be_visible()
        ann.goto("/events/winter/standings/")
        expect(ann.locator(".standings tbody th a")).to_have_text(["Ann", "Bob"])

        confirm_from_home(bob)
        ann.reload()
        expect(ann.locator(".standings tbody th a")).to_have_text(["Bob", "Ann"])
        expect(ann.locator(".standings tbody strong")).to_have_text(["3", "0"])
        # Or one that waits for the ratings would log the server's going.
        for page in phones:
            page.close()
