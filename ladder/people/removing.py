"""Removes a guest who has nothing on record, such as one that an undone import left."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from ladder.notices.claims import tell_of_refusal
from ladder.people.access import require_guest_access
from ladder.running_import import require_no_running_import
from matchmaking.services.people import forget_plans
from players.audit import audit
from players.models import Player


@transaction.atomic
def remove_guest(*, guest: Player, actor: Player) -> None:
    require_guest_access(actor, guest)
    require_no_running_import()
    locked = Player.objects.guests().select_for_update().filter(pk=guest.pk).first()
    if locked is None:
        raise ValidationError(_("%s is no longer a guest.") % guest)
    audit("removed", locked, actor=actor)
    for claim in locked.claims.all():
        tell_of_refusal(claim, actor=actor)
    try:
        _delete(locked)
    except ProtectedError as error:
        raise ValidationError(
            _("%s has games or events on record, so they can only be merged.") % guest
        ) from error


def _delete(guest: Player) -> None:
    for duplicate in guest.duplicates.filter(user=None):
        _delete(duplicate)
    forget_plans(guest)
    guest.delete()
