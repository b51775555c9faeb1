"""Changes to paragraphs and tables that leave the structure around them sound."""

import copy
from collections.abc import Iterable

from lxml.etree import _Element as Element

from legomem.errors import ToolError
from legomem.tools.word.package import Document, W, remove, setting
from legomem.tools.word.reading import cells
from legomem.tools.word.runs import (
    NOTE_MARKS,
    make,
    paragraph_text,
    pieces,
    rewrite,
    spelled,
    visible,
)

_ANCHORED = [W + tag for tag in ("drawing", "pict", "object", "sectPr", "commentReference")]
_RANGES = [
    W + kind + end for kind in ("bookmark", "commentRange", "perm") for end in ("Start", "End")
]
_REVISIONS = [W + tag for tag in ("ins", "del", "cellIns", "rPrChange", "pPrChange", "tcPrChange")]


def delete_paragraph(document: Document, paragraph: Element) -> None:
    """Where something else depends on the paragraph, only its text goes."""
    _drop_notes(document, paragraph)
    for piece in pieces(paragraph, *NOTE_MARKS):
        remove(piece)
    before, after = (
        next(
            (each.tag for each in paragraph.itersiblings(f"{W}p", f"{W}tbl", preceding=back)), None
        )
        for back in (True, False)
    )
    holds_something = any(True for _ in paragraph.iter(*_ANCHORED)) or _cuts_field(paragraph)
    # A cell cannot be empty or end in a table, and tables that touch become one.
    if holds_something or f"{W}p" not in (before, after):
        for bullet in paragraph.findall(f"{W}pPr/{W}numPr"):
            remove(bullet)
    else:
        _lift_out(paragraph)


def set_cell(document: Document, cell: Element | None, text: str) -> None:
    if cell is None or _continues_merge(cell):
        raise ToolError("That cell is merged into another. Set the first cell of the merged ones.")
    if cell.find(f".//{W}tbl") is not None:
        raise ToolError("That cell holds a table. Edit that one, or use replace_text.")
    if not list(visible(cell, f"{W}p")):
        cell.append(make("p"))
    first, *others = visible(cell, f"{W}p")
    for paragraph in others:
        delete_paragraph(document, paragraph)
    if old := paragraph_text(first):
        rewrite(first, 0, old, text)
    else:
        first.append(make("r", *_copies(first.findall(f"{W}pPr/{W}rPr")), *spelled(text)))


def add_row(last: Element, texts: list[str], *, styled: bool) -> Element:
    """Add a row below `last`, with its cell shapes and, if `styled`, its formatting."""
    models = cells(last)
    if len(models) != len(texts) or any(
        t and m is None for m, t in zip(models, texts, strict=True)
    ):
        models, styled = [make("tc") for _ in texts], False
    row = make("tr", *_copies(last.findall(f"{W}trPr") if styled else []))
    for model, text in zip(models, texts, strict=True):
        if model is None:
            continue
        shape = [
            each
            for each in model.findall(f"{W}tcPr/*")
            if each.tag != f"{W}vMerge" and (styled or each.tag in (f"{W}tcW", f"{W}gridSpan"))
        ]
        layout = model.findall(f"{W}p/{W}pPr")[:1] if styled else []
        font = model.findall(f"{W}p/{W}r/{W}rPr")[:1] if styled else []
        paragraph = make("p", *_copies(layout), make("r", *_copies(font), *spelled(text)))
        row.append(make("tc", make("tcPr", *_copies(shape)), paragraph))
    last.addnext(row)
    return row


def delete_row(document: Document, row: Element) -> None:
    if _cuts_field(row):
        raise ToolError("A field starts or ends in that row, so it cannot be deleted safely.")
    below = next(row.itersiblings(f"{W}tr"), None)
    for cell, heir in zip(cells(row), [] if below is None else cells(below), strict=False):
        # A cell merged downwards keeps its text in its top row, so it moves down.
        if cell is not None and heir is not None and _continues_merge(heir):
            heir[:] = list(cell)
    _drop_notes(document, row)
    _lift_out(row)


def _continues_merge(cell: Element) -> bool:
    return setting(cell, "tcPr/vMerge") not in ("", "restart")


def _cuts_field(element: Element) -> bool:
    kinds = [mark.get(f"{W}fldCharType") for mark in element.iter(f"{W}fldChar")]
    return kinds.count("begin") != kinds.count("end")


def _lift_out(element: Element) -> None:
    """Remove an element, but not the ends of bookmarks and comments that reach into it."""
    for end in list(element.iter(*_RANGES)):
        element.addprevious(end)
    remove(element)


def _drop_notes(document: Document, element: Element) -> None:
    for kind in ("footnote", "endnote"):
        if cited := {mark.get(f"{W}id") for mark in element.iter(f"{W}{kind}Reference")}:
            for note in document.find(f"{kind}s", kind):
                if note.get(f"{W}id") in cited:
                    remove(note)


def _copies(properties: Iterable[Element]) -> list[Element]:
    """Formatting to use again, without the record of who changed it."""
    holder = make("p", *map(copy.deepcopy, properties))
    for revision in list(holder.iter(*_REVISIONS)):
        remove(revision)
    return list(holder)
