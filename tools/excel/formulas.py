"""Formulas as files hold them."""

import re

from legomem.errors import ToolError
from legomem.tools.excel.package import Element
from legomem.tools.excel.references import copied, position

MAX_FORMULA_LENGTH = 8_192
_CALL = re.compile(r"""("(?:[^"]|"")*"|'(?:[^']|'')*')|([A-Za-z_][\w.]*)\(""")
_QUOTED = re.compile(r""""(?:[^"]|"")*"|'(?:[^'\[]|'')*'|\{[^{}]*\}""")
_OUTSIDE = ("WEBSERVICE", "RTD", "CALL", "REGISTER.ID", "DDE", "IMAGE")
# Excel refuses to open a file that holds one of these as it is typed.
_NOT_STORABLE = {
    r";": "separate arguments with commas",
    r"\||\[[^\[\]]+\][^\[\](),]*!": "it cannot point at another file",
    r"@": "write a table's cell as Table[[#This Row],[Column]]",
    r"\b(?:LET|LAMBDA)\(": "write it without LET and LAMBDA",
}


def stored_form(typed: str) -> str:
    """A formula as files hold it, where functions newer than 2007 carry a prefix."""
    import formualizer
    from openpyxl.utils import FORMULAE

    def prefixed(call: re.Match[str]) -> str:
        name = (call[2] or "").upper()
        if name.removeprefix("_XLFN.") in _OUTSIDE:
            raise ToolError(f"{name} reaches outside the workbook, so it is never written.")
        if not name or name.startswith("_XL"):
            return call[0]
        family = "_xlfn._xlws." if name in ("FILTER", "SORT") else "_xlfn."
        return f"{'' if name in FORMULAE else family}{name}("

    text = typed.strip().removeprefix("=")
    try:
        if not text.isprintable() or not 0 < len(text) <= MAX_FORMULA_LENGTH:
            raise formualizer.ParserError("it is empty, too long or on several lines")
        for pattern, advice in _NOT_STORABLE.items():
            if re.search(pattern, _QUOTED.sub("", text), re.IGNORECASE):
                raise formualizer.ParserError(advice)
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
