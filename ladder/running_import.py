"""Holds back a merge or a removal while an import may be using the same players or armies."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from players.models import Batch


def require_no_running_import() -> None:
    if Batch.objects.being_written().exists():
        raise ValidationError(_("An import is running. Try again when it is done."))
