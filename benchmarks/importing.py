"""`python -m benchmarks.importing`: import_games on simulated rows, with and without events."""

import csv
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random

from more_itertools import chunked

from benchmarks.sites import DATABASES, Cost, cost_of, empty_site

SMALL, LARGE = 20_000, 200_000
MOST_RATIO, MOST_MEGABYTES = 15, 400
EVENTS, ROUNDS, TABLES, MAX_EVENTS_RATIO = 3000, 4, 16, 2


def write_games(path: Path, rows: int) -> None:
    """A player for every 20 rows, over ten years, each game with VP and two armies."""
    random = Random(rows)
    players = [f"Simulated Player {number}" for number in range(rows // 20)]
    armies = [f"Army {number}" for number in range(30)]
    with path.open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["date", "player1", "player2", "score1", "score2", "army1", "army2"])
        for row in range(rows):
            day = date(2015, 1, 1) + timedelta(days=3650 * row // rows)
            scores = random.choices(range(21), k=2)
            sheet.writerow([day, *random.sample(players, 2), *scores, *random.choices(armies, k=2)])


def write_events(path: Path) -> None:
    """Each has 32 of 10,000 players, who keep their army and are paired at random."""
    random = Random(EVENTS)
    players = [f"Simulated Player {number}" for number in range(10_000)]
    with path.open("w", newline="") as file:
        sheet = csv.writer(file)
        sides = [f"{column}{side}" for column in ("player", "score", "army") for side in "12"]
        sheet.writerow(["date", "event", "round", *sides])
        for event in range(EVENTS):
            day = date(2015, 1, 1) + timedelta(days=3650 * event // EVENTS)
            field = {
                it: f"Army {random.randrange(30)}" for it in random.sample(players, 2 * TABLES)
            }
            for round in range(1, ROUNDS + 1):
                for one, two in chunked(random.sample(list(field), len(field)), 2):
                    scores, armies = random.choices(range(21), k=2), (field[one], field[two])
                    sheet.writerow([day, f"Open {event}", round, one, two, *scores, *armies])


def cost_of_importing(database: str, write: Callable[[Path], None], *options: str) -> Cost:
    with empty_site(database) as site:
        write(path := site.folder / "games.csv")
        cost = cost_of(site, "import_games", path, "--system", "mesbg", "--ranked", *options)
        site.run("rebuild_ratings", "--check")
    return cost


def compare_sizes() -> Iterator[str]:
    """Prints a table, and yields what missed its target."""
    print("| Database | 20,000 rows | 200,000 rows | Ratio | Memory |\n|---|---|---|---|---|")
    for database in DATABASES:
        small, large = (
            cost_of_importing(database, partial(write_games, rows=rows)) for rows in (SMALL, LARGE)
        )
        if _report(database, small, large) > MOST_RATIO or large.megabytes > MOST_MEGABYTES:
            yield f"Over {MOST_RATIO} times the time, or {MOST_MEGABYTES} MB, on {database}."


def compare_events() -> Iterator[str]:
    print("| Database | Games alone | With 3,000 events | Ratio | Memory |\n|---|---|---|---|---|")
    for database in DATABASES:
        alone = cost_of_importing(database, write_events, "--no-events")
        if _report(database, alone, cost_of_importing(database, write_events)) > MAX_EVENTS_RATIO:
            yield f"Events take over {MAX_EVENTS_RATIO} times the time on {database}."


def _report(database: str, first: Cost, second: Cost) -> float:
    ratio, times = second.seconds / first.seconds, f"{first.seconds:.1f} s | {second.seconds:.1f} s"
    print(f"| {database} | {times} | {ratio:.1f} | {second.megabytes:.0f} MB |", flush=True)
    return ratio


def main() -> None:
    if missed := [*compare_sizes(), *compare_events()]:
        raise SystemExit(" ".join(missed))


if __name__ == "__main__":
    main()
