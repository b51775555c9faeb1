"""What every program may use besides the tools: as code for the sandbox, and for its type checker.

`judge`, `shown`, `said`, `flags` and `user_name` are answered from outside, by `interpreter`.
"""

from collections.abc import Iterable

from legomem.nodes.programs.source import Site
from legomem.text import identifier

PARTIAL_OK = "partial_ok"
"""The argument by which a call says that the program deals with a full page of results."""

PRELUDE = """\
import json, math, re
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any, Literal

File = NewFile = Folder = NewFolder = str
Minutes = int

def one(items, what="result"):
    assert len(items) == 1, f"Expected one {what}, but found {len(items)}."
    return items[0]

def all_between(fetch, first, last, page_size):
    rows = fetch(first, last)
    if len(rows) < page_size:
        return rows
    assert first < last, f"A full page of results for {first} alone: there may be more."
    middle = first + timedelta(days=(last - first).days // 2)
    earlier = all_between(fetch, first, middle, page_size)
    later = all_between(fetch, middle + timedelta(days=1), last, page_size)
    return earlier + [row for row in later if row not in earlier]

def found(rows):
    if not isinstance(rows, list):
        return 0
    return len([row for row in rows if any([cell not in (None, "") for cell in row.values()])])

def pick(rows, name):
    if isinstance(rows, dict):
        return rows[name]
    return [{name: row[name]} for row in rows]

def escaped(text):
    return re.sub(r"(\\{[^{}]*\\})", r"{\\1}", text)
"""

_STUBS = """\
import json as json, math as math, re as re
from datetime import date as date, datetime as datetime, time as time, timedelta as timedelta
from pathlib import Path as Path
from typing import Any as Any, Literal as Literal
File = str
NewFile = str
Folder = str
NewFolder = str
Minutes = int
def one(items: Any, what: str = ...) -> Any: ...
def all_between(fetch: Any, first: date, last: date, page_size: int) -> list[Any]: ...
def found(rows: Any) -> int: ...
def pick(rows: Any, name: str) -> Any: ...
def escaped(text: str) -> str: ...
def judge(instruction: str, data: Any = ..., fields: dict[str, Any] | None = ...) -> Any: ...
def shown(value: Any, column: str | None = ..., formatted: bool = ...) -> str: ...
def user_name() -> str: ...
def said(parameter: str) -> str: ...
def flags(result: Any, *about: Any) -> Any: ...
"""


def stubs(sites: Iterable[Site]) -> str:
    """Declare the prelude and these sites' tools. A tool checks its arguments' types itself."""
    return _STUBS + "".join(
        f"def {site.function}({_arguments(site)}) -> Any: ...\n" for site in sites
    )


def _arguments(site: Site) -> str:
    names = list(site.schema.get("properties", {}))
    if any(identifier(name) != name for name in names) or not names:
        return "**arguments: Any"
    required = site.schema.get("required", [])
    declared = [f"{name}: Any" if name in required else f"{name}: Any = ..." for name in names]
    if PARTIAL_OK not in names:
        declared.append(f"{PARTIAL_OK}: bool = ...")
    return ", ".join(["*", *declared])
