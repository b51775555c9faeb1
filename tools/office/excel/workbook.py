"""Reading a workbook: its sheets, their cells, and the text that floats above them."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from pathlib import PurePosixPath

from lxml import etree

from legomem.errors import ToolError
from legomem.tools.office.excel import blank, other_formats
from legomem.tools.office.excel.charts import description
from legomem.tools.office.excel.formats import Formats
from legomem.tools.office.excel.package import Element, Package, child, is_on, local_name
from legomem.tools.office.excel.references import LAST, Axis, Span, bounds, column_number
from legomem.tools.table import MAX_CELLS, Cell

_ESCAPE = re.compile(r"_x(?![dD][89a-fA-F])([0-9A-Fa-f]{4})_")
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_PAGE_CODE = re.compile(r'(?P<ampersand>&)&|&(?:"[^"]*"|K[0-9A-F]{6}|\d+|[A-Z])')


def rich_text(element: Element) -> str:
    """Return the text of all runs, without the phonetic guides of Japanese."""
    if len(element) == 1 and not len(element[0]):
        return unescaped(element[0].text or "")
    runs = element.findall("{*}t") + element.findall("{*}r/{*}t")
    return unescaped("".join(run.text or "" for run in runs))


def escaped(text: str) -> str:
    """Spell the characters that XML cannot hold like `_x000B_`."""
    return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unescaped(text: str) -> str:
    """Restore the characters that XML cannot hold, which are stored like `_x000B_`."""
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text


class Workbook:
    """An xlsx file. A sheet is read only when, and as far as, it is asked for."""

    def __init__(self, name: str, data: bytes) -> None:
        other_formats.refuse_editing(name, data)
        self.name = name
        self.data = data
        self.package = Package(name, data)
        self.part = next(iter(self.package.links("", "officeDocument").values()), "")
        if not self.part.endswith(".xml") or local_name(self.package.xml(self.part)) != "workbook":
            raise ToolError(f"{name} is not an xlsx workbook, despite its name; save it as one.")
        self.root = self.package.xml(self.part)
        self.namespace = etree.QName(self.root).namespace
        self.tabs = self.root.findall("{*}sheets/{*}sheet")
        self.charts = self._parts("chartsheet")
        self.sheets = self._parts("worksheet")
        """The part of each sheet that has cells, by title."""
        if not self.sheets:
            raise ToolError(f"{name} has no sheet with cells.")
        self.hidden = {
            tab.get("name") for tab in self.tabs if tab.get("state", "visible") != "visible"
        }
        self.hidden_rows = 0
        self.merged: list[dict[Axis, Span]] = []
        """Both describe the sheet whose rows were read last."""
        self._strings: list[str] = []
        string_parts = self.package.links(self.part, "sharedStrings").values()
        items = chain.from_iterable(self.package.stream(part, "si") for part in string_parts)
        self._unread_strings = map(rich_text, items)

    @cached_property
    def formats(self) -> Formats:
        """The cell styles. A workbook without any is given the default ones."""
        if not (found := self.package.linked(self.part, "styles")):
            found = [etree.fromstring(blank.STYLES)]
            self.package.add(self.part, "xl/styles.xml", "styles", found[0])
        with self.package.trusting("its styles"):
            return Formats(found[0], from_1904=is_on(self.root.find("{*}workbookPr"), "date1904"))

    def title(self, wanted: str | None) -> str:
        """Return the exact title of a sheet, or of the active one if none is named."""
        if not wanted:
            return self._active_title()
        if len(self.tabs) == 1 and wanted.casefold() == PurePosixPath(self.name).stem.casefold():
            return self._active_title()  # people call a one-sheet file "the prices sheet"
        return self._closest(wanted, list(self.sheets))

    def rows(self, title: str) -> Iterator[tuple[int, list[Cell]]]:
        """Yield the filled rows with their numbers, reading only as far as they are asked for."""
        self.hidden_rows = 0
        self.merged = []
        previous = 0
        size = 0
        with self.package.trusting(f"the sheet {title}"):
            for element in self.package.stream(self.sheets[title], "row", "mergeCell"):
                if merged_area := element.get("ref"):
                    self.merged.append(bounds(merged_area))
                    continue
                number = int(element.get("r") or previous + 1)
                if number <= previous:
                    raise ValueError("rows out of order")
                previous = number
                cells = self._row_values(element)
                size += len(cells)
                if size > MAX_CELLS:
                    raise self._too_large()
                if cells:
                    if is_on(element, "hidden"):
                        self.hidden_rows += 1
                    yield number, cells

    def check_size(self) -> None:
        """Refuse a workbook that has a sheet with too many cells."""
        if any(self.package.cell_count(part) > MAX_CELLS for part in self.sheets.values()):
            raise self._too_large()

    def check_unsigned(self) -> None:
        """Refuse to edit a workbook that has a digital signature."""
        if any(part.startswith("_xmlsignatures/") for part in self.package.parts):
            raise ToolError(f"{self.name} is digitally signed, and an edit would void that.")

    def chart_parts(self) -> list[str]:
        """Return the parts that are charts."""
        parts = self.package.parts
        return [part for part in parts if "/charts/chart" in part and part.endswith(".xml")]

    def value(self, cell: Element) -> Cell:
        """Return what a cell shows. A formula without a result reads as its text."""
        kind = cell.get("t")
        stored, formula = _contents(cell)
        if not stored:
            if formula is None or kind == "str":
                return None
            return f"={formula.text or ''}"
        if kind is None or kind == "n":
            return self.formats.shown(stored, cell.get("s", "0"))
        if kind == "s":
            stored = self.shared_string(int(stored))
        elif kind == "b":
            return stored in ("1", "true")
        elif kind == "d":
            return stored.removesuffix("Z").removesuffix("T00:00:00").replace("T", " ")
        return stored if stored.strip() else None

    def shared_string(self, index: int) -> str:
        """Return a text from the list that all sheets share, read only that far."""
        while len(self._strings) <= index:
            self._strings.append(next(self._unread_strings))
        return self._strings[index]

    def lacks_results(self, title: str) -> bool:
        """Tell whether any formula of a sheet has no stored result."""
        for row in self.package.stream(self.sheets[title], "row"):
            for cell in row.iterfind("{*}c[{*}f]"):
                if not cell.findtext("{*}v") and cell.get("t") != "str":
                    return True
        return False

    def floating_text(self, title: str) -> list[str]:
        """Describe a sheet's comments, text boxes, charts, diagrams and pictures, one a line."""
        part = (self.sheets | self.charts)[title]
        lines = []
        for comments in self.package.linked(part, "comments"):
            for text in comments.iterfind(".//{*}comment/{*}text"):
                cell = next(text.iterancestors()).get("ref")
                lines.append(f"Comment on {cell}: {rich_text(text)}")
        for drawing in self.package.links(part, "drawing").values():
            lines += self._describe_drawing(drawing)
        return lines

    def page_text(self, title: str) -> list[str]:
        """Return the printed headers and footers, without their font and field codes."""
        lines = []
        # Rows are asked for only so that the stream frees them.
        for element in self.package.stream(self.sheets[title], "row", "headerFooter"):
            if local_name(element) != "headerFooter":
                continue
            for line in element:
                text = _PAGE_CODE.sub(lambda code: code["ampersand"] or " ", line.text or "")
                if words := text.split():
                    lines.append(f"Page header or footer: {' '.join(words)}")
        return lines

    def titles(self) -> list[str]:
        """Return the titles of all sheets, also of those without cells, in their order."""
        return [tab.get("name", "") for tab in self.tabs]

    def tab(self, title: str) -> Element:
        """Return the workbook's entry for a sheet of any kind."""
        titles = self.titles()
        return self.tabs[titles.index(self._closest(title, titles))]

    def part_of(self, title: str) -> str:
        """Return the part of a sheet of any kind."""
        return self.package.links(self.part)[
            self.tab(title).attrib[f"{{{self.package.link_uri}}}id"]
        ]

    def check_new_title(self, title: str, replacing: str = "") -> None:
        """Refuse a name that is not allowed, or that another sheet has."""
        check_title(title)
        if title.casefold() in (other.casefold() for other in self.titles() if other != replacing):
            raise ToolError(f"{self.name} already has a sheet {title!r}. Choose another name.")

    def add_sheet(self, title: str, content: Element | None = None) -> None:
        """Add a sheet after the last: an empty one, unless its XML is given."""
        self.check_new_title(title)
        if is_on(self.root.find("{*}workbookProtection"), "lockStructure"):
            raise ToolError(f"{self.name} is protected against new sheets. Write to a new file.")
        with self.package.trusting(self.part):
            number = max(int(tab.get("sheetId", 0)) for tab in self.tabs) + 1
        part = f"xl/worksheets/sheet{number}.xml"
        while part in self.package.parts:
            part = part.replace(".xml", "0.xml")
        empty = f'<worksheet xmlns="{self.namespace}"><sheetData/></worksheet>'
        root = etree.fromstring(empty) if content is None else content
        last = self.tabs[-1]
        tab = child(next(last.iterancestors()), "sheet", name=title, sheetId=str(number))
        link = next(key for key in last.attrib if key.endswith("}id"))
        tab.set(link, self.package.add(self.part, part, "worksheet", root))
        self.tabs.append(tab)
        self.sheets[title] = part

    def _closest(self, wanted: str, titles: list[str]) -> str:
        """Return the title that is meant, whatever its letter case and outer spaces."""
        if wanted in titles:
            return wanted
        for title in titles:
            if title.strip().casefold() == wanted.strip().casefold():
                return title
        raise ToolError(f"{self.name} has no sheet {wanted!r}. It has: {', '.join(titles)}.")

    def _active_title(self) -> str:
        """Return the title of the active sheet, or of the first if the active one has no cells."""
        view = self.root.find("{*}bookViews/{*}workbookView")
        active = "0" if view is None else view.get("activeTab", "0")
        for index, tab in enumerate(self.tabs):
            title = tab.get("name", "")
            if str(index) == active and title in self.sheets:
                return title
        return next(iter(self.sheets))

    def _row_values(self, row: Element) -> list[Cell]:
        """Return a row's values from column A to its last filled cell."""
        values: list[Cell] = []
        column = 0
        for cell in row:
            at = cell.get("r")
            column = column_number(at.rstrip("0123456789")) if at else column + 1
            if column <= len(values) or column > LAST["column"]:
                raise ValueError("cells out of order")
            if (value := self.value(cell)) is not None:
                if column > len(values) + 1:
                    values += [None] * (column - len(values) - 1)
                values.append(value)
        return values

    def _describe_drawing(self, drawing: str) -> list[str]:
        root = self.package.xml(drawing)
        lines = []
        for shape in root.iter("{*}txBody"):
            if text := _drawn_text(shape):
                lines.append(f"Text box: {text}")
        lines += description.describe(self.package, drawing)
        for diagram in self.package.linked(drawing, "diagramData"):
            lines.append(f"Diagram: {_drawn_text(diagram)}")
        if pictures := root.findall(".//{*}pic"):
            lines.append(f"Pictures, which are not read: {len(pictures)}")
        return lines

    def _parts(self, kind: str) -> dict[str, str]:
        """Return the part of each sheet of one kind, by title."""
        linked = self.package.links(self.part, kind)
        parts = {}
        for tab in self.tabs:
            for attribute, key in tab.items():
                if attribute.endswith("}id") and key in linked:
                    parts[tab.get("name", "")] = linked[str(key)]
        return parts

    def _too_large(self) -> ToolError:
        return ToolError(f"{self.name} has a sheet over the limit of {MAX_CELLS:,} cells.")


def check_title(title: str) -> None:
    """Refuse a name that Excel does not allow for a sheet."""
    if not re.fullmatch(r"(?!')[^\\/?*\[\]:\x00-\x1f]{1,31}(?<!')", title):
        raise ToolError(f"A sheet's name has 1 to 31 characters and none of \\/?*[]: {title!r}.")


def _contents(cell: Element) -> tuple[str | None, Element | None]:
    """Return a cell's stored text and its formula. One pass is quicker than a search for each."""
    stored = None
    formula = None
    for part in cell:
        tag_end = str(part.tag)[-2:]
        if tag_end == "}v":
            stored = part.text
        elif tag_end == "}f":
            formula = part
        elif tag_end == "is":
            stored = rich_text(part)
    return stored, formula


def _drawn_text(element: Element) -> str:
    """Return the paragraphs of a shape or a diagram, one a line."""
    lines = []
    for paragraph in element.iter("{*}p"):
        if line := "".join(run.text or "" for run in paragraph.iter("{*}t")):
            lines.append(line)
    return "\n".join(lines)
