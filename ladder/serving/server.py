"""The processes behind `serve`: granian's web workers and, with no broker, one runner."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from typing import Any

import django
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from ladder.serving.addresses import Address
from ladder.serving.warm_up import warm_up

logger = logging.getLogger(__name__)

# Each holds a database connection.
THREADS_PER_WORKER = min(8, 2 * (os.cpu_count() or 1) + 1)
# The most that macOS grants, where the default is 256.
MAX_OPEN_FILES = 10_240
# The database's, the log's and the server's own.
_OTHER_FILES = 64


def run_server(address: Address, *, workers: int, with_runner: bool) -> None:
    # Forked children would inherit this process's threads and database connections.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "ladder",
        address=address.host,
        port=address.port,
        interface=Interfaces.ASGINL,
        workers=workers,
        # It counts connections, stalled ones too. A large upload or download has a file as well.
        backpressure=(_allow_open_files() - _OTHER_FILES) // 2,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.warning,
    )
    if with_runner:
        stopping = threading.Event()
        threading.Thread(target=_keep_runner_alive, args=[stopping], daemon=True).start()
        server.on_shutdown(stopping.set)
    server.serve(target_loader=_load_application, wrap_loader=False)


def _load_application() -> Any:
    _exit_with_parent()
    django.setup()
    from ladder.serving.handler import BufferingHandler

    warm_up()
    return BufferingHandler(threads=THREADS_PER_WORKER)


def _allow_open_files() -> int:
    """Returns how many this process and its children may have."""
    if sys.platform == "win32":
        return MAX_OPEN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MAX_OPEN_FILES)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return wanted


def _keep_runner_alive(stopping: threading.Event) -> None:
    while True:
        # As a daemon it is ended when this process exits.
        runner = multiprocessing.Process(target=_run_runner, name="runner", daemon=True)
        runner.start()
        print(f"The background runner is process {runner.pid}.", file=sys.stderr)
        runner.join()
        if stopping.wait(1):
            return
        logger.warning("The runner stopped with code %s. Starting another.", runner.exitcode)


def _run_runner() -> None:
    # Ctrl-C reaches every process in the terminal; this one waits to be told by its parent.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _exit_with_parent()
    django.setup()
    from ladder.serving.runner import run_forever

    run_forever()


def _exit_with_parent() -> None:
    """So that killing `serve` outright leaves nothing holding the port."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
