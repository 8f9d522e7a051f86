"""Brings someone whose sign-in or CSRF token has run out back to the page that they were on.

What they typed there is waiting for them in its draft (drafts.js).
"""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from core.views import page_of_origin


class SignInAgainMiddleware:
    """Left alone, htmx would draw the sign-in page inside a form, and a POST come back as a GET."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        is_mid_page = request.method == "POST" or "HX-Request" in request.headers
        if is_mid_page and asks_to_sign_in(response) and (page := page_of_origin(request)):
            _say_once(request, _("You were signed out, so nothing was sent. Sign in to carry on."))
            return _load(request, redirect_to_login(page).url)
        return response


def asks_to_sign_in(response: HttpResponse) -> bool:
    to = urlsplit(response.get("Location", ""))
    return to.path == resolve_url(settings.LOGIN_URL) and to.query.startswith("next=")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    page = page_of_origin(request)
    # Without cookies no message would arrive, and the form would only fail again in silence.
    if page and (request.COOKIES or "HX-Request" in request.headers):
        _say_once(request, _("That page had expired, so nothing was sent. Try again."))
        return _load(request, page)
    return render(request, "403_csrf.html", {"page": page}, status=403)


def _say_once(request: HttpRequest, text: str) -> None:
    """A page may have several requests out when its sign-in ends."""
    waiting = messages.get_messages(request)
    is_new = all(message.message != text for message in waiting)
    waiting.used = False  # type: ignore[union-attr]
    if is_new:
        messages.error(request, text)


def _load(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)
