"""Throwaway servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests" / "samples"
AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def lacking(what):
    if os.environ.get("CI") == "true":
        pytest.fail(f"CI must not skip this test, which needs {what}")
    pytest.skip(f"needs {what}")


def reference_file(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"needs the reference data set's {name}, which is not part of the project")
    return path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, *, ignoring=(), seconds=60):
    """The time limit only turns a hang into a failure."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if result := check():
                return result
        except ignoring:
            pass
        time.sleep(0.1)
    raise TimeoutError(f"{check} did not come true")


@contextmanager
def running(args, *, log, stop_with=signal.SIGTERM, must_stop=True, **options):
    with log.open("a") as output:
        process = subprocess.Popen(
            args,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            **options,
        )
    try:
        yield process
    finally:
        process.send_signal(stop_with)
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            if must_stop:
                raise


def postgres_programs():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(program).resolve().parent for program in found[::-1] if program), None)


@contextmanager
def postgres_server(*, durable=False):
    """Yields the URL of an empty database."""
    with postgres_cluster(durable=durable) as cluster, cluster.running():
        yield cluster.url


@contextmanager
def postgres_cluster(*, durable=False):
    with tempfile.TemporaryDirectory(prefix="escalade-postgres-") as name:
        yield Cluster(Path(name), durable)


class Cluster:
    """PostgreSQL's files, which outlast its being stopped. Unless durable, it never syncs them."""

    def __init__(self, folder, durable):
        self.folder, self.durable, self.port = folder, durable, free_port()
        self.url = f"postgres://escalade@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.options = {"cwd": folder, "user": "nobody" if AS_ROOT else None}
        if AS_ROOT:
            shutil.chown(folder, "nobody")
        init = [
            postgres_programs() / "initdb",
            "data",
            "-U",
            "escalade",
            "-A",
            "trust",
            "-E",
            "UTF8",
        ]
        subprocess.run([*init, "-N"], check=True, capture_output=True, **self.options)

    @contextmanager
    def running(self, stop_with=signal.SIGINT):
        args = [postgres_programs() / "postgres", "-D", "data", "-h", "127.0.0.1", "-k", ""]
        args += ["-p", str(self.port), *([] if self.durable else ["-F"])]
        with running(args, log=self.folder / "log", stop_with=stop_with, **self.options):
            eventually(lambda: psycopg.connect(self.url), ignoring=psycopg.OperationalError).close()
            yield


@contextmanager
def redis_server(folder, port):
    args = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(args, log=folder / "redis.log", cwd=folder), redis.Redis("127.0.0.1", port) as it:
        eventually(it.ping, ignoring=redis.ConnectionError)
        yield f"redis://127.0.0.1:{port}/0"
