"""What can change on a player's page during a round, read in one hand-written statement.

Every phone in the hall asks for this every few seconds. The ORM would need four queries, and takes
several times as long to build each as the database takes to answer it.
"""

from typing import Any

from django.db import connection
from django.utils import timezone

from events.models import Entry

SHOWN_ANNOUNCEMENTS = 3

_STATEMENT = """\
SELECT
    latest.id, latest.scenario_id, latest.clock_ends_at, latest.clock_paused_with,
    pairing.entry1_id, pairing.entry2_id, pairing."table", pairing.scenario_id,
    pairing.ending, pairing.forfeited1, pairing.forfeited2, pairing.first_won_decider,
    game.id, game.revision,
    one.status, one.army_id, one.evil_army_id,
    two.status, two.army_id, two.evil_army_id,
    report.id, announcement.id, list.handed_in_at, list.approved
FROM events_entry own
LEFT JOIN events_round latest ON latest.id = (
    SELECT id FROM events_round WHERE event_id = %(event)s AND published
    ORDER BY number DESC LIMIT 1
)
LEFT JOIN events_pairing pairing ON pairing.round_id = latest.id
    AND (pairing.entry1_id = %(entry)s OR pairing.entry2_id = %(entry)s)
LEFT JOIN games_game game ON game.id = pairing.game_id
LEFT JOIN events_entry one ON one.id = pairing.entry1_id
LEFT JOIN events_entry two ON two.id = pairing.entry2_id
LEFT JOIN events_report report ON report.pairing_id = pairing.id
LEFT JOIN events_announcement announcement ON announcement.id IN (
    SELECT id FROM events_announcement
    WHERE event_id = %(event)s AND (ends_at IS NULL OR ends_at > %(now)s)
    ORDER BY id DESC LIMIT %(announcements)s
)
LEFT JOIN events_armylist list ON %(takes_lists)s
    AND list.entry_id IN (own.id, pairing.entry1_id, pairing.entry2_id)
WHERE own.id = %(entry)s
ORDER BY report.id, announcement.id, list.id
"""


def seat_state(entry: Entry) -> list[tuple[Any, ...]]:
    """A row for each combination of report, announcement and list. They are only for comparing."""
    values = {
        "entry": entry.pk,
        "event": entry.event_id,
        "takes_lists": entry.event.takes_lists,
        "now": connection.ops.adapt_datetimefield_value(timezone.now()),
        "announcements": SHOWN_ANNOUNCEMENTS,
    }
    with connection.cursor() as cursor:
        cursor.execute(_STATEMENT, values)
        return list(cursor.fetchall())
