"""A program that records games through a running site's API."""

from itertools import count

from tests.support.site import session

ADD_A_BOT = """
from players.services.tokens import issue_token
from tests.support import make
print(issue_token(name="Bot", actor=make.member("Ada", is_admin=True)))
make.member("Ann"), make.member("Bob")
"""


class Bot:
    """Records ranked games, and remembers those that the site said it had taken."""

    def __init__(self, site):
        site.migrate()
        self.site, self.token = site, site.shell(ADD_A_BOT)
        self.accepted, self.numbers = {}, count()

    def record(self, number=None):
        number = next(self.numbers) if number is None else number
        game = {"system": "mesbg", "player1": "ann", "player2": "bob", "ranked": True}
        game |= {"result": ["win", "loss", "draw"][number % 3], "notes": str(number)}
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": str(number)}
        answer = session().post(
            f"{self.site.url}/api/v1/games", json=game, headers=headers, timeout=60
        )
        if answer.status_code == 201:
            self.accepted[number] = answer.json()["id"]
        return answer.status_code

    def assert_nothing_lost(self):
        stored = self.site.get("/api/v1/players/ann/games?limit=500").json()["items"]
        assert self.accepted
        assert sorted((int(it["notes"]), it["id"]) for it in stored) == sorted(
            self.accepted.items()
        )
        self.site.assert_rated()
