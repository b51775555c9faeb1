"""A paragraph's text, which Word scatters over runs, and changes to it that keep the runs."""

import re
from collections.abc import Callable, Iterator

from lxml.builder import ElementMaker
from lxml.etree import _Element as Element

from legomem.errors import ToolError
from legomem.tools.word.package import WORD, A, Document, W, is_on, remove, setting

PARAGRAPHS = (f"{W}p", f"{A}p")
NOTE_MARKS = (f"{W}footnoteReference", f"{W}endnoteReference")
# Word stores each text box a second time, for older readers.
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"

_TEXTS = (f"{W}t", f"{A}t", "{http://schemas.openxmlformats.org/officeDocument/2006/math}t")
_SIGNS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n"}
_SIGNS[f"{W}noBreakHyphen"] = "-"
_TICKS = {"F0FC": "✓", "F0FB": "✗", "F0FE": "☒", "F0FD": "☒", "F0A8": "☐", "F06F": "☐"}
_UNSEEN = (f"{W}del", f"{W}moveFrom", f"{W}pPr", f"{W}rPr", f"{W}sdtPr", FALLBACK)
_NOT_XML = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_maker = ElementMaker(namespace=WORD, nsmap={"w": WORD})


def make(tag: str, *children: Element, **attributes: object) -> Element:
    return _maker(tag, *children, {W + key: str(value) for key, value in attributes.items()})


def spelled(text: str) -> list[Element]:
    """Text as the content of a run."""
    if bad := _NOT_XML.search(text):
        raise ToolError(f"The text holds {bad[0]!r}, which a document cannot store. Remove it.")
    return [
        make("tab" if part == "\t" else "br")
        if part in ("\t", "\n")
        else _maker("t", part, {_SPACE: "preserve"})
        for part in re.split(r"([\t\n])", re.sub(r"\r\n|[\r\v\f]", "\n", text))
        if part
    ]


def visible(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements of these tags that a reader sees, whatever they are wrapped in."""
    for child in parent:
        if child.tag in _UNSEEN or (child.tag == f"{W}r" and is_on(setting(child, "rPr/vanish"))):
            continue
        if child.tag in tags:
            yield child
        elif child.tag != f"{W}txbxContent":
            yield from visible(child, *tags)


def pieces(paragraph: Element, *also: str) -> list[Element]:
    return list(visible(paragraph, *_TEXTS, *_SIGNS, f"{W}sym", *also))


def piece_text(piece: Element) -> str:
    if piece.tag == f"{W}sym":
        return _TICKS.get(piece.get(f"{W}char", "").upper(), "□")
    return _SIGNS.get(str(piece.tag)) or piece.text or ""


def paragraph_text(paragraph: Element) -> str:
    return "".join(map(piece_text, pieces(paragraph)))


def paragraphs(document: Document) -> list[Element]:
    """Every paragraph wherever it stands, and the spare copies that must change with them."""
    kinds = "header", "footer", "footnotes", "endnotes", "comments", "chart", "diagramData"
    stories = [document.body, *document.parts(*kinds, "diagramDrawing")]
    return [paragraph for story in stories for paragraph in story.iter(*PARAGRAPHS)]


def is_spare(paragraph: Element) -> bool:
    return any(True for _ in paragraph.iterancestors(FALLBACK, "{*}spTree"))


def substitute(
    document: Document, pattern: re.Pattern[str], replacement: Callable[[str], str]
) -> int:
    """Replace each match, and count those that a reader sees."""
    count = 0
    for paragraph in paragraphs(document):
        matches = list(pattern.finditer(paragraph_text(paragraph)))
        for match in reversed(matches):
            rewrite(paragraph, match.start(), match[0], replacement(match[0]))
        count += 0 if not matches or is_spare(paragraph) else len(matches)
    return count


def rewrite(paragraph: Element, start: int, old: str, new: str) -> None:
    """Put `new` where `old` stands, in the formatting of the first word that differs."""
    before, after = re.split(r"(?<=\s)", old), re.split(r"(?<=\s)", new)
    while min(len(before), len(after)) > 1 and before[-1] == after[-1]:
        del before[-1], after[-1]
    while min(len(before), len(after)) > 1 and before[0] == after[0] and before[1]:
        start += len(before[0])
        del before[0], after[0]
    end, new = start + len("".join(before)), "".join(after)
    position = 0
    for piece in pieces(paragraph):
        text = piece_text(piece)
        if max(start, position) < min(end, position + len(text)):
            _set(piece, text[: max(start - position, 0)] + new + text[end - position :])
            new = ""
        position += len(text)


def _set(piece: Element, text: str) -> None:
    # Word would put a bound control's old value back, and treat a prompt's text as no text.
    for control in piece.iterancestors(f"{W}sdt"):
        for tie in control.findall(f"{W}sdtPr/*"):
            if str(tie.tag).endswith(("}dataBinding", "}showingPlcHdr")):
                remove(tie)
    content = spelled(text)
    if not str(piece.tag).startswith(W):
        piece.text = "".join(each.text or " " for each in content)
        return
    for each in content:
        piece.addprevious(each)
    remove(piece)
