"""A mail from its bytes, however carelessly it was written."""

import codecs
import mimetypes
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email import errors, policy
from email.message import Message
from email.parser import BytesParser
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any

from legomem.errors import ToolError
from legomem.tools.email.addresses import Contact, contacts
from legomem.tools.email.html import html_text
from legomem.tools.encoding import decode
from legomem.tools.table import Block

MAX_PARTS = 2_000
ADDRESS_HEADERS = ("From", "To", "Cc", "Bcc", "Reply-To")

_OLE = b"\xd0\xcf\x11\xe0"
_SEALED = {"multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"}
_CUT = (errors.CloseBoundaryNotFoundDefect, errors.InvalidBase64LengthDefect)
# Mail apps put these labels on text that uses the larger character set.
_SUPERSETS = {
    "us-ascii": "utf-8",
    "iso-8859-1": "cp1252",
    "gb2312": "gb18030",
    "shift_jis": "cp932",
    "ks_c_5601-1987": "cp949",
}


class _RawHeaders(policy.Compat32):
    """Headers as unfolded text. The modern policy is slower, and raises on malformed ones."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        if not value.isascii():
            value = _text(value.encode(errors="surrogateescape"), None)
        return re.sub(r"\r?\n(?=[ \t])", "", value).strip()


_PARSER = BytesParser(policy=_RawHeaders(max_line_length=None))


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes


@dataclass
class _Content:
    body: str = ""
    attachments: list[Attachment] = field(default_factory=list)


class Mail:
    """Only the headers are read until the body or the attachments are asked for."""

    def __init__(self, name: str, data: bytes) -> None:
        if data.startswith(_OLE):
            raise ToolError(f"{name} is an Outlook .msg file. Save it from Outlook as .eml.")
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data = decode(name, data)[0].encode()
        self.name, self._data = name, data.removeprefix(codecs.BOM_UTF8).lstrip()
        head = re.split(rb"\n\r?\n", self._data, maxsplit=1)[0]
        self._headers = _PARSER.parsebytes(head, headersonly=True)
        if not any(key in self._headers for key in (*ADDRESS_HEADERS, "Subject", "Content-Type")):
            raise ToolError(f"{name} is not a mail: it has no From, To or Subject line.")

    def header(self, name: str) -> str:
        if name in ADDRESS_HEADERS:
            return ", ".join(map(str, self.contacts(name)))
        return _decoded(self._headers.get(name, ""))

    def contacts(self, name: str) -> list[Contact]:
        found = contacts(", ".join(self._headers.get_all(name, [])))
        return [Contact(_decoded(each.name), each.address) for each in found]

    @cached_property
    def date(self) -> datetime | None:
        """None if the mail does not say. It has no zone if the mail gives none."""
        text = self._headers.get("Date", "")
        for read in (parsedate_to_datetime, datetime.fromisoformat):
            with suppress(ValueError, OverflowError):
                date = read(text)
                if 1 < date.year < 9999:
                    return date.replace(tzinfo=UTC) if "-0000" in text else date
        return None

    @property
    def body(self) -> str:
        return self._content.body

    @property
    def attachments(self) -> list[Attachment]:
        return self._content.attachments

    def text(self, date: str | None = None) -> str:
        lines = {name: self.header(name) for name in ADDRESS_HEADERS}
        lines["Date"] = date or self.header("Date") or "unknown"
        lines["Subject"] = self.header("Subject")
        lines["Attachments"] = ", ".join(each.name for each in self.attachments)
        head = "".join(f"{name}: {value}\n" for name, value in lines.items() if value)
        return f"{head}\n{self.body}".strip()

    def searchable(self) -> str:
        headers = map(self.header, (*ADDRESS_HEADERS, "Subject"))
        return "\n".join([*headers, *(each.name for each in self.attachments), self.body])

    @cached_property
    def _content(self) -> _Content:
        content = _Content()
        if len(re.findall(rb"(?im)^content-type:", self._data)) > MAX_PARTS:
            raise ToolError(f"{self.name} has more than the limit of {MAX_PARTS:,} parts.")
        try:
            message = _PARSER.parsebytes(self._data)
            content.body = _read(message, content.attachments)
        except RecursionError:
            raise ToolError(f"{self.name} has parts nested too deeply to read.") from None
        if any(isinstance(defect, _CUT) for part in message.walk() for defect in part.defects):
            content.body += "\n\n[This mail is cut short or damaged.]"
        return content


def read_blocks(name: str, data: bytes) -> list[Block]:
    return [Mail(name, data).text()]


def _read(part: Message, attachments: list[Attachment]) -> str:
    """The text that a mail app shows for a part. Its files are added to `attachments`."""
    kind, name = part.get_content_type(), _decoded(part.get_filename() or "")
    payload: Any = part.get_payload()
    if kind in _SEALED:
        return "[This mail is encrypted or sealed, so its text cannot be read here.]"
    if kind == "message/rfc822" and part.is_multipart():
        data = payload[0].as_bytes()
        try:
            inner = Mail(name, data)
        except ToolError:
            return _text(data, None)
        attachments.append(Attachment(name or f"{inner.header('Subject') or 'mail'}.eml", data))
        return f"[Attached mail]\n{inner.text()}"
    if kind.startswith("message/") and part.is_multipart():  # The report in a bounce.
        return "".join(_text(each.as_bytes(), None) for each in payload).strip()
    if part.is_multipart():
        texts = list(filter(None, (_read(each, attachments) for each in payload)))
        if kind == "multipart/alternative" and texts:
            # People see the last form. The first is plainer, but may say only "view in a browser".
            return texts[0] if _words(texts[-1]) <= _words(texts[0]) else texts[-1]
        return "\n\n".join(texts)
    content: Any = part.get_payload(decode=True) or b""
    is_text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
    if name or not is_text or part.get_content_disposition() == "attachment":
        ending = mimetypes.guess_extension(kind) or ""
        attachments.append(Attachment(name or f"attachment{ending}", content))
        return ""
    text = re.sub(r"\r\n?", "\n", _text(content, part.get_content_charset()))
    return html_text(text) if kind == "text/html" else text.strip("\n").rstrip()


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _text(data: bytes, charset: str | None) -> str:
    """The label is tried first, but is often missing or wrong."""
    for encoding in (_SUPERSETS.get(charset or "", charset), "utf-8"):
        with suppress(ValueError, LookupError):
            return data.decode(encoding or "utf-8")
    # A few accents among plain letters are too little to tell an encoding from.
    if re.search(rb"[\x80-\xff]{3}", data):
        with suppress(ToolError):
            return decode("The text", data)[0]
    return data.decode("cp1252", errors="replace")


def _decoded(value: str) -> str:
    """A header with its `=?utf-8?...?=` words decoded, on one line."""
    if "=?" in value:
        value = re.sub(r"(?i)(?<==\?)[\w-]+(?=\?[bq]\?)", _superset, value)
        with suppress(ValueError):
            value = str(policy.default.header_factory("Subject", value))
    return " ".join(value.splitlines())


def _superset(label: re.Match[str]) -> str:
    return _SUPERSETS.get(label[0].lower(), label[0])
