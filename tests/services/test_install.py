"""Installed into an environment of its own, the site needs nothing from the checkout."""

import re
import subprocess
import sys

import pytest

from tests.support.programs import ROOT
from tests.support.site import Site

pytestmark = pytest.mark.standalone


def run(*args):
    done = subprocess.run(args, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def built_wheel(folder):
    # By way of the source archive, so that a file missing from either shows.
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_escalade_serves_styled_pages(tmp_path, source):
    programs = tmp_path / "env" / "bin"
    run(sys.executable, "-m", "venv", programs.parent)
    pins = ROOT / "requirements.txt"
    run(programs / "pip", "install", "--no-compile", "--constraint", pins, source(tmp_path))
    site = Site(tmp_path, program=[programs / "escalade"])
    with site.serving():
        for path in ("/", "/systems/mesbg/", "/accounts/login/"):
            page = site.get(path)
            assert 'class="masthead"' in page.text
        assets = re.findall('"(/static/[^"]+)"', page.text)
        assert len(assets) == 4
        assert all(site.get(asset).ok for asset in assets)
        assert "--paper" in site.get(next(asset for asset in assets if ".css" in asset)).text
        assert site.get("/api/v1/systems/40k/armies").json()["count"] == 28
