"""Editing one sheet of a workbook in its XML, so that all else in the file stays as it is."""

from collections.abc import Sequence
from datetime import datetime

from legomem.errors import ToolError
from legomem.tools.office.excel import calculation, formulas, outcomes, tables
from legomem.tools.office.excel.calculation import marks
from legomem.tools.office.excel.calculation.evaluation import Evaluator
from legomem.tools.office.excel.calculation.operands import Area
from legomem.tools.office.excel.calculation.snapshot import Snapshot, area_of
from legomem.tools.office.excel.cells import Cells
from legomem.tools.office.excel.charts import caches
from legomem.tools.office.excel.dimensions import (
    ROWS_MEASURED,
    Columns,
    fitting_width,
    text_width,
)
from legomem.tools.office.excel.entries import store
from legomem.tools.office.excel.fills import Fills
from legomem.tools.office.excel.neighbours import Neighbours
from legomem.tools.office.excel.new_rows import NewRows
from legomem.tools.office.excel.package import Element, is_on
from legomem.tools.office.excel.references import (
    Move,
    address,
    bounds,
    covers,
    first_few,
    is_one_cell,
    position,
)
from legomem.tools.office.excel.sheet import Formula
from legomem.tools.office.excel.shifting import Shift
from legomem.tools.office.excel.validation import validation_notes
from legomem.tools.office.excel.workbook import Workbook
from legomem.tools.table import Cell, Grid, cell_text
from legomem.tools.tabular.display import format_of
from legomem.tools.values import is_date, tidy

_MAX_NAMED_CELLS = 5
_MAX_CELLS_MEASURED = 20_000


