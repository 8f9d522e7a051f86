"""Club nights, challenges, and what each person has chosen about them."""

from matchmaking.models.challenge import Block, Challenge, PlayPreferences
from matchmaking.models.night import ClubNight, NightSeries, NightTable, SignUp

__all__ = [
    "Block",
    "Challenge",
    "ClubNight",
    "NightSeries",
    "NightTable",
    "PlayPreferences",
    "SignUp",
]
