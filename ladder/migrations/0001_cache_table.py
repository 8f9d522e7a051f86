from django.apps.registry import Apps
from django.core.management import call_command
from django.db import migrations


def create_cache_table(apps: Apps, schema_editor: object) -> None:
    """Sign-in needs it for its rate limits, so `migrate` alone must leave it in place."""
    call_command("createcachetable", verbosity=0)


class Migration(migrations.Migration):
    operations = [migrations.RunPython(create_cache_table, migrations.RunPython.noop)]
