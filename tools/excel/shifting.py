"""Moving rows or columns, along with everything in the workbook that points at them."""

import copy
from itertools import groupby

from legomem.errors import ToolError
from legomem.tools.excel import tables
from legomem.tools.excel.formulas import cell_of, unshare
from legomem.tools.excel.package import Element, discard, local_name
from legomem.tools.excel.references import (
    LAST,
    Deletion,
    Insertion,
    Move,
    Reordering,
    address,
    bounds,
    copied,
    moved_area,
    moved_line,
    position,
    rewrite,
)
from legomem.tools.excel.workbook import Workbook

_RULES = ("{*}conditionalFormatting", "{*}dataValidation")
_RULE_FORMULAS = ("{*}formula", "{*}formula1", "{*}formula2", "{*}f")
_PLACED = ("hyperlink", "ignoredError", "protectedRange", "sparkline", "sortState", "autoFilter")
_TABLE_FORMULAS = ("{*}calculatedColumnFormula", "{*}totalsRowFormula")
_LINKED_CELLS = ("fmlaLink", "fmlaRange", "linkedCell", "listFillRange", "location")


class Shift:
    def __init__(self, book: Workbook, title: str, move: Move) -> None:
        self.book, self.package, self.title, self.move = book, book.package, title, move
        self.part = book.sheets[title]
        self.sheet = self.package.xml(self.part)

    def apply(self) -> None:
        self._rules()
        for title, part in self.book.sheets.items():
            self._formulas(title, part)
        self._names_charts_and_pivots()
        self._regions()
        self._comments()
        if not isinstance(self.move, Reordering):
            self._drawings()
        self._cells()

    def _follow(self, formula: str, home: str | None, cell: str = "") -> str:
        """A formula on the sheet `home`. One in a `cell` is never allowed to break."""
        move = self.move
        beside_data = bool(cell) and home == self.title and isinstance(move, Insertion) and move
        # A running total in the last row spans all the data, yet must not grow.
        grow = not beside_data or not (
            (beside_data.extends or 0) <= bounds(cell)[move.axis][0] < beside_data.before
        )

        def change(sheet: str | None, area: str) -> str | None:
            if (sheet or home or "").casefold() != self.title.casefold():
                return area
            moved = moved_area(move, area, grow=grow)
            if moved is None and cell:
                raise ToolError(
                    f"That would break the formula in {home}!{cell}, ={formula}. "
                    "Change or delete that formula first."
                )
            return moved or (area if isinstance(move, Reordering) else None)

        return rewrite(formula, change)

    def _formulas(self, title: str, part: str) -> None:
        package, own = self.package, title == self.title
        sheet = package.xml(part)
        mention = self.title.replace("'", "''").casefold()
        if own or any(mention in (f.text or "").casefold() for f in sheet.iter("{*}f")):
            unshare(sheet)
        for formula in sheet.iterfind("{*}sheetData/{*}row/{*}c/{*}f"):
            cell = cell_of(formula)
            if own and formula.get("t") == "dataTable":
                raise ToolError(f"The what-if table at {cell} cannot be moved safely.")
            if own and formula.get("ref"):
                self._array(formula)
            if formula.text and (not own or moved_area(self.move, cell)):
                formula.text = self._follow(formula.text, title, cell)
        others = sheet.findall(".//{*}sparkline/{*}f")
        others += [] if own else [f for r in sheet.iter(*_RULES) for f in r.iter(*_RULE_FORMULAS)]
        others += [f for t in package.linked(part, "table") for f in t.iter(*_TABLE_FORMULAS)]
        for formula in others:
            if formula.text and not (own and self._sorts_rows()):
                formula.text = self._follow(formula.text, title)
        links = sheet.iter("{*}hyperlink", "{*}controlPr")
        for element in [*links, *package.linked(part, "ctrlProp")]:
            outside = local_name(element) == "hyperlink" and any("}id" in k for k in element.attrib)
            for key in _LINKED_CELLS:
                if key in element.attrib and not outside:
                    element.set(key, self._follow(element.attrib[key], title))
        for shapes in package.linked(part, "vmlDrawing"):
            for link in shapes.iter("{*}FmlaLink", "{*}FmlaRange"):
                link.text = self._follow(link.text or "", title)

    def _array(self, formula: Element) -> None:
        area = formula.attrib["ref"]
        low, high = bounds(area)[self.move.axis]
        lines = [moved_line(self.move, line) for line in range(low, high + 1)]
        if any(lines):
            if not lines[0] or lines != list(range(lines[0], lines[0] + len(lines))):
                raise ToolError(f"That would split the array formula in {area}.")
            formula.set("ref", moved_area(self.move, area, grow=False) or area)

    def _sorts_rows(self) -> bool:
        return isinstance(self.move, Reordering) and self.move.axis == "row"

    def _rules(self) -> None:
        """A rule's formula is written for its first cell. As in Excel, a sort leaves rules be."""
        for rule in [] if self._sorts_rows() else list(self.sheet.iter(*_RULES)):
            areas = (rule.get("sqref") or rule.findtext("{*}sqref") or "").split()
            surviving = [area for area in areas if moved_area(self.move, area)]
            down = right = 0
            if (
                isinstance(self.move, Deletion)
                and surviving
                and areas[0].split(":")[0][-1].isdigit()
            ):
                old, new = bounds(areas[0]), bounds(surviving[0])
                first = {axis: span[0] for axis, span in new.items()}
                while moved_line(self.move, first[self.move.axis]) is None:
                    first[self.move.axis] += 1
                down, right = first["row"] - old["row"][0], first["column"] - old["column"][0]
            for formula in rule.iter(*_RULE_FORMULAS):
                formula.text = self._follow(copied(formula.text or "", down, right), self.title)
            self._place(rule)

    def _place(self, element: Element) -> None:
        """Move the areas that an element applies to, and drop it if none is left."""
        key, inner = "sqref" if "sqref" in element.attrib else "ref", element.find("{*}sqref")
        areas = (element.get(key, "") if inner is None else inner.text or "").split()
        torn = isinstance(self.move, Reordering)
        moved = [moved_area(self.move, area) or (area if torn else "") for area in areas]
        if not (text := " ".join(filter(None, moved))):
            if areas:
                discard(element)
        elif inner is None:
            element.set(key, text)
        else:
            inner.text = text

    def _names_charts_and_pivots(self) -> None:
        for name in self.book.root.iter("{*}definedName"):
            name.text = self._follow(name.text or "", None)
        for part in self.package.parts:
            if "/charts/chart" in part and part.endswith(".xml"):
                for formula in self.package.xml(part).iter("{*}f"):
                    formula.text = self._follow(formula.text or "", None)
        for cache in self.package.linked(self.book.part, "pivotCacheDefinition"):
            for source in cache.iter("{*}worksheetSource"):
                if source.get("sheet") == self.title and source.get("ref"):
                    self._keep_whole(source, "the source of a pivot table", same_size=False)
        for pivot in self.package.linked(self.part, "pivotTable"):
            self._keep_whole(next(pivot.iter("{*}location")), "a pivot table", same_size=True)

    def _keep_whole(self, element: Element, what: str, *, same_size: bool) -> None:
        area = element.attrib["ref"]
        moved = moved_area(self.move, area, grow=not same_size)
        low, high = bounds(area)[self.move.axis]
        if moved and same_size:
            first = bounds(moved)[self.move.axis][0]
            lines = enumerate(range(low, high + 1), first)
            moved = moved if all(moved_line(self.move, old) == new for new, old in lines) else None
        if moved is None:
            raise ToolError(f"That would break {what} ({area}).")
        element.set("ref", moved)

    def _regions(self) -> None:
        for merge in self.sheet.findall("{*}mergeCells/{*}mergeCell"):
            area = merge.attrib["ref"]
            moved = moved_area(self.move, area, grow=False)
            low, high = bounds(area)[self.move.axis]
            if isinstance(self.move, Reordering) and (moved is None or self._sorts_rows()):
                self._keep_whole(merge, "merged cells", same_size=True)
            elif moved is None or len(set(moved.split(":"))) == 1:
                discard(merge)
            elif isinstance(self.move, Reordering) and moved_line(self.move, low) != low < high:
                self._keep_whole(merge, "merged cells", same_size=True)
            else:
                merge.set("ref", moved)
        owned = self.package.linked(self.part, "table")
        for table in owned:
            tables.move_table(self.book, table, self.move)
            self._place(table)
        for root in [self.sheet, *owned]:
            for auto_filter in root.iter("{*}autoFilter"):
                tables.move_filter(auto_filter, self.move)
            for name in ("sortCondition", *_PLACED):
                for element in list(root.iter(f"{{*}}{name}")):
                    self._place(element)
        breaks = "rowBreaks" if self.move.axis == "row" else "colBreaks"
        for page_break in self.sheet.iterfind(f"{{*}}{breaks}/{{*}}brk"):
            page_break.set("id", str(self._edge(int(page_break.get("id", 0)))))

    def _edge(self, edge: int) -> int:
        """The boundary after this many lines, which stays before the line that follows it."""
        span = self.move.span(edge + 1, LAST[self.move.axis])
        return span[0] - 1 if span and not isinstance(self.move, Reordering) else edge

    def _comments(self) -> None:
        for comments in self.package.linked(self.part, "comments", "threadedComment"):
            for comment in list(comments.iter("{*}comment", "{*}threadedComment")):
                self._place(comment)
        tag, first = ("Row", 2) if self.move.axis == "row" else ("Column", 0)
        for shapes in self.package.linked(self.part, "vmlDrawing"):
            for data in list(shapes.iter("{*}ClientData")):
                owner, anchor = data.find(f"{{*}}{tag}"), data.find("{*}Anchor")
                corners = [] if anchor is None else (anchor.text or "").split(",")
                if owner is None:
                    distance = (
                        self._edge(int(corners[first])) - int(corners[first]) if corners else 0
                    )
                elif line := moved_line(self.move, int(owner.text or 0) + 1):
                    distance, owner.text = line - 1 - int(owner.text or 0), str(line - 1)
                else:
                    discard(next(data.iterancestors()))
                    continue
                if anchor is not None and distance:
                    for at in (first, first + 4):
                        corners[at] = str(max(int(corners[at]) + distance, 0))
                    anchor.text = ",".join(corners)

    def _drawings(self) -> None:
        """Charts and pictures move with their top left corner, and keep their size."""
        tag = "{*}row" if self.move.axis == "row" else "{*}col"
        for root in [self.sheet, *self.package.linked(self.part, "drawing")]:
            for anchor in root.iter("{*}twoCellAnchor", "{*}oneCellAnchor", "{*}anchor"):
                edges = anchor.findall(f"*/{tag}")
                if edges and anchor.get("editAs") != "absolute":
                    start = int(edges[0].text or 0)
                    for edge in edges:
                        edge.text = str(int(edge.text or 0) + self._edge(start) - start)

    def _cells(self) -> None:
        data = next(self.sheet.iter("{*}sheetData"))
        if self.move.axis == "row":
            self._renumber(data)
            return
        for row in data:
            row.attrib.pop("spans", None)
            self._renumber(row)
        for listing in self.sheet.findall("{*}cols"):
            self._widths(listing)

    def _renumber(self, parent: Element) -> None:
        """The rows of the sheet, or the cells of a row."""
        of_rows, placed = self.move.axis == "row", {}
        for element in list(parent):
            old = int(element.attrib["r"]) if of_rows else position(element.attrib["r"])[1]
            new = moved_line(self.move, old)
            if new is None:
                if isinstance(self.move, Insertion) and len(element):
                    raise ToolError("That would push cells off the end of the sheet.")
                element.clear()  # lxml takes long to detach an element with children.
                parent.remove(element)
                continue
            placed[new] = element
            if new != old and of_rows:
                element.set("r", str(new))
                for cell in element:
                    cell.set("r", address(new, position(cell.attrib["r"])[1]))
            elif new != old:
                element.set("r", address(int(parent.attrib["r"]), new))
        if isinstance(self.move, Reordering):
            parent.extend(placed[line] for line in sorted(placed))

    def _widths(self, listing: Element) -> None:
        owners = {
            place: entry
            for entry in listing
            for column in range(int(entry.attrib["min"]), int(entry.attrib["max"]) + 1)
            if (place := moved_line(self.move, column))
        }
        del listing[:]
        for (_, entry), run in groupby(
            enumerate(sorted(owners)), lambda pair: (pair[1] - pair[0], owners[pair[1]])
        ):
            places = [place for _, place in run]
            listing.append(twin := copy.copy(entry))
            twin.attrib.update({"min": str(places[0]), "max": str(places[-1])})
        if not len(listing):
            discard(listing)
