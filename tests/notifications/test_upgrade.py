"""What release 17c11f9 had queued is carried over."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from events.models import Webhook
from tests.support import make
from tests.support.background import sweep

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]

BEFORE = [
    ("games", "0005_indexes_for_long_histories"),
    ("events", "0004_table_dates_queue_and_announcements"),
]


def test_queued_email_and_posts_are_sent(smtp, discord, settings, system, ann, bob, hall, set_site):
    with_mail, settings.EMAIL_URL = settings.EMAIL_URL, ""
    game = make.recorded(system, ann, bob)
    hook = Webhook.objects.create(event=hall("").event, path="/api/webhooks/1/key")
    set_site(members_only=True, signup="approval")
    settings.EMAIL_URL = with_mail
    (executor := MigrationExecutor(connection)).migrate(BEFORE)
    then = executor.loader.project_state(BEFORE).apps
    try:
        for kind, player in (("confirm", bob), ("changed", ann)):
            notices = then.get_model("games", "Notice").objects
            notices.create(game_id=game.pk, recipient_id=player.user_id, kind=kind, attempts=3)
        for text in ("First", "Second"):
            then.get_model("events", "Post").objects.create(webhook_id=hook.pk, text=text)
    finally:
        (executor := MigrationExecutor(connection)).migrate(executor.loader.graph.leaf_nodes())
    sweep()
    assert discord.lines == ["First", "Second"]
    assert [(it.recipients, it["Subject"]) for it in smtp.messages] == [
        ([bob.user.email], "[Escalade] Please confirm: Ann v Bob"),
        ([ann.user.email], "[Escalade] There is news of a game: Ann v Bob"),
    ]
    assert make.fresh(game).seen_at is not None
