"""`python -m benchmarks.hall [PLAYERS]`: phones poll while every table reports and confirms."""

import resource
import sys
from contextlib import ExitStack
from statistics import quantiles

from benchmarks.sites import DATABASES, empty_site
from tests.support.crowd import Crowd
from tests.support.programs import free_port, redis_server

# The target, which only a hall of up to this size has to meet.
PLAYERS, MAX_SECONDS, MAX_P95_SECONDS = 512, 60, 1
# Seconds. This leaves the last report one poll in which to be seen and confirmed.
REPORTS_OVER = 40
KINDS = ("poll", "page", "report", "confirm")


def main(players: int = PLAYERS) -> None:
    # Each phone keeps a connection open, and the usual limit is 1,024 files.
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, hard), hard))
    print(f"| Deployment | All confirmed in | Requests | {' | '.join(KINDS)} |\n{'|---' * 7}|")
    missed = []
    for database in DATABASES:
        seconds, crowd = play_a_round(database, players)
        centiles = [quantiles(crowd.seconds[kind], n=100) for kind in KINDS]
        figures = " | ".join(f"{1000 * it[49]:.0f} / {1000 * it[94]:.0f} ms" for it in centiles)
        requests = sum(map(len, crowd.seconds.values()))
        print(f"| {database} | {seconds:.0f} s | {requests} | {figures} |", flush=True)
        if seconds > MAX_SECONDS or any(it[94] >= MAX_P95_SECONDS for it in centiles):
            missed.append(database)
    if missed and players <= PLAYERS:
        limits = f"{MAX_SECONDS} s in all, or {MAX_P95_SECONDS} s at the 95th centile"
        raise SystemExit(f"Over {limits}, on {' and '.join(missed)}.")


def play_a_round(database: str, players: int) -> tuple[float, Crowd]:
    with empty_site(database) as site, ExitStack() as stack:
        if database == "postgres":
            site.env["REDIS_URL"] = stack.enter_context(redis_server(site.folder, free_port()))
            stack.enter_context(site.worker("--beat"))
        crowd = Crowd(site, players)
        with site.serving("--workers", "2"):
            seconds = crowd.play_in_real_time(reports_over=REPORTS_OVER)
            crowd.assert_every_result_counts_once()
    return seconds, crowd


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
