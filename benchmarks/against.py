"""`python -m benchmarks.against COMMIT`: a stored rebuild here, beside that commit's."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.checkouts import checkout_of
from benchmarks.sites import DATABASES, empty_site
from benchmarks.speed import MEDIUM, PROBE
from tests.support.programs import ROOT
from tests.support.site import Site

TURNS = 7


def measure(site: Site, *args: object) -> Any:
    checkout = site.program[-1].parent
    return json.loads(
        subprocess.check_output([*PROBE, *map(str, args)], env=site.env, cwd=checkout)
    )


def compare(database: str, other: Path) -> None:
    """The two take turns, so that a slow moment slows both. The first turn fills the ledger."""
    with ExitStack() as stack:
        sites = [stack.enter_context(empty_site(database, checkout=it)) for it in (ROOT, other)]
        for site in sites:
            measure(site, "fill", *MEDIUM)
        turns = [[measure(site, "rebuild")["seconds"] for site in sites] for _ in range(TURNS + 1)]
    here, there = map(median, zip(*turns[1:], strict=True))
    print(f"| {database} | {here:.2f} s | {there:.2f} s | {here / there:.2f} |", flush=True)


def main(commit: str) -> None:
    print(f"| Rebuild 100,000 games | Here | {commit} | Ratio |\n|---|---|---|---|")
    with checkout_of(commit) as other:
        for database in DATABASES:
            compare(database, other)


if __name__ == "__main__":
    main(*sys.argv[1:])
