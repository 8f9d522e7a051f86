"""The two ways a player says that a game is wrong. The audit trail holds how each ended."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from games.models.game import Game
from players.models import Player


class Objection(models.Model):
    raised_by = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    raised_at = models.DateTimeField(default=timezone.now)
    reason = models.TextField(blank=True)
    open = models.BooleanField(default=True)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(open=True), name="one_open_%(class)s"
            )
        ]


class Dispute(Objection):
    """Asks an organizer to decide."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="disputes")

    def __str__(self) -> str:
        return f"Dispute of game {self.game_id}"


class Proposal(Objection):
    """Asks the other player to agree to a change."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="proposals")
    # The fields that should change, with their new values; none proposes voiding the game.
    details = models.JSONField(null=True, encoder=DjangoJSONEncoder)

    def __str__(self) -> str:
        return f"Proposal for game {self.game_id}"

    @property
    def voids(self) -> bool:
        return self.details is None
