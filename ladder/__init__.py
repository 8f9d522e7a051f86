# Loaded with Django, so that every app's tasks bind to this Celery app.
from ladder.celery import app as celery_app

__all__ = ["celery_app"]
