"""What an organizer should be told before a step, in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from events.formats import format_of
from events.formats.knockout import TopCut
from events.models import Entry, Event, LeagueAward, Pairing
from events.services.locking import some_of
from events.state import EventState


class Qualification:
    """What has already been decided on the strength of an event's results."""

    def __init__(self, event: Event) -> None:
        self.cut = _should_be_in_the_cut(event)
        self.podiums: dict[str, list[str]] = {}
        awards = LeagueAward.objects.filter(league__legs__event=event)
        for award in awards.select_related("league", "player"):
            self.podiums.setdefault(award.league.name, []).append(f"{award.place}. {award.player}")

    def changes_since(self, earlier: "Qualification") -> Iterator[str]:
        if earlier.cut and self.cut and self.cut != earlier.cut:
            yield _(
                "This changes who should have made the cut: %(new)s in place of %(old)s. "
                "The bracket stays as it is unless you undo its rounds and pair it again."
            ) % {"new": _names(self.cut - earlier.cut), "old": _names(earlier.cut - self.cut)}
        for league in sorted(self.podiums.keys() | earlier.podiums.keys()):
            old, new = (", ".join(it.podiums.get(league, [])) for it in (earlier, self))
            if old != new:
                yield _(
                    "The league %(league)s is finished, and this changes its awards "
                    "from “%(old)s” to “%(new)s”."
                ) % {"league": league, "old": old or _("none"), "new": new or _("none")}


def of_finishing(event: Event) -> Iterator[str]:
    """Asked of an event that has just been finished, before that is committed."""
    latest = event.rounds.last()
    if format_of(event).has_more_rounds(latest):
        if format_of(event).has_bracket:
            yield _("The final has not been played.")
        else:
            yield _("Only %(played)d of the %(planned)d planned rounds have been played.") % {
                "played": event.rounds.count(),
                "planned": event.planned_rounds,
            }
        yield _("Finishing now gives first place to %s.") % some_of(event.entries.filter(place=1))
    yield from format_of(event).left_unplayed(EventState(event))
    if disputed := Pairing.objects.filter(round__event=event, game__disputes__open=True):
        yield _("A result is still disputed: %s.") % some_of(
            f"{pairing.round}, {pairing}" for pairing in disputed.select_related("round__event")
        )


def of_removing(entry: Entry) -> Iterator[str]:
    if not format_of(entry.event).has_played(entry):
        if entry.paid:
            yield _("%s has paid. Removing them deletes the record of that.") % entry
        if entry.lists.exists():
            yield _("%s has handed in a list, which is deleted with their entry.") % entry


def _should_be_in_the_cut(event: Event) -> set[Entry]:
    """Empty until a top cut has been published."""
    brackets = event.rounds.filter(published=True).exclude(bracket_size=None)
    if not event.cut_size or (first := brackets.first()) is None:
        return set()
    state = EventState(event, before_round=first.number)
    seated = {key for pairing in first.pairings.all() for key in pairing.entry_ids}
    present = seated | {key for key, entry in state.entries.items() if entry.is_in}
    return {state.entries[key] for key in TopCut(event).qualifiers(state, present)}


def _names(entries: set[Entry]) -> str:
    return some_of(sorted(map(str, entries))) or _("nobody")
