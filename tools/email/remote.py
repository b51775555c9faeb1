"""Mail on an IMAP server. An id is `imap:FOLDER/UIDVALIDITY-UID.eml`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import format_datetime, mktime_tz, parsedate_tz
from typing import Any, NamedTuple

from legomem.errors import ToolError
from legomem.tools.email.accounts import Server
from legomem.tools.email.approval import description
from legomem.tools.email.imap import Connection, Folder, connect
from legomem.tools.email.outline import MAX_PARTS, MAX_TEXT_BYTES, outline
from legomem.tools.email.parsing import ADDRESS_HEADERS, Mail
from legomem.tools.email.query import Query, words
from legomem.tools.workspace import MAX_FILE_BYTES, Outgoing

PREFIX = "imap:"
MAX_FETCHED = 300
MAX_PER_FOLDER = 2_000
SMALL_FOLDER = 25
SMALL_MAIL_BYTES = 64 * 2**10

_ID = re.compile(rf"{PREFIX}(.+)/([0-9]{{1,10}})-([1-9][0-9]{{0,9}})\.eml")
_VIEWS = ("all", "flagged", "important")  # They show mail that may be in another folder too.


class _Hit(NamedTuple):
    arrived: int
    size: int
    uid: int
    validity: int
    folder: Folder

    @property
    def id(self) -> str:
        return f"{PREFIX}{self.folder.name}/{self.validity}-{self.uid}.eml"


def scan(
    server: Server, folder: str | None, query: Query, faults: list[str], notes: list[str]
) -> Iterator[Mail]:
    """The newest mails that may fit. The attachments of a large one have names but no content."""
    with connect(server) as connection:
        folders = [_named(connection, folder)] if folder else _ordinary(connection)
        hits: list[_Hit] = []
        total = 0
        for each in folders:
            try:
                validity = connection.open(each)
            except ToolError as error:
                faults.append(f"The folder {each.name}: {error}")
                continue
            uids = _narrow(connection, query)
            listed = connection.fetch(uids[-MAX_PER_FOLDER:], "INTERNALDATE RFC822.SIZE")
            known = {hit[:2] for hit in hits} if each.role in _VIEWS else set()
            new = [
                _Hit(_arrival(got), int(got["RFC822.SIZE"]), uid, validity, each)
                for uid, got in listed
            ]
            hits += [hit for hit in new if hit[:2] not in known]
            total += len(uids[:-MAX_PER_FOLDER])
        total += len(hits)
        hits = sorted(hits, key=lambda hit: (hit.arrived, hit.uid), reverse=True)[:MAX_FETCHED]
        if total > len(hits):
            notes.append(
                f"Only the newest {len(hits)} of {total:,} possible mails were searched. "
                "Narrow it with words, since or until."
            )
        if not hits:
            notes.append(f"No mail matches. The folders, for `mailbox`: {_names(connection)}.")
        for each in folders:
            own = [hit for hit in hits if hit.folder is each]
            for id, data in _download(connection, own, notes):
                try:
                    yield Mail(id, data)
                except ToolError as error:
                    faults.append(str(error))


def envelopes(server: Server) -> Iterator[Mail]:
    """The address headers of each folder's latest mails."""
    item = f"BODY.PEEK[HEADER.FIELDS ({' '.join(ADDRESS_HEADERS)})]"
    with connect(server) as connection:
        for folder in _ordinary(connection):
            with suppress(ToolError):  # A folder that cannot be opened.
                connection.open(folder)
                uids = sorted(connection.search("UNDELETED"))[-MAX_PER_FOLDER:]
                for _, got in connection.fetch(uids, item):
                    with suppress(ToolError):  # A mail with no address.
                        yield Mail(folder.name, _body(got))


def fetch(server: Server, id: str) -> Mail:
    with connect(server) as connection:
        _, uid, size = _locate(connection, id)
        if size > MAX_FILE_BYTES:
            raise ToolError(f"{id} is larger than the limit of {MAX_FILE_BYTES >> 20} MB.")
        return _mail(connection, id, uid, "")


def deletion(server: Server, id: str) -> tuple[Outgoing, str]:
    """The effect, and what to say once it has happened."""
    with connect(server) as connection:
        folder, uid, _ = _locate(connection, id)
        mail = _mail(connection, id, uid, "HEADER")
        trash = None if folder.role == "trash" else connection.special("trash")
        purges = connection.can("UIDPLUS")
    if trash:
        action, done = f"Move to {trash.name}", f"Moved {id} to {trash.name}."
    elif purges:
        action, done = "Delete for good", f"Deleted {id} for good."
    else:
        action, done = "Mark as deleted", f"Marked {id} as deleted."

    def send() -> None:
        with connect(server) as connection:
            _locate(connection, id, to_change=True)
            connection.remove(uid, trash)

    lines = [f'{action} the mail "{mail.header("Subject")}" from {mail.header("From")}']
    lines += [f"{name}: {mail.header(name) or 'unknown'}" for name in ("To", "Date")]
    lines += [f"Id: {id}", f"Account: {server.user} on the {server}"]
    return Outgoing(description(lines), send), done


