"""Gets a web worker ready before its first request."""

import gc

from django.urls import reverse


def warm_up() -> None:
    # This imports every view.
    reverse("home")
    # Or every full collection goes through all that the imports made, in the middle of a page.
    gc.collect()
    gc.freeze()
