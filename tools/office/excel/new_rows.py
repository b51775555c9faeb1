"""Giving new rows the look and the formulas of the rows that they join."""

from collections.abc import Sequence

from legomem.tools.office.excel import formulas, patterns
from legomem.tools.office.excel.cells import Cells
from legomem.tools.office.excel.fills import is_detached
from legomem.tools.office.excel.references import address, copied, position


class NewRows:
    """Fills the new rows of one edit, and remembers which of their formulas to warn of."""

    def __init__(self) -> None:
        self.copies: set[str] = set()
        """The cells that took their column's formula."""
        self.doubtful: set[tuple[int, int]] = set()
        """The cells in columns whose formulas differ from row to row."""

    def imitate(
        self, cells: Cells, rows: Sequence[int], model: int, data_rows: Sequence[int]
    ) -> None:
        """Give rows the look of a model, and the formulas that prevail in the data near it."""
        for row in rows:
            _copy_look(cells, model, row)
        nearest = patterns.nearest(data_rows, model)
        for column, found in patterns.row_formulas(cells, nearest).items():
            choice = patterns.choose(found, nearest)
            if any(is_detached(formula.text or "") for formula in found.values()):
                choice = patterns.Choice(model, is_doubtful=False)  # The fill makes its own choice.
            if choice.is_doubtful:
                self.doubtful.update((row, column) for row in rows)
            formula = found.get(choice.row)
            if formula is None or is_detached(formula.text or ""):
                continue
            for row in rows:
                text = copied(formula.text or "", row - choice.row, 0)
                cell = cells.get(row, column)
                formulas.write_formula(cell, text, is_array=formula.get("t") == "array")
                self.copies.add(address(row, column))

    def notes(self, cells: Cells, written: set[tuple[int, int]]) -> list[str]:
        """Say, once for each column with differing formulas, what a new row was given there."""
        notes: dict[int, str] = {}
        for row, column in sorted(self.doubtful - written):
            formula = cells.get(row, column).findtext("{*}f")
            given = f"={formula}" if formula else "no formula"
            notes.setdefault(
                column,
                f"Check {address(row, column)}: the rows of its column differ in their formulas, "
                f"and it was given {given}.",
            )
        return list(notes.values())


def _copy_look(cells: Cells, model: int, row: int) -> None:
    """Give a row the cell styles and the height of another."""
    rows = cells.rows
    for source in rows.get(model, ()):
        _, column = position(source.attrib["r"])
        cell = cells.get(row, column)
        if style := source.get("s"):
            cell.set("s", style)
    if row in rows and model in rows:
        for attribute in ("ht", "customHeight"):
            if height := rows[model].get(attribute):
                rows[row].set(attribute, height)
