"""The filters on the list of games."""

from django import forms
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from core.choice_fields import PreparedChoiceField
from games.models import Game, GameSystem
from games.models.game import GameQuerySet
from players.forms.filters import ClubFilter, FilterForm, SearchFilter
from players.models import Player

# For more than these, one pass over the list's own index is quicker than looking each one up.
_MAX_PLAYERS_LOOKED_UP = 200


class GameFilters(FilterForm):
    q = SearchFilter()
    system = PreparedChoiceField(
        GameSystem.objects.all(),
        label=_("Game system"),
        empty_label=_("All systems"),
        to_field_name="slug",
        required=False,
    )
    club = ClubFilter()
    kind = forms.ChoiceField(
        label=_("Kind"),
        choices=[
            ("", _("All games")),
            ("ranked", _("Ranked")),
            ("casual", _("Casual")),
            ("pending", _("Unconfirmed")),
            ("void", _("Void")),
        ],
        required=False,
    )

    def games(self) -> GameQuerySet:
        chosen, games = self.chosen, Game.objects.all()
        games = {
            "ranked": games.rated(),
            "casual": games.counted().filter(ranked=False),
            "pending": games.pending(),
            "void": games.filter(status=Game.Status.VOID),
        }.get(chosen.get("kind", ""), games.not_void())
        if chosen.get("q"):
            games = _of_players(games, Player.objects.search(chosen["q"]))
        return games.filter(
            **{name: chosen[name] for name in ("system", "club") if chosen.get(name)}
        )


def _of_players(games: GameQuerySet, players: QuerySet[Player]) -> GameQuerySet:
    few = list(players.values_list("pk", flat=True)[: _MAX_PLAYERS_LOOKED_UP + 1])
    if len(few) <= _MAX_PLAYERS_LOOKED_UP:
        return games.filter(Q(player1__in=few) | Q(player2__in=few))
    # Adding 0 keeps the database off the indexes by player, which lead to every game's row.
    sides = games.alias(one=F("player1") + 0, two=F("player2") + 0)
    return sides.filter(Q(one__in=players.values("pk")) | Q(two__in=players.values("pk")))
