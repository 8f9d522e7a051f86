"""Run inside a site of its own, for crowd.py."""

import json

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from events.etags import entries_etag
from events.services.registration import NewEntry, add_entries
from games.models import GameSystem
from players.models import Player
from players.services.people import create_account
from tests.events.hall import Hall
from tests.support import make


def session_of(user):
    session = SessionStore()
    session["_auth_user_id"], session["_auth_user_hash"] = user.pk, user.get_session_auth_hash()
    session["_auth_user_backend"] = "allauth.account.auth_backends.AuthenticationBackend"
    session.create()
    return session.session_key


def phone(entry, table):
    user, entry.event = entry.player.user, table.round.event
    url = "/events/open/me/" if user else entry.private_url
    marks = {"pulse": f"{url}pulse/", "etag": entries_etag([entry]), "result": table.pk}
    return {"url": url, "cookie": session_of(user) if user else "", "marks": marks}


@transaction.atomic
def full_hall(size):
    """Publishes round 1, and returns each table's phones as JSON."""
    olu = make.member("Olu", is_admin=True)
    day = Hall(GameSystem.objects.first(), None, olu, [], ranked=True)
    players = [
        create_account(name=f"M{n}", email=f"{n}@example.com", password=None)
        if n % 2
        else Player(name=f"G{n}")
        for n in range(size)
    ]
    add_entries(event=day.event, newcomers=map(NewEntry, players), actor=olu)
    tables = day.pair().pairings.with_names()
    return json.dumps([[phone(entry, table) for entry in table.entries] for table in tables])
