"""Every change to a night takes its lock first, so that no place is given twice."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from events.services.locking import unless_removed
from matchmaking.models import ClubNight
from matchmaking.roll import Roll


def lock_night(night: ClubNight) -> ClubNight:
    nights = ClubNight.objects.select_for_update(no_key=True)
    return unless_removed(nights.filter(pk=night.pk).first())


def lock_roll(night: ClubNight) -> Roll:
    """Of a night that is still on."""
    night = lock_night(night)
    if night.is_skipped:
        raise ValidationError(_("This night has been called off."))
    if night.is_over:
        raise ValidationError(_("This night is over."))
    return Roll(night)
