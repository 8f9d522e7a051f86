"""A real disk that a test can fill: 16 MB of memory, which only that test's processes see."""

import shutil
import subprocess
import sys
from contextlib import suppress

from tests.support.programs import ROOT, lacking

SIZE = 16 * 1024 * 1024
_MOUNT = f'mount -t tmpfs -o size={SIZE} small "$0" && exec "$@"'


def run_on_small_disk(story, folder):
    """Calls `story(folder)` in a process for which `folder/data` is such a disk."""
    (folder / "data").mkdir()
    mounted = ["unshare", "--map-root-user", "--mount", "sh", "-c", _MOUNT, folder / "data"]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"]).returncode:
        lacking("a mount namespace")
    code = f"import pathlib, sys, {story.__module__} as it; "
    code += f"it.{story.__name__}(pathlib.Path(sys.argv[1]))"
    done = subprocess.run(
        [*mounted, sys.executable, "-c", code, folder], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def fill(disk):
    """Returns the file that takes up all the room."""
    assert shutil.disk_usage(disk).total == SIZE
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        for _block in range(SIZE // 4096):
            filler.write(b"x" * 4096)
    assert shutil.disk_usage(disk).free == 0
    return disk / "filler"
