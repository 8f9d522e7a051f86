"""An open league: play anyone in your group, within the organizer's limits."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from events.any_order.limits import LeagueGame, Limit, over_the_limits
from events.formats.any_order import AnyOrder
from events.models import Entry, Fixture

if TYPE_CHECKING:
    from events.state import EventState

_LIMITS = {
    Limit.GAMES: gettext_lazy("Each player's games count up to a limit of %d."),
    Limit.GAMES_A_WEEK: gettext_lazy("The limit for a week, from Monday to Sunday, is %d."),
    Limit.MEETINGS: gettext_lazy("The limit against one opponent is %d."),
}
_REACHED = {
    Limit.GAMES: gettext_lazy("%(name)s had reached the league's limit of games (%(limit)d)."),
    Limit.GAMES_A_WEEK: gettext_lazy(
        "%(name)s had reached that week's limit of games (%(limit)d)."
    ),
    Limit.MEETINGS: gettext_lazy("They had reached the limit against one opponent (%(limit)d)."),
}


class OpenLeague(AnyOrder):
    takes_latecomers = True
    has_open_fixtures = False
    list_name = gettext_lazy("Games")
    rule_names = (
        *("groups", "promoted", "period_days", "points_step"),
        *(limit.value for limit in Limit),
    )

    def rules_in_words(self) -> Iterator[str]:
        yield from self._groups_in_words()
        yield (
            _("Play anyone in your group.") if self.rules.groups > 1 else _("Play anyone entered.")
        )
        for limit, words in _LIMITS.items():
            if number := getattr(self.rules, limit.value):
                yield words % number
        if self.rules.points_step:
            yield _("A period is %d days.") % (self.rules.period_days or 0)
        yield from self._escalation_in_words()

    def check_settings(self) -> None:
        super().check_settings()
        if self.rules.points_step and not self.rules.period_days:
            raise ValidationError({"period_days": _("Say how often the points size grows.")})

    def fixture_for(self, one: Entry, two: Entry, state: "EventState") -> Fixture | None:
        may_meet = one.is_in and two.is_in and one.division == two.division and one != two
        return Fixture(event=self.event, entry1=one, entry2=two) if may_meet else None

    def left_out(self, state: "EventState", *, with_pending: bool = False) -> dict[int, str]:
        """Worked out afresh in playing order, so a void game frees its place for a later one."""
        played = [(it, game) for it in state.fixtures if (game := it.played)]
        played.sort(key=lambda pair: (pair[1].played_at, pair[1].pk))
        reasons, in_time = {}, []
        for fixture, game in played:
            if not self.event.starts_on <= game.played_on <= self.event.ends_on:
                reasons[fixture.pk] = _("It was played outside the league's dates.")
            elif game.is_counted or with_pending:
                in_time.append(LeagueGame(fixture.pk, *fixture.entry_ids, game.played_on))
        for pk, (limit, entrant) in over_the_limits(in_time, self.rules).items():
            number = getattr(self.rules, limit.value)
            reasons[pk] = _REACHED[limit] % {"name": state.entries[entrant], "limit": number}
        return reasons
