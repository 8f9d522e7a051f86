"""The Celery app, for `celery -A ladder worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ladder.settings")

app = Celery("escalade")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
