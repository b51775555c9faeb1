import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own data folder, and none of the developer's keys or settings."""
    for name in list(os.environ):
        if name.startswith(("LEGOMEM_", "OPENAI_", "LANGSMITH_", "LANGCHAIN_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LEGOMEM_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
