"""Passwords, keys and card numbers are kept out of the bank."""

import os
import re
from collections.abc import Iterator
from typing import Any

MARK = "[secret]"
_NAMED = r"pass(?:word|code|phrase|wd)|pin|secret|token|api[ _-]?key|access[ _-]?key"
_PATTERNS = [
    re.compile(each)
    for each in (
        rf"(?i)\b(?:{_NAMED})\b(?: (?:for|of|to) [\w.@ -]{{1,40}}?)?\s*(?:is now\b|is\b|[:=])\s*"
        r"""["'“]?(?P<secret>[^\s"'”]*[^\s"'”.,;)])""",
        rf"(?i)\b(?:{_NAMED}) [\"'“]?(?P<secret>(?=[^\s.,]*\d)[^\s\"'”]{{3,}}[^\s\"'”.,;)])",
        r"\b(?P<secret>(?:[sr]k|gh[pousr]|github_pat|xox[abprs]|lsv2|hf|glpat)[-_][\w-]{16,})",
        r"\b(?P<secret>(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)",
        r"(?i)\bbearer (?P<secret>[\w.~+/=-]{16,})",
        r"://[^\s:/@]+:(?P<secret>[^\s@]+)@",
        r"(?s)(?P<secret>-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*-----|$))",
    )
]
_CARD = re.compile(r"(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){9,15}(?![\w-])")
_SECRET_NAME = re.compile(rf"(?i)(?:^|[_ ])(?:{_NAMED})$")
MIN_CHARS = 4
# Only these fields of a record hold words of users or models. A password may well be "active".
_FREE_TEXT = {
    *("request", "why", "checks", "text", "says", "evidence", "occasion", "files", "think", "args"),
    *("observation", "observations", "description", "instruction", "context", "final_answer"),
    "reflections",
}


def secrets_in(value: Any) -> set[str]:
    """Anywhere in a text or in JSON. The process's own keys and passwords count too."""
    own = [text for name, text in os.environ.items() if _SECRET_NAME.search(name) and len(text) > 7]
    found: set[str] = set()
    for name, text in _texts(value):
        found.update(match["secret"] for each in _PATTERNS for match in each.finditer(text))
        found.update(filter(_is_card, _CARD.findall(text)))
        found.update(each for each in own if each in text)
        found.update([text] if _SECRET_NAME.search(name) else [])
    return {
        each for each in found if len(each) >= MIN_CHARS and not each.startswith(("$r", "[", "<"))
    }


def redacted(value: Any) -> Any:
    """A secret that is named in one place is removed from all."""
    found = sorted(secrets_in(value), key=len, reverse=True)
    pattern = re.compile("|".join(rf"(?<!\w){re.escape(each)}(?!\w)" for each in found))

    def clean(part: Any, is_free: bool) -> Any:
        if isinstance(part, dict):
            return {key: clean(item, is_free or key in _FREE_TEXT) for key, item in part.items()}
        if isinstance(part, list):
            return [clean(item, is_free) for item in part]
        return pattern.sub(MARK, part) if is_free and isinstance(part, str) else part

    return clean(value, isinstance(value, str)) if found else value


def _texts(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        yield from (each for key, item in value.items() for each in _texts(item, key))
    elif isinstance(value, list):
        yield from (each for item in value for each in _texts(item, name))
    elif isinstance(value, str):
        yield name, value


def _is_card(text: str) -> bool:
    digits = [int(each) for each in reversed(re.sub(r"\D", "", text))]
    return sum(sum(divmod(digit * (1 + at % 2), 10)) for at, digit in enumerate(digits)) % 10 == 0
