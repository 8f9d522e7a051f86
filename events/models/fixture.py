"""A meeting of two entrants in a league that is played in any order."""

from datetime import date

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from core.links import path_to
from events.models.entry import Entry
from events.models.event import Event
from games.models import Game


class Fixture(models.Model):
    """Its game is an ordinary one, which its players confirm and correct as any other."""

    class Ruling(models.TextChoices):
        FIRST_FORFEITS = "forfeit1"
        SECOND_FORFEITS = "forfeit2"
        BOTH_FORFEIT = "forfeit_both"
        UNPLAYED = "unplayed"

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="fixtures")
    # On a challenge ladder, the challenger and the holder of the rung.
    entry1 = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="+")
    entry2 = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="+")
    period = models.PositiveIntegerField(null=True)
    # In place of its period's last day, or the event's.
    own_deadline = models.DateField(null=True)
    game = models.OneToOneField(Game, null=True, on_delete=models.PROTECT, related_name="fixture")
    ruling = models.CharField(max_length=12, choices=Ruling, blank=True)
    ruled_at = models.DateTimeField(null=True)
    # When a challenge was made and, until it is accepted, the last day to answer on.
    challenged_at = models.DateTimeField(null=True)
    answer_by = models.DateField(null=True)
    # The deadline that its players were told they had missed.
    reminded_of = models.DateField(null=True)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(
                fields=["entry2"], condition=Q(answer_by__isnull=False), name="fixture_to_answer"
            )
        ]
        constraints = [
            models.CheckConstraint(
                condition=~Q(entry1=F("entry2")), name="fixture_has_two_entries"
            ),
            models.CheckConstraint(
                condition=Q(ruling="", ruled_at=None)
                | (~Q(ruling="") & Q(ruled_at__isnull=False, game=None, answer_by=None)),
                name="ruled_fixture_has_no_game",
            ),
        ]

    def __str__(self) -> str:
        return _("%(one)s v %(two)s") % {"one": self.entry1, "two": self.entry2}

    def get_absolute_url(self) -> str:
        return path_to("fixture", self.event.slug, self.pk)

    @property
    def entries(self) -> tuple[Entry, Entry]:
        return self.entry1, self.entry2

    @property
    def entry_ids(self) -> tuple[int, int]:
        return self.entry1_id, self.entry2_id

    @property
    def played(self) -> Game | None:
        """Its game, unless that has been voided or given other players since."""
        game, players = self.game, {entry.player_id for entry in self.entries}
        if game is None or game.is_void:
            return None
        # Or editing a game to Casual would be a way round confirmation.
        if game.basis == Game.Basis.CASUAL and game.is_counted and self.event.ranked:
            return None
        return game if {game.player1_id, game.player2_id} == players else None

    @property
    def is_settled(self) -> bool:
        return bool(self.ruling or self.played)

    @property
    def due_on(self) -> date:
        event = self.event
        of_period = self.period and event.rules.end_of(self.period, first_day=event.starts_on)
        return self.own_deadline or of_period or event.ends_on

    def opponent_of(self, entry: Entry) -> Entry:
        return self.entry2 if entry.pk == self.entry1_id else self.entry1
