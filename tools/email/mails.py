"""The user's mail, from the IMAP server if there is one and else from the folders."""

from collections.abc import Iterator

from legomem.tools.email import remote, store
from legomem.tools.email.accounts import imap_server, own_address
from legomem.tools.email.parsing import Mail
from legomem.tools.email.query import Query
from legomem.tools.tool import Result
from legomem.tools.workspace import Workspace


def scan(
    workspace: Workspace, mailbox: str | None, query: Query, faults: list[str], notes: list[str]
) -> Iterator[Mail]:
    """Mails that may fit the query. On a server, a mailbox other than the user is a folder."""
    if server := imap_server(workspace):
        own = own_address(workspace)
        names = ["", "me", workspace.user, server.user, *([own.name, own.address] if own else [])]
        is_own = (mailbox or "").strip().casefold() in map(str.casefold, names)
        yield from remote.scan(server, None if is_own else mailbox, query, faults, notes)
        return
    is_empty = True
    for mail in store.scan(workspace, mailbox, faults):
        is_empty = False
        yield mail
    if not is_empty:
        return
    known = store.mailboxes(workspace)
    if not mailbox and len(known) == 1 and known[0].casefold() != workspace.user.casefold():
        notes.append(f"The user has no mail, so the only mailbox, {known[0]}, was searched.")
        yield from store.scan(workspace, known[0], faults)
    else:
        notes.append(f"The mailbox is empty. The mailboxes are: {', '.join(known[:20]) or 'none'}.")


def envelopes(workspace: Workspace) -> Iterator[Mail]:
    """The user's mails, with at least their address headers."""
    server = imap_server(workspace)
    return remote.envelopes(server) if server else store.scan(workspace, None, [])


def fetch(workspace: Workspace, id: str) -> Mail:
    if id.startswith(remote.PREFIX) and (server := imap_server(workspace)):
        return remote.fetch(server, id)
    return store.fetch(workspace, id)


def delete(workspace: Workspace, id: str) -> Result:
    if id.startswith(remote.PREFIX) and (server := imap_server(workspace)):
        effect, done = remote.deletion(server, id)
        if effect.description not in (each.description for each in workspace.outgoing):
            workspace.outgoing.append(effect)
        return Result(id, done)
    name = store.delete(workspace, id)
    return Result(name, f"Deleted {name}.")
