"""A club's repeating night, each of its dates, who is coming, and who plays whom."""

from datetime import time

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from core.links import path_to
from core.names import MAX_NAME_LENGTH
from games.models import Army, GameSystem
from matchmaking.recurrence import Repeat, week_of_month
from players.models import Club, Player

MAX_TABLES = 100
_WEEKS = {1: _("first"), 2: _("second"), 3: _("third"), 4: _("fourth"), 5: _("last")}


class NightSeries(models.Model):
    """Its hours are on the site's clock, so they stay the same when the clocks change."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="night_series")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    repeat = models.CharField(
        _("repeats"),
        max_length=12,
        choices=[
            (Repeat.WEEKLY.value, _("Weekly")),
            (Repeat.FORTNIGHTLY.value, _("Fortnightly")),
            (Repeat.MONTHLY.value, _("Monthly")),
        ],
        default=Repeat.WEEKLY.value,
    )
    first_day = models.DateField()
    start_time = models.TimeField(_("from"), default=time(19))
    # The next day's, if it is not after the start.
    end_time = models.TimeField(_("until"), default=time(22, 30))
    place = models.CharField(_("place"), max_length=200, blank=True)
    tables = models.PositiveIntegerField()
    closes_days_before = models.PositiveIntegerField(default=0)
    closing_time = models.TimeField(_("at"), default=time(17))
    members_only = models.BooleanField(_("Only the club's members can sign up"), default=False)
    is_ended = models.BooleanField(default=False)
    # The day and the time zone for which its coming dates were last worked out.
    planned_for = models.CharField(max_length=80, blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "night series"
        constraints = [models.CheckConstraint(condition=Q(tables__gte=1), name="night_has_a_table")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("club_nights", self.club.slug)

    @property
    def in_words(self) -> str:
        words: dict[str, object] = {
            Repeat.WEEKLY: _("Every %(day)s, %(hours)s"),
            Repeat.FORTNIGHTLY: _("Every other %(day)s, %(hours)s"),
            Repeat.MONTHLY: _("The %(week)s %(day)s of each month, %(hours)s"),
        }
        return str(words[self.repeat]) % {
            "day": date_format(self.first_day, "l"),
            "week": _WEEKS[week_of_month(self.first_day)],
            "hours": f"{self.start_time:%H:%M}–{self.end_time:%H:%M}",
        }


class ClubNight(models.Model):
    series = models.ForeignKey(NightSeries, on_delete=models.CASCADE, related_name="nights")
    day = models.DateField()
    closes_at = models.DateTimeField()
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True)
    is_skipped = models.BooleanField(default=False)
    is_paired = models.BooleanField(default=False)

    class Meta:
        ordering = ["starts_at", "id"]
        constraints = [models.UniqueConstraint(fields=["series", "day"], name="one_night_a_day")]

    def __str__(self) -> str:
        return f"{self.series}, {date_format(self.day, 'D j M')}"

    def get_absolute_url(self) -> str:
        return path_to("night", self.pk)

    @property
    def is_over(self) -> bool:
        return timezone.now() >= self.ends_at

    @property
    def takes_sign_ups(self) -> bool:
        return timezone.now() < self.closes_at and not (self.is_skipped or self.is_paired)

    @property
    def places(self) -> int:
        return 2 * self.series.tables


class NightTable(models.Model):
    """A game that has been arranged for the night. Its two sign-ups point at it."""

    night = models.ForeignKey(ClubNight, on_delete=models.CASCADE, related_name="tables")
    # None for a booking on the waiting list.
    number = models.PositiveIntegerField(null=True)
    is_booked = models.BooleanField(default=False)
    # Pairs of a key and a number, as they were when the two were paired.
    reasons = models.JSONField(default=list)

    class Meta:
        ordering = [F("number").asc(nulls_last=True), "id"]
        constraints = [
            models.UniqueConstraint(fields=["night", "number"], name="one_game_at_a_table")
        ]

    def __str__(self) -> str:
        return _("Table %d") % self.number if self.number else str(_("Waiting for a table"))


class SignUp(models.Model):
    class Wish(models.TextChoices):
        CASUAL = "casual", _("Casual")
        RANKED = "ranked", _("Ranked")
        LESSON = "lesson", _("A first lesson")

    night = models.ForeignKey(ClubNight, on_delete=models.CASCADE, related_name="sign_ups")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="sign_ups")
    system = models.ForeignKey(GameSystem, on_delete=models.PROTECT, related_name="+")
    # None is any size.
    points = models.PositiveIntegerField(null=True)
    army = models.ForeignKey(Army, null=True, on_delete=models.PROTECT, related_name="+")
    wish = models.CharField(max_length=6, choices=Wish, default=Wish.CASUAL)
    teaches = models.BooleanField(default=False)
    is_waiting = models.BooleanField(default=False)
    # A guest whom someone's booking signed up, and who is not coming without them.
    is_brought = models.BooleanField(default=False)
    table = models.ForeignKey(
        NightTable, null=True, on_delete=models.SET_NULL, related_name="sign_ups"
    )

    class Meta:
        # Which is also the order of the waiting list.
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_sign_up")]

    def __str__(self) -> str:
        return self.player.name

    def partner(self) -> "SignUp | None":
        return self.table.sign_ups.exclude(pk=self.pk).first() if self.table else None
