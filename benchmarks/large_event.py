"""`python -m benchmarks.large_event [postgres]`: every page and API route at 1,024 players."""

import os
import sys

import django

from benchmarks.sites import empty_site
from ladder.serving.warm_up import warm_up

MAX_SECONDS = 0.5


def main(database: str = "sqlite") -> None:
    with empty_site(database) as site:
        os.environ.clear()
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="ladder.settings")
        django.setup()
        from benchmarks.large_event_pages import measure_an_event

        # As a web worker does, so that no page pays for collecting what the imports made.
        warm_up()
        print("| What | When | CPU | Queries |\n|---|---|---|---|")
        too_slow = []
        for row in measure_an_event():
            cpu = f"{1000 * row.cost.seconds:.0f} ms{'' if row.is_limited else ', not limited'}"
            print(f"| {row.what} | {row.when} | {cpu} | {row.cost.queries} |", flush=True)
            if row.is_limited and row.cost.seconds > MAX_SECONDS:
                too_slow.append(f"{row.what} ({row.when})")
    if too_slow:
        raise SystemExit(f"Over {MAX_SECONDS} s of CPU: {', '.join(too_slow)}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
