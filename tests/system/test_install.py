"""Installed into an environment of its own, the site needs nothing from the checkout."""

import re
import subprocess
import sys

import pytest

from tests.support.programs import ROOT
from tests.support.site import Site

pytestmark = [pytest.mark.standalone, pytest.mark.slow]


def run(*args):
    done = subprocess.run(args, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def assert_serves_styled_pages(site):
    with site.serving():
        for path in ("/", "/systems/mesbg/", "/accounts/login/"):
            page = site.get(path)
            assert 'class="masthead"' in page.text
        assets = re.findall('"(/static/[^"]+)"', page.text)
        assert len(assets) >= 5
        assert all(site.get(asset).ok for asset in assets)
        assert "--paper" in site.get(next(asset for asset in assets if ".css" in asset)).text
        assert site.get("/api/v1/systems/40k/armies").json()["count"] == 28


@pytest.mark.parametrize("source", ["a wheel", "a git URL"])
def test_it_serves_styled_pages_when_installed_from(tmp_path, source):
    programs = tmp_path / "env" / "bin"
    run(sys.executable, "-m", "venv", "--without-pip", programs.parent)
    pip = [sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-compile"]
    if source == "a wheel":
        # By way of the source archive, so that a file missing from either shows.
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    elif not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    package = next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}")
    run(*pip, "--constraint", ROOT / "requirements.txt", package)
    assert_serves_styled_pages(Site(tmp_path, program=[programs / "escalade"]).migrate())


PLATFORMS = {
    "Linux": [f"manylinux{glibc}_x86_64" for glibc in ("2014", "_2_27", "_2_28", "_2_34")],
    "Windows": ["win_amd64"],
    "Intel Mac": ["macosx_14_0_x86_64"],
    "Arm Mac": ["macosx_14_0_arm64"],
}


@pytest.mark.parametrize("python", ["3.11", "3.15"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_requirement_has_a_wheel(tmp_path, platform, python):
    options = ["--only-binary=:all:", f"--python-version={python}", f"--dest={tmp_path}"]
    options += [f"--platform={it}" for it in PLATFORMS[platform]]
    run(sys.executable, "-m", "pip", "download", *options, "-r", ROOT / "requirements.txt")
    assert list(tmp_path.glob("granian-*.whl"))
