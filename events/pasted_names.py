"""Works out whom a pasted list of names means, so that only strangers become guests."""

import re
from collections import defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from functools import cache

from django.db.models import prefetch_related_objects

from core.names import match_key, search_key, tidy
from core.similar_names import SimilarNames
from events.models import Event
from games.army_names import ArmyNames
from games.models import Army
from players.models import Player

_BULLET = re.compile(r"^(\d{1,4}[.)]|[-*•])\s+")


@dataclass(frozen=True)
class PastedName:
    name: str
    armies: list[Army]
    # What followed the name but is no army of this system.
    unknown: list[str]
    # Players of this very name; or, if there are none, of a like one.
    same: list[Player]
    like: list[Player]
    repeated: bool
    # Short names that several armies fit, with those armies.
    ambiguous: dict[str, list[Army]] = field(default_factory=dict)


def read_names(text: str, event: Event) -> list[PastedName]:
    """A line is a name, then optionally armies, after tabs, commas or semicolons."""
    armies = cache(ArmyNames(event.system.armies.all()).meant_by)
    by_name = defaultdict(list)
    for pk, name in Player.objects.listed().order_by("id").values_list("pk", "search_name"):
        by_name[name].append(pk)
    lines = [cells for line in text.splitlines() if (cells := _cells(line, armies, by_name))]
    strangers = {search_key(cells[0]) for cells in lines} - by_name.keys()
    similar = SimilarNames(by_name if strangers else ())
    like = {
        key: [pk for name in similar.like(key) for pk in by_name[name]][:6] for key in strangers
    }
    wanted = {pk for cells in lines for pk in by_name.get(search_key(cells[0]), [])}
    players = Player.objects.in_bulk(wanted.union(*like.values()))
    prefetch_related_objects(list(players.values()), "memberships__club")

    listed, seen = [], set()
    for name, *rest in lines:
        key = search_key(name)
        listed.append(
            PastedName(
                name=name,
                armies=[armies(cell)[0] for cell in rest if len(armies(cell)) == 1],
                ambiguous={cell: armies(cell) for cell in rest[:2] if len(armies(cell)) > 1},
                unknown=[cell for cell in rest if not armies(cell)],
                same=[players[pk] for pk in by_name.get(key, [])],
                like=[players[pk] for pk in like.get(key, [])],
                repeated=match_key(name) in seen,
            )
        )
        seen.add(match_key(name))
    return listed


def _cells(line: str, armies: Callable[[str], list[Army]], known: Container[str]) -> list[str]:
    line = _BULLET.sub("", line.strip())
    cells = [cell for part in re.split("[\t;]", line) if (cell := tidy(part))]
    if len(cells) != 1:
        return cells
    # A comma may be part of a name, as in "Oakes, Ann", so split only at a known army or player.
    while tidy((parts := cells[0].rpartition(","))[0]) and armies(parts[2]):
        if search_key(cells[0]) in known and search_key(parts[0]) not in known:
            break
        cells[:1] = tidy(parts[0]), tidy(parts[2])
    name, _, rest = cells[0].partition(",")
    if search_key(name) in known and search_key(cells[0]) not in known:
        cells[:1] = filter(None, (tidy(name), tidy(rest)))
    return cells
