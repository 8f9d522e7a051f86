"""Merges that reach across apps."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Min, Q
from django.utils.translation import gettext as _

from events.models import Entry, Report
from games.models import Army, Game, Proposal
from games.signals import history_changed
from players.audit import audit
from players.models import Batch, Player
from players.roles import require_admin


@transaction.atomic
def merge_army(*, army: Army, into: Army, actor: Player) -> None:
    """Its games become the other's, and its name one of the other's spellings."""
    require_admin(actor)
    locked = Army.objects.select_for_update().filter(system=army.system).in_bulk([army.pk, into.pk])
    if len(locked) != 2:
        raise ValidationError({"into": _("Choose another army of the same game system.")})
    if Batch.objects.filter(published=False).exists():
        raise ValidationError(_("An import is running. Try again when it is done."))
    army, into = locked[army.pk], locked[into.pk]
    games = Game.objects.filter(Q(army1=army) | Q(army2=army))
    since = games.rated().aggregate(first=Min("played_at"))["first"]
    moved = games.update(revision=F("revision") + 1)
    for model, fields in (
        (Game, "army1 army2"),
        (Report, "army1 army2"),
        (Entry, "army evil_army"),
    ):
        for field in fields.split():
            model._default_manager.filter(**{field: army}).update(**{field: into})
    for proposal in Proposal.objects.filter(open=True, game__system=army.system):
        details = proposal.details or {}
        if named := [field for field in ("army1", "army2") if details.get(field) == army.pk]:
            proposal.details = details | dict.fromkeys(named, into.pk)
            proposal.save(update_fields=["details"])

    into.aliases = list(dict.fromkeys([*into.aliases, army.name, *army.aliases]))
    into.save(update_fields=["aliases"])
    audit("merged", into, actor=actor, after={"army": army.name, "games": moved})
    army.delete()
    if since:
        history_changed.send(Army, system_id=into.system_id, since=since)
