"""Formulas: checking a typed one, and refreshing the results that a workbook stores."""

import re
from datetime import UTC, datetime

from legomem.errors import ToolError
from legomem.tools.excel.package import Element, child
from legomem.tools.excel.references import copied, position
from legomem.tools.excel.workbook import Workbook

MAX_FORMULA_LENGTH = 8_192
_CALL = re.compile(r"""("(?:[^"]|"")*"|'(?:[^']|'')*')|([A-Za-z_][\w.]*)\(""")
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


def stored_form(typed: str) -> str:
    """A formula as files hold it, where functions newer than 2007 carry a prefix."""
    import formualizer
    from openpyxl.utils import FORMULAE

    def prefixed(call: re.Match[str]) -> str:
        name = (call[2] or "").upper()
        if name in ("WEBSERVICE", "RTD", "CALL", "REGISTER.ID", "DDE"):
            raise ToolError(f"{name} reaches outside the workbook, so it is never written.")
        if not name or name.startswith("_XL"):
            return call[0]
        family = "_xlfn._xlws." if name in ("FILTER", "SORT") else "_xlfn."
        return f"{'' if name in FORMULAE else family}{name}("

    text = typed.strip().removeprefix("=")
    try:
        if not text.isprintable() or not 0 < len(text) <= MAX_FORMULA_LENGTH:
            raise formualizer.ParserError("it is empty, too long or on several lines")
        formualizer.parse(f"={text}")
    except (formualizer.ParserError, formualizer.TokenizerError) as error:
        raise ToolError(f"{typed!r} is not a formula: {error}.") from None
    return _CALL.sub(prefixed, text)


def cell_of(formula: Element) -> str:
    return next(formula.iterancestors()).get("r", "")


def unshare(sheet: Element) -> None:
    """Spell out the formulas that are stored once for a whole range."""
    shared = sheet.findall("{*}sheetData/{*}row/{*}c/{*}f[@t='shared']")
    sources = {f.get("si"): (f.text, *position(cell_of(f))) for f in shared if f.text}
    for formula in shared:
        if source := sources.get(formula.get("si")):
            (text, top, left), (row, column) = source, position(cell_of(formula))
            formula.text = formula.text or copied(text, row - top, column - left)
            for attribute in ("t", "si", "ref"):
                formula.attrib.pop(attribute, None)


def recalculate(name: str, data: bytes, now: datetime | None) -> tuple[bytes, list[str], str]:
    """The workbook with fresh results, the functions that the engine lacks, and any failure."""
    try:
        fresh, unknown = _run(data, now)
        return (_run_around(unknown, name, data, now) if unknown else fresh), unknown, ""
    except OSError as error:
        reason = str(error).rpartition("Unsupported feature: ")[2]
        return data, [], "a formula depends on itself" if "#CIRC" in reason else reason


def doubts(unknown: list[str], failure: str) -> list[str]:
    what = f"that use {', '.join(unknown)}" if unknown else f"({failure})"
    note = (
        f"Formulas {what} cannot be worked out here; their results may be old until Excel opens it."
    )
    return [note] if unknown or failure else []


def calculate_on_opening(book: Workbook) -> None:
    settings = book.root.find("{*}calcPr")
    if settings is None:
        earlier = list(book.root.iterchildren(*(f"{{*}}{tag}" for tag in _BEFORE_CALCULATION)))
        earlier[-1].addnext(settings := child(book.root, "calcPr"))
    settings.set("fullCalcOnLoad", "1")


def _run(data: bytes, now: datetime | None) -> tuple[bytes, list[str]]:
    import formualizer

    wall_clock = now.replace(tzinfo=UTC) if now else None
    result = formualizer.recalculate_xlsx_bytes(data, deterministic_timestamp_utc=wall_clock)
    unknown = [each["name"] for each in result["summary"].get("unknown_functions", [])]
    return result["bytes"], [function.upper().removeprefix("_XLFN.") for function in unknown]


def _run_around(unknown: list[str], name: str, data: bytes, now: datetime | None) -> bytes:
    """Keep the last results of unknown functions, which the engine would replace with #NAME?."""
    book, held = Workbook(name, data), {}
    for part in book.sheets.values():
        unshare(sheet := book.package.xml(part))
        for formula in sheet.findall("{*}sheetData/{*}row/{*}c/{*}f"):
            if any(f"{function}(" in (formula.text or "").upper() for function in unknown):
                held[part, cell_of(formula)] = formula
                next(formula.iterancestors()).remove(formula)
    book = Workbook(name, _run(book.package.save(), now)[0])
    for part in {part for part, _ in held}:
        for cell in book.package.xml(part).iter("{*}c"):
            if (key := (part, cell.get("r", ""))) in held:
                cell.insert(0, held[key])
    return book.package.save()
