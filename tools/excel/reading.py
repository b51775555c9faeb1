"""The tools that read and query sheets."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema

from legomem.errors import ToolError
from legomem.tools.excel.aggregates import Aggregate, summarise
from legomem.tools.excel.files import SUFFIXES, read_table, table_bytes
from legomem.tools.excel.layout import column_index
from legomem.tools.excel.selection import BLANK, Condition, Meaning, matching, meanings, ordering
from legomem.tools.excel.sheet import MAX_CELLS
from legomem.tools.expressions import evaluate_rows
from legomem.tools.table import Cell, Table, as_table
from legomem.tools.tool import Arguments, Column, Result, existing, mentioned, tool
from legomem.tools.workspace import Workspace


def _file_or_table(value: Any) -> str | Table:
    return value if isinstance(value, str) else as_table(value)


Spreadsheet = Annotated[str, existing(*SUFFIXES)]
Source = Annotated[
    str | Table,
    PlainValidator(_file_or_table),
    PlainSerializer(lambda _: None),
    WithJsonSchema(
        {
            "description": "A file, or a result that is a table, such as $r1.",
            "x-table": True,
            "anyOf": [
                {"type": "string", "x-choice": "file", "x-suffixes": list(SUFFIXES)},
                {"type": "string", "x-choice": "table"},
            ],
        }
    ),
]


class Computed(Arguments):
    name: str
    expression: str = Field(description="Such as round([Unit price] * Qty, 2) or month(Date).")


class Join(Arguments):
    source: Source
    on: Column
    other_on: Column | None = Field(None, description="Its name in the joined table, if different.")
    sheet: str | None = None
    keep_unmatched: bool = Field(True, description="Keep rows with no partner, with blanks.")


@tool("read")
def read_sheet(
    workspace: Workspace, path: Spreadsheet, sheet: str | None = None, header: bool | None = None
) -> Result:
    """Read a sheet's table from an Excel or CSV file.

    Set header only to correct the guess of whether the first row names the columns.
    """
    table, _, notes = _load(workspace, path, sheet, header)
    return Result(table, notes=notes)


@tool("write")
def query(
    workspace: Workspace,
    source: Source,
    where: Sequence[Condition] = (),
    compute: Sequence[Computed] = (),
    group_by: Sequence[Column] = (),
    aggregate: Sequence[Aggregate] = (),
    sort_by: Column | None = None,
    descending: bool = False,
    limit: Annotated[int | None, Field(ge=1)] = None,
    columns: Sequence[Column] = (),
    sheet: str | None = None,
    join: Join | None = None,
    save_as: Annotated[str, mentioned("new", *SUFFIXES)] | None = None,
    header: bool | None = None,
) -> Result:
    """Filter, total, group or sort rows, leaving the source unchanged.

    The order is join, compute, where (all must hold; case is ignored), group_by and aggregate,
    sort_by, limit, columns. An aggregate's column is called like "sum of Amount" unless named;
    variance and stdev are of a sample. save_as also writes the result to a new xlsx or csv file.
    """
    table, left, notes = _load(workspace, source, sheet, header)
    if join:
        other, other_left, other_notes = _load(workspace, join.source, join.sheet, None)
        notes += [f"In the joined table: {note}" for note in other_notes]
        at = column_index(table, join.on, left)
        other_at = column_index(other, join.other_on or join.on, other_left)
        table = _joined(table, at, other, other_at, join.keep_unmatched, notes)
    for position, each in enumerate(compute):
        # Rows are dropped as early as possible, so that `where` can keep out a division by zero.
        pending = {later.name.casefold() for later in compute[position:]}
        ready = [c for c in where if c.column.casefold() not in pending]
        table = _with_column(table, each, matching(table, ready, left))
    chosen = matching(table, where, left)
    if group_by or aggregate:
        result = summarise(table, chosen, group_by, aggregate, left, notes)
        table, chosen, left = result, list(range(len(result.rows))), 1
    if sort_by:
        wanted = set(chosen)
        order = ordering(
            table, _sort_column(table, sort_by, aggregate, left), descending=descending
        )
        chosen = [position for position in order if position in wanted]
    places = [_sort_column(table, name, aggregate, left) for name in columns]
    grid: list[Sequence[Cell]] = [table.columns, *(table.rows[at] for at in chosen[:limit])]
    table = Table.from_grid([[row[at] for at in places] for row in grid] if places else grid)
    if save_as:
        notes.insert(0, f"Saved as {workspace.create(save_as, table_bytes(save_as, table))}.")
    return Result(table, notes=notes)


def _load(
    workspace: Workspace, source: str | Table, sheet: str | None, header: bool | None
) -> tuple[Table, int, list[str]]:
    """The table, the sheet column where it starts, and notes."""
    if isinstance(source, Table):
        return source, 1, []
    name, data = workspace.name(source), workspace.read(source)
    layout, notes = read_table(name, data, sheet, workspace.now, header)
    return layout.table, layout.left, notes


def _with_column(table: Table, computed: Computed, chosen: list[int]) -> Table:
    """A column of the same name is replaced."""
    cells = dict(zip(chosen, evaluate_rows(computed.expression, table, chosen), strict=True))
    at = [*table.columns, computed.name].index(computed.name)
    rows = [[*row[:at], cells.get(n), *row[at + 1 :]] for n, row in enumerate(table.rows)]
    return Table([*table.columns[:at], computed.name, *table.columns[at + 1 :]], rows)


def _sort_column(table: Table, name: str, aggregates: Sequence[Aggregate], left: int) -> int:
    """A column that was summarised once is still known by its old name."""
    sources = [(each.column or "").casefold() for each in aggregates]
    if name not in table.columns and sources.count(name.casefold()) == 1:
        return sources.index(name.casefold()) + len(table.columns) - len(sources)
    return column_index(table, name, left)


def _joined(
    table: Table, at: int, other: Table, other_at: int, keep_unmatched: bool, notes: list[str]
) -> Table:
    def rest(row: Sequence[Cell]) -> list[Cell]:
        return [*row[:other_at], *row[other_at + 1 :]]

    def keyed(side: Table, place: int) -> list[tuple[Meaning, list[Cell]]]:
        keys = meanings(side.columns[place], [row[place] for row in side.rows])
        return list(zip(keys, side.rows, strict=True))

    partners: dict[Meaning, list[list[Cell]]] = {}
    for key, row in keyed(other, other_at):
        if key.kind != BLANK:
            partners.setdefault(key, []).append(rest(row))
    matches = [(row, partners.get(key, [])) for key, row in keyed(table, at)]
    header = [*table.columns, *rest(other.columns)]
    if sum(len(found) for _, found in matches) * len(header) > MAX_CELLS:
        raise ToolError(f"The join gives over {MAX_CELLS:,} cells. Join on a more distinct column.")
    if lonely := sum(not found for _, found in matches):
        fate = "kept with blanks" if keep_unmatched else "left out"
        notes.append(f"Rows with no partner, {fate}: {lonely}.")
    if repeated := sum(len(found) > 1 for _, found in matches):
        notes.append(f"Rows with several partners, repeated for each: {repeated}.")
    alone: list[list[Cell]] = [[]] if keep_unmatched else []
    return Table.from_grid([header, *(row + p for row, found in matches for p in found or alone)])
