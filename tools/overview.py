"""What is in the workspace, in a few lines, so that no call is spent on looking around."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from legomem.errors import ToolError
from legomem.tools import excel
from legomem.tools.reading import agent_for, suffix
from legomem.tools.workspace import Workspace

MAX_OUTLINES = 12
MAX_OUTLINE_BYTES = 20 * 2**20
MAX_LINE_CHARS = 400


@dataclass(frozen=True)
class Overview:
    lines: dict[str, str]
    """By file. What is about no single file is under the empty name."""
    columns: list[str]


def overview(workspace: Workspace, about: str, chars: int) -> Overview:
    """At most about `chars` characters. The files that `about` mentions come first."""
    every = workspace.walk()
    parents = {f"{PurePosixPath(name).parent}/" for name in every}
    top = f"{workspace.mail_folder}/"
    mails = {name for name in every if name.startswith(top) and suffix(name) == ".eml"}
    names = [name for name in every if name not in parents and name not in mails]
    words = _words(about)
    names.sort(key=lambda name: (-_relevance(name, words), name.count("/")))

    boxes = Counter(str(PurePosixPath(name).parent).removeprefix(top) for name in sorted(mails))
    listed = ", ".join(f"{owner} ({count})" for owner, count in boxes.items())
    closing = [_cut(f"Mailboxes: {listed}")] if boxes else []
    lines: dict[str, str] = {}
    columns: list[str] = []
    chars -= sum(map(len, closing))
    outlined = 0
    for name in names:
        sheets = {}
        if agent_for(name) == excel.AGENT.name and outlined < MAX_OUTLINES:
            sheets, outlined = _outline(workspace, name), outlined + 1
        line = _line(name, sheets)
        if (chars := chars - len(line) - 1) < 0:
            closing.append(f"... and {len(names) - len(lines):,} more; the system agent lists them")
            break
        lines[name] = line
        columns += [column for each in sheets.values() for column in each]
    return Overview(lines | {"": "\n".join(closing)} if closing else lines, columns)


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.casefold())}


def _relevance(name: str, words: set[str]) -> float:
    own = _words(PurePosixPath(name).stem)
    return len(own & words) / (len(own) or 1)


def _outline(workspace: Workspace, name: str) -> dict[str, list[str]]:
    try:
        small = workspace.size(name) <= MAX_OUTLINE_BYTES
        return excel.outline(name, workspace.peek(name)) if small else {}
    except (ToolError, OSError):  # a tool that opens it will say why it cannot
        return {}


def _line(name: str, sheets: dict[str, list[str]]) -> str:
    parts = [
        f"sheet {title}: " * (len(sheets) > 1) + ", ".join(columns)
        for title, columns in sheets.items()
    ]
    return _cut(f"{name} ({'; '.join(parts)})") if any(parts) else " ".join(name.splitlines())


def _cut(line: str) -> str:
    return line if len(line) <= MAX_LINE_CHARS else f"{line[:MAX_LINE_CHARS]} ... (cut)"
