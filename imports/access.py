"""An import is in the charge of its club's organizers, and of the admins."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from imports.models import Import
from players.models import Player
from players.roles import clubs_organized_by, organizes


def imports_of(organizer: Player) -> QuerySet[Import]:
    jobs = Import.objects.select_related("system", "club", "made_by")
    return jobs if organizer.is_admin else jobs.filter(club__in=clubs_organized_by(organizer))


def require_import_access(job: Import, actor: Player) -> None:
    if not organizes(actor, job.club):
        raise PermissionDenied(_("Only an organizer of its club can work on an import."))
