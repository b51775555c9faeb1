"""SQLite files that several processes use at once."""

import sqlite3
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from legomem.errors import LegomemError

BUSY_TIMEOUT_S = 60


def connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        database = sqlite3.connect(path, timeout=BUSY_TIMEOUT_S, check_same_thread=False)
        # SQLite does not wait for its lock when it switches a new file to WAL.
        with FileLock(f"{path}.lock"):
            database.execute("PRAGMA journal_mode = WAL")
    except sqlite3.DatabaseError as error:
        raise LegomemError(f"{path} cannot be opened as a database: {error}.") from error
    return database


def scrub(path: Path) -> None:
    """Rewrite the file and empty its log, since both may still hold what was deleted."""
    with closing(connect(path)) as database:
        database.execute("VACUUM")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
