"""What the environment decides. Settings of a single run are in `Context`."""

import functools
import hashlib
import os
from pathlib import Path

from filelock import BaseFileLock, FileLock
from platformdirs import user_cache_path, user_data_path

from legomem.errors import LegomemError

ON = ("1", "true", "yes", "on")
OFF = ("0", "false", "no", "off")

DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"


def setting(name: str, default: str = "") -> str:
    """Read an environment variable. An empty one, as `.env` files often have, counts as unset."""
    return os.environ.get(name, "").strip() or default


def whole_number(name: str, default: int) -> int:
    """Read an environment variable that must be a whole number above 0."""
    value = setting(name, str(default))
    if not value.isdecimal() or int(value) == 0:
        raise LegomemError(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def home() -> Path:
    """Return the folder of the bank, the checkpoints and the journal."""
    given = Path(setting("LEGOMEM_HOME") or user_data_path("legomem"))
    return _resolved(given.expanduser().absolute())


@functools.lru_cache  # every step asks for the home several times
def _resolved(folder: Path) -> Path:
    return folder.resolve()


def named_lock(*name: str) -> BaseFileLock:
    """Return a lock among all threads and processes with this home. It is reentrant."""
    file = hashlib.sha256(repr(name).encode()).hexdigest()
    return FileLock(home() / "locks" / file, is_singleton=True)


def model_cache() -> Path:
    """Return the folder of downloaded models: outside `home`, so a new home needs no download."""
    return Path(setting("LEGOMEM_CACHE") or user_cache_path("legomem")).expanduser()


def disable_onnx_telemetry() -> None:
    """Keep ONNX Runtime from reporting to its maker. Call it before any import that loads it."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # the call below misses the first report
    import onnxruntime

    onnxruntime.disable_telemetry_events()


def is_on(name: str) -> bool:
    """Read an environment variable that is a switch. An unset one is off."""
    value = setting(name, "0").lower()
    if value not in (*ON, *OFF):
        raise LegomemError(f"{name} must be 1 or 0, not {value!r}.")
    return value in ON


def default_user() -> str:
    """Return the user that a run or command acts as when it names none."""
    return setting("LEGOMEM_USER", "me")
