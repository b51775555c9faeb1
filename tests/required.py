import os

import pytest


def require(what, is_there):
    """Skip the test, or with REQUIRE_SERVERS=1 fail it."""
    if not is_there:
        stop = pytest.fail if os.environ.get("REQUIRE_SERVERS") == "1" else pytest.skip
        stop(f"{what} is not installed")
