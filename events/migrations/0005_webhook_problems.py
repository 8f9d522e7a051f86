import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0004_table_dates_queue_and_announcements"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="connected_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="webhook", name="for_members", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="webhook", name="posted_at", field=models.DateTimeField(null=True)
        ),
        migrations.AddField(
            model_name="webhook", name="problem", field=models.TextField(blank=True, default="")
        ),
    ]
