"""Which browsers get an account's pushes. One stops when its owner signs out, or another in."""

import hashlib
import secrets
from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from notifications.models import PushSubscription
from players.models import User

MAX_DEVICES = 10
# The longest that browsers keep a cookie.
COOKIE_SECONDS = 400 * 24 * 3600


def device_of(request: HttpRequest | None) -> str:
    """Empty for a browser that has never opened the page where push is turned on."""
    secret = request.COOKIES.get(_cookie_name()) if request else None
    return hashlib.sha256(ascii(secret).encode()).hexdigest() if secret else ""


def mark_device(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    secret = request.COOKIES.get(_cookie_name()) or secrets.token_urlsafe(24)
    options: dict[str, Any] = {"secure": settings.HTTPS, "httponly": True, "samesite": "Lax"}
    response.set_cookie(_cookie_name(), secret, COOKIE_SECONDS, **options)
    return response


@transaction.atomic
def subscribe(*, user: User, device: str, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser has one subscription, so a new one takes its place along with what waits for it."""
    same_browser = PushSubscription.objects.filter(Q(device=device) | Q(endpoint=endpoint))
    kept = same_browser.filter(user=user).first() or PushSubscription(user=user)
    same_browser.exclude(pk=kept.pk or 0).delete()
    if not kept.pk and user.push_subscriptions.count() >= MAX_DEVICES:
        raise ValidationError(_("Push is on for %d devices. Turn one off first.") % MAX_DEVICES)
    kept.device, kept.endpoint, kept.p256dh, kept.auth = device, endpoint, p256dh, auth
    kept.save()


def _cookie_name() -> str:
    return f"{settings.SESSION_COOKIE_NAME}_device"


def _delete(subscriptions: QuerySet[PushSubscription]) -> None:
    # Asking first lets people sign in and out while the disk is full.
    if subscriptions.exists():
        subscriptions.delete()


@receiver(user_logged_out)
def _signed_out(request: HttpRequest | None, **signal: Any) -> None:
    if device := device_of(request):
        _delete(PushSubscription.objects.filter(device=device))


@receiver(user_logged_in)
def _signed_in(request: HttpRequest | None, user: User, **signal: Any) -> None:
    """The last person's sign-in may have expired, with no signing out."""
    if device := device_of(request):
        _delete(PushSubscription.objects.filter(device=device).exclude(user=user))


@receiver([password_changed, password_reset])
def _password_changed(request: HttpRequest | None, user: User, **signal: Any) -> None:
    """That signs the other browsers out, such as a lost phone's."""
    _delete(user.push_subscriptions.exclude(device=device_of(request)))
