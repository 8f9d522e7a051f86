from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_indexes_for_long_histories"),
        ("players", "0003_withdrawn_batches"),
        ("ratings", "0002_indexes_for_large_pools"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="armyline",
            name="army_line_by_army",
        ),
        migrations.AddIndex(
            model_name="armyline",
            index=models.Index(
                fields=[
                    "army",
                    "played_at",
                    "game",
                    "pool",
                    "generation",
                    "played_on",
                    "player",
                    "opponent_army",
                    "score",
                    "rating",
                    "change",
                ],
                name="army_line_history",
            ),
        ),
        migrations.AddIndex(
            model_name="ledgerline",
            index=models.Index(fields=["pool", "played_on", "last_played"], name="ledger_by_day"),
        ),
    ]
