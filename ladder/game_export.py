"""Games as rows for a spreadsheet, in the form that an import reads back exactly."""

from core.spreadsheets import CsvRows
from games.models.game import GameQuerySet
from ladder.event_export import details_by_game

CHUNK_SIZE = 5000
# The result is a word because Excel turns "1-0" into a date.
_COLUMNS = {
    "date": "played_on",
    "player1": "player1__name",
    "player2": "player2__name",
    "result": "result",
    "score1": "score1",
    "score2": "score2",
    "army1": "army1__name",
    "army2": "army2__name",
    "scenario": "scenario__name",
    "points": "points",
    "event": "pairing__round__event__name",
    "round": "pairing__round__number",
    "ranked": "ranked",
    "system": "system__slug",
    "club": "club__name",
    "notes": "notes",
    "status": "status",
    "player1_key": "player1__slug",
    "player2_key": "player2__slug",
    "played_at": "played_at",
}


def games_sheet(games: GameQuerySet) -> CsvRows:
    """In rating order, a query for each chunk, so that a slow reader holds nothing open."""
    yield [*_COLUMNS, "event_key", "event_details"]
    more = ("pairing__round__event__slug", "pairing__round__event", "id")
    rows = rest = games.order_by("played_at", "id").values_list(*_COLUMNS.values(), *more)
    while chunk := list(rest[:CHUNK_SIZE]):
        details = details_by_game({event for *_cells, event, _id in chunk if event})
        for day, *cells, moment, event_key, _event, game_id in chunk:
            yield day.isoformat(), *cells, moment.isoformat(), event_key, details.get(game_id)
        rest = rows.filter(played_at__gte=moment).exclude(played_at=moment, id__lte=game_id)
