"""Opening and making spreadsheet files, by their content where that differs from their name."""

from datetime import datetime
from itertools import islice
from pathlib import PurePosixPath

from legomem.errors import ToolError
from legomem.tools.archive import is_office_file
from legomem.tools.excel import blank, formulas
from legomem.tools.excel.delimited import Delimited
from legomem.tools.excel.layout import HEAD_ROWS, Layout, find_table, row_text
from legomem.tools.excel.package import is_on
from legomem.tools.excel.sheet import Grid, Sheet
from legomem.tools.excel.workbook import Workbook, check_title
from legomem.tools.excel.worksheet import Worksheet
from legomem.tools.table import Block, Table, cell_text

SUFFIXES = (".xlsx", ".xlsm", ".csv", ".tsv")


def read_table(
    name: str, data: bytes, sheet: str | None, now: datetime, header: bool | None = None
) -> tuple[Layout, list[str]]:
    """A sheet's table, and what else there is to know about the file."""
    if not _is_workbook(name, data):
        text = Delimited(name, data)
        layout = find_table(text.grid, header)
        return layout, [*layout.notes(), *text.notes]
    book = Workbook(name, data)
    title = book.title(sheet)
    grid, notes = _grid(book, title, now)
    layout = find_table(grid, header)
    if others := [_tab(book, other) for other in book.sheets if other != title]:
        notes.insert(0, f"This is the sheet {title}. Other sheets: {', '.join(others)}.")
    return layout, [*notes, *layout.notes(), *book.floating_text(title)]


def open_sheet(name: str, data: bytes, sheet: str | None, now: datetime) -> Sheet:
    if not _is_workbook(name, data):
        return Delimited(name, data)
    book = Workbook(name, data)
    title = book.title(sheet)
    return Worksheet(book, title, _grid(book, title, now)[0], now)


def read_blocks(name: str, data: bytes) -> list[Block]:
    if not _is_workbook(name, data):
        text = Delimited(name, data)
        return [*_blocks(text.grid), *text.notes]
    book, doubts = _calculated(Workbook(name, data), None)
    blocks: list[Block] = []
    for title in book.sheets:
        blocks += [f"Sheet: {_tab(book, title)}"] if len(book.sheets) > 1 else []
        blocks += [*_blocks(dict(book.rows(title))), *book.floating_text(title)]
        blocks += book.page_text(title)
    return [*blocks, *doubts]


def outline(name: str, data: bytes) -> dict[str, list[str]]:
    """The column names of each sheet, the active one first, from the first rows alone."""
    if _is_workbook(name, data):
        book = Workbook(name, data)
        titles = dict.fromkeys([book.title(None), *book.sheets])
        heads = {title: dict(islice(book.rows(title), HEAD_ROWS)) for title in titles}
    else:
        heads = {"": Delimited(name, data, most_rows=HEAD_ROWS * 4).grid}
    return {title: find_table(head).table.columns for title, head in heads.items()}


def table_bytes(name: str, table: Table, sheet: str | None = None) -> bytes:
    """A new file of the kind that the name's ending says."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".xlsx":
        check_title(title := sheet or "Sheet1")
        return _filled(Worksheet(Workbook(name, blank.workbook(title)), title, {}, None), table)
    if suffix not in (".csv", ".tsv"):
        raise ToolError(f"A new spreadsheet's name ends in .xlsx, .csv or .tsv, unlike {name}.")
    # Without the mark, Excel takes UTF-8 for the local code page.
    return _filled(Delimited(name, b"" if table.text().isascii() else b"\xef\xbb\xbf"), table)


def with_sheet(name: str, data: bytes, title: str, table: Table, now: datetime) -> bytes:
    if not _is_workbook(name, data):
        raise ToolError(f"{name} already exists and cannot hold a second sheet.")
    book = Workbook(name, data)
    book.add_sheet(title)
    return _filled(Worksheet(book, title, {}, now), table)


def _filled(sheet: Sheet, table: Table) -> bytes:
    for number, row in enumerate([table.columns, *table.rows], 1):
        for column, cell in enumerate(row, 1):
            if cell is not None or column == 1:
                sheet.put(number, column, cell)
    if isinstance(sheet, Worksheet):
        columns = zip(table.columns, *table.rows[:1_000], strict=True)
        longest = (max(len(cell_text(cell)) for cell in column) for column in columns)
        sheet.set_widths([min(max(length + 2, 10), 60) for length in longest])
    return sheet.save()


def _is_workbook(name: str, data: bytes) -> bool:
    """Exports are often text under a workbook's name; one line of text is not such a table."""
    lines = data[:10_000].strip().splitlines()
    tabular = len(lines) > 1 and any(mark in lines[0] for mark in b",;\t")
    return is_office_file(data) or (name.lower().endswith((".xlsx", ".xlsm")) and not tabular)


def _calculated(book: Workbook, now: datetime | None) -> tuple[Workbook, list[str]]:
    """Files that programs wrote hold formulas without results, or with placeholders."""
    with_formulas = [t for t, part in book.sheets.items() if book.package.has_formulas(part)]
    stale = is_on(book.root.find("{*}calcPr"), "fullCalcOnLoad")
    if not with_formulas or not (stale or any(map(book.lacks_results, with_formulas))):
        return book, []
    data, unknown, failure = formulas.recalculate(book.name, book.data, now)
    return Workbook(book.name, data), formulas.doubts(unknown, failure)


def _grid(book: Workbook, title: str, now: datetime) -> tuple[Grid, list[str]]:
    notes: list[str] = []
    if book.package.has_formulas(book.sheets[title]):
        book, notes = _calculated(book, now)
    grid = dict(book.rows(title))
    if book.hidden_rows:
        notes.append(
            f"Rows that are hidden or filtered out in Excel are included: {book.hidden_rows}."
        )
    return grid, notes


def _tab(book: Workbook, title: str) -> str:
    return f"{title} (hidden)" if title in book.hidden else title


def _blocks(grid: Grid) -> list[Block]:
    layout = find_table(grid)
    placed: dict[int, Block] = {number: row_text(row) for number, row in layout.outside.items()}
    if grid:
        placed[layout.header or layout.first] = layout.table
    return [placed[number] for number in sorted(placed)]
