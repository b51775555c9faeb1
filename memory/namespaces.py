"""Where things are kept in a store: `legomem / USER / KIND [/ AGENT]`."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from langgraph.store.base import BaseStore, SearchItem

ROOT = "legomem"
STARTER = (ROOT, "@starter")
"""No user can have this label, since a user's `@` is encoded."""

_PAGE = 1000


def of_user(user: str) -> tuple[str, ...]:
    # A label cannot hold a dot, and Postgres matches prefixes with LIKE, where _ and % are wild.
    label = quote(user, safe="").replace("~", "%7E").replace(".", "%2E").replace("_", "%5F")
    return (ROOT, label.replace("%", "~"))


def everything(store: BaseStore, prefix: tuple[str, ...], **equal: Any) -> Iterator[SearchItem]:
    """Every matching item below the prefix, past the store's default limit."""
    offset = 0
    while page := store.search(prefix, filter=equal or None, limit=_PAGE, offset=offset):
        yield from page
        offset += len(page)
