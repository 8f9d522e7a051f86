"""`python -m benchmarks.hall`: 512 phones poll while 256 tables report and confirm."""

from contextlib import ExitStack
from statistics import quantiles

from benchmarks.sites import DATABASES, empty_site
from tests.support.crowd import Crowd
from tests.support.programs import free_port, redis_server

PLAYERS = 512
# Seconds. This leaves the last report one poll in which to be seen and confirmed.
REPORTS_OVER = 40
KINDS = ("poll", "page", "report", "confirm")


def main() -> None:
    print(f"| Deployment | All confirmed in | Requests | {' | '.join(KINDS)} |\n{'|---' * 7}|")
    for database in DATABASES:
        with empty_site(database) as site, ExitStack() as stack:
            if database == "postgres":
                site.env["REDIS_URL"] = stack.enter_context(redis_server(site.folder, free_port()))
                stack.enter_context(site.worker("--beat"))
            crowd = Crowd(site, PLAYERS)
            with site.serving("--workers", "2"):
                seconds = crowd.play_in_real_time(reports_over=REPORTS_OVER)
                crowd.assert_every_result_counts_once()
        centiles = (quantiles(crowd.seconds[kind], n=100) for kind in KINDS)
        figures = " | ".join(f"{1000 * it[49]:.0f} / {1000 * it[94]:.0f} ms" for it in centiles)
        requests = sum(map(len, crowd.seconds.values()))
        print(f"| {database} | {seconds:.0f} s | {requests} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
