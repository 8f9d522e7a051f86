"""Web Push: a notification, encrypted for one browser, by way of its maker's push service."""

import json
import logging
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from email.utils import parseaddr
from functools import partial
from http import HTTPStatus

import requests
from django.conf import settings
from webpush import WebPush, WebPushSubscription
from webpush.vapid import VAPID

from notifications.channels import Channel, SendResult, Waiting
from notifications.channels.http import TIMEOUT_SECONDS, seconds_in
from notifications.kinds import KINDS, PUSH
from notifications.models import Notification, PushKeys, PushSubscription

logger = logging.getLogger(__name__)

# How long a push service keeps one for a phone that is off.
KEPT_SECONDS, URGENT_KEPT_SECONDS = 24 * 3600, 3600
# A push holds 4 KB, and a character can take four bytes.
MAX_TITLE_LENGTH = 400
_EXPIRED = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def push_keys() -> PushKeys:
    """Made when they are first asked for, which `serve` does as it starts."""
    if keys := PushKeys.objects.first():
        return keys
    private, public, server_key = VAPID.generate_keys()
    made = {
        "private_pem": private.decode(),
        "public_pem": public.decode(),
        "server_key": server_key,
    }
    return PushKeys.objects.get_or_create(pk=1, defaults=made)[0]


def is_push_service(endpoint: str) -> bool:
    """Or any member could have the site send requests to an address of their choosing."""
    return any(re.fullmatch(f"{origin}/[!-~]+", endpoint) for origin in settings.PUSH_SERVICES)


class PushChannel(Channel):
    # Side by side, because a hall's phones should all hear of their tables at once.
    at_once = 16

    def send_all(self, batches: list[Waiting]) -> Iterator[tuple[Waiting, SendResult]]:
        stored = PushSubscription.objects.in_bulk([it.destination for it in batches])
        sending = []
        for batch in batches:
            first, to = batch.notifications[0], stored.get(batch.destination)
            if to and to.user_id == first.recipient_id and is_push_service(to.endpoint):
                sending.append((batch, to, first))
            else:
                yield batch, SendResult(len(batch.deliveries))
        with ThreadPoolExecutor(self.at_once) as threads:
            post = partial(_post, push_keys())
            answers = [threads.submit(post, to, first) for _batch, to, first in sending]
        for (batch, to, _first), answer in zip(sending, answers, strict=True):
            yield batch, _outcome(to, answer.result())


def _post(keys: PushKeys, to: PushSubscription, told: Notification) -> requests.Response | None:
    is_urgent = KINDS[told.kind].is_urgent
    content = {
        "title": told.title[:MAX_TITLE_LENGTH],
        "body": told.excerpt,
        "path": told.get_absolute_url(),
        # A phone shows one notification of a tag, so a repeat or a replacement does not pile up.
        "tag": f"{told.kind} {told.subject_id}"
        if KINDS[told.kind].replaces and told.subject_id
        else str(told.pk),
    }
    signer = WebPush(
        keys.private_pem.encode(),
        keys.public_pem.encode(),
        subscriber=parseaddr(settings.DEFAULT_FROM_EMAIL)[1],
        ttl=URGENT_KEPT_SECONDS if is_urgent else KEPT_SECONDS,
    )
    browser = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    message = signer.get(
        json.dumps(content, ensure_ascii=False), WebPushSubscription.model_validate(browser)
    )
    headers = {name: str(value) for name, value in message.headers.items()}
    try:
        return requests.post(
            to.endpoint,
            data=message.encrypted,
            headers=headers | {"urgency": "high" if is_urgent else "normal"},
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
        )
    except requests.RequestException as error:
        # Its text would put the endpoint, which is a secret, in the log.
        logger.warning("Could not reach a push service: %s", type(error).__name__)
        return None


def _outcome(to: PushSubscription, response: requests.Response | None) -> SendResult:
    if response is None or response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return SendResult(failed=True)
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return SendResult(wait_seconds=seconds_in(response, "Retry-After"))
    if response.status_code in _EXPIRED:
        # Unless its browser has renewed it meanwhile, which keeps the message for the new address.
        return SendResult(PushSubscription.objects.filter(endpoint=to.endpoint).delete()[0])
    if response.status_code >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning("A push service answered %d for the %s", response.status_code, to)
    return SendResult(1)


PushChannel(PUSH)
