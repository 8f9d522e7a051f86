import os
import re
import signal
import socket
import sqlite3
from contextlib import closing

import ifaddr
import pytest

from ladder.serving.addresses import network_addresses
from tests.support.programs import eventually
from tests.support.site import Site

pytestmark = pytest.mark.standalone


def is_listening(site):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", site.port)) == 0


def test_a_fresh_site_has_the_catalogue_and_no_demo_sign_in(tmp_path):
    site = Site(tmp_path)
    with site.serving():
        systems = site.get("/api/v1/systems").json()["items"]
        assert [(s["slug"], s["vp_min"], s["vp_max"]) for s in systems] == [
            ("mesbg", 0, 20),
            ("40k", 0, 100),
            ("aos", 0, None),
        ]
        armies = [site.get(f"/api/v1/systems/{s['slug']}/armies").json() for s in systems]
        assert [page["count"] for page in armies] == [106, 28, 27]
        assert site.get("/demo/admin/").status_code == 404

        second = site.run("serve", "--port", str(site.port), check=False)
        assert second.returncode
        assert "Choose another with --port" in second.stderr
    assert not is_listening(site)
    assert (tmp_path / "data" / "secret_key").stat().st_mode & 0o077 == 0


def test_a_dead_runner_is_replaced_and_a_killed_server_leaves_nothing_behind(tmp_path):
    site = Site(tmp_path).migrate()

    def pending_marks(statement="SELECT 1"):
        with closing(sqlite3.connect(tmp_path / "data" / "escalade.sqlite3")) as database, database:
            database.execute(statement)
            return database.execute("SELECT count(*) FROM ratings_stalemark").fetchone()[0]

    with site.serving() as server:
        runner = eventually(lambda: re.search(r"runner is process (\d+)", site.log()))[1]
        os.kill(int(runner), signal.SIGKILL)
        eventually(lambda: "Starting another" in site.log())
        pending_marks(
            "INSERT INTO ratings_stalemark (system_id, since, made_at) "
            "VALUES (1, '2020-01-01', '2020-01-01')"
        )
        eventually(lambda: pending_marks() == 0)

        server.kill()
        eventually(lambda: not is_listening(site))


def test_lan_prints_an_address_and_a_code_and_answers_to_that_name(tmp_path):
    if not network_addresses(ifaddr.get_adapters()):
        pytest.skip("needs a network interface besides loopback")
    site = Site(tmp_path).migrate()
    with site.serving("--lan"):
        name = re.search(r"is at http://(\S+)/", site.log())[1]
        assert not name.startswith("127.")
        assert site.setup_link().startswith(f"http://{name}/")
        assert "█" in site.log()
        assert site.get("/", headers={"Host": name}).ok
        assert site.get("/", headers={"Host": "elsewhere.example"}).status_code == 400


@pytest.mark.parametrize(
    "setting",
    [
        {"TIME_ZONE": "Mordor/Doom"},
        {"SITE_URL": "ladder.example.org"},
        {"DATABASE_URL": "mysql://ladder"},
        {"EMAIL_URL": "pigeon://"},
        {"DATA_DIR": "/dev/null/data"},
    ],
    ids=lambda setting: next(iter(setting)),
)
def test_a_bad_setting_is_refused_by_name(tmp_path, setting):
    done = Site(tmp_path, **setting).run("serve", check=False)
    assert done.returncode
    assert done.stderr.startswith(*setting)


def test_commands_need_no_migrate_first_and_write_utf8_in_any_locale(tmp_path):
    (tmp_path / "games.csv").write_text("date,winner,loser\n2025-03-04,Świnia,Zoë", "utf-8")
    site = Site(tmp_path, PYTHONIOENCODING="ascii")
    site.run("import_games", "games.csv", "--system", "mesbg", "--ranked")
    assert "1,Świnia,1516" in site.run("export_ratings", "--system", "mesbg").stdout


def test_a_backup_of_the_wrong_folder_replaces_no_good_one(tmp_path):
    site = Site(tmp_path)
    refusal = site.run("backup", "club.zip", check=False)
    assert (refusal.returncode, "There is no site in" in refusal.stderr) == (1, True)
    assert not (tmp_path / "club.zip").exists()
    site.migrate()
    assert "Nobody has used the site" in site.run("backup", "club.zip").stderr
    assert "must not replace" in site.run("backup", "club.zip", check=False).stderr
