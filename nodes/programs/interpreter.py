"""Running a program once, with a host that answers its calls.

The host decides what a call means: a real step, a rehearsed one, or a look into a record.
"""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, Protocol

from legomem.errors import ToolError
from legomem.models.prompt import to_json
from legomem.nodes.programs.flags import flags
from legomem.nodes.programs.judgement import Question
from legomem.nodes.programs.prelude import PARTIAL_OK, PRELUDE
from legomem.nodes.programs.source import Program, Site, without_site_names
from legomem.nodes.programs.values import Values, as_json
from legomem.tools.runtime.blobs import digest
from legomem.tools.runtime.sandbox import CatchableError, Output, ProgramError, Sandbox
from legomem.tools.table import Table
from legomem.tools.tool import PATH_ARGUMENTS, is_staged, may_act

MAX_TOOL_CALLS = 1000
_FOLDER_ARGUMENTS = ("target", "folder")
_LOOSE_PATH = re.compile(r"^[ ./]*$|[*?]|/[ .]*/|(^|/)\.\.(/|$)")


@dataclass(frozen=True)
class ToolCall:
    """One call that a program makes."""

    site: Site
    args: dict[str, Any]
    """As the program gave them, in plain JSON."""
    prepared: dict[str, Any]
    """As the tool takes them."""
    bare_stems: frozenset[str] = frozenset()
    """The paths that it has put together, and that came out as no more than one of their parts."""

    @cached_property
    def signature(self) -> str:
        """A digest of the tool and the arguments."""
        return digest(to_json([self.site.name, self.args]).encode())[:12]

    @property
    def may_act(self) -> bool:
        """Whether it can change or send anything."""
        return may_act(self.site.tool, self.args)


class Host(Protocol):
    """What answers a program. A `ToolError` stops the program, and a `CatchableError` need not."""

    def call(self, call: ToolCall) -> Any:
        """Return a call's result."""

    def judge(self, question: Question) -> dict[str, Any]:
        """Return the fields that a question asks for."""


@dataclass(frozen=True)
class Job:
    """A program with all that it starts from."""

    program: Program
    clock: datetime
    user: str
    variables: Mapping[str, Any] = field(default_factory=dict)
    """A script's named results."""
    arguments: Mapping[str, Any] | None = None
    """Those of a workflow's function."""
    said: Mapping[str, str] = field(default_factory=dict)
    """The request's words for each of them."""

    def run(self, host: Host) -> Output:
        """Run it. Rows that it returns become a table. Raises `ProgramError` if it fails."""
        return _Interpreter(self, host).run()


class _Interpreter:
    """Translates between one run in the sandbox and its host."""

    def __init__(self, job: Job, host: Host) -> None:
        self.job, self.host = job, host
        self.values = Values()
        self.sites = {site.function: site for site in job.program.sites}
        self.helpers: dict[str, Callable[..., Any]] = {
            "judge": self._judge,
            "shown": self.values.shown,
            "said": job.said.__getitem__,
            "flags": flags,
            "user_name": lambda: job.user,
        }
        self.tool_calls = 0

    def run(self) -> Output:
        job, code = self.job, self.job.program.for_sandbox
        inputs = {name: self.values.for_program(value) for name, value in job.variables.items()}
        if job.arguments is not None:
            inputs["given_arguments"] = dict(job.arguments)
            code = f"{code}\n{job.program.function.name}(**given_arguments)"
        sandbox = Sandbox(PRELUDE, [*self.sites, *self.helpers], job.clock)
        try:
            output = sandbox.run(code, inputs, self._handle)
            return Output(self.values.restored(as_json(output.value)), output.printed)
        except ToolError as error:
            raise ProgramError(without_site_names(str(error))) from error

    def _handle(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if name in self.helpers:
            return self._help(name, as_json(args), as_json(kwargs))
        site = self.sites[name]
        try:
            by_position = dict(zip(site.schema.get("properties", {}), args, strict=False))
            return self._call(site, as_json(by_position | kwargs))
        except ProgramError:  # from a rehearsal, which has named its own line
            raise
        except ToolError as error:
            raise ProgramError(f"Line {site.line}: {error}") from error

    def _help(self, name: str, args: list[Any], kwargs: dict[str, Any]) -> Any:
        helper = self.helpers[name]
        try:
            inspect.signature(helper).bind(*args, **kwargs)
            return helper(*args, **kwargs)
        except (TypeError, KeyError) as error:
            raise CatchableError(f"{name}() was given bad arguments: {error}") from error

    def _judge(self, instruction: str, data: Any = None, fields: Any = None) -> Any:
        answer = self.host.judge(Question(str(instruction), data, fields or {"text": "text"}))
        return answer if fields else answer["text"]

    def _call(self, site: Site, args: dict[str, Any]) -> Any:
        self.tool_calls += 1
        if self.tool_calls > MAX_TOOL_CALLS:
            raise ToolError(f"A program makes at most {MAX_TOOL_CALLS:,} calls of tools.")
        is_page_enough = PARTIAL_OK not in site.schema.get("properties", {}) and args.pop(
            PARTIAL_OK, False
        )
        if is_staged(site.tool):
            self._check_paths(site, args)
        for name in _empty_tables(site, args):
            if name == "for_each" or name in site.schema.get("required", []):
                return []  # with no rows there is nothing to do
            del args[name]
        prepared = self.values.arguments(args, site.schema)
        value = self.host.call(ToolCall(site, args, prepared, self._bare_stems(site, args)))
        if not is_page_enough:
            _require_whole(site, value)
        return self.values.for_program(value)

    def _bare_stems(self, site: Site, args: dict[str, Any]) -> frozenset[str]:
        """Find a path such as `Path("clients") / name` with an empty name."""
        arguments = self.job.arguments or {}
        meant = {*site.literals, *(str(arguments[name]) for name in site.variables & {*arguments})}
        parts = {
            str(part).rstrip("/") for part in [*self.job.program.literals, *arguments.values()]
        }
        paths = {str(args[name]) for name in args.keys() & PATH_ARGUMENTS} - meant
        return frozenset(path.rstrip("/") for path in paths) & parts

    def _check_paths(self, site: Site, args: dict[str, Any]) -> None:
        """Refuse a path such as `clients/{name}` that an empty or wild value has widened."""
        for name in args.keys() & PATH_ARGUMENTS:
            path = args[name]
            if not isinstance(path, str) or not may_act(site.tool, args):
                continue
            is_loose = _LOOSE_PATH.search(path.replace("\\", "/"))
            lacks_its_end = path.rstrip(" .").endswith("/") and name not in _FOLDER_ARGUMENTS
            if (is_loose or lacks_its_end) and path not in site.literals:
                raise ToolError(
                    f"The {name} came out as {path!r}, which may mean more than was meant. "
                    "Name each file or folder in full."
                )


def _empty_tables(site: Site, args: dict[str, Any]) -> list[str]:
    properties = site.schema.get("properties", {})
    return [
        name for name in args if args[name] == [] and "x-table" in to_json(properties.get(name))
    ]


def _require_whole(site: Site, value: Any) -> None:
    """Refuse a full page from a tool that gives no more than a page."""
    limit = (site.tool.metadata or {}).get("max_results")
    rows = value.rows if isinstance(value, Table) else value
    if limit and isinstance(rows, list) and len(rows) >= limit:
        raise ToolError(
            f"{site.tool.name} gave a full page of {limit} results, so there may be more. If the "
            f"program fetches the rest, or needs no more, pass {PARTIAL_OK}=True."
        )
