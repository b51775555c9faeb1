"""The journal holds copies of the user's files, so it keeps them only for a while."""

import re
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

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
    with suppress(FileNotFoundError):  # another process is pruning too
        for run in top.glob("runs/*"):
            if run.stat().st_mtime < cutoff:
                shutil.rmtree(run)
        needed = _content_of(top.glob("runs/*"))
        # Storing content renews it, which covers a call that has no entry yet.
        for blob in top.glob("blobs/*"):
            if blob.name not in needed and blob.stat().st_mtime < cutoff:
                blob.unlink()


def erase_runs(run_ids: Iterable[str]) -> None:
    """Drop these runs now, with the content that no other run needs."""
    top = home() / "journal"
    folders = [top / "runs" / each for each in run_ids]
    theirs = _content_of(folders)
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
    for key in theirs - _content_of(top.glob("runs/*")):
        (top / "blobs" / key).unlink(missing_ok=True)


def _content_of(runs: Iterable[Path]) -> set[str]:
    entries = (entry.read_text(encoding="utf-8") for run in runs for entry in run.glob("*.json"))
    return {key for text in entries for key in re.findall(r"\b[0-9a-f]{64}\b", text)}
