"""What an agent and a tool are. A tool is one typed function; its docstring is for the model."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, Self, get_args, get_type_hints

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, StructuredTool
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
    create_model,
)

from legomem.errors import ToolError
from legomem.text import FIELD, PROSE_ARGUMENTS, has_field
from legomem.tools.foreign import AnyGraph, as_tool, tools_of
from legomem.tools.runtime.workspace import Workspace
from legomem.tools.table import Cell, Table, as_table
from legomem.tools.tabular.display import fill
from legomem.tools.tabular.old_marks import OLD_NOTE, marked, old_marks

Effect = Literal["read", "write", "irreversible"]
MAX_ROWS_PER_CALL = 2_000
MAX_NOTES = 5
PATH_ARGUMENTS = ("path", "source", "target", "folder")


@dataclass(frozen=True, init=False)
class Agent:
    """A member of the team. The orchestrator chooses it by its description."""

    name: str
    description: str
    tools: Sequence[BaseTool]
    model: str | BaseChatModel | None = None
    """Its own model, by name or as an object, in place of the team's."""
    system_prompt: str = ""
    """Its policy, which its model and the writer of its workflows are given."""
    graph: AnyGraph | None = field(default=None, repr=False)
    """The graph that does its work, if it has one of its own."""

    def __init__(
        self,
        name: str,
        description: str,
        tools: Sequence[BaseTool | Callable[..., Any]],
        model: str | BaseChatModel | None = None,
        system_prompt: str = "",
        graph: AnyGraph | None = None,
    ) -> None:
        """Make tools of any plain functions, from their signatures and their docstrings."""
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise ValueError(f"An agent's name is lower-case letters, digits and _: {name!r}")
        vars(self).update(
            name=name,
            description=description,
            tools=list(map(as_tool, tools)),
            model=model,
            system_prompt=system_prompt,
            graph=graph,
        )

    @classmethod
    def from_graph(
        cls, graph: AnyGraph, description: str, *, name: str = "", system_prompt: str = ""
    ) -> Self:
        """Make a member of a graph from `create_agent` or deepagents. It is named after the graph.

        A graph does not show its policy. Repeat it as `system_prompt`, for its workflows to follow.
        """
        name = name or graph.get_name()
        if name == "LangGraph":
            raise ValueError("Give the graph a name, or from_graph(name=...).")
        return cls(name, description, tools_of(graph), None, system_prompt, graph)


@dataclass(frozen=True)
class Result:
    """What one of our own tools returns."""

    value: Table | Cell | list[Any] | dict[str, Any]
    """What a later reference to this result stands for. A write gives the file's name."""
    summary: str = ""
    """Shown in place of the value: what a write did, in one short sentence."""
    notes: Sequence[str] = ()
    """Shown below it: what else the model must know, such as that the file has more sheets."""
    images: Sequence[bytes] = ()
    """JPEG pictures that go with it to a model that can see."""


class Arguments(BaseModel):
    """The base of every argument model: a misspelt field is an error, never ignored."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


# Schema keys that start with "x-" never reach a model. They tell the act node how to resolve a
# reference, and a grammar which values exist.
def existing(*suffixes: str, several: bool = False) -> Any:
    """Mark a parameter as the name of a file that is there, with one of these endings."""
    marks: dict[str, Any] = {"x-choice": "file", "x-suffixes": list(suffixes), "x-several": several}
    return Field(json_schema_extra=marks)


def mentioned(kind: Literal["new", "target", "cell"], *suffixes: str) -> Any:
    """Mark a new file's name or a cell address that a small model may take only from the task.

    A `target` is a new file whose name is free where the task gives none.
    """
    return Field(json_schema_extra={"x-choice": kind, "x-suffixes": list(suffixes)})


def advanced_option(description: str | None = None) -> Any:
    """Mark an optional parameter that a small model is not offered."""
    return Field(description=description, json_schema_extra={"x-advanced": True})


Column = Annotated[str, Field(json_schema_extra={"x-choice": "column"})]
Moment = Annotated[str, Field(json_schema_extra={"x-choice": "day"})]
Person = Annotated[str, Field(json_schema_extra={"x-choice": "person"})]

_CELL = {"type": ["string", "number", "boolean", "null"]}
Rows = Annotated[
    Table,
    PlainValidator(as_table),
    PlainSerializer(lambda _: None),  # LangChain dumps the arguments only to list their names
    WithJsonSchema(
        {
            "description": "$r1, or a JSON list of rows, header first.",
            "x-table": True,
            "anyOf": [
                {"type": "string", "x-choice": "table"},
                {"type": "array", "items": {"type": "array", "items": _CELL}},
            ],
        }
    ),
]


def effect_of(tool: BaseTool) -> Effect:
    """Return what a tool does. One that does not say is assumed to do the worst."""
    effect: Effect = (tool.metadata or {}).get("effect", "irreversible")
    return effect if effect in get_args(Effect) else "irreversible"


def may_act(tool: BaseTool, args: Mapping[str, Any]) -> bool:
    """Tell whether a call can change or send anything."""
    needed = (tool.metadata or {}).get("acts_only_with")
    return effect_of(tool) != "read" and (not needed or bool(args.get(needed)))


def is_staged(tool: BaseTool) -> bool:
    """Tell whether a tool's effects go through the workspace, as those of our own tools do."""
    return bool((tool.metadata or {}).get("staged"))


def is_advanced(tool: BaseTool) -> bool:
    """Tell whether a tool is kept from a small model."""
    return bool((tool.metadata or {}).get("advanced"))


def extra_tools(agent: Agent) -> list[str]:
    """Name an agent's advanced tools, which a capable model gets in the steps that need them."""
    return [tool.name for tool in agent.tools if is_advanced(tool)]


