"""Fixtures: everyone meets everyone in their group, whenever the two can."""

from collections.abc import Iterator, Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from more_itertools import map_reduce

from events.any_order.schedule import round_robin
from events.formats.any_order import AnyOrder
from events.models import Entry, Fixture

MAX_GROUP_SIZE = 24
Ruling = Fixture.Ruling
# By whether each side is still in.
_AFTER_A_DROP: dict[tuple[bool, bool], str] = {
    (False, True): Ruling.FIRST_FORFEITS,
    (True, False): Ruling.SECOND_FORFEITS,
    (False, False): Ruling.BOTH_FORFEIT,
}


class Fixtures(AnyOrder):
    list_name = gettext_lazy("Fixtures")
    rule_names = ("groups", "promoted", "meets_twice", "period_days", "points_step")

    def rules_in_words(self) -> Iterator[str]:
        yield from self._groups_in_words()
        once = _("Everyone meets everyone in their group once, in any order.")
        twice = _("Everyone meets everyone in their group twice, in any order.")
        yield twice if self.rules.meets_twice else once
        if days := self.rules.period_days:
            yield _("One fixture is due every %d days.") % days
        yield from self._escalation_in_words()
        yield _("Someone who drops out forfeits the fixtures that they have left.")

    def new_fixtures(self, newcomers: Sequence[Entry], seated: Sequence[Entry]) -> list[Fixture]:
        """A latecomer's are in no period, and so are due on the last day."""
        fixtures, twice = [], self.rules.meets_twice
        for group in map_reduce([*seated, *newcomers], lambda it: it.division).values():
            if sum(entry.is_in for entry in group) > MAX_GROUP_SIZE:
                message = _("A group takes %d players at most. Use more groups.")
                raise ValidationError(message % MAX_GROUP_SIZE)
            by_id = {entry.pk: entry for entry in group}
            fixtures += [
                Fixture(
                    event=self.event,
                    entry1=by_id[one],
                    entry2=by_id[two],
                    period=None if seated else period,
                )
                for period, one, two in round_robin(list(by_id), twice=twice)
                if by_id[one] in newcomers or by_id[two] in newcomers
            ]
        return sorted(fixtures, key=lambda fixture: fixture.period or 0)

    def ruling_on(self, fixture: Fixture) -> str:
        """A drop's forfeits are not stored, so bringing the player back opens them again."""
        if fixture.is_settled:
            return fixture.ruling
        return _AFTER_A_DROP.get((fixture.entry1.is_in, fixture.entry2.is_in), "")
