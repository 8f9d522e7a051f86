from typing import Any

from django.db import migrations

# By the old kind: the new one, whether it is news, and its words.
KINDS = {
    "confirm": ("confirm", False, "Please confirm"),
    "recorded": ("recorded", True, "Recorded"),
    "disputed": ("changed", True, "Disputed"),
    "referred": ("settle", False, "Needs your ruling"),
    "proposed": ("proposal", False, "Your opponent asks to change"),
    "changed": ("changed", True, "There is news of a game"),
    "imported": ("imported", False, "Your opponent imported games against you"),
}


def carry_over(apps: Any, schema_editor: Any) -> None:
    Notification = apps.get_model("notifications", "Notification")
    waiting = apps.get_model("games", "Notice").objects.order_by("id")
    for notice in waiting.select_related("game__player1", "game__player2"):
        game, (kind, is_news, words) = notice.game, KINDS[notice.kind]
        notification = Notification.objects.create(
            recipient_id=notice.recipient_id,
            kind=kind,
            is_news=is_news,
            subject_id=game.batch_id if kind == "imported" else game.pk,
            title=f"{words}: {game.player1.name} v {game.player2.name}",
            path="/needs-you/imported/" if notice.kind == "imported" else f"/games/{game.pk}/",
        )
        notification.names.set([game.player1_id, game.player2_id])
        notification.deliveries.create(channel="email", destination=notice.recipient_id)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_indexes_for_long_histories"),
        ("notifications", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(carry_over, migrations.RunPython.noop),
        migrations.DeleteModel(name="Notice"),
    ]
