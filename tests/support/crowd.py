"""A hall full of phones on one site, over real HTTP on loopback."""

import json
import re
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.cookies import SimpleCookie
from random import Random
from urllib.parse import urlencode

from urllib3 import HTTPConnectionPool

CSRF_SECRET = "x" * 32
# As a page would carry it, under a mask that changes nothing.
CSRF_TOKEN = "a" * 32 + CSRF_SECRET


class Phone:
    """Half are members, and half are guests on private links. Each starts with its page open."""

    def __init__(self, crowd, url, cookie, marks):
        self.crowd, self.url, self.marks = crowd, url, marks
        self.cookies = SimpleCookie({"csrftoken": CSRF_SECRET, "escalade": cookie})
        # Not `requests`, which would take a tenth of the two cores that the site is measured on.
        self.http = HTTPConnectionPool("127.0.0.1", crowd.site.port, timeout=120, retries=False)

    def send(self, kind, method, url, *, headers=None, body=None):
        cookies = "; ".join(f"{name}={it.coded_value}" for name, it in self.cookies.items())
        headers = {"Cookie": cookies, "Accept-Encoding": "gzip"} | (headers or {})
        start = time.perf_counter()
        response = self.http.urlopen(method, url, body, headers, redirect=False)
        self.crowd.seconds[kind].append(time.perf_counter() - start)
        assert response.status < 400, (kind, response.status)
        for cookie in response.headers.getlist("Set-Cookie"):
            self.cookies.load(cookie)
        return response

    def open(self):
        page = self.send("page", "GET", self.url).data.decode()
        self.marks = dict(re.findall(r'data-(pulse|etag|every)="(.*?)"', page))
        self.marks |= dict(re.findall(r'name="(result|confirm)" value="(.*?)"', page))

    def poll(self):
        """Redraws the page if it has changed, as live.js does."""
        etag = {"If-None-Match": '"{}"'.format(self.marks["etag"])}
        if self.send("poll", "GET", self.marks["pulse"], headers=etag).status != 304:
            self.open()

    def press(self, kind, button, *, times, **values):
        values |= {button: self.marks[button], "csrfmiddlewaretoken": CSRF_TOKEN}
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        for _ in range(times):
            self.send(kind, "POST", self.url, headers=form, body=urlencode(values))


class Crowd:
    def __init__(self, site, players):
        self.site, self.seconds = site, defaultdict(list)
        seated = site.shell(f"from tests.support.full_hall import *; print(full_hall({players}))")
        self.tables = [[Phone(self, **seat) for seat in table] for table in json.loads(seated)]

    def scores(self, table):
        """Enough unlike its neighbours' that a result at the wrong table would show."""
        return {"score1": table % 21, "score2": table // 21 % 21}

    def report(self, table):
        # One phone in sixteen has a bad signal, and sends it twice.
        times = 1 + (table % 16 == 0)
        self.tables[table][0].press("report", "result", times=times, **self.scores(table))

    def confirm(self, table):
        self.tables[table][1].press("confirm", "confirm", times=1 + (table % 16 == 8))

    def rush(self):
        """As fast as the site will go."""

        def play(table):
            one, two = self.tables[table]
            one.poll()
            self.report(table)
            two.poll()
            self.confirm(table)

        with ThreadPoolExecutor(24) as threads:
            list(threads.map(play, range(len(self.tables))))

    def play_in_real_time(self, *, reports_over):
        """Every phone polls throughout. Returns the seconds until the last table was confirmed."""
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(Phone.open, (phone for table in self.tables for phone in table)))
        self.seconds.clear()
        start, confirmed, over = time.monotonic(), [], threading.Event()

        def play(seat):
            table, confirms = divmod(seat, 2)
            phone, random, is_done = self.tables[table][confirms], Random(seat), False
            pause = float(phone.marks["every"]) * random.uniform(1, 1.5)
            wait, due = random.uniform(0, pause), random.uniform(0, reports_over)
            while not over.wait(wait) and time.monotonic() < start + 180:
                phone.poll()
                wait, now = pause, time.monotonic() - start
                if is_done or not ("confirm" in phone.marks if confirms else now + pause > due):
                    continue
                time.sleep(0 if confirms else max(0, due - now))
                (self.confirm if confirms else self.report)(table)
                confirmed.extend([time.monotonic() - start] * confirms)
                if len(confirmed) == len(self.tables):
                    over.set()
                phone.open()
                is_done = True

        with ThreadPoolExecutor(2 * len(self.tables)) as threads:
            list(threads.map(play, range(2 * len(self.tables))))
        return max(confirmed)

    def assert_every_result_counts_once(self):
        [round] = self.site.get("/api/v1/events/open/rounds").json()["items"]
        stored = [{name: table[name] for name in ("score1", "score2")} for table in round["tables"]]
        assert stored == [self.scores(table) for table in range(len(self.tables))]
        assert self.site.get("/api/v1/games").json()["count"] == len(self.tables)
        self.site.assert_rated()
