"""What a club's organizers do here: write to its members, and connect its Discord channel."""

from django.db import transaction
from django.db.models import QuerySet

from notifications import webhooks
from notifications.models import ClubWebhook
from notifications.writing import write
from players.models import Club, Player
from players.roles import require_organizer


def members_of(club: Club) -> QuerySet[Player]:
    members = Player.objects.filter(pk__in=club.memberships.accepted().values("player"))
    return members.select_related("user").order_by("search_name")


@transaction.atomic
def write_to_members(*, club: Club, subject: str, text: str, actor: Player) -> int:
    require_organizer(actor, club)
    return write(club, list(members_of(club)), subject, text, actor)


@transaction.atomic
def connect_club(*, club: Club, path: str, posts_results: bool, actor: Player) -> None:
    disconnect_club(club=club, actor=actor)
    webhooks.connect(ClubWebhook(club=club, path=path, posts_results=posts_results), actor)


@transaction.atomic
def disconnect_club(*, club: Club, actor: Player) -> None:
    require_organizer(actor, club)
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    for hook in ClubWebhook.objects.filter(club=club):
        webhooks.disconnect(hook, actor)
