"""Editing one sheet of a workbook in its XML, so that all else in the file stays as it is."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime

from legomem.errors import ToolError
from legomem.tools.excel import calculation, formulas, tables
from legomem.tools.excel.package import Element, child, is_on
from legomem.tools.excel.references import (
    LAST,
    Move,
    address,
    bounds,
    copied,
    covers,
    position,
)
from legomem.tools.excel.sheet import Formula, Grid
from legomem.tools.excel.shifting import Shift
from legomem.tools.excel.workbook import Workbook
from legomem.tools.table import Cell, cell_text

MAX_CELL_LENGTH = 32_767
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Worksheet:
    def __init__(self, book: Workbook, title: str, grid: Grid, now: datetime | None) -> None:
        if any(part.startswith("_xmlsignatures/") for part in book.package.parts):
            raise ToolError(f"{book.name} is digitally signed, and an edit would void that.")
        self.book, self.title, self._now = book, title, now
        self.grid = grid
        self.notes: list[str] = []
        self._root = book.package.xml(book.sheets[title])
        self._tables = book.package.linked(book.sheets[title], "table")
        self._protected = is_on(self._root.find("{*}sheetProtection"), "sheet")
        self._typed: dict[str, str] = {}
        self._copies: set[str] = set()
        self._overwritten: list[str] = []
        with book.package.trusting(f"the sheet {title}"):
            self._data = next(self._root.iter("{*}sheetData"))
            self._index()
            formulas.unshare(self._root)

    def put(self, row: int, column: int, value: Cell | Formula) -> None:
        cell, at = self._cell(row, column), address(row, column)
        if self._protected and self.book.formats.is_locked(cell.get("s", "0")):
            raise self._locked()
        for area in self._merged.get(row, []):
            if covers(area, row, column) and not area.startswith(f"{at}:"):
                if value is None:
                    return
                raise ToolError(f"{at} is hidden in the merged cells {area}. Use their first cell.")
        for area, what in self._blocks.items():
            if covers(area, row, column):
                raise ToolError(f"{at} is part of the {what} in {area}.")
        if len(cell) and cell.find("{*}f") is not None and at not in self._copies:
            self._overwritten.append(at)
        self._typed.pop(at, None)
        for table in self._tables:
            if row == tables.header_row(table) and covers(table.attrib["ref"], row, column):
                name = "" if isinstance(value, Formula) else cell_text(value)
                tables.rename_column(self.book, table, column, name)
                self._store(cell, name)
                return
        if isinstance(value, Formula):
            value = Formula(formulas.stored_form(value.text))
            self._typed[at] = value.text
        elif isinstance(value, str):
            model = cell if len(cell) else self._find(row - 1, column)
            beside = None if model is None else self.book.value(model)
            same_look = model is not None and model.get("s") == cell.get("s")
            old = cell.get("s", "0")
            value, style = self.book.formats.stored(value, old, beside if same_look else None)
            if style != old:
                cell.set("s", style)
        self._store(cell, value)

    def move(self, move: Move) -> None:
        if self._protected:
            raise self._locked()
        with self.book.package.trusting(f"the sheet {self.title} or what points at it"):
            self.notes += Shift(self.book, self.title, move).apply()
            self._index()
        for table in self._tables:  # Excel wants each column's name in its heading cell too.
            if header := tables.header_row(table):
                left = bounds(table.attrib["ref"])["column"][0]
                for column, entry in enumerate(table.iter("{*}tableColumn"), left):
                    if not len(cell := self._cell(header, column)):
                        self._store(cell, entry.get("name"))

    def imitate(self, row: int, model: int) -> None:
        for source in self._rows.get(model, ()):
            cell = self._cell(row, position(source.attrib["r"])[1])
            if style := source.get("s"):
                cell.set("s", style)
            formula = source.find("{*}f")
            if formula is not None and formula.text and not formula.get("t"):
                text = copied(formula.text, row - model, 0)
                if text != formula.text or re.search(r"\[|ROW\(", text):  # =12+30 is just data.
                    self._store(cell, Formula(text))
                    self._copies.add(cell.attrib["r"])
        for key in ("ht", "customHeight"):
            if row in self._rows and model in self._rows and (size := self._rows[model].get(key)):
                self._rows[row].set(key, size)

    def style_heading(self, row: int, column: int) -> None:
        """A neighbour that is a date or a percentage would lend a misleading format."""
        neighbour = self._find(row, column - 1 if column > 1 else 2)
        if neighbour is not None and (style := neighbour.get("s")):
            plain = self.book.formats.kind(style) == "number"
            self._cell(row, column).set("s", style if plain else "0")

    def fit(self, column: int, cells: Sequence[Cell]) -> None:
        listing = self._root.find("{*}cols")
        if listing is None:
            self._data.addprevious(listing := child(self._root, "cols"))
        later = [entry for entry in listing if int(entry.attrib["max"]) >= column]
        if not later or int(later[0].attrib["min"]) > column:
            width = min(max(8, *(len(cell_text(cell)) for cell in cells[:1_000])) + 2, 60)
            at = str(column)
            entry = child(listing, "col", min=at, max=at, width=str(width), customWidth="1")
            if later:
                later[0].addprevious(entry)

    def save(self) -> bytes:
        """The sheet cannot be used afterwards."""
        book, package = self.book, self.book.package
        ends = [position(row[-1].attrib["r"]) for row in self._data if len(row)] or [(1, 1)]
        for dimension in self._root.iterfind("{*}dimension"):
            dimension.set("ref", f"A1:{address(ends[-1][0], max(end[1] for end in ends))}")
        package.remove(book.part, "calcChain")  # A cache of where formulas are; Excel rebuilds it.
        if package.links(book.part, "pivotCacheDefinition"):
            self.notes.append("Pivot tables show their old figures until refreshed in Excel.")
        if cells := self._overwritten:
            more = f" and {len(cells) - 5:,} more" * (len(cells) > 5)
            self.notes.append(f"This replaced the formula in {', '.join(cells[:5])}{more}.")
        if not any(map(package.has_formulas, book.sheets.values())):
            return package.save()
        calculation.calculate_on_opening(book)  # Excel has the last word on every result.
        data = package.save()
        package.release()
        return self._calculated(data)

    def _calculated(self, data: bytes) -> bytes:
        name, typed = self.book.name, [(self.title, cell) for cell in self._typed]
        done = calculation.recalculate(name, data, self._now, typed)
        self.notes += done.notes()
        if not typed:
            return done.data
        for function in done.unknown:
            if any(f"_xlfn.{function}(" in formula for formula in self._typed.values()):
                raise ToolError(f"There is no function {function}. Use English function names.")
        if done.failure and not calculation.recalculate(name, self.book.data, self._now).failure:
            raise ToolError(f"That formula cannot be worked out: {done.failure}.")
        places = {position(cell) for cell in self._typed}
        rows = {row for row, _ in places}
        grid = {n: row for n, row in Workbook(name, done.data).rows(self.title) if n in rows}
        for row, column in sorted(places):
            result = "".join(map(cell_text, grid.get(row, [])[column - 1 : column]))
            if result in ("#NAME?", "#REF!"):
                at = address(row, column)
                raise ToolError(
                    f"={self._typed[at]} gives {result}. Check its names, and put text in quotes."
                )
            if re.fullmatch(r"#[A-Z/0]+[!?]?", result):
                self.notes.append(f"{address(row, column)} gives {result}.")
        return done.data

    def _index(self) -> None:
        """Some writers leave out the addresses of rows and cells, so they are filled in."""
        self._rows: dict[int, Element] = {}
        number = 0
        for row in self._data:
            number = int(row.get("r") or number + 1)
            row.set("r", digits := str(number))
            self._rows[number] = row
            for cell in row:
                if not cell.get("r", "").endswith(digits):
                    if cell.get("r"):
                        raise ValueError("a cell in the wrong row")
                    before = cell.getprevious()
                    column = 0 if before is None else position(before.attrib["r"])[1]
                    cell.set("r", address(number, column + 1))
        self._numbers = sorted(self._rows)
        self._merged: dict[int, list[str]] = {}
        for merge in self._root.iterfind("{*}mergeCells/{*}mergeCell"):
            top, bottom = bounds(merge.attrib["ref"])["row"]
            for number in range(top, bottom + 1):
                self._merged.setdefault(number, []).append(merge.attrib["ref"])
        areas = (f.get("ref", "") for f in self._data.iter("{*}f") if f.get("t") != "shared")
        self._blocks = {area: "array formula" for area in areas if len(set(area.split(":"))) > 1}
        for pivot in self.book.package.linked(self.book.sheets[self.title], "pivotTable"):
            self._blocks[next(pivot.iter("{*}location")).attrib["ref"]] = "pivot table"
        self._column_styles = self._root.findall("{*}cols/{*}col[@style]")

    def _find(self, row: int, column: int) -> Element | None:
        at = address(row, column)
        return next((cell for cell in self._rows.get(row, ()) if cell.get("r") == at), None)

    def _cell(self, row: int, column: int) -> Element:
        if not (1 <= row <= LAST["row"] and 1 <= column <= LAST["column"]):
            raise ToolError(f"{address(row, column)} is beyond the edge of a sheet.")
        if row not in self._rows:
            self._rows[row] = child(self._data, "row", r=str(row))
            place = bisect_left(self._numbers, row)
            if place < len(self._numbers):
                self._rows[self._numbers[place]].addprevious(self._rows[row])
            self._numbers.insert(place, row)
        parent, following = self._rows[row], None
        for other in reversed(parent):
            if (found := position(other.attrib["r"])[1]) == column:
                return other
            if found < column:
                break
            following = other
        cell = child(parent, "c", r=address(row, column))
        if following is not None:
            following.addprevious(cell)
        parent.attrib.pop("spans", None)
        for entry in self._column_styles:
            if int(entry.attrib["min"]) <= column <= int(entry.attrib["max"]):
                cell.set("s", entry.attrib["style"])
        if is_on(parent, "customFormat"):
            cell.set("s", parent.get("s", "0"))
        return cell

    def _store(self, cell: Element, value: Cell | Formula) -> None:
        del cell[:]
        for attribute in ("t", "cm", "vm"):
            cell.attrib.pop(attribute, None)
        if isinstance(value, Formula):
            child(cell, "f").text = value.text
        elif isinstance(value, bool):
            cell.set("t", "b")
            child(cell, "v").text = str(int(value))
        elif isinstance(value, float) and not abs(value) < 1e308:
            raise ToolError(f"A cell cannot hold {value}.")
        elif isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e15):
            child(cell, "v").text = repr(value).removesuffix(".0")
        elif text := cell_text(value):
            if len(text) > MAX_CELL_LENGTH:
                raise ToolError(f"A cell holds at most {MAX_CELL_LENGTH:,} characters.")
            cell.set("t", "inlineStr")
            run = child(child(cell, "is"), "t")
            run.text = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
            if text != text.strip():
                run.set(_SPACE, "preserve")

    def _locked(self) -> ToolError:
        return ToolError(f"The sheet {self.title} is protected. Ask its owner to unprotect it.")
