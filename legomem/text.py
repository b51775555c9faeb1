"""How every layer shortens a text, and finds words, references and file names in it."""

import keyword
import re
from collections.abc import Iterable, Sequence

REFERENCE = re.compile(r"(?<!\$)\$r\d+\b")
"""The name of a result, such as `$r1`. `$$r1` is the literal text."""

FILE_NAME = re.compile(r"(?<![\w@./-])[\w/-]+\.(?P<ending>[A-Za-z]{3,4})\b")
"""A file's name or path without spaces, but not the host in a mail address."""

ADDRESS = re.compile(r"\w[\w.+'-]*@[\w.-]*\w")
"""A mail address."""

QUOTATION = re.compile(r"\"[^\"]+\"|“[^”]+”|(?<!\w)'[^'\n]+'(?!\w)|\u2018[^\u2019]+\u2019(?!\w)")
"""Words with the quotation marks around them."""

FIELD = re.compile(r"\{[^{}]+\}")
"""A place for a row's cell, such as `{Name}`."""

PROSE_ARGUMENTS = (
    "text",
    "markdown",
    "body",
    "subject",
    "title",
    "description",
    "location",
    "new",
    "message",
    "content",
    "comment",
    "note",
    "table",
    "add_rows",
    "set_cells",
    "entries",
)
"""People read these, so a value goes into their text as its cell shows it. Tools read the rest."""

_WORD = re.compile(r"[^\W_]+")
_LETTERS = re.compile(r"[^\W\d_]+")


def words(text: str, *, digits: bool = True) -> list[str]:
    """Split a text into lower-case words. Without `digits`, a digit parts words as a space does."""
    return (_WORD if digits else _LETTERS).findall(text.casefold())


def stems(text: str, *, digits: bool = True) -> set[str]:
    """Return a text's words without a plural s."""
    return {word.removesuffix("s") for word in words(text, digits=digits)}


def file_names(text: str, existing: Sequence[str]) -> list[str]:
    """Return the files that a text names. Existing ones come first, as a name may hold spaces."""
    found = []
    for name in sorted((name for name in existing if name in text), key=len, reverse=True):
        text, count = re.subn(rf"(?<![A-Za-z0-9_/-]){re.escape(name)}(?![A-Za-z0-9])", " ", text)
        if count:
            found.append(name)
    return [*found, *(match[0] for match in FILE_NAME.finditer(text))]


def has_field(arguments: Iterable[object]) -> bool:
    """Tell whether any of a call's arguments has a place for a row's cell."""
    return bool(FIELD.search(str(list(arguments))))


def whole_words(text: str, *, any_case: bool = True) -> re.Pattern[str]:
    """Match a text where it is not part of a longer word or number."""
    pattern = rf"(?<![^\W_])(?<!\d[.,:-]){re.escape(text)}(?![^\W_]|(?<=\d)[.,:-]\d)"
    return re.compile(pattern, re.IGNORECASE if any_case else 0)


def shortened(text: str, chars: int, remark: str = "") -> str:
    """Return a text cut after so many characters. A cut ends in dots, and the remark if any."""
    if len(text) <= chars:
        return text
    start = f"{text[:chars]} ..."
    return f"{start} ({remark})" if remark else start


def identifier(name: str) -> str:
    """Return a name as a program spells it: `get-order` as `get_order`, and `from` as `from_`."""
    spelt = re.sub(r"\W|^(?=\d)", "_", name)
    return f"{spelt}_" if keyword.iskeyword(spelt) else spelt


def jaccard(ours: set[str], theirs: set[str]) -> float:
    """Return the share of their words that two sets have in common."""
    return len(ours & theirs) / (len(ours | theirs) or 1)
