"""Totals and other summaries of groups of rows."""

import statistics
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, Literal

from legomem.errors import ToolError
from legomem.tools import values
from legomem.tools.excel.layout import column_index
from legomem.tools.excel.selection import BLANK, DATE, TEXT, TIME, Meaning, meanings
from legomem.tools.table import Cell, Table
from legomem.tools.tool import Arguments, Column

_STATISTICS: dict[str, Callable[[list[Decimal]], Any]] = {
    "sum": sum,
    "mean": statistics.mean,
    "median": statistics.median,
    "min": min,
    "max": max,
    "variance": statistics.variance,
    "stdev": statistics.stdev,
    "population_variance": statistics.pvariance,
    "population_stdev": statistics.pstdev,
}
Summary = Callable[[list[int]], Cell]


class Aggregate(Arguments):
    function: Literal[
        "sum",
        "mean",
        "median",
        "min",
        "max",
        "count",
        "count_distinct",
        "variance",
        "stdev",
        "population_variance",
        "population_stdev",
    ]
    column: Column | None = None
    name: str | None = None


def summarise(
    table: Table,
    chosen: list[int],
    group_by: Sequence[str],
    aggregates: Sequence[Aggregate],
    left: int,
    notes: list[str],
) -> Table:
    """The chosen rows in groups. The other rows only help to settle how a column is spelt."""
    places = [column_index(table, name, left) for name in group_by]
    keys = [meanings(table.columns[at], [row[at] for row in table.rows]) for at in places]
    groups: dict[tuple[Meaning, ...], list[int]] = {} if places else {(): chosen}
    for position in chosen if places else []:
        groups.setdefault(tuple(key[position] for key in keys), []).append(position)
    header: list[Cell] = [table.columns[at] for at in places]
    summaries: list[Summary] = []
    for each in aggregates:
        if each.column in (None, "*"):
            if each.function != "count":
                raise ToolError(f"{each.function} needs a column: {', '.join(table.columns)}.")
            header.append(each.name or "count")
            summaries.append(len)
            continue
        name = table.columns[column_index(table, str(each.column), left)]
        header.append(each.name or f"{each.function} of {name}")
        summaries.append(_summary(each.function, name, table.column(name), chosen, notes))
    rows = [
        [*(table.rows[group[0]][at] for at in places), *(summary(group) for summary in summaries)]
        for group in groups.values()
    ]
    return Table.from_grid([header, *rows])


def _summary(
    function: str, column: str, cells: list[Cell], chosen: list[int], notes: list[str]
) -> Summary:
    if function == "count":
        return lambda group: sum(cells[at] not in (None, "") for at in group)
    if function == "count_distinct":
        keys = meanings(column, cells)
        return lambda group: len({keys[at] for at in group if keys[at].kind != BLANK})
    numbers = values.numbers(column, cells)
    skipped = [cells[at] for at in chosen if numbers[at] is None and cells[at] is not None]
    odd = [cell for cell in skipped if not values.is_missing(cell)]
    if odd and function in ("min", "max"):
        keys = meanings(column, cells, ordered=True)
        present = {at for at in chosen if not values.is_missing(cells[at])}
        if {keys[at].kind for at in present} in ({DATE}, {TIME}, {TEXT}):
            pick = min if function == "min" else max
            return lambda group: pick(
                ((keys[at], at, cells[at]) for at in group if at in present), default=(0, 0, None)
            )[2]
    if odd:
        raise ToolError(
            f"{column} holds {odd[0]!r}, which is not a number. Leave such rows out with where."
        )
    if skipped:
        notes.append(f"Cells of {column} such as {skipped[0]!r} are left out: {len(skipped)}.")
    typed = "".join(cell for at in chosen if isinstance(cell := cells[at], str))
    if len(signs := [sign for sign in "$€£¥₹" if sign in typed]) > 1:
        notes.append(f"{column} mixes {' and '.join(signs)}; nothing was converted.")
    if "%" in typed:
        notes.append(f"Percentages in {column} count as fractions: 7.5% is 0.075.")

    def summary(group: list[int]) -> Cell:
        present = [Decimal(str(numbers[at])) for at in group if numbers[at] is not None]
        if function != "sum" and len(present) < 1 + (function in ("variance", "stdev")):
            return None
        return values.tidy(float(_STATISTICS[function](present)))

    return summary
