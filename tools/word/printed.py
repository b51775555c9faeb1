"""A table as it is printed in a document or a PDF, made fit to compute with."""

import re

from legomem.tools.table import Cell, Table, cell_text

# No leading zero or plus and at most 15 digits, so that codes and phone numbers stay text.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14}|[1-9][0-9]{0,2}(,[0-9]{3}){1,4})(\.[0-9]{1,15})?")
_CONTINENTAL = re.compile(r"\D{0,4}([0-9.]+,([0-9]{1,2}|[0-9]{4,})|[0-9]+(\.[0-9]{3}){2,})\D{0,4}")


def split_title(table: Table) -> tuple[list[str], Table]:
    """The text of each title or blank row above the header, and the table below them."""
    grid = [table.columns, *([*map(cell_text, row)] for row in table.rows)]
    count = next((number for number, row in enumerate(grid) if any(row[1:])), 0)
    header = grid[count]
    # Two columns may be labels and values, of which the first are not filled in.
    is_header = all(header[1:]) and (len(header) > 2 or not re.search(r"\d", header[-1]))
    if not is_header or count >= len(table.rows):
        return [], table
    return [row[0] for row in grid[:count]], Table(header, table.rows[count:])


def title_notes(title: list[str]) -> list[str]:
    text = " ".join(filter(None, title))
    return [f"Above its header it says: {text}"] if text else []


def as_data(table: Table) -> Table:
    """With named columns, and numbers as numbers."""
    # Where some numbers have a decimal comma, 1.250 and 1,250 may not mean what they seem to.
    unsure = any(_CONTINENTAL.fullmatch(str(cell)) for row in table.rows for cell in row)

    def value(cell: Cell) -> Cell:
        if not isinstance(cell, str) or not _NUMBER.fullmatch(cell):
            return None if cell == "" else cell
        if unsure and not cell.lstrip("-").isdigit():
            return cell
        return (float if "." in cell else int)(cell.replace(",", ""))

    return Table.from_grid([table.columns, *([*map(value, row)] for row in table.rows)])
