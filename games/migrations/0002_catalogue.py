import csv
from pathlib import Path

from django.apps.registry import Apps
from django.db import migrations

CATALOGUE = Path(__file__).parent.parent / "catalogue"
SYSTEMS = [
    ("mesbg", "Middle-earth Strategy Battle Game", "MESBG", 20),
    ("40k", "Warhammer 40,000", "40k", 100),
    ("aos", "Age of Sigmar", "AoS", None),
]


def rows(name: str) -> list[dict[str, str]]:
    path = CATALOGUE / f"{name}.csv"
    return list(csv.DictReader(path.read_text("utf-8").splitlines())) if path.exists() else []


def add_systems(apps: Apps, schema_editor: object) -> None:
    systems = apps.get_model("games", "GameSystem").objects
    for slug, name, short_name, vp_max in SYSTEMS:
        values = {"name": name, "short_name": short_name, "vp_min": 0, "vp_max": vp_max}
        system, _ = systems.get_or_create(slug=slug, defaults=values)
        for row in rows(f"{slug}_armies"):
            details = {
                "side": row.get("side", "").lower(),
                "legacy": row.get("legacy") == "yes",
                "aliases": [row["aliases"]] if row.get("aliases") else [],
            }
            system.armies.get_or_create(name=row["name"], defaults=details)
        for row in rows(f"{slug}_scenarios"):
            system.scenarios.get_or_create(name=row["name"], defaults={"pool": row["pool_name"]})


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(add_systems, migrations.RunPython.noop)]
