"""The site: settings, URLs, the API, commands, and the pages that join apps."""

import core  # noqa: F401  (makes this app's old names importable)

# Loaded with Django, so that every app's tasks bind to this Celery app.
from ladder.celery import app as celery_app

__all__ = ["celery_app"]
