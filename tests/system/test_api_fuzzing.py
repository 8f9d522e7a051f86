"""schemathesis against a site of its own, on loopback."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.site import Site

pytestmark = [pytest.mark.standalone, pytest.mark.slow]

GAMES = "date,event,round,player1,player2,score1,score2,army1\n2025-03-04,Open,1,Gus,Hal,9,2,Moria"
ADD_A_BOT = """
from tests.support import make
from games.models import GameSystem
from players.services.tokens import issue_token
ann, bob = make.member("Ann", is_admin=True), make.member("Bob")
make.recorded(GameSystem.objects.first(), bob, ann)
print(issue_token(name="Bot", actor=ann))
"""
# Random names would hardly ever find anything, so the routes would never get past a 404.
CONFIG = """
[dictionaries]
slugs = {values = ["mesbg", "ann", "bob", "gus", "open"]}
systems = {values = ["mesbg", "aos"]}
players = {values = ["ann", "bob", "gus"]}
ids = {values = [1, 2]}
[parameters]
"path.slug" = {dictionary = "slugs", probability = 0.8}
"path.id" = {dictionary = "ids", probability = 0.8}
"body.system" = {dictionary = "systems", probability = 0.9}
"body.player2" = {dictionary = "players", probability = 0.9}
"""


def test_no_request_gets_a_server_error(tmp_path):
    site = Site(tmp_path).migrate()
    (tmp_path / "games.csv").write_text(GAMES)
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    site.run("import_games", "games.csv", "--system", "mesbg", "--ranked")
    token = site.shell(ADD_A_BOT)
    args = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{site.url}/api/v1/openapi.json",
    ]
    args += ["--checks", "not_a_server_error", "--phases", "coverage,fuzzing", "--seed", "6"]
    args += ["--max-examples", "12", "--header", f"Authorization: Bearer {token}"]
    with site.serving():
        direct = site.env | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
        done = subprocess.run(args, cwd=tmp_path, env=direct, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "passed" in done.stdout
