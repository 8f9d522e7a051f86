from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_scenario_spellings_and_import_notices"),
        ("players", "0003_withdrawn_batches"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="game_in_order",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_player1",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_by_player2",
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["player1", "played_at", "club", "status", "batch"], name="game_by_player1"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["player2", "played_at", "club", "status", "batch"], name="game_by_player2"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "played_at",
                    "id",
                    "status",
                    "ranked",
                    "batch",
                    "system",
                    "club",
                    "player1",
                    "player2",
                ],
                name="game_list",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["army1", "army2", "scenario", "result", "status", "ranked", "batch"],
                name="game_by_matchup",
            ),
        ),
    ]
