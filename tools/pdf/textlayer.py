"""What a PDF page holds as text, and whether that is all there is to read on it."""

import io
import logging
import re
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

import pdfplumber
from pdfminer.psexceptions import PSException
from pdfplumber.page import Page
from pdfplumber.utils import extract_words, resolve_and_decode
from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException
from pdfplumber.utils.pdfinternals import resolve

from legomem.tools.pdf.layout import RIGHT_TO_LEFT, Word, arrange
from legomem.tools.table import Block

PICTURE_SHARE = 0.1
"""Pictures without text of their own that cover more of a page than this are read by OCR."""
OUTLINED_LETTERS = 200
"""With this many more curves than letters, a page's text may have been turned into shapes."""

_MALFORMED = PdfminerException, MalformedPDFException, PSException
_UNMAPPED = re.compile(r"\(cid:\d+\)|[\0-\x1f\ufffd-\uffff]")
_HIDDEN = 0b100010  # an annotation's Hidden and NoView flags

# pdfminer warns about every oddity in a file, and nobody can act on any of them.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class TypedPage:
    above: list[Block] = field(default_factory=list)
    below: list[Block] = field(default_factory=list)
    """What OCR finds belongs between these two."""
    needs_ocr: bool = True
    known: list[tuple[float, float, float, float]] = field(default_factory=list)
    """The boxes that OCR need not read, in shares of the page's width and height."""


def typed_pages(data: bytes, numbers: Iterable[int]) -> dict[int, TypedPage]:
    """A page that is past parsing is left out, since pdfium may still draw it."""
    pages = {}
    with suppress(*_MALFORMED), pdfplumber.open(io.BytesIO(data), pages=list(numbers)) as pdf:
        for page in pdf.pages:
            with suppress(*_MALFORMED), closing(page):
                pages[page.page_number] = _read(page)
    return pages


def _read(page: Page) -> TypedPage:
    # Bold is sometimes faked by printing a letter twice.
    letters = {(c["text"], round(c["x0"] * 2), round(c["top"])): c for c in page.chars}.values()
    level = [c for c in letters if abs(c["matrix"][1]) <= 0.1 * c["matrix"][0]]
    slanted = "".join(c["text"] for c in letters if abs(c["matrix"][1]) > 0.1 * c["matrix"][0])
    words = [
        Word(_spelling(w["text"]), w["x0"], w["top"], w["x1"], w["bottom"])
        for w in extract_words(level, x_tolerance_ratio=0.15)
        if w["text"]
    ]
    fields, asides = _annotations(page)
    if sum("\ufffd" in word.text for word in words) > len(words) / 5 or len(slanted) > len(level):
        return TypedPage(below=[*asides])
    # Stamps and text along the margin would break up the lines that they cross.
    asides += [" ".join(map(_spelling, slanted.split()))] if slanted.strip() else []
    left, top, right, bottom = page.cropbox
    width, height = right - left, bottom - top
    unread = [(_unread_area(image, words), image["top"]) for image in page.images]
    drawn = len(page.curves) > OUTLINED_LETTERS + len(level)
    needs_ocr = sum(area for area, _ in unread) > PICTURE_SHARE * width * height or drawn
    needs_ocr |= not words and bool(page.images or page.curves)
    words += fields
    rules = [edge for edge in page.edges if edge["orientation"]]
    if not needs_ocr:
        return TypedPage(arrange(words, rules), [*asides], needs_ocr=False)
    _, cut = max(unread, default=(0, bottom))
    return TypedPage(
        above=arrange([word for word in words if word.y < cut], rules),
        below=[*arrange([word for word in words if word.y >= cut], rules), *asides],
        known=[
            (
                (word.left - left) / width,
                (word.top - top) / height,
                (word.right - left) / width,
                (word.bottom - top) / height,
            )
            for word in words
        ],
    )


def _spelling(drawn: str) -> str:
    """Letters are drawn from left to right, also in scripts that are read from the right."""
    text = _UNMAPPED.sub("\ufffd", drawn)
    return text[::-1] if RIGHT_TO_LEFT.search(text) else text


def _unread_area(image: dict[str, Any], words: list[Word]) -> float:
    """A backdrop, or a scan that was read before, has words on it. A stamp alone is too few."""
    area = float(image["width"] * image["height"])
    written = sum(
        (word.right - word.left) * word.height
        for word in words
        if image["x0"] < word.x < image["x1"] and image["top"] < word.y < image["bottom"]
    )
    return area if written < 0.02 * area else 0


def _annotations(page: Page) -> tuple[list[Word], list[str]]:
    """What was filled into a form, where it stands, and the comments."""
    fields, comments = [], []
    for note in page.annots:
        entries = note["data"]
        kind = resolve_and_decode(entries.get("Subtype"))
        if kind in ("Link", "Popup") or (resolve(entries.get("F")) or 0) & _HIDDEN:
            continue
        if kind != "Widget":
            comments += [f"[Comment] {_plain(entries['Contents'])}"] if note["contents"] else []
            continue
        entry = {**(resolve(entries.get("Parent")) or {}), **entries}
        form, text = _plain(entry.get("FT")), _plain(entry.get("V"))
        if form == "Btn":
            text = "☐" if _plain(entry.get("AS", entry.get("V"))) in ("", "Off") else "☒"
        if text and form != "Sig":
            middle = (note["top"] + note["bottom"]) / 2
            fields.append(Word(text, note["x0"], middle - 5, note["x1"], middle + 5))
    return fields, comments


def _plain(value: Any) -> str:
    value = resolve(value)
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    if isinstance(value, dict) or value is None:
        return ""
    return " ".join(_UNMAPPED.sub(" ", str(resolve_and_decode(value))).split())
