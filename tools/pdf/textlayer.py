"""What a PDF page holds as text, and whether that is all there is to read on it."""

import io
import itertools
import logging
import math
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from typing import Any

import pdfplumber
from pdfminer.layout import LTChar, LTItem
from pdfplumber.page import Page
from pdfplumber.utils.text import extract_words

from legomem.tools.pdf.annotations import annotations
from legomem.tools.pdf.layout import RIGHT_TO_LEFT, Word, arrange
from legomem.tools.table import Block

PICTURE_SHARE = 0.1
"""Pictures without text of their own that cover more of a page than this are read by OCR."""
ICON_SHARE = 0.01
"""Pictures that cover less than this are not worth a note."""
OUTLINED_LETTERS = 200
"""With this many more curves than letters, a page's text may have been turned into shapes."""

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_UNMAPPED = re.compile(r"\(cid:\d+\)|[\0-\x1f\ufffd-\uffff]")

Letter = dict[str, Any]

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
    turn: int = 0
    """The degrees, clockwise, by which the page was turned to level its text."""
    has_unread_picture: bool = False


class _QuickPage(Page):
    """Takes only what is needed of each letter: pdfplumber spends most of its time on the rest."""

    def process_object(self, obj: LTItem) -> dict[str, Any]:
        if not isinstance(obj, LTChar):
            return super().process_object(obj)
        left, foot = self.mediabox[0], self.mediabox[1] + self.height
        return {
            "object_type": "char",
            "text": obj.get_text(),
            "x0": left + obj.x0,
            "x1": left + obj.x1,
            "top": foot - obj.y1,
            "doctop": foot - obj.y1,
            "bottom": foot - obj.y0,
            "size": obj.size,
            "span": max(obj.width, obj.height),
            "upright": obj.upright,
            "angle": math.degrees(math.atan2(obj.matrix[1], obj.matrix[0])),
            "origin": obj.matrix[4:],
            "advance": obj.adv * math.hypot(*obj.matrix[:2]),
        }


def typed_pages(data: bytes, numbers: Iterable[int]) -> dict[int, TypedPage]:
    """A page that is past parsing is left out, since pdfium may still draw it."""
    pages = {}
    # On a malformed file pdfminer raises whatever its code happens to run into.
    with suppress(Exception), pdfplumber.open(io.BytesIO(data), pages=list(numbers)) as pdf:
        for each in pdf.pages:
            page = _QuickPage(pdf, each.page_obj, each.page_number)
            with suppress(Exception), closing(page):
                pages[page.page_number] = _read_level(page)
    return pages


def _read_level(page: Page) -> TypedPage:
    angles = Counter(round(letter["angle"] / 5) * 5 % 360 for letter in page.chars)
    turn = max(angles, key=angles.__getitem__, default=0)
    if turn not in (90, 180, 270):
        return _read(page)
    source = page.page_obj
    source.rotate = source.attrs["Rotate"] = (source.rotate + turn) % 360
    with closing(_QuickPage(page.pdf, source, page.page_number)) as turned:
        return replace(_read(turned), turn=turn)


def _read(page: Page) -> TypedPage:
    # Bold is sometimes faked by printing a letter twice.
    letters = {(c["text"], round(c["x0"] * 2), round(c["top"])): c for c in page.chars}.values()
    level = _mark_raised([letter for letter in letters if abs(letter["angle"]) < 6])
    slanted = [letter for letter in letters if abs(letter["angle"]) >= 6]
    words = [
        Word(_spelling(w["text"]), w["x0"], w["top"], w["x1"], w["bottom"])
        for w in extract_words(level, x_tolerance_ratio=0.15)
        if w["text"]
    ]
    fields, asides = annotations(page)
    if sum("\ufffd" in word.text for word in words) > len(words) / 5:
        return TypedPage(below=[*asides])
    # Stamps and text along the margin would break up the lines that they cross.
    asides += filter(None, [_in_drawn_order(slanted)])
    left, top, right, bottom = page.cropbox
    width, height = right - left, bottom - top
    unread = [(_unread_area(image, words), image["top"]) for image in page.images]
    drawn = len(page.curves) > OUTLINED_LETTERS + len(level)
    share = sum(area for area, _ in unread) / (width * height)
    needs_ocr = share > PICTURE_SHARE or drawn
    needs_ocr |= not words and bool(page.images or page.curves)
    words += fields
    rules = [edge for edge in page.edges if edge["orientation"]]
    if not needs_ocr:
        return TypedPage(
            arrange(words, rules), [*asides], needs_ocr=False, has_unread_picture=share > ICON_SHARE
        )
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


def _mark_raised(letters: list[Letter]) -> list[Letter]:
    """An exponent or a note mark must not become a digit of the number before it."""
    base = None
    for letter in letters:
        if (
            base
            and letter["text"].isdecimal()
            and letter["size"] < 0.85 * base["size"]
            and 0.2 < (base["bottom"] - letter["bottom"]) / base["size"] < 0.8
            and 0 < letter["x0"] - base["x0"] < 2 * base["size"]
        ):
            letter.update(text=letter["text"].translate(_RAISED), top=base["top"])
        else:
            base = letter if letter["text"].isdecimal() else None
    return letters


def _in_drawn_order(letters: list[Letter]) -> str:
    """Text at any angle, with a space wherever the pen jumps."""
    text = "".join(letter["text"] for letter in letters[:1])
    for before, letter in itertools.pairwise(letters):
        jump = math.dist(before["origin"], letter["origin"]) - before["advance"]
        is_apart = jump > 0.15 * letter["span"]
        text += " " * is_apart + letter["text"]
    return " ".join(map(_spelling, text.split()))


def _spelling(drawn: str) -> str:
    """Letters are drawn from left to right, also in scripts that are read from the right."""
    # The standard fonts draw this code as a bullet, which pdfminer does not know.
    text = _UNMAPPED.sub("\ufffd", drawn.replace("(cid:127)", "•"))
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
