"""`python -m tests.support.on_postgres [pytest's options]` tests on a throwaway PostgreSQL."""

import os
import signal
import subprocess
import sys

from tests.support.programs import postgres_programs, postgres_server

if __name__ == "__main__":
    if postgres_programs() is None:
        print("SKIPPED: the tests on PostgreSQL, whose programs are not installed.")
        sys.exit(os.environ.get("CI") == "true")
    # So that being killed stops pytest and the server too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with postgres_server() as url:
        pytest = [sys.executable, "-m", "pytest", *sys.argv[1:]]
        sys.exit(subprocess.run(pytest, env=os.environ | {"DATABASE_URL": url}).returncode)
