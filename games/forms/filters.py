"""The filters on the list of games."""

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Game, GameSystem
from games.models.game import GameQuerySet
from players.forms.filters import ClubFilter, FilterForm, SearchFilter
from players.models import Player


class GameFilters(FilterForm):
    q = SearchFilter()
    system = forms.ModelChoiceField(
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
            named = Player.objects.search(chosen["q"])
            games = games.filter(Q(player1__in=named) | Q(player2__in=named))
        return games.filter(
            **{name: chosen[name] for name in ("system", "club") if chosen.get(name)}
        )
