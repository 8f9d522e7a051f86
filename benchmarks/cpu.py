"""The CPU time and queries that a page costs. It needs Django to be set up, and nothing else."""

import time
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.test import Client, RequestFactory

if TYPE_CHECKING:
    from players.models import User


class PageCost(NamedTuple):
    seconds: float
    queries: int


class Browser:
    """Asks as a server would. Django's test client adds work of its own to every template."""

    def __init__(self, user: "User | None" = None, *, token: str = "") -> None:
        self.site = WSGIHandler()
        headers = {"Host": "localhost", "Accept-Encoding": "gzip"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        self.requests = RequestFactory(headers=headers)
        if user:
            (client := Client()).force_login(user)
            name = settings.SESSION_COOKIE_NAME
            self.requests.cookies[name] = client.cookies[name].value

    def cost_of(self, path: str, *, times: int = 1) -> PageCost:
        """The median. On SQLite it includes the database's own work."""
        return PageCost(*map(median, zip(*(self._get(path) for _ in range(times)), strict=True)))

    def _get(self, path: str) -> PageCost:
        queries, environ = [], self.requests.get(path).environ
        with connection.execute_wrapper(lambda run, *query: queries.append(1) or run(*query)):
            start = time.process_time()
            response = self.site(environ, lambda *head: None)
            b"".join(response)
            response.close()
            seconds = time.process_time() - start
        assert response.status_code == 200, (path, response.status_code)
        return PageCost(seconds, len(queries))
