"""IMAP's nested lists, quoted strings and folder names."""

import re
from collections.abc import Iterable
from typing import Any

from legomem.tools.email.charsets import from_base64

_TOKEN = re.compile(rb'([()])|"((?:[^"\\]|\\.)*)"|(BODY\[[^\]]*\](?:<\d+>)?|[^\s()"]+)')


def parse(lines: Iterable[Any]) -> list[Any]:
    """Nested lists of bytes. imaplib gives a literal as a pair with the line before it."""
    stack: list[list[Any]] = [[]]
    for line in filter(None, lines):
        text, *literal = line if isinstance(line, tuple) else (line,)
        for bracket, string, atom in _TOKEN.findall(text.rpartition(b"{")[0] if literal else text):
            if bracket == b"(":
                stack[-1].append([])
                stack.append(stack[-1][-1])
            elif bracket:
                stack = stack[:-1] or stack
            else:
                stack[-1].append(
                    b"" if atom == b"NIL" else atom or re.sub(rb"\\(.)", rb"\1", string)
                )
        stack[-1] += literal
    return stack[0]


def quoted(text: bytes) -> bytes:
    """With no line break in it, so it stays one argument of one command."""
    return b'"%s"' % re.sub(rb'["\\]', rb"\\\g<0>", re.sub(rb"[\0\r\n]", b" ", text))


def folder_name(raw: bytes) -> str:
    """From the modified UTF-7 in which servers give it."""

    def decoded(run: re.Match[str]) -> str:
        return from_base64(run[1].replace(",", "/")).decode("utf-16-be", errors="replace") or "&"

    return re.sub(r"&([A-Za-z0-9+,]*)-", decoded, raw.decode(errors="replace"))