def check_path_part(name: str, text: str) -> None:
    """Refuse a value with which a path such as `clients/{Name}` would mean the whole folder."""
    if not text.strip(" ./\\") or set("*?") & set(text) or ".." in re.split(r"[/\\]", text):
        raise ToolError(f"{name} is {text!r}, which cannot be part of a path.")


def tool(
    effect: Effect,
    *,
    per_row: str = "",
    explained: Sequence[str] = (),
    advanced: bool = False,
    needs_vision: bool = False,
    acts_only_with: str = "",
) -> Callable[[Callable[..., Result]], BaseTool]:
    """Make a LangChain tool of a function whose first parameter is the workspace.

    With `per_row`, the tool also takes `for_each`: it runs once for each row of that table, with
    `{Column}` filled in its arguments, and returns the table with each call's value in a new
    column of this name.

    `explained` names the arguments that an earlier tool of the same agent has too. A model is
    sent their descriptions and choices only there.

    A tool that is `advanced` is offered only to a capable model, in a step that the plan says may
    need it, and one that `needs_vision` only to a model that can see. One that `acts_only_with` an
    argument is a look-up without it.
    """

    def decorate(function: Callable[..., Result]) -> BaseTool:
        def call(config: RunnableConfig, **args: Any) -> Result:
            workspace = config["configurable"]["workspace"]
            for_each = args.pop("for_each", None) if per_row else None
            if for_each is None:
                result = function(workspace, **args)
            else:
                result = _once_per_row(function, workspace, args, for_each, per_row)
            if workspace.notes:
                result = replace(result, notes=[*result.notes, *workspace.notes])
            return _noting_old(result, args)

        return StructuredTool(
            name=function.__name__,
            description=inspect.cleandoc(function.__doc__ or ""),
            args_schema=_arguments_of(function, explained, per_row=bool(per_row)),
            func=call,
            metadata={
                "effect": effect,
                "staged": True,
                "advanced": advanced,
                "needs_vision": needs_vision,
                "acts_only_with": acts_only_with,
            },
        )

    return decorate


def with_outcomes(table: Table, column: str, outcomes: Sequence[str]) -> Table:
    """Return the table of a `for_each`, with what was done for each row in a new column."""
    rows = [[*row, outcome] for row, outcome in zip(table.rows, outcomes, strict=True)]
    return marked(Table.from_grid([[*table.columns, column], *rows]), old_marks(table))


def _noting_old(result: Result, args: dict[str, Any]) -> Result:
    """Add the note on old results. A table has its own marks; all else rests on every argument."""
    sources = [result.value] if isinstance(result.value, Table) else args.values()
    if not any(map(old_marks, sources)):
        return result
    return replace(result, notes=[OLD_NOTE, *result.notes])


def _arguments_of(
    function: Callable[..., Result], explained: Sequence[str], *, per_row: bool
) -> type[BaseModel]:
    hints = get_type_hints(function, include_extras=True)
    _, *parameters = inspect.signature(function).parameters.values()
    fields: dict[str, Any] = {
        parameter.name: (
            hints[parameter.name],
            ... if parameter.default is parameter.empty else parameter.default,
        )
        for parameter in parameters
    }
    if "overwrite" in fields:
        about = "Only if asked to."
        marks: dict[str, Any] = {"x-destructive": True}
        fields["overwrite"] = (bool, Field(False, description=about, json_schema_extra=marks))
    if per_row:
        about = "$r1 or JSON rows, header first: runs per row, filling {Column} in arguments."
        only: dict[str, Any] = {"x-choice": "table"}
        fields["for_each"] = (Rows | None, Field(None, description=about, json_schema_extra=only))
    config = {"json_schema_extra": {"x-explained": list(explained)}} if explained else {}
    return create_model(function.__name__, __base__=Arguments, __cls_kwargs__=config, **fields)


def _once_per_row(
    function: Callable[..., Result],
    workspace: Workspace,
    args: dict[str, Any],
    table: Table,
    column: str,
) -> Result:
    if len(table.rows) > MAX_ROWS_PER_CALL:
        raise ToolError(f"for_each takes at most {MAX_ROWS_PER_CALL:,} rows. Filter the table.")

    if len(table.rows) > 1 and not has_field(args.values()):
        fields = ", ".join(f"{{{name}}}" for name in table.columns[:12])
        raise ToolError(f"Write any of {fields} in the arguments, or leave for_each out.")

    results = []
    for number, row in enumerate(table.rows, 1):
        try:
            row_args = {
                key: _filled(value, key, table, row, shown=key in PROSE_ARGUMENTS)
                for key, value in args.items()
            }
            results.append(function(workspace, **row_args))
        except ToolError as error:
            raise ToolError(f"Row {number}: {error} Nothing was done for any row.") from error
    rows = "1 row" if len(results) == 1 else f"{len(results)} rows"
    first = f" The first: {results[0].summary}" if results else ""
    return Result(
        with_outcomes(table, column, [str(result.value) for result in results]),
        summary=f"Done for {rows}.{first}",
        notes=list(dict.fromkeys(note for result in results for note in result.notes))[:MAX_NOTES],
    )


def _filled(value: Any, key: str, table: Table, row: list[Cell], *, shown: bool) -> Any:
    """Put a row's cells in place of `{Column}` in an argument, and in all that is inside it."""
    if isinstance(value, list):
        return [_filled(item, key, table, row, shown=shown) for item in value]
    if isinstance(value, Arguments):
        fields = {name: _filled(item, name, table, row, shown=shown) for name, item in value}
        return value.model_copy(update=fields)
    if not isinstance(value, str):
        return value
    if key in PATH_ARGUMENTS:
        for part in FIELD.findall(value):
            check_path_part(part, fill(part, table, row, shown=False))
    return fill(value, table, row, shown=shown)
