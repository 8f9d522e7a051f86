"""`python -m benchmarks.importing`: import_games on 20,000 and on 200,000 simulated rows."""

import csv
from datetime import date, timedelta
from pathlib import Path
from random import Random

from benchmarks.sites import DATABASES, cost_of, empty_site

SMALL, LARGE = 20_000, 200_000
MOST_RATIO, MOST_MEGABYTES = 15, 400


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


def main() -> None:
    print("| Database | 20,000 rows | 200,000 rows | Ratio | Memory |\n|---|---|---|---|---|")
    missed = False
    for database in DATABASES:
        costs = []
        for rows in (SMALL, LARGE):
            with empty_site(database) as site:
                write_games(path := site.folder / "games.csv", rows)
                costs.append(cost_of(site, "import_games", path, "--system", "mesbg", "--ranked"))
                site.run("rebuild_ratings", "--check")
        small, large = costs
        ratio = large.seconds / small.seconds
        missed |= ratio > MOST_RATIO or large.megabytes > MOST_MEGABYTES
        times = f"{small.seconds:.1f} s | {large.seconds:.1f} s"
        print(f"| {database} | {times} | {ratio:.1f} | {large.megabytes:.0f} MB |")
    if missed:
        raise SystemExit(f"Over {MOST_RATIO} times the time, or {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
