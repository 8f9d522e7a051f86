"""Excel and OpenDocument workbooks."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from imports.reading.errors import Refusal

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MB = 1024 * 1024
# Sheets of results unpack to 10 to 60 times their size.
MOST_GROWTH = 200
ALWAYS_ALLOWED, NEVER_ALLOWED = 20 * _MB, 1000 * _MB
MOST_SECONDS = 100
_WAY_OUT = "Save the sheet of games as CSV and import that."


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def check_unpacked_size(data: bytes) -> None:
    """By the sizes that the archive states. One that lies meets the reader's memory limit."""
    if not data.startswith(_ZIP):
        return
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Refusal(f"The workbook is damaged. {_WAY_OUT}") from error
    if unpacked > min(NEVER_ALLOWED, max(ALWAYS_ALLOWED, MOST_GROWTH * len(data))):
        raise Refusal(
            f"The workbook unpacks to {unpacked // _MB:,} MB, far more than its size. {_WAY_OUT}"
        )


def sheets_as_csv(data: bytes) -> dict[str, str]:
    """The visible sheets, by name.

    They are read in a process of its own, because a tiny workbook with one far-off cell can ask
    for more memory than there is, and the library then aborts instead of raising.
    """
    check_unpacked_size(data)
    program = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py"))]
    try:
        done = subprocess.run(
            program, input=data, capture_output=True, timeout=MOST_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        raise Refusal(
            "The workbook cannot be read: it is damaged, has a password, or has cells very far "
            f"apart. {_WAY_OUT}"
        ) from error
    sheets: dict[str, str] = json.loads(done.stdout)
    return sheets
