"""How `games` tells `ratings` and `events`, which it may not import."""

from django.dispatch import Signal

# Sent inside the changing transaction, with `system_id` and `since`: the moment of the earliest
# game affected, or None for all of them.
history_changed = Signal()

# Sent inside the transaction, with `game` and `had_counted`, when its result starts or stops
# counting, or changes, or its date does.
result_changed = Signal()

# Asks, with `system` and `players`, for a list of the `LeagueOffer`s that fit a game of theirs.
league_offers_wanted = Signal()
