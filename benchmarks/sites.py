"""Throwaway sites for benchmarks, each run by its own commands in processes of their own."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.programs import ROOT, postgres_server
from tests.support.site import Site

DATABASES = ("sqlite", "postgres")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


@contextmanager
def empty_site(database: str, checkout: Path = ROOT) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(postgres_server(durable=True)) if database == "postgres" else ""
        site = Site(folder, program=(sys.executable, checkout / "manage.py"), DATABASE_URL=url)
        site.run("migrate")
        yield site


def cost_of(site: Site, *args: str | Path) -> Cost:
    """A command's time from start to exit, and the most memory that it held."""
    start = time.perf_counter()
    with (site.folder / "command.log").open("w") as log:
        process = subprocess.Popen([*site.program, *args], env=site.env, stdout=log, stderr=log)
        _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(site.log("command"))
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)
