"""What other pages show of events."""

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from events.display.tables import Table, table_of
from events.models import Entry, Event, Pairing
from events.models.event import EventQuerySet
from players.models import Player, SiteSettings


def with_counts(events: EventQuerySet) -> EventQuerySet:
    """Those who are in, and once it has begun those who dropped too."""
    playing = Q(entries__ringer=False) & (
        Q(entries__status=Entry.Status.ENTERED)
        | Q(entries__status=Entry.Status.DROPPED) & ~Q(state=Event.State.COMING)
    )
    return events.select_related("system").annotate(players=Count("entries", filter=playing))


def on_the_calendar() -> EventQuerySet:
    """Running events, then those to come. One that was never started drops off after its day."""
    today = SiteSettings.load().today()
    coming = Q(state=Event.State.COMING, ends_on__gte=today)
    events = Event.objects.filter(Q(state=Event.State.RUNNING) | coming)
    return with_counts(events).order_by("-state", "starts_on", "id")


def current_tables(player: Player, event: Event | None = None) -> list[Table]:
    """Their table in the latest published round of each running event."""
    entries = player.entries.filter(event__state=Event.State.RUNNING).select_related(
        "event__system"
    )
    tables = []
    for entry in entries.filter(event=event) if event else entries:
        latest = entry.event.rounds.filter(published=True).last()
        if pairing := Pairing.objects.filter(round=latest).of(entry).with_names().first():
            tables.append(table_of(entry.event, pairing))
    return tables


def event_history(player: Player) -> QuerySet[Entry]:
    """Newest first, each with `field_size`."""
    placed = Entry.objects.filter(event=OuterRef("event"), place__isnull=False)
    size = placed.values("event").annotate(size=Count("*")).values("size").order_by()
    return (
        player.entries.exclude(event__state=Event.State.DRAFT)
        .exclude(Q(event__state=Event.State.FINISHED, place=None, ringer=False))
        .select_related("event__system")
        .prefetch_related("awards")
        .annotate(field_size=Subquery(size))
        .order_by("-event__starts_on", "-id")
    )
