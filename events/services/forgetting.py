from events.models import Event
from events.services.entering import leave
from players.models import Player


def take_out_of_events(player: Player) -> None:
    """For a deleted account. Its events fall to their other organizers, or to the admins."""
    player.events_run.clear()
    for entry in player.entries.exclude(event__state=Event.State.FINISHED):
        leave(entry=entry, actor=player)
