"""Frees an email address from an account that its owner did not make."""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from core.links import site_link
from players.audit import audit
from players.models import Player, User
from players.roles import require_admin
from players.signals import account_changed

LINK_LIFETIME = timedelta(days=1)
_SIGNER_SALT = "release address"


def send_release_link(email: str) -> None:
    """Whoever reads that mailbox could reset the account's password, so this gives them no more."""
    if address := EmailAddress.objects.filter(email__iexact=email).first():
        link = site_link(reverse("release_address_from_key", args=[address_key(address)]))
        get_adapter().send_mail("players/release_address", address.email, {"link": link})


def address_key(address: EmailAddress) -> str:
    return signing.dumps([address.pk, address.user_id], salt=_SIGNER_SALT)


def address_in_link(key: str) -> EmailAddress | None:
    try:
        pk, user = signing.loads(key, salt=_SIGNER_SALT, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return None
    return EmailAddress.objects.filter(pk=pk, user=user).first()


@transaction.atomic
def release_address(*, address: EmailAddress) -> None:
    """The account stays. Left with no address, it needs an admin to give it one."""
    user = address.user
    address.delete()
    if user.email.lower() == address.email.lower():
        if other := EmailAddress.objects.filter(user=user).first():
            other.set_as_primary()
        else:
            # No mail server takes this domain.
            user.email, user.wants_email = f"account-{user.pk}@released.invalid", False
            user.save(update_fields=["email", "wants_email"])
    audit("address released", user, actor=None)


@transaction.atomic
def change_address(*, user: User, email: str, actor: Player) -> None:
    """For a site that sends no mail, and for an account whose address was wrong."""
    require_admin(actor)
    if (email := email.lower()) == user.email.lower():
        return
    others = EmailAddress.objects.filter(email__iexact=email).exclude(user=user)
    if others.exists() or User.objects.filter(email__iexact=email).exists():
        raise ValidationError({"email": _("Another account uses that address.")})
    EmailAddress.objects.filter(user=user, email__iexact=user.email).delete()
    EmailAddress.objects.get_or_create(user=user, email=email)[0].set_as_primary()
    audit("address changed", user, actor=actor)
    account_changed.send(User, player=user.player, change="address changed", actor=actor)
