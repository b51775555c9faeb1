"""The values of a workflow's parameters: reading them by their kinds, and checking them."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from pathlib import PurePosixPath
from typing import Any

from legomem.errors import ToolError
from legomem.memory.straight_line import variable
from legomem.memory.workflow_parts import Parameter, Version
from legomem.nodes.context import Settings
from legomem.nodes.programs.interpreter import Job
from legomem.nodes.programs.source import Program
from legomem.nodes.programs.values import as_json
from legomem.tools import values
from legomem.tools.domain import Domain
from legomem.tools.runtime.workspace import Workspace
from legomem.tools.table import Table, cell_text, list_from_text
from legomem.tools.tool import Agent

_ISO_TYPES: dict[str, type[date | time | datetime]] = {
    "day": date,
    "time": time,
    "moment": datetime,
}
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_EXAMPLES = {"day": "2026-03-05", "time": "14:00", "moment": "2026-03-05 14:00", "flag": "true"}


class Arguments:
    """Checks values against the files of a workspace. Every method raises ValueError, with why."""

    def __init__(self, workspace: Workspace, domain: Domain) -> None:
        self.workspace, self.domain = workspace, domain
        self._tables: dict[tuple[str, str], Table | None] = {}

    def checked(self, parameters: Sequence[Parameter], given: Mapping[str, Any]) -> dict[str, Any]:
        """Return the values as JSON of the right kinds, with each name as its file spells it."""
        names = [parameter.name for parameter in parameters]
        if unknown := [name for name in given if name not in names]:
            raise ValueError(f"it has no {unknown[0]}; it takes {', '.join(names) or 'no values'}")
        checked: dict[str, Any] = {}
        for parameter in parameters:
            value = given.get(parameter.name)
            if value is None and parameter.required:
                raise ValueError(f"{parameter.name} is missing")
            if value is not None:
                checked[parameter.name] = self._all(parameter, value, checked)
        return checked

    def table(self, file: str, sheet: str = "") -> Table | None:
        """Return a file's table, or None if it has none that can be read."""
        if (file, sheet) not in self._tables:
            self._tables[file, sheet] = None
            if file.lower().endswith(self.domain.table_endings):
                with suppress(ToolError, OSError):
                    data, now = self.workspace.peek(file), self.workspace.now
                    self._tables[file, sheet] = self.domain.read_table(
                        file, data, sheet or None, now
                    )
        return self._tables[file, sheet]

    def _all(self, parameter: Parameter, value: Any, earlier: Mapping[str, Any]) -> Any:
        items = list_from_text(value) if parameter.many else [value]
        try:
            checked = [
                self._grounded(parameter, _typed(parameter, item), earlier)
                for item in (items if isinstance(items, list) else [items])
            ]
        except (ValueError, ToolError) as error:
            raise ValueError(f"{parameter.name}: {str(error).rstrip('.')}") from error
        return checked if parameter.many else checked[0]

    def _grounded(self, parameter: Parameter, value: Any, earlier: Mapping[str, Any]) -> Any:
        if parameter.kind in ("file", "new_file"):
            name = self._existing_file(value) if parameter.kind == "file" else self._new_file(value)
            self._require_suitable(parameter, name)
            return name
        if parameter.kind in ("folder", "new_folder"):
            if parameter.kind == "folder" and not self.workspace.is_folder(value):
                raise ValueError(f"there is no folder {value}")
            return self.workspace.name(value)
        if file := earlier.get(parameter.file, parameter.path):
            return _in_table(parameter, value, self.table(file, parameter.sheet), file)
        return value

    def _existing_file(self, name: str) -> str:
        """Return the file that has this path, or the only one that has this name."""
        if self.workspace.is_file(name):
            return self.workspace.name(name)
        files = self.workspace.files()
        found = [file for file in files if PurePosixPath(file).name.casefold() == name.casefold()]
        if len(found) != 1:
            raise ValueError(
                f"{'several files are called' if found else 'there is no file'} {name}"
            )
        return found[0]

    def _new_file(self, name: str) -> str:
        if self.workspace.is_file(name) or self.workspace.is_folder(name):
            raise ValueError(f"{name} already exists")
        return self.workspace.name(name)

    def _require_suitable(self, parameter: Parameter, name: str) -> None:
        if not name.lower().endswith(tuple(parameter.endings or [""])):
            raise ValueError(f"{name} must end in {' or '.join(parameter.endings)}")
        if not parameter.columns:
            return
        table = self.table(name, parameter.sheet)
        columns = table.columns if table else []
        has_all = set(parameter.columns) <= set(columns)
        if not has_all or (parameter.by_position and columns != parameter.columns):
            raise ValueError(f"{name} must have the columns {', '.join(parameter.columns)}")


def job_of(
    version: Version,
    checked: Mapping[str, Any],
    said: Mapping[str, str],
    settings: Settings,
    agents: Sequence[Agent],
) -> Job:
    """Return a version's program, ready to run with checked values and their words."""
    arguments = {}
    for parameter in version.parameters:
        if (value := checked.get(parameter.name)) is None:
            continue
        if kind := _ISO_TYPES.get(parameter.kind):
            value = (
                [*map(kind.fromisoformat, value)] if parameter.many else kind.fromisoformat(value)
            )
        arguments[variable(parameter.name) if version.by == "recorder" else parameter.name] = value
    words = {name: str(value) for name, value in checked.items()} | dict(said)
    program = Program(version.code, agents)
    return Job(program, settings.clock, settings.user, arguments=arguments, said=words)


def _typed(parameter: Parameter, value: Any) -> Any:
    if isinstance(value, list | dict):
        raise ValueError("give one value")
    text = cell_text(as_json(value))
    match parameter.kind:
        case "number" | "minutes":
            return _number(parameter, text)
        case "choice":
            for choice in parameter.choices:
                if values.folded(choice) == values.folded(text):
                    return choice
            raise ValueError(f"give one of {', '.join(map(str, parameter.choices))}")
        case "flag" if text.lower() in _FLAGS:
            return _FLAGS[text.lower()]
        case "day" | "time" | "moment":
            with suppress(ValueError):
                return as_json(_ISO_TYPES[parameter.kind].fromisoformat(text))
    if parameter.kind in _EXAMPLES:
        raise ValueError(f"write it like {_EXAMPLES[parameter.kind]}")
    if not text.strip():
        raise ValueError("it is empty")
    return text


def _number(parameter: Parameter, text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number) or (parameter.whole and not number.is_integer()):
        raise ValueError(f"{text!r} is not a {'whole ' if parameter.whole else ''}number")
    if text.lstrip("-").isdecimal():
        return int(text)  # which keeps every digit of a long one
    return int(number) if number.is_integer() else number


def _in_table(parameter: Parameter, value: str, table: Table | None, file: str) -> str:
    """Return a column or a cell as its table spells it. A plain text must not be there yet."""
    if table is None:
        raise ValueError(f"{file} has no table")
    if parameter.kind == "column":
        singular = [name for name in table.columns if f"{name}s".casefold() == value.casefold()]
        return singular[0] if singular else table.columns[table.index(value)]
    cells = [cell_text(cell) for cell in table.column(parameter.column)]
    same = [cell for cell in cells if values.folded(cell) == values.folded(value)]
    if parameter.kind != "cell":
        if same:
            raise ValueError(f"{value} is already under {parameter.column} in {file}")
        return value
    if not same or (parameter.single and len(same) > 1):
        how_often = "more than once" if same else "not"
        raise ValueError(f"{value} is {how_often} under {parameter.column} in {file}")
    return same[0]
