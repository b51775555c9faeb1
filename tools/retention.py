"""The journal holds copies of the user's files, so it keeps them only for a while."""

import re
import shutil
import time
from contextlib import suppress

from legomem.settings import home, whole_number

DAY_S = 86_400


def journal_days() -> int:
    return whole_number("LEGOMEM_JOURNAL_DAYS", 30)


def prune_journal() -> None:
    """Drop the runs that are past retention, and content that no other run needs. Once a day."""
    top, cutoff = home() / "journal", time.time() - journal_days() * DAY_S
    stamp = top / "pruned"
    if not top.exists() or (stamp.exists() and stamp.stat().st_mtime > time.time() - DAY_S):
        return
    stamp.touch()
    needed: set[str] = set()
    with suppress(FileNotFoundError):  # another process is pruning too
        for run in top.glob("runs/*"):
            if run.stat().st_mtime < cutoff:
                shutil.rmtree(run)
            for entry in run.glob("*.json"):
                needed.update(re.findall(r"\b[0-9a-f]{64}\b", entry.read_text(encoding="utf-8")))
        # Storing content renews it, which covers a call that has no entry yet.
        for blob in top.glob("blobs/*"):
            if blob.name not in needed and blob.stat().st_mtime < cutoff:
                blob.unlink()
