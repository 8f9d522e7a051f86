"""With no Docker engine: Compose reads the file, and its commands run as plain processes."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml

from tests.support.programs import ROOT, eventually, lacking, postgres_programs, running
from tests.support.site import Site

pytestmark = pytest.mark.standalone

SECRETS = {
    "SECRET_KEY": "a test's own key, long and varied enough for Django's check",
    "POSTGRES_PASSWORD": "p@ss/word",
    "SITE_URL": "https://ladder.example.org",
}


def config(**env):
    plugin = (
        shutil.which("docker")
        and not subprocess.run(["docker", "compose"], capture_output=True).returncode
    )
    if not plugin and not shutil.which("docker-compose"):
        lacking("Docker Compose")
    compose = ["docker", "compose"] if plugin else ["docker-compose"]
    env |= {name: os.environ[name] for name in ("PATH", "HOME")}
    # An empty one, in place of any real site's .env.
    with tempfile.NamedTemporaryFile() as empty:
        args = [*compose, "--env-file", empty.name, "config"]
        return subprocess.run(args, cwd=ROOT, env=env, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    done = config(**SECRETS)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


@pytest.mark.parametrize("name", SECRETS)
def test_there_is_no_default_secret(name):
    done = config(**{other: value for other, value in SECRETS.items() if other != name})
    assert done.returncode
    assert f"Set {name}" in done.stderr


def test_only_the_web_has_a_port_and_all_wait_for_one_migration(services):
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert [name for name, service in services.items() if "healthcheck" not in service] == [
        "migrate"
    ]
    for name in ("web", "worker", "beat"):
        assert (
            services[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
        )


@pytest.mark.slow
def test_its_commands_serve_rate_and_pass_their_health_checks(
    tmp_path, services, postgres_url, redis_url
):
    site = Site(tmp_path, **services["web"]["environment"])
    site.env |= {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url, "no_proxy": "127.0.0.1"}
    programs = [tmp_path, Path(sys.executable).parent, postgres_programs(), os.environ["PATH"]]
    site.env |= {"PATH": os.pathsep.join(map(str, programs)), "PYTHONPATH": str(ROOT)}
    (tmp_path / "escalade").write_text('#!/bin/sh\nexec python -m ladder "$@"\n')
    (tmp_path / "escalade").chmod(0o755)
    # Only the addresses differ from the containers'.
    here = {"0.0.0.0": "127.0.0.1", "8000": site.port, "$$": "$"}
    here |= {"5432": urlsplit(postgres_url).port, "6379": urlsplit(redis_url).port}

    def local(words):
        return [
            re.sub("|".join(map(re.escape, here)), lambda it: str(here[it[0]]), word)
            for word in words
        ]

    def succeeds(args):
        return not subprocess.run(
            local(args), env=site.env, cwd=tmp_path, capture_output=True
        ).returncode

    def is_healthy(name):
        kind, *args = services[name]["healthcheck"]["test"]
        return succeeds(["sh", "-c", *args] if kind == "CMD-SHELL" else args)

    assert (
        "Run migrate first" in site.run(*local(services["web"]["command"])[1:], check=False).stderr
    )
    assert [is_healthy(name) for name in ("postgres", "redis", "web", "beat")] == [
        True,
        True,
        False,
        False,
    ]
    assert succeeds(services["migrate"]["command"])
    assert (
        "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
    )
    with ExitStack() as stack:
        for name in ("web", "worker", "beat"):
            args, log = local(services[name]["command"]), tmp_path / f"{name}.log"
            stack.enter_context(running(args, log=log, env=site.env, cwd=tmp_path))
        for name in ("web", "worker", "beat"):
            eventually(partial(is_healthy, name))
        site.shell(
            "from ratings.models import *; StaleMark.objects.create(system_id=1, since=BEGINNING)"
        )
        eventually(lambda: site.get("/healthz").json()["ratings_lag_seconds"] == 0)

        assert site.get("/", allow_redirects=False).headers["Location"].startswith("https://")
        page = site.get("/", headers={"X-Forwarded-Proto": "https"}, allow_redirects=False)
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        assert "max-age" in page.headers["Strict-Transport-Security"]
