"""One connection to an IMAP server. Only `remove` and `append` change anything."""

import imaplib
import re
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from legomem.errors import Doubt, ToolError
from legomem.tools.email.accounts import TIMEOUT_SECONDS, Server
from legomem.tools.email.imap_syntax import folder_name, parse, quoted

_BATCH = 200  # Servers limit the length of a command.
_FAILURES = (OSError, UnicodeError, imaplib.IMAP4.error)
_ROLES = ("sent", "trash", "junk", "drafts", "all", "flagged", "important")
# For servers that do not mark their special folders.
_USUAL_NAMES = {
    "sent": "sent|sent items|sent messages|sent mail",
    "trash": "trash|deleted items|deleted messages",
    "junk": "junk|spam|junk e-?mail",
    "drafts": "drafts",
}


@dataclass
class Folder:
    name: str
    raw: bytes
    role: str


class Connection:
    def __init__(self, server: Server, link: imaplib.IMAP4) -> None:
        self.server = server
        self._link: Any = link  # Its stubs allow no bytes, which it takes.

    @cached_property
    def folders(self) -> list[Folder]:
        found = []
        for line in _responses(self._ok(self._link.list())):
            flags, _, raw, *_ = parse(line)
            marks = {flag.decode().lower().lstrip("\\") for flag in flags}
            if marks.isdisjoint({"noselect", "nonexistent"}):
                role = next((each for each in _ROLES if each in marks), "")
                found.append(Folder(folder_name(raw), raw, role))
        for role, names in _USUAL_NAMES.items():
            if all(each.role != role for each in found):
                for each in found:
                    if re.fullmatch(rf"(?i)(inbox[./])?({names})", each.name):
                        each.role = each.role or role
        return sorted(found, key=lambda each: (each.name.upper() != "INBOX", each.name))

    def special(self, role: str) -> Folder | None:
        return next((each for each in self.folders if each.role == role), None)

    def open(self, folder: Folder, *, to_change: bool = False) -> int:
        """Gives the folder's UIDVALIDITY, which changes when its mails are renumbered."""
        self._ok(self._link.select(quoted(folder.raw), readonly=not to_change))
        return int(self._link.response("UIDVALIDITY")[1][-1] or 0)

    def search(self, keys: str, word: str = "") -> set[int]:
        """The word is the last key's argument. It travels as a literal, never as syntax."""
        self._link.literal = word.encode(errors="replace") or None
        charset = [] if word.isascii() else ["CHARSET", "UTF-8"]
        lines = self._ok(self._link.uid("SEARCH", *charset, keys))
        return {int(uid) for uid in parse(lines)}

    def fetch(self, uids: Sequence[int], items: str) -> Iterator[tuple[int, dict[str, Any]]]:
        """A mail that has gone is left out. Keys lose their `<offset>`."""
        for start in range(0, len(uids), _BATCH):
            batch = uids[start : start + _BATCH]
            reply = self._link.uid("FETCH", ",".join(map(str, batch)), f"(UID {items})")
            found: dict[int, dict[str, Any]] = {}
            for pairs in parse(self._ok(reply))[1::2]:
                keys = (key.decode().upper().partition("<")[0] for key in pairs[::2])
                values = dict(zip(keys, pairs[1::2], strict=False))
                # Servers slip in news of other clients' changes to flags.
                if values.keys() - {"UID", "FLAGS", "MODSEQ"}:
                    found.setdefault(int(values.get("UID", 0)), {}).update(values)
            yield from ((uid, found[uid]) for uid in batch if uid in found)

    def can(self, capability: str) -> bool:
        return capability.encode() in self._capabilities

    def remove(self, uid: int, trash: Folder | None) -> None:
        """Never a plain EXPUNGE or CLOSE: they also purge what other mail apps have marked."""
        moves, purges, begun = self.can("MOVE"), self.can("UIDPLUS"), False
        steps: list[tuple[str | bytes, ...]] = []
        if trash:
            steps.append(("MOVE" if moves else "COPY", str(uid), quoted(trash.raw)))
        if not (trash and moves):
            steps.append(("STORE", str(uid), "+FLAGS.SILENT", r"(\Deleted)"))
            steps += [("EXPUNGE", str(uid))] * purges
        try:
            for step in steps:
                self._ok(self._link.uid(*step))
                begun = True
        except (*_FAILURES, ToolError) as error:
            if isinstance(error, ToolError) and not begun:
                raise
            raise Doubt(
                f"The {self.server} broke off, so the mail may or may not be deleted. "
                "Tell the user to check."
            ) from None

    def append(self, folder: Folder, data: bytes) -> None:
        self._ok(self._link.append(quoted(folder.raw), r"(\Seen)", None, data))

    @cached_property
    def _capabilities(self) -> list[bytes]:
        """Asked anew, since a server tells more after the login."""
        return b" ".join(self._ok(self._link.capability())).upper().split()

    def _ok(self, reply: tuple[str, list[Any]]) -> list[Any]:
        status, lines = reply
        if status != "OK":
            raise ToolError(f"The {self.server} refused: {self.server.quote(lines[-1] or '')}.")
        return lines


@contextmanager
def connect(server: Server) -> Iterator[Connection]:
    link: imaplib.IMAP4 | None = None
    try:
        tls = ssl.create_default_context()
        if server.starts_in_tls:
            link = imaplib.IMAP4_SSL(
                server.host, server.port, ssl_context=tls, timeout=TIMEOUT_SECONDS
            )
        else:
            link = imaplib.IMAP4(server.host, server.port, TIMEOUT_SECONDS)
        if server.needs_starttls(offered="STARTTLS" in link.capabilities):
            link.starttls(tls)
        _log_in(link, server)
        yield Connection(server, link)
        with suppress(*_FAILURES):
            link.logout()
    except _FAILURES as error:
        raise server.failure(error) from None
    finally:
        if link:
            with suppress(OSError):
                link.shutdown()


def _log_in(link: Any, server: Server) -> None:
    try:
        if "AUTH=PLAIN" in link.capabilities:  # Unlike LOGIN, it takes any characters.
            link.authenticate("PLAIN", lambda _: f"\0{server.user}\0{server.password}".encode())
        else:
            link.login(quoted(server.user.encode()), server.password)
    except imaplib.IMAP4.abort:
        raise ToolError(f"The {server} broke off during the login.") from None
    except (imaplib.IMAP4.error, UnicodeError):
        raise server.login_refused() from None


def _responses(lines: list[Any]) -> Iterator[list[Any]]:
    """A response that holds a literal goes on in the next line."""
    response = []
    for line in lines:
        response.append(line)
        if not isinstance(line, tuple):
            if any(response):
                yield response
            response = []
