"""Which games wait for whom, and a player's defaults for the recording form."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from more_itertools import unique_everseen

from games.access import GameAccess
from games.models import Dispute, Game, GameSystem, Proposal
from games.models.game import GameQuerySet
from games.services.confirming import UNSEEN_IS_REFERRED_AFTER
from players.models import Club, Membership, Player
from players.roles import admins, clubs_organized_by


def games_to_confirm(player: Player) -> GameQuerySet:
    """A game they disputed comes back to them if its recorder has edited it since."""
    answered = Dispute.objects.filter(
        game=OuterRef("pk"), open=True, raised_at__gte=OuterRef("asked_at")
    )
    return Game.objects.pending().filter(~Exists(answered), player2=player)


def games_with_proposals_for(player: Player) -> GameQuerySet:
    proposals = Proposal.objects.filter(open=True).exclude(raised_by=player)
    return Game.objects.played_by(player).filter(pk__in=proposals.values("game"))


def games_waiting_on_others(player: Player) -> GameQuerySet:
    return Game.objects.played_by(player).filter(
        Q(status=Game.Status.PENDING, player1=player)
        | Q(pk__in=Dispute.objects.filter(open=True).values("game"))
        | Q(pk__in=Proposal.objects.filter(open=True, raised_by=player).values("game"))
    )


def unsettled_games(organizer: Player) -> GameQuerySet:
    """Every game in this organizer's charge that its players cannot settle themselves."""
    unanswered = Proposal.objects.filter(open=True).filter(
        Q(raised_at__lte=timezone.now() - UNSEEN_IS_REFERRED_AFTER)
        | ~Q(game__player1__user__is_active=True)
        | ~Q(game__player2__user__is_active=True)
    )
    ids = (
        Game.objects.pending()
        .exclude(referred_at=None)
        .values("pk")
        .union(Dispute.objects.filter(open=True).values("game"), unanswered.values("game"))
    )
    games = Game.objects.filter(pk__in=ids)
    if organizer.is_admin:
        return games
    return games.filter(Q(club__in=clubs_organized_by(organizer)) | _disputed_with_no_referee())


def disputed_tables(organizer: Player) -> GameQuerySet:
    """In the events that they run, which takes no club."""
    disputes = Dispute.objects.filter(open=True, game__pairing__round__event__organizers=organizer)
    games = Game.objects.filter(pk__in=disputes.values("game"))
    return games.exclude(Q(player1=organizer) | Q(player2=organizer))


def _local_organizers() -> QuerySet[Membership]:
    return Membership.objects.organizing().filter(club=OuterRef("club"))


def _has_a_local_referee() -> Exists:
    local = _local_organizers()
    return Exists(local.exclude(player=OuterRef("player1")).exclude(player=OuterRef("player2")))


def _disputed_with_no_referee() -> Q:
    impartial = admins().exclude(pk=OuterRef("player1")).exclude(pk=OuterRef("player2"))
    disputed = Q(pk__in=Dispute.objects.filter(open=True).values("game"))
    return disputed & ~Q(_has_a_local_referee()) & ~Q(Exists(impartial))


def games_to_settle(organizer: Player) -> list[Game]:
    """Those that go to this organizer: an admin gets only what no club organizer can take."""
    games = unsettled_games(organizer).filter(
        Exists(_local_organizers().filter(player=organizer)) | ~_has_a_local_referee()
    )
    return [
        game
        for game in games.order_by("played_at", "id")
        if not game.is_played_by(organizer)
        or (access := GameAccess(game, organizer)).may_rule
        or access.may_approve
    ]


class FormDefaults:
    """A player's latest games, from which the recording form takes its defaults."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.games = list(Game.objects.played_by(player).with_names().newest_first()[:40])

    def system(self) -> GameSystem | None:
        latest_first = sorted(self.games, key=lambda game: game.pk, reverse=True)
        played = (game.system for game in latest_first if not game.system.archived)
        return next(played, None) or GameSystem.objects.filter(archived=False).first()

    def opponents(self) -> list[Player]:
        """Recent ones; a newcomer is offered the site's newest members instead."""
        recent = (game.opponent_of(self.player) for game in self.games)
        known = [player for player in unique_everseen(recent) if not player.anonymous]
        members = Player.objects.filter(user__is_active=True).exclude(pk=self.player.pk)
        return known[:4] or list(members.order_by("-id")[:4])

    def army_ids(self, system: GameSystem) -> list[int]:
        used = (
            game.army1_id if game.player1 == self.player else game.army2_id
            for game in self.games
            if game.system == system
        )
        return [army for army in unique_everseen(used) if army][:3]

    def points(self, system: GameSystem) -> int | None:
        return next((game.points for game in self.games if game.system == system), None)

    def club(self) -> Club | None:
        """Of their own clubs, the one where they last played."""
        own = [it.club for it in self.player.memberships.accepted().select_related("club")]
        return next((game.club for game in self.games if game.club in own), next(iter(own), None))
