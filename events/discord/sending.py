"""Sends queued posts in order, as fast as Discord allows."""

import logging
import time
from datetime import timedelta
from http import HTTPStatus

import requests
from django.conf import settings
from django.utils import timezone

from events.discord.messages import split_into_messages
from events.models import Post, Webhook

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10
# A sender's hold on a webhook, which outlasts one request.
SEND_LEASE = timedelta(seconds=3 * TIMEOUT_SECONDS)
# A longer wait, or a longer stint, is left to the next sweep.
MAX_SLEEP_SECONDS, MAX_RUN_SECONDS = 3, 20
# The wait doubles each time, so this gives up after about three hours.
FIRST_RETRY_SECONDS, MAX_FAILURES = 10, 10
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_SUPPRESS_EMBEDS = 4


def send_due_posts() -> None:
    deadline = time.monotonic() + MAX_RUN_SECONDS
    waiting = Webhook.objects.filter(pk__in=Post.objects.values("webhook")).order_by("free_at")
    while time.monotonic() < deadline and (hook := waiting.first()):
        if (wait := (hook.free_at - timezone.now()).total_seconds()) > MAX_SLEEP_SECONDS:
            return
        time.sleep(max(0, wait))
        row = Webhook.objects.filter(pk=hook.pk)
        if row.filter(free_at=hook.free_at).update(free_at=timezone.now() + SEND_LEASE):
            pause = timedelta(seconds=_send_one(hook))
            row.update(free_at=timezone.now() + pause, failures=hook.failures, is_gone=hook.is_gone)


def _send_one(hook: Webhook) -> float:
    """Joins as many posts as fit in a message. Returns the seconds to wait before the next."""
    posts = list(hook.posts.all()[:100])
    texts = next(split_into_messages(post.text for post in posts), [])
    response = _request(hook, "\n".join(texts)) if texts else None
    status = response.status_code if response is not None else HTTPStatus.SERVICE_UNAVAILABLE
    if response is not None and status == HTTPStatus.TOO_MANY_REQUESTS:
        return _seconds(response, "Retry-After")
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR and hook.failures < MAX_FAILURES:
        hook.failures += 1
        return float(FIRST_RETRY_SECONDS * 2 ** (hook.failures - 1))

    if status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning("Discord answered %s for the %s", status, hook)
    hook.failures, hook.is_gone = 0, status in _GONE
    gives_up = hook.is_gone or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    (
        hook.posts.all()
        if gives_up
        else hook.posts.filter(pk__in=[p.pk for p in posts[: len(texts)]])
    ).delete()
    if response is not None and response.headers.get("X-RateLimit-Remaining") == "0":
        return _seconds(response, "X-RateLimit-Reset-After")
    return 0


def _request(hook: Webhook, content: str) -> requests.Response | None:

    try:
        return requests.post(
            settings.DISCORD_ORIGIN + hook.path,
            params={"wait": "true"},
            json={"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS},
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
        )
    except requests.RequestException as error:
        # Its text would put the webhook's secret in the log.
        logger.warning("Could not reach Discord for the %s: %s", hook, type(error).__name__)
        return None


def _seconds(response: requests.Response, header: str) -> float:
    try:
        return min(24 * 3600, max(0.1, float(response.headers[header])))
    except (KeyError, ValueError):
        return FIRST_RETRY_SECONDS
