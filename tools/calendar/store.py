"""Where calendars are kept: one .ics file a person, in the workspace's calendar folder."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from legomem.errors import ToolError
from legomem.tools.calendar.ics import Calendar
from legomem.tools.workspace import Workspace

MAX_PEOPLE = 500


def load(workspace: Workspace, people: Sequence[str], *, create: bool = False) -> list[Calendar]:
    """Each person's calendar, once. The user always has one; others only with `create`."""
    names = [
        name.strip()
        for entry in people or ["me"]
        for name in ([entry] if _is_ics(entry) else re.split("[,;]", entry))
        if name.strip()
    ]
    if not 0 < len(names) <= MAX_PEOPLE:
        raise ToolError(f"Name from 1 to {MAX_PEOPLE} people; leave people out for the user.")
    folder = PurePosixPath(workspace.name(workspace.calendar_folder))
    files = map(PurePosixPath, workspace.files(str(folder)))
    known = [str(file) for file in files if file.parent == folder and _is_ics(file.name)]
    calendars: dict[str, Calendar] = {}
    for name in names:
        path = _path(workspace, name, [*known, *calendars])
        exists = workspace.is_file(path)
        if not (exists or create or path == _path(workspace, "me", known)):
            others = ", ".join(PurePosixPath(file).stem for file in known[:20]) or "none"
            raise ToolError(f"{name} has no calendar. The calendars are: {others}.")
        calendars[path] = Calendar(path, workspace.read(path) if exists else b"")
    return list(calendars.values())


def save(workspace: Workspace, calendars: Sequence[Calendar]) -> list[str]:
    """Returns the names of where they are kept."""
    return [workspace.write(each.name, each.to_bytes()) for each in dict.fromkeys(calendars)]


def _path(workspace: Workspace, name: str, known: Sequence[str]) -> str:
    has_folder = "/" in name or "\\" in name
    if _is_ics(name) and (has_folder or workspace.is_file(name)):
        wanted = [workspace.name(name)]
    else:
        person = workspace.user if name.casefold() == "me" else re.sub(r"(?i)\.ics$", "", name)
        if re.search(r'[/\\:*?"<>|]|^[.@]', person):
            raise ToolError(f"{person!r} is neither a person's name nor the path of an .ics file.")
        stems = [person, person.partition("@")[0]]
        wanted = [workspace.name(f"{workspace.calendar_folder}/{stem}.ics") for stem in stems]
    by_case = {path.casefold(): path for path in known}
    found = (path if path in known else by_case.get(path.casefold()) for path in wanted)
    return next(filter(None, found), wanted[-1])


def _is_ics(name: str) -> bool:
    return name.casefold().endswith(".ics")
