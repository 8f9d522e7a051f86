"""Signs an API request in by its personal token."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from players.models import Player
from players.services.tokens import bearer_of


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return bearer_of(token)


personal_token = PersonalToken()


def bearer(request: HttpRequest) -> Player:
    """In a route that asks for `personal_token`."""
    player: Player = request.auth  # type: ignore[attr-defined]
    return player
