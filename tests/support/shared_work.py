"""Work that one process of a test run does, and the others reuse."""

import atexit
import fcntl
import os
import shutil
import tempfile
from pathlib import Path

from jinja2 import FileSystemBytecodeCache

# Whoever first imports this makes the folder, and every process that it starts inherits it.
if "ESCALADE_TEST_RUN" not in os.environ:
    os.environ["ESCALADE_TEST_RUN"] = tempfile.mkdtemp(prefix="escalade-run-")
    atexit.register(shutil.rmtree, os.environ["ESCALADE_TEST_RUN"], ignore_errors=True)
FOLDER = Path(os.environ["ESCALADE_TEST_RUN"])


def made_once(name, make):
    """The path of what `make` writes at the path that it is given."""
    with (FOLDER / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (FOLDER / name).exists():
            make(draft := Path(tempfile.mkdtemp(dir=FOLDER)) / name)
            draft.rename(FOLDER / name)
    return FOLDER / name


def compiled_templates():
    return FileSystemBytecodeCache(str(FOLDER))
