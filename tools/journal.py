"""The record of what each call of a run did, kept so that it can be finished, shown or undone.

A call's entry is saved before its changes reach the folder. Applying a change twice does nothing,
so after a crash the same call completes the saved entry instead of running again.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypedDict

from filelock import BaseFileLock, FileLock

from legomem.errors import LegomemError, ToolError
from legomem.settings import home
from legomem.tools.blobs import Blobs, digest, write_atomically
from legomem.tools.workspace import FOLDER, Change

FORMAT = 1


class Entry(TypedDict):
    format: int
    order: int
    stage: Literal["started", "prepared", "done"]
    seen: dict[str, str]
    changes: list[Change]
    outcome: dict[str, Any]


class Journal:
    def __init__(self, run_id: str, root: Path, *, dry_run: bool = False) -> None:
        self.root = root
        self.dry_run = dry_run
        self.blobs = shared_blobs()
        self._folder = home() / "journal" / "runs" / run_id

    def lock(self) -> BaseFileLock:
        """Held from a write's first read to its commit, so that runs never lose an edit."""
        return FileLock(home() / "journal" / "locks" / digest(bytes(self.root)))

    def entry(self, call: str) -> Entry | None:
        path = self._path(call)
        return self._load(path) if path.exists() else None

    def start(self, call: str) -> None:
        """Note that an effect outside the workspace is about to happen."""
        self._save(call, self._new_entry())

    def commit(
        self, call: str, outcome: dict[str, Any], seen: dict[str, str], changes: Iterable[Change]
    ) -> Entry:
        real = [change for change in changes if change["before"] != change["after"]]
        entry = self._new_entry()
        entry.update({"stage": "prepared", "seen": seen, "changes": real, "outcome": outcome})
        if real:
            self._save(call, entry)
        return self.complete(call, entry)

    def complete(self, call: str, entry: Entry) -> Entry:
        """Bring the changes of a prepared entry to the folder: all of them, or none."""
        if not self.dry_run:
            try:
                self._apply(entry["changes"])
            except ToolError:
                self._path(call).unlink(missing_ok=True)
                raise
        entry["stage"] = "done"
        self._save(call, entry)
        return entry

    def changes(self) -> list[Change]:
        """The net effect of the run so far."""
        net: dict[str, Change] = {}
        entries = map(self._load, self._folder.glob("*.json"))
        for entry in sorted(entries, key=lambda entry: entry["order"]):
            for change in entry["changes"]:
                net.setdefault(change["path"], change)["after"] = change["after"]
        return [change for change in net.values() if change["before"] != change["after"]]

    def overlay(self) -> dict[str, str | None]:
        """What a dry run's later calls see in place of the files that it has changed."""
        return {c["path"]: c["after"] for c in self.changes()} if self.dry_run else {}

    def undo(self) -> list[Change]:
        """Restore every file, or none if any has been changed since."""
        changes = [] if self.dry_run else [_reverse(change) for change in self.changes()]
        with self.lock():
            self._apply(changes)
        return changes

    def _apply(self, changes: list[Change]) -> None:
        due = [change for change in changes if self._state(change["path"]) != change["after"]]
        if moved := [c["path"] for c in due if self._state(c["path"]) != c["before"]]:
            raise ToolError(f"{', '.join(moved)} changed in the meantime, so nothing was touched.")
        # New content lands before old content goes, and a folder is emptied before it is removed.
        due.sort(key=lambda c: (c["after"] is None, len(c["path"]) * (1 if c["after"] else -1)))
        for count, change in enumerate(due):
            try:
                self._put(change)
            except (OSError, ToolError) as error:
                for earlier in reversed(due[:count]):
                    self._put(_reverse(earlier))
                cause = getattr(error, "strerror", error)
                raise ToolError(f"{change['path']} could not be written: {cause}.") from error

    def _put(self, change: Change) -> None:
        path, after = self.root / change["path"], change["after"]
        if path.is_dir():
            # A folder that someone has put files in since is theirs now.
            if after is None and any(path.iterdir()):
                return
            path.rmdir()
        elif after in (None, FOLDER):
            path.unlink(missing_ok=True)
        if after == FOLDER:
            path.mkdir(mode=change["mode"] or 0o777, parents=True)
        elif after:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, self.blobs.get(after), change["mode"])

    def _state(self, name: str) -> str | None:
        path = self.root / name
        if path.resolve() != path:
            return "link"
        if path.is_dir():
            return FOLDER
        return digest(path.read_bytes()) if path.exists() else None

    def _new_entry(self) -> Entry:
        order = sum(1 for _ in self._folder.glob("*.json"))
        return Entry(format=FORMAT, order=order, stage="started", seen={}, changes=[], outcome={})

    def _path(self, call: str) -> Path:
        return self._folder / f"{call}.json"

    def _save(self, call: str, entry: Entry) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(self._path(call), json.dumps(entry).encode())

    def _load(self, path: Path) -> Entry:
        entry: Entry = json.loads(path.read_bytes())
        if entry["format"] > FORMAT:
            raise LegomemError(f"{path} was written by a newer legomem. Upgrade to read it.")
        return entry


def shared_blobs() -> Blobs:
    return Blobs(home() / "journal" / "blobs")


def _reverse(change: Change) -> Change:
    return {**change, "before": change["after"], "after": change["before"]}
