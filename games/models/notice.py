"""The queue of emails about games."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.game import Game
from players.models import User


class Notice(models.Model):
    """An email still to be sent. Queueing it keeps a slow mail server out of the request."""

    class Kind(models.TextChoices):
        CONFIRM = "confirm", _("Please confirm a ranked game")
        RECORDED = "recorded", _("A game of yours was recorded")
        DISPUTED = "disputed", _("A game is disputed")
        REFERRED = "referred", _("A game needs an organizer")
        PROPOSED = "proposed", _("Your opponent asks to change a game")
        CHANGED = "changed", _("There is news of one of your games")
        IMPORTED = "imported", _("Your opponent imported games against you")

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="notices")
    recipient = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} notice of game {self.game_id}"