def keep_sent(server: Server, message_id: str, data: bytes) -> None:
    with connect(server) as connection:
        if not (sent := connection.special("sent")):
            raise ToolError(f"The {server} has no Sent folder.")
        connection.open(sent)
        if not connection.search("HEADER Message-ID", message_id):  # Some servers file it.
            connection.append(sent, data)


def _narrow(connection: Connection, query: Query) -> list[int]:
    keys = ["UNDELETED"]
    for key, moment, days in (("SENTSINCE", query.first, -2), ("SENTBEFORE", query.last, 2)):
        # The server compares days in the sender's zone, and a mail with no date passes.
        if 1970 < moment.year < 9999:
            keys.append(f'OR {key} {_day(moment + timedelta(days))} NOT HEADER Date ""')
    uids = connection.search(" ".join(keys))
    # Servers decode less than `Mail` does, so they judge words only where it saves much.
    if len(uids) > SMALL_FOLDER:
        for headers, text in (
            (["FROM"], query.sender),
            (["TO", "CC", "BCC"], query.to),
            (["SUBJECT"], query.subject),
            (["TEXT"], query.text),
        ):
            for word in words(text or ""):
                with suppress(ToolError):  # It may refuse the character set.
                    uids &= {uid for key in headers if uids for uid in connection.search(key, word)}
    return sorted(uids)


def _download(
    connection: Connection, hits: list[_Hit], notes: list[str]
) -> Iterator[tuple[str, bytes]]:
    if not hits:
        return
    if connection.open(hits[0].folder) != hits[0].validity:
        raise ToolError(f"{hits[0].folder.name} was renumbered during the search. Search again.")
    ids = {hit.uid: hit.id for hit in hits}
    small = [hit.uid for hit in hits if hit.size <= SMALL_MAIL_BYTES]
    large = [hit.uid for hit in hits if hit.size > SMALL_MAIL_BYTES]
    for uid, got in connection.fetch(small, "BODY.PEEK[]"):
        yield ids[uid], _body(got)
    for uid, got in connection.fetch(large, "BODYSTRUCTURE"):
        data, is_cut = outline(connection, uid, got["BODYSTRUCTURE"])
        note = (
            f"Very long mails were searched only up to {MAX_PARTS} parts and "
            f"{MAX_TEXT_BYTES >> 20} MB a part; read_mail gives all of one."
        )
        notes += [note] * (is_cut and note not in notes)
        yield ids[uid], data


def _locate(connection: Connection, id: str, *, to_change: bool = False) -> tuple[Folder, int, int]:
    """Opens the mail's folder, and gives it with the mail's UID and size."""
    parts = _ID.fullmatch(id)
    folder = next((each for each in connection.folders if parts and each.name == parts[1]), None)
    if not parts or not folder:
        raise ToolError(f"{id} is not a mail. Give an id from search_mail.")
    if connection.open(folder, to_change=to_change) != int(parts[2]):
        raise ToolError(f"{id} is out of date, as its folder was renumbered. Search again.")
    for uid, got in connection.fetch([int(parts[3])], "RFC822.SIZE"):
        return folder, uid, int(got["RFC822.SIZE"])
    raise _gone(id)


def _mail(connection: Connection, id: str, uid: int, section: str) -> Mail:
    for _, got in connection.fetch([uid], f"BODY.PEEK[{section}]"):
        return Mail(id, _body(got))
    raise _gone(id)


def _gone(id: str) -> ToolError:
    return ToolError(f"{id} is not there: it may have been moved or deleted. Search again.")


def _ordinary(connection: Connection) -> list[Folder]:
    folders = [each for each in connection.folders if each.role not in ("trash", "junk", "drafts")]
    return sorted(folders, key=lambda each: each.role in _VIEWS)


def _named(connection: Connection, name: str) -> Folder:
    folders, key = connection.folders, name.strip().casefold()
    fits = (
        [each for each in folders if each.name == name]
        or [each for each in folders if each.name.casefold() == key]
        or [each for each in folders if each.role == key]
    )
    if not fits:
        raise ToolError(
            f"{name!r} is not a folder of the user's mail. Leave mailbox out, "
            f"or give one of: {_names(connection)}."
        )
    return fits[0]


def _names(connection: Connection) -> str:
    names = [each.name for each in connection.folders]
    return ", ".join(names[:40]) + f" and {len(names) - 40} more" * (len(names) > 40)


def _body(got: dict[str, Any]) -> bytes:
    return next((value for key, value in got.items() if key.startswith("BODY[")), b"")


def _arrival(got: dict[str, Any]) -> int:
    moment = parsedate_tz(got["INTERNALDATE"].decode().replace("-", " ", 2))
    return mktime_tz(moment) if moment else 0


def _day(moment: datetime) -> str:
    """Like 02-Mar-2026, whatever the locale."""
    return "-".join(format_datetime(moment).split()[1:4])
