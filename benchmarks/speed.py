"""`python -m benchmarks.speed [sqlite] [postgres]`: the ratios in docs/performance.md."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from statistics import median
from typing import Any

from benchmarks.sites import DATABASES, empty_site
from tests.support.programs import ROOT
from tests.support.site import Site

# As (games, players).
SMALL, SPARSE, MEDIUM, LARGE = (
    (10_000, 1000),
    (10_000, 100_000),
    (100_000, 10_000),
    (1_000_000, 100_000),
)
ORM_SAMPLE = 3000
TURNS = 31
PROBE = [sys.executable, "-m", "benchmarks.probe"]

missed: list[str] = []


def measure(site: Site, name: str, *numbers: int) -> Any:
    args = [*PROBE, name, *map(str, numbers)]
    return json.loads(subprocess.check_output(args, env=site.env, cwd=ROOT))


@contextmanager
def probe(site: Site) -> Iterator[Any]:
    """A process that stays warm between measurements."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*PROBE, "serve"], env=site.env, cwd=ROOT, **pipes) as process:

        def ask(name: str) -> Any:
            print(name, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


def row(work: str, figures: str, ratio: float, *, least: float = 0, most: float = 0) -> None:
    is_met = ratio >= least if least else ratio <= most
    reach = f"at least {least}" if least else f"at most {most}"
    print(
        f"| {work} | {figures} | {ratio:.2f} | {reach}{'' if is_met else ': MISSED'} |", flush=True
    )
    missed.extend([] if is_met else [work])


def compare(work: str, name: str, large: Site, small: Site, *, most: float) -> None:
    """The two sites take turns, so that a slow moment slows both. The first turns warm them up."""
    with probe(large) as ask_large, probe(small) as ask_small:
        turns = [(ask_large(name), ask_small(name)) for _ in range(TURNS + 4)][4:]
    slow, fast = map(median, zip(*turns, strict=True))
    row(work, f"{1000 * slow:.0f} ms, {1000 * fast:.0f} ms", slow / fast, most=most)


def rebuild_beside_a_player(site: Site) -> tuple[dict[str, float], list[float]]:
    with probe(site) as ask, ThreadPoolExecutor(1) as thread:
        ask("result_elsewhere")
        rebuilding, waits = thread.submit(measure, site, "rebuild"), []
        while not rebuilding.done():
            time.sleep(1)
            waits.append(ask("result_elsewhere"))
    return rebuilding.result(), waits


def on_database(database: str) -> None:
    with ExitStack() as stack:
        sizes = (LARGE, MEDIUM, SMALL, SPARSE)
        large, medium, small, sparse = sites = [
            stack.enter_context(empty_site(database)) for _ in sizes
        ]
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(lambda site, size: measure(site, "fill", *size), sites, sizes))

        by_orm = measure(medium, "game_by_game", ORM_SAMPLE) * MEDIUM[0] / ORM_SAMPLE
        tenth = rebuild_beside_a_player(medium)[0]["seconds"]
        row(
            f"{database}: rebuild 100,000 games; game by game",
            f"{tenth:.1f} s, {by_orm:.0f} s",
            by_orm / tenth,
            least=30,
        )
        whole, waits = rebuild_beside_a_player(large)
        row(
            f"{database}: rebuild 1M games; 100,000",
            f"{whole['seconds']:.1f} s, {tenth:.1f} s",
            whole["seconds"] / tenth,
            most=20,
        )
        row(f"{database}: its memory, in MB", "", whole["megabytes"], most=500)
        meanwhile = f"{database}: longest of {len(waits)} results recorded meanwhile"
        print(f"| {meanwhile} | {max(waits):.2f} s | | |")

        for site in (small, sparse):
            measure(site, "rebuild")
        for site in sites:
            measure(site, "vacuum")
        for page in ("leaderboard", "profile", "home"):
            compare(f"{database}: {page}", page, large, small, most=2)
        compare(
            f"{database}: correct a game 1,000 from the end", "correction", large, sparse, most=2
        )
        compare(f"{database}: record, confirm and rate", "todays_game", large, small, most=1.5)
        row(f"{database}: a first visit, in KB", "", measure(large, "first_visit") / 1000, most=100)


def main() -> None:
    print("| Work | Measured | Ratio | Reach |\n|---|---|---|---|")
    for database in sys.argv[1:] or DATABASES:
        on_database(database)
    if missed:
        raise SystemExit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
