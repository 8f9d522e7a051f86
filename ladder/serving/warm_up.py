"""Gets a web worker ready before its first request."""

import gc

from django.urls import reverse


def warm_up() -> None:
    # This imports every view.
    reverse("home")
    # Or every full collection goes through all that the imports made, in the middle of a page.
    gc.collect()
    gc.freeze()
    # A large event's page makes this many objects and frees them itself. At the usual 700, a
    # quarter of its time goes on looking for garbage among them.
    gc.set_threshold(50_000)
