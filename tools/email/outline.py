"""A large mail on an IMAP server, rebuilt with its text and with its attachments left empty."""

from collections.abc import Iterator
from email.parser import BytesHeaderParser
from itertools import takewhile
from typing import Any

from legomem.tools.email.imap import Connection

MAX_TEXT_BYTES = 2**20
MAX_PARTS = 100

_TEXT = {b"text/plain", b"text/html", b"text/calendar", b"message/rfc822"}


def outline(connection: Connection, uid: int, structure: list[Any]) -> tuple[bytes, bool]:
    """The mail's bytes, and whether any text or part is missing from them."""
    parts = list(_parts(structure, ""))
    items = []
    for section, node in parts[:MAX_PARTS]:
        items.append(f"BODY.PEEK[{_head(section)}]")
        if not _children(node) and b"/".join(node[:2]).lower() in _TEXT:
            items.append(f"BODY.PEEK[{section or 'TEXT'}]<0.{MAX_TEXT_BYTES}>")
    got = dict(connection.fetch([uid], " ".join(items))).get(uid, {})

    def build(section: str, node: list[Any]) -> bytes:
        head: bytes = got.get(f"BODY[{_head(section)}]", b"")
        if not _children(node):
            return head + bytes(got.get(f"BODY[{section or 'TEXT'}]", b""))
        boundary = BytesHeaderParser().parsebytes(head).get_boundary("")
        line = b"\r\n--" + boundary.encode(errors="replace")
        inner = (line + b"\r\n" + build(*child) for child in _children(node, section))
        return head and head + b"".join(inner) + line + b"--\r\n"

    is_cut = len(parts) > MAX_PARTS or any(len(each) >= MAX_TEXT_BYTES for each in got.values())
    return build("", structure), is_cut


def _parts(node: list[Any], section: str) -> Iterator[tuple[str, list[Any]]]:
    yield section, node
    for inner, child in _children(node, section):
        yield from _parts(child, inner)


def _children(node: list[Any], section: str = "") -> list[tuple[str, list[Any]]]:
    children = takewhile(lambda each: isinstance(each, list), node)
    return [(f"{section}.{n}".lstrip("."), child) for n, child in enumerate(children, 1)]


def _head(section: str) -> str:
    return f"{section}.MIME" if section else "HEADER"
