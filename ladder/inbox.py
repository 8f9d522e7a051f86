from functools import cached_property

from games import queries
from games.models import Game
from ladder.models import Claim
from ladder.people.claiming import claims_for
from players.models import Club, Membership, Player
from players.roles import clubs_organized_by
from ratings.results import GameResult, with_ratings


class Inbox:
    """Everything that needs one person now."""

    def __init__(self, player: Player) -> None:
        self.player = player

    @cached_property
    def count(self) -> int:
        lists = (self._games, self.join_requests, self.claims, self.new_clubs, self.new_accounts)
        return sum(map(len, lists))

    @cached_property
    def games(self) -> list[tuple[str, GameResult]]:
        """Each with what it needs: "confirm", "proposal" or "settle"."""
        results = with_ratings(self._games, first=self.player)
        return [(self._games[result.game], result) for result in results]

    @cached_property
    def waiting(self) -> list[GameResult]:
        games = queries.games_waiting_on_others(self.player).with_names().newest_first()
        return with_ratings((game for game in games if game not in self._games), first=self.player)

    @cached_property
    def join_requests(self) -> list[Membership]:
        clubs = clubs_organized_by(self.player)
        if self.player.is_admin:
            clubs |= Club.objects.exclude(pk__in=Membership.objects.organizing().values("club"))
        requests = Membership.objects.filter(role=Membership.Role.APPLICANT, club__in=clubs)
        return list(requests.select_related("player", "club").order_by("id"))

    @cached_property
    def claims(self) -> list[Claim]:
        return list(claims_for(self.player)) if Claim.objects.exists() else []

    @cached_property
    def new_clubs(self) -> list[Club]:
        return list(Club.objects.filter(approved=False)) if self.player.is_admin else []

    @cached_property
    def new_accounts(self) -> list[Player]:
        waiting = Player.objects.filter(user__awaiting_approval=True).select_related("user")
        return list(waiting.order_by("id")) if self.player.is_admin else []

    @cached_property
    def _games(self) -> dict[Game, str]:
        needs: dict[Game, str] = {}
        for need, games in (
            ("confirm", queries.games_to_confirm(self.player).with_names().order_by("id")),
            ("proposal", queries.games_with_proposals_for(self.player).with_names().order_by("id")),
            ("settle", queries.games_to_settle(self.player)),
        ):
            for game in games:
                needs.setdefault(game, need)
        return needs
