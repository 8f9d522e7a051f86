"""Times one Swiss round beside py4swiss, on the same histories, in one run.

    .venv/bin/pip install -r benchmarks/requirements.txt
    .venv/bin/python -m benchmarks.pairing

py4swiss applies FIDE's Dutch system, with colours and floats, so it solves a harder problem.
"""

import argparse
import platform
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from py4swiss.engines import DutchEngine
from py4swiss.trf import TrfParser

from events.pairing.field import Entrant
from events.pairing.seating import assign_tables
from events.pairing.swiss import pair_later_round

ROUNDS_PLAYED, ROUNDS_PLANNED = 4, 9


@dataclass
class Competitor:
    number: int
    # Opponent, colour, half points scored and table, for each round.
    games: list[tuple[int, str, int, int]] = field(default_factory=list)

    @property
    def half_points(self) -> int:
        return sum(game[2] for game in self.games)

    @property
    def whites(self) -> int:
        return sum(game[1] == "w" for game in self.games)


def pair_with_escalade(field: dict[int, Competitor], random: Random) -> list[tuple[int, int, int]]:
    """From the bare history to seated tables."""
    entrants = [
        Entrant(c.number, c.half_points, met=frozenset(game[0] for game in c.games))
        for c in field.values()
    ]
    later = ROUNDS_PLANNED - ROUNDS_PLAYED - 1
    pairs = [
        (a, b or 0) for a, b in pair_later_round(entrants, later_rounds=later, random=random).pairs
    ]
    used = [{game[3] for number in pair for game in field[number].games} for pair in pairs]
    return [(*pair, table) for pair, table in zip(pairs, assign_tables(used, {}), strict=True)]


def history(players: int, random: Random) -> dict[int, Competitor]:
    field = {number: Competitor(number) for number in range(1, players + 1)}
    for _ in range(ROUNDS_PLAYED):
        for *pair, table in pair_with_escalade(field, random):
            white, black = sorted((field[number] for number in pair), key=lambda c: c.whites)
            score = random.choices([2, 1, 0], weights=[45, 10, 45])[0]
            white.games.append((black.number, "w", score, table))
            black.games.append((white.number, "b", 2 - score, table))
    return field


def as_trf(field: dict[int, Competitor]) -> str:
    """FIDE's fixed-width tournament report format."""
    lines = ["012 Benchmark", f"XXR {ROUNDS_PLANNED}", "XXC white1"]
    for c in field.values():
        start = f"001 {c.number:>4}      {f'Player {c.number}':<33} {2800 - c.number:>4}"
        games = "".join(f"  {g[0]:>4} {g[1]} {'0=1'[g[2]]}" for g in c.games)
        lines.append(f"{start:<80}{c.half_points / 2:>4.1f} {c.number:>4}{games}")
    return "\n".join(lines)


def seconds(pair: Callable[[], list[object]], *, tables: int, runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        paired = pair()
        times.append(time.perf_counter() - start)
        if len(paired) != tables:
            raise SystemExit(f"{pair} made {len(paired)} tables, not {tables}")
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description="Times one Swiss round beside py4swiss.")
    parser.add_argument("--players", type=int, nargs="+", default=[64, 256, 1024])
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print(f"Round {ROUNDS_PLAYED + 1} of {ROUNDS_PLANNED}, median of {options.runs}, ", end="")
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(f"{'players':>8}{'Escalade':>12}{'py4swiss':>12}{'ratio':>8}")
    for players in options.players:
        field = history(players, Random(players))
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "event.trf").write_text(as_trf(field))
            report = TrfParser.parse(path)
        ours, theirs = (
            seconds(pair, tables=players // 2, runs=options.runs)
            for pair in (
                partial(pair_with_escalade, field, Random(1)),
                partial(DutchEngine.generate_pairings, report),
            )
        )
        print(f"{players:>8}{ours:>11.3f}s{theirs:>11.3f}s{theirs / ours:>7.0f}x", flush=True)


if __name__ == "__main__":
    main()
