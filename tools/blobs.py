"""Bytes kept by content hash, and the atomic write that everything on disk goes through."""

import hashlib
import os
import secrets
from dataclasses import dataclass
from pathlib import Path

from legomem.errors import ToolError


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def write_atomically(
    path: Path, data: bytes, mode: int | None = None, *, alone: bool = False
) -> None:
    """Leave `path` with its old content or all of `data`, whenever the process dies.

    A writer that holds a lock is `alone`, and clears away the draft of one that was killed.
    """
    draft = path.with_name(f".legomem-{'draft' if alone else secrets.token_hex(8)}")
    draft.unlink(missing_ok=True)
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@dataclass(frozen=True)
class Blobs:
    folder: Path

    def put(self, data: bytes) -> str:
        key = digest(data)
        path = self.folder / key
        try:
            os.utime(path)  # retention counts from the last use
        except FileNotFoundError:
            # These are copies of the user's documents: nobody else may list or read them.
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(path, data)
        return key

    def get(self, key: str) -> bytes:
        try:
            return (self.folder / key).read_bytes()
        except FileNotFoundError:
            raise ToolError(f"The journal no longer holds the content {key[:12]}.") from None