class Worksheet:
    """A sheet of a workbook that is open for editing."""

    cells: Cells

    def __init__(self, book: Workbook, title: str, grid: Grid, now: datetime | None) -> None:
        book.check_unsigned()
        self.book = book
        self.title = title
        self._now = now
        self.grid = grid
        self.notes: list[str] = []
        self.results = ""
        self.keeps_text_dates = True
        """Whether a date stays text in a column whose dates are text."""
        self.root = book.package.xml(book.sheets[title])
        self._tables = book.package.linked(book.sheets[title], "table")
        self.columns = Columns(self.root)
        self.reformatted: set[tuple[int, int]] = set()
        """The cells that were given another number format, and may need more room."""
        self._protected = is_on(self.root.find("{*}sheetProtection"), "sheet")
        self._moves: list[Move] = []
        self._fills: Fills | None = None
        self._written: set[tuple[int, int]] = set()
        self._typed: set[tuple[int, int]] = set()
        """The written cells that were given a formula."""
        self._new_rows = NewRows()
        self._overwritten: list[str] = []
        """The cells that lost a formula of their own."""
        with book.package.trusting(f"the sheet {title}"):
            self._index()
            formulas.unshare(self.root)

    def put(self, row: int, column: int, value: Cell | Formula) -> None:
        """Replace what a cell holds. Text is stored as if it were typed there."""
        cell = self.cells.get(row, column)
        at = address(row, column)
        if self._protected and self.book.formats.is_locked(cell.get("s", "0")):
            raise self._locked()
        if merge := self._hiding_merge(row, column):
            if value is None:
                return
            raise ToolError(f"{at} is hidden in the merged cells {merge}. Use their first cell.")
        for area, what in self._blocks.items():
            if covers(area, row, column):
                raise ToolError(f"{at} is part of the {what} in {area}.")
        if len(cell) and cell.find("{*}f") is not None and at not in self._new_rows.copies:
            self._overwritten.append(at)
        self._typed.discard((row, column))
        self._written.add((row, column))
        if (table := self._table_headed_by(row, column)) is not None:
            value = "" if isinstance(value, Formula) else cell_text(value)
            tables.rename_column(self.book, table, column, value)
        elif isinstance(value, Formula):
            value = Formula(formulas.stored_form(value.text))
            self._typed.add((row, column))
        elif isinstance(value, str):
            value = self._enter(value, cell, row, column)
        store(cell, value)

    def write(self, top: int, left: int, rows: Sequence[Sequence[Cell | Formula]]) -> None:
        """Replace what a block of cells holds. New cells look like their neighbours."""
        width = max(map(len, rows))
        self._release(Area("", top, left, top + len(rows) - 1, left + width - 1))
        neighbours = Neighbours(self.cells, self.book.formats, top, left)
        # On a protected sheet, a neighbour's style could unlock the cell.
        lends_look = bool(self.grid) and not self._protected
        for row, line in enumerate(rows, top):
            for column, value in enumerate(line, left):
                if value is None:
                    if (old := self.cells.find(row, column)) is not None and len(old):
                        self.put(row, column, None)
                    continue
                if isinstance(value, Formula) and self._hiding_merge(row, column) and rows[1:]:
                    continue  # A fill passes over merged cells.
                cell = self.cells.get(row, column)
                if lends_look and not len(cell) and cell.get("s", "0") == "0":
                    cell.set("s", neighbours.style_for(row, column, value))
                self.put(row, column, self._with_own_format(value, cell))

    def move(self, move: Move) -> None:
        """Insert, delete or reorder rows or columns, with all that points at them."""
        self.refuse_if_protected()
        with self.book.package.trusting(f"the sheet {self.title} or what points at it"):
            self._refill()
            self._fills = Fills(self.cells, self.title, move)
            self.notes += Shift(self.book, self.title, move, self._fills.pinned).apply()
            self._moves.append(move)
            self._index()
        for table in self._tables:
            self._fill_headings(table)

    def imitate(self, rows: Sequence[int], model: int, data_rows: Sequence[int]) -> None:
        """Give new rows the look of a model, and the formulas that prevail in the data near it."""
        if self._fills:
            self._fills.new_rows.update(rows)
        self._new_rows.imitate(self.cells, rows, model, data_rows)

    def imitate_column(self, column: int, rows: Sequence[int]) -> None:
        """Give cells of a new column the look of those beside them, but not their number format."""
        for row in rows:
            neighbour = self.cells.find(row, column - 1 if column > 1 else column + 1)
            if neighbour is not None and (style := neighbour.get("s")):
                self.cells.get(row, column).set("s", self.book.formats.with_code(style, ""))

    def fit(self, column: int, cells: Sequence[Cell]) -> None:
        """Make a column wide enough for these cells, unless it has a width of its own."""
        if self.columns.find(column) is None:
            self.columns.set_width(column, fitting_width(cells[:ROWS_MEASURED]))

    def refuse_if_protected(self) -> None:
        """Refuse an edit of the sheet's structure or look that its protection forbids."""
        if self._protected:
            raise self._locked()

    def rigid_areas(self) -> dict[str, str]:
        """Return the arrays, pivot tables and Excel tables: what each is, by its area."""
        return self._blocks | {table.attrib["ref"]: "Excel table" for table in self._tables}

    def save(self) -> bytes:
        """Return the workbook with its results up to date. The sheet cannot be used afterwards."""
        package = self.book.package
        self._refill()
        self.notes += self._new_rows.notes(self.cells, self._written)
        # The chain is a cache of where formulas are, which Excel rebuilds.
        package.remove(self.book.part, "calcChain")
        if package.links(self.book.part, "pivotCacheDefinition"):
            self.notes.append("Pivot tables show their old figures until refreshed in Excel.")
        if self._overwritten:
            named = first_few(self._overwritten, _MAX_NAMED_CELLS)
            self.notes.append(f"This replaced the formula in {named}.")
        evaluator = self._recalculate()
        if self._typed:
            self.cells = Cells(self.root)  # A spill may have made rows.
            typed = [evaluator.snapshot.formulas[self.title, *at] for at in sorted(self._typed)]
            # A column whose figures were plain stays so.
            plain = {column for row, column in self._typed if self._held_a_number(row, column)}
            new = [formula for formula in typed if formula.area.left not in plain]
            outcomes.give_formats(evaluator, self.cells, new)
            self.notes += outcomes.error_notes(evaluator, typed)
            self.results = outcomes.results_text(evaluator, self.cells, typed)
        self._update_dimension()
        self._widen()
        caches.refresh(self.book, self.title)
        self.notes += validation_notes(self.root, self.title, evaluator, self._written)
        return package.save()

    def _held_a_number(self, row: int, column: int) -> bool:
        before = self.grid.get(row, [])[column - 1 : column]
        return any(isinstance(value, int | float) and not format_of(value) for value in before)

    def _release(self, area: Area) -> None:
        """Empty the array formulas that an area replaces: those inside it, and spills from it."""
        for text, what in list(self._blocks.items()):
            block = area_of("", text)
            if what != "array formula" or not area.contains(("", block.top, block.left)):
                continue
            spills = "cm" in self.cells.get(block.top, block.left).attrib
            if spills or area.contains(("", block.bottom, block.right)):
                del self._blocks[text]
                for _, row, column in block.cells():
                    self.put(row, column, None)

    def _widen(self) -> None:
        """Widen the columns in which a new or reformatted figure would show as ####."""
        needed: dict[int, int] = {}
        others = sorted(self._written | self.reformatted)[:_MAX_CELLS_MEASURED]
        for row, column in {*others, *sorted(self._typed)[-ROWS_MEASURED:]}:
            cell = self.cells.find(row, column)
            if cell is None or "t" in cell.attrib or not self.book.formats.code(cell.get("s", "0")):
                continue
            if not any(covers(area, row, column) for area in self._merged.get(row, [])):
                needed[column] = max(needed.get(column, 0), text_width(self.book.value(cell)))
        for column, width in sorted(needed.items()):
            self.columns.make_room(column, width)

    def _hiding_merge(self, row: int, column: int) -> str | None:
        """Return the merged area that covers a cell, unless the cell is its first."""
        for area in self._merged.get(row, []):
            if covers(area, row, column) and not area.startswith(f"{address(row, column)}:"):
                return area
        return None

    def _table_headed_by(self, row: int, column: int) -> Element | None:
        for table in self._tables:
            if row == tables.header_row(table) and covers(table.attrib["ref"], row, column):
                return table
        return None

    def _with_own_format(self, value: Cell | Formula, cell: Element) -> Cell | Formula:
        """Give a plain cell the format that a number remembers, and return what to store."""
        own = format_of(value)
        if not (isinstance(value, int | float) and own and own.code):
            return value
        style = cell.get("s", "0")
        if not self.book.formats.code(style):
            cell.set("s", self.book.formats.with_code(style, own.code))
        return tidy(value) if isinstance(value, float) else value

    def _enter(self, text: str, cell: Element, row: int, column: int) -> Cell:
        """Return what typed text is stored as, and give the cell the format that this needs."""
        model = cell if len(cell) else self.cells.find(row - 1, column)
        beside = None
        if model is not None and model.get("s") == cell.get("s"):
            beside = self.book.value(model)
        if not self.keeps_text_dates and is_date(beside):
            beside = None
        old_style = cell.get("s", "0")
        value, style = self.book.formats.stored(text, old_style, beside)
        if style != old_style:
            cell.set("s", style)
        return value

    def _fill_headings(self, table: Element) -> None:
        """Write the names of a table's columns in its empty headings. Excel wants them in both."""
        if header := tables.header_row(table):
            left, _ = bounds(table.attrib["ref"])["column"]
            for column, entry in enumerate(table.iter("{*}tableColumn"), left):
                cell = self.cells.get(header, column)
                if not len(cell):
                    store(cell, entry.get("name"))

    def _update_dimension(self) -> None:
        ends = [position(row[-1].attrib["r"]) for row in self.cells.data if len(row)]
        bottom = max((row for row, _ in ends), default=1)
        right = max((column for _, column in ends), default=1)
        for dimension in self.root.iterfind("{*}dimension"):
            dimension.set("ref", f"A1:{address(bottom, right)}")

    def _refill(self) -> None:
        """Restore the fills that the last move took apart."""
        if self._fills:
            self._fills.restore(self.cells, self._written)
            self._new_rows.doubtful |= self._fills.doubtful_cells()
            self._fills = None

    def _recalculate(self) -> Evaluator:
        """Bring the results up to date, and return an evaluator that sees them."""
        if not any(map(self.book.package.has_formulas, self.book.sheets.values())):
            marks.clear(self.book)
            return Evaluator(Snapshot(self.book), self._now or datetime.now())
        changes = calculation.Changes(self.title, self._moves, self._typed)
        update, notes = calculation.recalculate(self.book, changes, self._now)
        self.notes += notes
        return update.evaluator

    def _index(self) -> None:
        """Find the rows, the merges, and the blocks of which no single cell may change."""
        self.cells = Cells(self.root)
        self._merged: dict[int, list[str]] = {}
        for merge in self.root.iterfind("{*}mergeCells/{*}mergeCell"):
            top, bottom = bounds(merge.attrib["ref"])["row"]
            for number in range(top, bottom + 1):
                self._merged.setdefault(number, []).append(merge.attrib["ref"])
        self._blocks: dict[str, str] = {}
        for formula in self.cells.data.iter("{*}f"):
            area = formula.get("ref", "")
            if formula.get("t") != "shared" and not is_one_cell(area):
                self._blocks[area] = "array formula"
        for pivot in self.book.package.linked(self.book.sheets[self.title], "pivotTable"):
            self._blocks[next(pivot.iter("{*}location")).attrib["ref"]] = "pivot table"

    def _locked(self) -> ToolError:
        return ToolError(f"The sheet {self.title} is protected. Ask its owner to unprotect it.")
