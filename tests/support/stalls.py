"""Phones that lose their signal, and a Redis that hangs."""

import os
import signal
import socket
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice

import redis

_FORM = "Content-Type: application/x-www-form-urlencoded"
# Each stops at another point: in the headers, in the body, in a chunk, and before the answer.
_UNFINISHED = (
    "POST /games/record/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Le",
    f"POST /accounts/login/ HTTP/1.1\r\nHost: 127.0.0.1\r\n{_FORM}\r\n"
    "Cookie: csrftoken=" + "a" * 32 + "\r\nContent-Length: 500\r\n\r\nlogin=",
    "POST /api/v1/calculators/elo HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    "Transfer-Encoding: chunked\r\n\r\n40\r\n{",
    "GET /games.csv HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n",
)


def connect(site):
    phone = socket.socket()
    # So that an answer which nobody reads soon has nowhere to go.
    phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    phone.settimeout(30)
    phone.connect(("127.0.0.1", site.port))
    return phone


@contextmanager
def stalled(site, count):
    with ExitStack() as phones:
        for request in islice(cycle(_UNFINISHED), count):
            phones.enter_context(connect(site)).sendall(request.encode())
        yield


@contextmanager
def paused(redis_url):
    """It still accepts connections, and answers none."""
    with redis.Redis.from_url(redis_url) as server:
        pid = server.info()["process_id"]
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)
