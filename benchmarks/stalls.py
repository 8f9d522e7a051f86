"""`python -m benchmarks.stalls`: a board and a result while phones stall, or Redis hangs."""

import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from statistics import median

from benchmarks.sites import DATABASES, empty_site
from tests.support.bot import Bot
from tests.support.programs import free_port, redis_server
from tests.support.stalls import paused, stalled

PHONES, MAX_RATIO = 200, 2
TURNS, REQUESTS_PER_TURN = 5, 9
# The phones that ask for a download are answered first, and only then stall.
SETTLE_SECONDS = 3


def seconds_of(request: Callable[[], bool]) -> list[float]:
    times = []
    for _request in range(REQUESTS_PER_TURN):
        start = time.perf_counter()
        assert request()
        times.append(time.perf_counter() - start)
        time.sleep(0.1)
    return times


def compare(bot: Bot, label: str, trouble: Callable[[], AbstractContextManager[None]]) -> bool:
    """In turns with and without the trouble, so that a slow moment slows both."""
    requests = [lambda: bot.site.get("/systems/mesbg/").ok, lambda: bot.record() == 201]
    usual, troubled = ([[] for _request in requests] for _state in range(2))
    for _turn in range(TURNS):
        for times, state in ((usual, ExitStack), (troubled, trouble)):
            with state():
                time.sleep(SETTLE_SECONDS)
                for own, request in zip(times, requests, strict=True):
                    own += seconds_of(request)
    pairs = [(median(now), median(then)) for now, then in zip(troubled, usual, strict=True)]
    cells = " | ".join(f"{now / then:.2f}× ({1000 * now:.0f} ms)" for now, then in pairs)
    print(f"| {label} | {cells} |", flush=True)
    return all(now < MAX_RATIO * then for now, then in pairs)


def main() -> None:
    print("| While | A board | A result |\n|---|---|---|")
    met = []
    for database in DATABASES:
        with empty_site(database) as site, ExitStack() as stack:
            troubles = {f"{PHONES} connections stall, {database}": partial(stalled, site, PHONES)}
            if database == "postgres":
                url = stack.enter_context(redis_server(site.folder, free_port()))
                site.env["REDIS_URL"] = url
                stack.enter_context(site.worker("--beat"))
                troubles["Redis is paused"] = partial(paused, url)
            bot = Bot(site)
            with site.serving():
                met += [compare(bot, label, trouble) for label, trouble in troubles.items()]
                bot.assert_nothing_lost()
    if not all(met):
        sys.exit(f"Missed the target of {MAX_RATIO}×.")


if __name__ == "__main__":
    main()
