"""Links to the Record form, filled in for a game that was arranged beforehand."""

from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from core.links import path_to
from core.names import tidy
from games.models import GameSystem
from players.forms.picker import PickerValue
from players.models import Player

_PICKERS = {"player1": "player", "player2": "opponent"}
_FIELDS = ("army1", "army2", "points", "ranked", "club", "played_on", "league")


def record_link(
    system: GameSystem, opponent: Player, *, player: Player | None = None, **values: object
) -> str:
    """`values` are the form's, with rows as their ids. `player` is for someone else's game."""
    query = {"system": system.slug, "player": player and player.slug, "opponent": opponent.slug}
    given = {name: it for name, it in (query | values).items() if it is not None}
    return f"{path_to('record_others' if player else 'record')}?{urlencode(given)}"


def filled_in_by(query: QueryDict) -> dict[str, Any]:
    picks = {side: PickerValue(tidy(query.get(name, ""))) for side, name in _PICKERS.items()}
    return picks | {name: tidy(query.get(name, "")[:50]) for name in _FIELDS if name in query}
