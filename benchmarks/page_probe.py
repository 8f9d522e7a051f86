"""Measures pages of the demo for `benchmarks.pages`, in this checkout or in an earlier one.

It reads a path from each line of standard input, and prints that page's cost to the demo's player.
"""

import json
import sys

import django
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.test import override_settings
from django.urls import path

BARE_VIEW = "/bare/"
TIMES = 5


def bare_view(request: HttpRequest) -> HttpResponse:
    from players.models import SiteSettings

    return HttpResponse(SiteSettings.objects.get().name)


urlpatterns = [path(BARE_VIEW[1:], bare_view)]


def main() -> None:
    django.setup()
    from benchmarks.cpu import Browser
    from ladder.demo.club import build_demo_once, demo_email
    from players.models import User

    build_demo_once()
    user = User.objects.get(email=demo_email("player"))
    browser = Browser(user)
    djangos_own = [it for it in settings.MIDDLEWARE if it.startswith("django.")]
    for line in sys.stdin:
        address = line.strip().replace("{player}", user.player.slug)
        if "{night}" in address:
            address = address.format(night=user.player.sign_ups.get().night_id)
        if address == BARE_VIEW:
            with override_settings(ROOT_URLCONF=__name__, MIDDLEWARE=djangos_own):
                cost = Browser().cost_of(address, times=TIMES)
        else:
            cost = browser.cost_of(address, times=TIMES)
        print(json.dumps(cost), flush=True)


if __name__ == "__main__":
    main()
