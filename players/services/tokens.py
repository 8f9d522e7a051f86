"""Personal tokens for the API."""

import hashlib
import secrets

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from players.audit import audit
from players.models import ApiToken, Player

# Lets a secret scanner, or a person, tell what has leaked.
TOKEN_PREFIX = "escalade_"
MAX_TOKENS = 10


@transaction.atomic
def issue_token(*, name: str, actor: Player) -> str:
    """Returns the secret, which cannot be found out again."""
    tokens, secret = actor.account.api_tokens, TOKEN_PREFIX + secrets.token_urlsafe(32)
    if tokens.count() >= MAX_TOKENS:
        raise ValidationError(_("You have %d tokens. Revoke one first.") % MAX_TOKENS)
    tokens.create(name=name, digest=_digest(secret), ending=secret[-4:])
    audit("token issued", actor, actor=actor)
    return secret


@transaction.atomic
def revoke_token(*, token_id: int, actor: Player) -> None:
    if actor.account.api_tokens.filter(pk=token_id).delete()[0]:
        audit("token revoked", actor, actor=actor)


def bearer_of(secret: str) -> Player | None:
    tokens = ApiToken.objects.filter(digest=_digest(secret), user__is_active=True)
    token, today = tokens.select_related("user__player").first(), timezone.localdate()
    if token and token.last_used_on != today:
        ApiToken.objects.filter(pk=token.pk).update(last_used_on=today)
    return token.user.player if token else None


def _digest(secret: str) -> str:
    # 256 random bits need no salt and no slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
