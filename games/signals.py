"""How `games` tells `ratings`, which it may not import."""

from django.dispatch import Signal

# Sent inside the changing transaction, with `system_id` and `since`: the moment of the earliest
# game affected, or None for all of them.
history_changed = Signal()
