"""What each person has chosen to be sent, and the link that stops their email."""

from collections.abc import Mapping

from django.core import signing

from notifications.kinds import KINDS
from notifications.models import ChannelChoices
from players.models import User

_SALT = "unsubscribe"


def choices_of(user: User) -> dict[str, bool]:
    """Every kind by every channel, defaults included."""
    chosen = ChannelChoices.objects.filter(user=user).values_list("chosen", flat=True).first() or {}
    return {
        kind.choice(channel): kind.goes_by(channel, chosen)
        for kind in KINDS.values()
        for channel in kind.channels
    }


def choose(user: User, wanted: Mapping[str, bool]) -> None:
    """Keeps only what they have changed, so that the rest follow the defaults."""
    now = choices_of(user)
    row, _is_new = ChannelChoices.objects.get_or_create(user=user)
    row.chosen |= {name: value for name, value in wanted.items() if value != now.get(name, value)}
    row.save()


def unsubscribe_key(user: User) -> str:
    return signing.Signer(salt=_SALT, sep=".").sign(str(user.pk))


def account_in_link(key: str) -> User | None:
    try:
        return User.objects.filter(pk=signing.Signer(salt=_SALT, sep=".").unsign(key)).first()
    except signing.BadSignature:
        return None
