"""Lets a program send a write again when it never saw the answer."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from django.core.exceptions import ValidationError as Refused
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from ninja import Schema
from ninja.errors import ValidationError

from games.models import Game
from ladder.api.auth import bearer
from ladder.models import IdempotencyKey

REMEMBERED_FOR = timedelta(days=30)


def only_once(request: HttpRequest, key: str, body: Schema, write: Callable[[], Game]) -> Game:
    """A refused request uses up no key."""
    if not key:
        return write()
    player, digest = bearer(request), _digest(key)
    sent = _digest(f"{request.path} {body.dict(exclude_defaults=True)!a}")
    earlier = IdempotencyKey.objects.filter(player=player, key=digest)
    if not earlier.exists():
        try:
            with transaction.atomic():
                game = write()
                earlier.create(player=player, key=digest, request=sent, game=game)
                return game
        except (IntegrityError, Refused):
            # Its twin may have got in a moment ago.
            if not earlier.exists():
                raise
    done = earlier.select_related("game").get()
    if done.request != sent:
        message = "This key was used for another request"
        raise ValidationError(
            [{"type": "key_reused", "loc": ["header", "Idempotency-Key"], "msg": message}]
        )
    return done.game


def delete_old_keys() -> None:
    old = IdempotencyKey.objects.filter(made_at__lt=timezone.now() - REMEMBERED_FOR)
    if old.exists():
        old.delete()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
