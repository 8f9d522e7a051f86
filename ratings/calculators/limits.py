"""The calculators' limits and the reasons they give, on their pages and in the API alike."""

from django.utils.translation import gettext_lazy as _

MAX_GAMES = 1000
# The ladder's default floor, under which a loss would raise a rating.
MIN_RATING, MAX_RATING = 100, 5000
MIN_FIDE_RATING, MAX_FIDE_RATING = 1000, 4000
MAX_K = 200
DEFAULT_K = 32

K_REASONS = {
    "given": _("as given"),
    "reached_2400": _("because a rating of 2400 has been published"),
    "junior": _("for a player under 2300, until the end of the year in which they turn 18"),
    "newcomer": _("for a player with fewer than 30 rated games"),
    "standard": _("for an adult under 2400 with 30 rated games or more"),
}
NO_RATING_REASONS = {
    "zero_score": _("A first event with no score is disregarded, which leaves fewer than 5 games."),
    "too_few_games": _("A first rating needs at least 5 games against rated opponents."),
    "too_low": _("It comes to less than 1400, the lowest rating that FIDE publishes."),
}
