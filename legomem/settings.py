"""What the environment decides. Settings of a single run are in `Context`."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def setting(name: str, default: str = "") -> str:
    """The variable's value. An empty one, as `.env` files often have, counts as unset."""
    return os.environ.get(name, "").strip() or default


def home() -> Path:
    """The folder of the bank, the checkpoints and the journal."""
    return Path(setting("LEGOMEM_HOME") or user_data_path("legomem")).expanduser().resolve()


def model_cache() -> Path:
    """The folder of downloaded models: outside `home`, so that a new home needs no download."""
    return Path(setting("LEGOMEM_CACHE") or user_cache_path("legomem")).expanduser()
