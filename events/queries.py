"""What other pages show of events."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from events.display.tables import Table, table_of
from events.models import ArmyList, Award, Entry, Event, Pairing, Round
from events.models.event import EventQuerySet
from players.models import Player, SiteSettings


def has_played(entry: OuterRef) -> Exists:
    return Exists(Pairing.objects.published().filter(Q(entry1=entry) | Q(entry2=entry)))


def in_the_field() -> QuerySet[Entry]:
    """Those who are in, and those who dropped after playing. Ringers and no-shows are not."""
    return Entry.objects.filter(
        Q(status=Entry.Status.ENTERED) | has_played(OuterRef("pk")), ringer=False
    )


def with_counts(events: EventQuerySet) -> EventQuerySet:
    field = in_the_field().filter(event=OuterRef("pk")).order_by().values("event")
    size = Subquery(field.annotate(size=Count("*")).values("size"))
    return events.select_related("system").annotate(players=Coalesce(size, 0))


def on_the_calendar() -> EventQuerySet:
    """Running events, then those to come. One that was never started drops off after its day."""
    today = SiteSettings.load().today()
    coming = Q(state=Event.State.COMING, ends_on__gte=today)
    events = Event.objects.filter(Q(state=Event.State.RUNNING) | coming)
    return with_counts(events).order_by("-state", "starts_on", "id")


def entries_under_way(player: Player) -> QuerySet[Entry]:
    """In the events that are running, or due to start today."""
    today = SiteSettings.load().today()
    due = Q(event__state=Event.State.COMING, event__starts_on__lte=today, event__ends_on__gte=today)
    entries = player.entries.filter(Q(event__state=Event.State.RUNNING) | due)
    return entries.filter(status=Entry.Status.ENTERED).select_related("event__system")


def all_rounds(event: Event) -> list[Round]:
    """With any draft. The reserve is long, and only pairing reads it."""
    return list(event.rounds.defer("reserve"))


def current_pairing(entry: Entry, rounds: list[Round] | None = None) -> Pairing | None:
    """In the latest published round, while the event runs. `rounds` saves reading them again."""
    event = entry.event
    if event.state != Event.State.RUNNING:
        return None
    published = [it for it in rounds or all_rounds(event) if it.published]
    pairing = published[-1].pairings.of(entry).first() if published else None
    if pairing:
        # Apart, because joining all of this twice over takes longer than another query.
        seated = event.entries.select_related("player", "army", "evil_army")
        by_id = seated.in_bulk(pairing.entry_ids)
        pairing.entry1, pairing.entry2 = by_id[pairing.entry1_id], by_id.get(pairing.entry2_id)
    return pairing


def current_table(entry: Entry) -> Table | None:
    pairing = current_pairing(entry)
    return table_of(entry.event, pairing) if pairing else None


def lists_for(
    event: Event, *, own: Entry | None = None, as_organizer: bool = False
) -> QuerySet[ArmyList]:
    """With `lists_of`, the only way that a page, a file or the API gets at army lists."""
    lists = ArmyList.objects.filter(entry__event=event)
    if not event.good_v_evil:
        lists = lists.filter(is_evil=False)
    if not (as_organizer or event.lists_are_public):
        lists = lists.filter(entry=own) if own else lists.none()
    lists = lists.select_related("entry__player", "entry__army", "entry__evil_army")
    return lists.order_by("entry__player__search_name", "entry", "is_evil")


def lists_of(entry: Entry, *, is_own: bool = False) -> list[ArmyList]:
    """What `lists_for` lets a player see of one entry's."""
    event = entry.event
    lists = entry.lists.all() if is_own or event.lists_are_public else ()
    return [it for it in lists if event.good_v_evil or not it.is_evil]


def event_history(player: Player) -> QuerySet[Entry]:
    """Newest first, each with `field_size`."""
    placed = Entry.objects.filter(event=OuterRef("event"), place__isnull=False)
    has_award = Exists(Award.objects.filter(entry=OuterRef("pk")))
    size = placed.values("event").annotate(size=Count("*")).values("size").order_by()
    return (
        player.entries.filter(event__in=Event.objects.public())
        .filter(~Q(event__state=Event.State.FINISHED) | has_played(OuterRef("pk")) | has_award)
        .select_related("event__system")
        .prefetch_related("awards")
        .annotate(field_size=Subquery(size))
        .order_by("-event__starts_on", "-id")
    )
