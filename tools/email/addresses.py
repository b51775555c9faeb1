"""Who a mail is from or to, and what a bare name stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from legomem.errors import ToolError

STAND_IN_DOMAIN = "example.com"

_ENTRY = re.compile(r'(?:"(?:[^"\\]|\\.)*"|[^,;])+')
_NAMED = re.compile(r"(.*?)\s*<([^<>]*)>\s*")
_ADDRESS = re.compile(r'("[^"\\@]+"|[^\s"(),:;<>@\[\\\]]+)@([\w-]+(?:\.[\w-]+)*)')


@dataclass(frozen=True)
class Contact:
    name: str
    address: str

    @property
    def local_part(self) -> str:
        return self.address.partition("@")[0].strip('"')

    def __str__(self) -> str:
        if self.name and self.address:
            return f"{_quoted(self.name)} <{self.address}>"
        return self.address or self.name


def contacts(text: str) -> list[Contact]:
    """Takes apart a list such as `Bob, "Lee, Ann" <ann@x.org>`. A bare name has no address."""
    found = []
    for entry in filter(None, map(str.strip, _ENTRY.findall(text))):
        if named := _NAMED.fullmatch(entry):
            found.append(Contact(_unquoted(named[1]), named[2].strip()))
        elif commented := re.fullmatch(r"(\S+@\S+) \((.*)\)", entry):
            found.append(Contact(commented[2], commented[1]))
        else:
            found.append(Contact("", entry) if "@" in entry else Contact(_unquoted(entry), ""))
    return found


class AddressBook:
    def __init__(self, seen: Iterable[Contact]) -> None:
        self._whole: defaultdict[str, dict[str, Contact]] = defaultdict(dict)
        self._part: defaultdict[str, dict[str, Contact]] = defaultdict(dict)
        for contact in dict.fromkeys(seen):
            if not _ADDRESS.fullmatch(contact.address):
                continue
            address = contact.address.casefold()
            for name in (contact.name, contact.local_part):
                self._whole[_key(name)].setdefault(address, contact)
            for word in [*re.split(r"[\s,]+", contact.name), *contact.local_part.split(".")]:
                self._part[_key(word)].setdefault(address, contact)

    def fits(self, name: str) -> list[Contact]:
        """Those with this whole name or this part before the @, else with it as one name."""
        key = _key(name)
        return list((self._whole.get(key) or self._part.get(key) or {}).values()) if key else []


def checked(contact: Contact) -> Contact:
    """The contact with a sound address. A bare name gets one that can reach nobody."""
    if not contact.address:
        is_plain = _ADDRESS.fullmatch(f"{contact.name}@{STAND_IN_DOMAIN}")
        local_part = contact.name if is_plain else f'"{contact.name}"'
        contact = Contact("", f"{local_part}@{STAND_IN_DOMAIN}")
    if not _ADDRESS.fullmatch(contact.address) or not str(contact).isprintable():
        raise ToolError(f"{str(contact)!r} is not an address. Write it like ann@example.com.")
    return contact


def _key(name: str) -> str:
    """The same for "Ann Lee", "Lee, Ann" and "ann.lee"."""
    return " ".join(sorted(re.findall(r"[^\W_]+", name.casefold())))


def _quoted(name: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", name)
    return f'"{escaped}"' if re.search(r'[(),.:;<>@\[\\\]"]', name) else name


def _unquoted(name: str) -> str:
    is_quoted = len(name) > 1 and name[0] == name[-1] == '"'
    return re.sub(r"\\(.)", r"\1", name[1:-1]) if is_quoted else name
