"""What a call works out once, however many rows of a table it serves."""

import weakref
from collections.abc import Callable
from typing import TypeVar

from legomem.tools.workspace import Workspace

T = TypeVar("T")


def once_a_call(make: Callable[[Workspace], T]) -> Callable[[Workspace], T]:
    """A workspace serves one call, so the value lives as long as it does."""
    made: dict[int, T] = {}

    def get(workspace: Workspace) -> T:
        if id(workspace) not in made:
            made[id(workspace)] = make(workspace)
            weakref.finalize(workspace, made.pop, id(workspace), None)
        return made[id(workspace)]

    return get
