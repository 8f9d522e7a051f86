"""A real site's settings, with the stand-ins in place of every outside service."""

import os
import re

from ladder.settings import CELERY_BEAT_SCHEDULE
from tests.support.site_settings import *  # noqa: F403

DISCORD_ORIGIN = os.environ["STAND_IN_DISCORD"]
PUSH_SERVICES = [re.escape(os.environ["STAND_IN_PUSH"])]
ROOT_URLCONF = "tests.support.stand_in_urls"
EMAIL_BURST_SECONDS = 0
SWEEP_SECONDS = CELERY_BEAT_SCHEDULE["sweep"]["schedule"] = 2
