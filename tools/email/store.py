"""Where mail is kept: one .eml file a mail, in one folder a person. A mail's id is its path."""

import re
from collections.abc import Iterator, Sequence

from legomem.errors import ToolError
from legomem.tools.email.names import create_beside, safe_name
from legomem.tools.email.parsing import Mail
from legomem.tools.workspace import Workspace, once_a_call

MAX_MAILS = 100_000
DELIVERY = "nothing left this machine"


def scan(workspace: Workspace, person: str | None, faults: list[str]) -> Iterator[Mail]:
    """Every mail of a mailbox, by default the user's. Unreadable ones are told in `faults`."""
    folder, own = (_folders(workspace, [each])[0] for each in (person or "me", "me"))
    if not workspace.is_folder(folder) and folder != own:
        others = ", ".join(mailboxes(workspace)[:20]) or "none"
        raise ToolError(f"{person} has no mailbox. The mailboxes are: {others}.")
    names = workspace.files(folder)
    if folder == own:  # Mails that were dropped beside the mailboxes are the user's.
        top = workspace.name(workspace.mail_folder)
        names += [name for name in workspace.files(top) if name.rpartition("/")[0] == top]
    ids = list(filter(_is_eml, names))
    faults += [f"{name} is not an .eml file." for name in names if not _is_eml(name)]
    if len(ids) > MAX_MAILS:
        raise ToolError(f"{folder} holds more than the limit of {MAX_MAILS:,} mails.")
    for id in ids:
        try:
            yield Mail(id, workspace.peek(id))
        except ToolError as error:
            faults.append(str(error))
        except OSError as error:
            faults.append(f"{id} cannot be opened: {error.strerror}.")


def fetch(workspace: Workspace, id: str) -> Mail:
    path = _path(workspace, id)
    return Mail(path, workspace.read(path))


def deliver(workspace: Workspace, people: Sequence[str], subject: str, data: bytes) -> str:
    """Put a copy in each person's mailbox, and return the id of the first."""
    stem = safe_name(subject, "No subject")
    folders = _folders(workspace, [safe_name(person, "unknown") for person in people])
    first, *_ = [create_beside(workspace, folder, stem, ".eml", data) for folder in folders]
    known, top = mailboxes(workspace), workspace.name(workspace.mail_folder)
    known += sorted({folder.removeprefix(f"{top}/") for folder in folders}.difference(known))
    return first


def delete(workspace: Workspace, id: str) -> str:
    return workspace.delete(_path(workspace, id))


@once_a_call
def mailboxes(workspace: Workspace) -> list[str]:
    """`deliver` adds those that it makes."""
    top = workspace.name(workspace.mail_folder)
    below = (name.removeprefix(f"{top}/") for name in workspace.walk(top) if name.endswith("/"))
    return [name[:-1] for name in below if name.count("/") == 1]


def _path(workspace: Workspace, id: str) -> str:
    """A file name alone is looked for in the user's mailbox too."""
    if "/" not in id and not workspace.is_file(id):
        own = f"{_folders(workspace, ['me'])[0]}/{id}{'' if _is_eml(id) else '.eml'}"
        id = own if workspace.is_file(own) else id
    if not _is_eml(id) or workspace.is_folder(id):
        raise ToolError(f"{id} is not a mail. Give an id from search_mail, which ends in .eml.")
    return id


def _folders(workspace: Workspace, people: Sequence[str]) -> list[str]:
    """Each person's folder, once. One that exists is matched in any letter case."""
    top = workspace.mail_folder
    existing = mailboxes(workspace)
    by_case = {name.casefold(): name for name in existing}
    names = []
    for person in people:
        name = person.strip().removeprefix(f"{top}/").rstrip("/")
        name = workspace.user if name.casefold() == "me" else name
        name = name if name.casefold() in by_case else name.partition("@")[0]
        if re.search(r"[/\\]|^\.|^$", name):
            raise ToolError(f"{person!r} is not the name of a mailbox.")
        names.append(name if name in existing else by_case.setdefault(name.casefold(), name))
    return [workspace.name(f"{top}/{name}") for name in dict.fromkeys(names)]


def _is_eml(name: str) -> bool:
    return name.casefold().endswith(".eml")
