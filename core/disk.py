"""Tells a full disk from the database's other failures, and keeps the site readable on one."""

import errno
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DatabaseError, connection, transaction

logger = logging.getLogger(__name__)

MIN_FREE_BYTES = 1024 * 1024
_POSTGRES_DISK_FULL = "53100"


def is_from_full_disk(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    cause = error.__cause__ if isinstance(error, DatabaseError) else None
    name = getattr(cause, "sqlite_errorname", "")
    # SQLite has other names for it when the file that cannot grow is one of those beside its own.
    if name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")):
        return _sqlite_has_no_room()
    return name == "SQLITE_FULL" or getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL


@contextmanager
def unless_disk_is_full() -> Iterator[None]:
    """For a write that the site can do without. It must be in no transaction."""
    try:
        yield
    except DatabaseError as error:
        if not is_from_full_disk(error):
            raise
        logger.warning("The database's disk is full.")


def database_is_full() -> bool:
    if connection.vendor == "sqlite":
        return _sqlite_has_no_room()
    # Its disk may be another machine's. A new table needs a new block, where a row might not.
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE TEMPORARY TABLE room ON COMMIT DROP AS SELECT 1")
    except DatabaseError as error:
        return is_from_full_disk(error)
    return False


def keep_room_to_start() -> None:
    """SQLite makes a file even to read, so one start sets room aside for a start on a full disk."""
    if connection.vendor != "sqlite" or not _sqlite_folder().is_dir():
        return
    spare = _sqlite_folder() / "spare_room"
    if _sqlite_has_no_room():
        spare.unlink(missing_ok=True)
    elif not spare.exists():
        # Random, because a file system may compress it.
        spare.write_bytes(os.urandom(MIN_FREE_BYTES // 4))


def _sqlite_folder() -> Path:
    return Path(connection.settings_dict["NAME"]).parent


def _sqlite_has_no_room() -> bool:
    folder = _sqlite_folder()
    return folder.is_dir() and shutil.disk_usage(folder).free < MIN_FREE_BYTES
