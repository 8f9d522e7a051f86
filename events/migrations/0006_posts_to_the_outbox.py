from typing import Any

from django.db import migrations

GONE = "Discord no longer knows the webhook, so nothing is being posted. Paste a new one."


def carry_over(apps: Any, schema_editor: Any) -> None:
    Delivery = apps.get_model("notifications", "Delivery")
    Delivery.objects.bulk_create(
        Delivery(channel="event_discord", destination=post.webhook_id, payload={"text": post.text})
        for post in apps.get_model("events", "Post").objects.order_by("id")
    )
    webhooks = apps.get_model("events", "Webhook").objects
    webhooks.filter(is_gone=True).update(problem=GONE)
    # They post from a members-only site already, and go on doing so.
    if apps.get_model("players", "SiteSettings").objects.filter(members_only=True).exists():
        webhooks.update(for_members=True)


class Migration(migrations.Migration):
    dependencies = [("events", "0005_webhook_problems"), ("notifications", "0001_initial")]

    # The table goes in the next, since PostgreSQL alters none that has checks pending.
    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
