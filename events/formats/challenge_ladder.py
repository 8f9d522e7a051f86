"""A challenge ladder: beat someone a little above you, and take their rung."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from more_itertools import map_reduce

from events.any_order.rungs import climb
from events.formats.any_order import AnyOrder
from events.formats.base import ByPoints
from events.models import Entry, Fixture
from events.standings import EntryStanding
from events.table_rows import fixture_row, side_results
from games.models import Game
from players.models import Player, SiteSettings
from ratings.stats.current import CurrentRatings

if TYPE_CHECKING:
    from events.state import EventState


class ChallengeLadder(AnyOrder):
    takes_latecomers = True
    goes_by_points = False
    standings_template = "fixtures/rungs"
    list_name = gettext_lazy("Challenges")
    standings_action = gettext_lazy("Challenge someone")
    rule_names = ("reach", "answer_days")

    def rules_in_words(self) -> Iterator[str]:
        reach, days = self.rules.reach, self.rules.answer_days
        yield (
            ngettext(
                "Challenge up to %d rung above you.", "Challenge up to %d rungs above you.", reach
            )
            % reach
        )
        yield _("Win, and you take that rung. Its holder and those between move down one.")
        yield (
            ngettext(
                "There is %d day to answer, and another to play.",
                "There are %d days to answer, and as many again to play.",
                days,
            )
            % days
        )
        yield _("A holder who declines or stays silent loses the rung.")
        yield _("You can make one challenge at a time. Latecomers start at the bottom.")

    def rungs(self, state: "EventState") -> list[Entry]:
        """Top first. Those who have left keep their part in earlier moves, but hold no rung."""
        wins = []
        for fixture in state.fixtures:
            row = fixture_row(fixture, fixture.ruling)
            for side in side_results(row) if row else ():
                if row and side.score == 1 and side.opponent:
                    moment = row.game.played_at if row.game else fixture.ruled_at
                    # However its game is dated, it moves nobody before the challenge was made.
                    moment = max(filter(None, (moment, fixture.challenged_at)))
                    wins.append((moment, fixture.game_id or 0, side.entrant, side.opponent))
        seeded = sorted((it.seed, it.pk) for it in state.entries.values() if it.seed)
        order = climb((pk for _seed, pk in seeded), (win[2:] for win in sorted(wins)))
        return [state.entries[pk] for pk in order if state.entries[pk].is_in]

    def targets(self, challenger: Entry, state: "EventState") -> list[Entry]:
        """A holder may face several at once, or a friend's challenge would shield them."""
        rungs = self.rungs(state)
        at = rungs.index(challenger) if challenger in rungs else 0
        return rungs[max(0, at - self.rules.reach) : at]

    def undecided(self, state: "EventState") -> list[Fixture]:
        return list(filter(self._is_undecided, state.fixtures))

    def _is_undecided(self, fixture: Fixture) -> bool:
        """A result that waits for confirmation has moved nobody yet."""
        waits = fixture.played is not None and fixture.played.is_pending
        return self.is_open(fixture) or (waits and all(it.is_in for it in fixture.entries))

    def called_off(self, state: "EventState") -> list[Fixture]:
        return [it for it in state.fixtures if not (it.is_settled or self.is_open(it))]

    def check_game(self, game: Game, fixture: Fixture) -> None:
        super().check_game(game, fixture)
        made, zone = fixture.challenged_at, SiteSettings.load().zone
        if made and (game.recorded_at < made or game.played_on < timezone.localdate(made, zone)):
            raise ValidationError({"played_on": _("That is before the challenge was made.")})

    def place(
        self, entries: list[Entry], state: "EventState", by_points: ByPoints
    ) -> list[EntryStanding]:
        rungs = {entry.pk: rung for rung, entry in enumerate(self.rungs(state), 1)}
        lines = by_points(entries)
        for line in lines:
            line.place = rungs.get(line.entrant)
        return sorted(lines, key=lambda line: (line.place is None, line.place))

    def standings_context(self, state: "EventState", viewer: Player | None) -> dict[str, Any]:
        own = state.entry_of(viewer.pk if viewer else None)
        is_on = not self.event.is_finished
        undecided = self.undecided(state) if is_on else []
        is_busy = any(it.entry1 == own for it in undecided)
        return {
            "targets": self.targets(own, state) if own and is_on and not is_busy else [],
            "has_a_challenge": is_busy,
            "challengers": dict(map_reduce(undecided, lambda it: it.entry2, lambda it: it.entry1)),
            "ratings": CurrentRatings(entry.player for entry in state.entries.values()),
        }

    def next_season(self, state: "EventState") -> list[Entry]:
        """It starts on the rungs that this one ends on."""
        entries = super().next_season(state)
        for seed, entry in enumerate(entries, 1):
            entry.seed = seed
        return entries
