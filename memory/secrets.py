"""Passwords, keys and card numbers are kept out of the bank."""

import os
import re
from collections.abc import Iterator
from typing import Any

MARK = "[secret]"
MIN_CHARS = 4
MIN_ENVIRONMENT_CHARS = 8

_KEYWORD = r"pass(?:word|code|phrase|wd)|pin|secret|token|api[ _-]?key|access[ _-]?key"
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        # A value that a keyword announces, as in "the password for the portal is ...".
        rf"(?i)\b(?:{_KEYWORD})\b(?: (?:for|of|to) [\w.@ -]{{1,40}}?)?\s*(?:is now\b|is\b|[:=])\s*"
        r"""["'“]?(?P<secret>[^\s"'”]*[^\s"'”.,;)])""",
        # "PIN 4711": with nothing between them, the value must have a digit.
        rf"(?i)\b(?:{_KEYWORD}) [\"'“]?(?P<secret>(?=[^\s.,]*\d)[^\s\"'”]{{3,}}[^\s\"'”.,;)])",
        # Keys that begin with their provider's prefix.
        r"\b(?P<secret>(?:[sr]k|gh[pousr]|github_pat|xox[abprs]|lsv2|hf|glpat)[-_][\w-]{16,})",
        # AWS keys, Google keys and JSON web tokens.
        r"\b(?P<secret>(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)",
        r"(?i)\bbearer (?P<secret>[\w.~+/=-]{16,})",
        # The password in a URL.
        r"://[^\s:/@]+:(?P<secret>[^\s@]+)@",
        r"(?s)(?P<secret>-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*-----|$))",
    )
]
_CARD = re.compile(r"(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){9,15}(?![\w-])")
_SECRET_NAME = re.compile(rf"(?i)(?:^|[_ ])(?:{_KEYWORD})$")
# A reference, a mark or a workflow's parameter only stands for a value.
_PLACEHOLDER_STARTS = ("$r", "[", "<")
# Only these fields of a record hold words of users or models. A password may well be "active".
_FREE_TEXT = {
    "request", "why", "checks", "text", "says", "evidence", "occasion", "files", "think", "args",
    "observation", "observations", "description", "instruction", "context", "final_answer",
    "reflections", "quote", "scope", "report", "follow_ups", "paraphrases", "changes",
}  # fmt: skip


def secrets_in(value: Any) -> set[str]:
    """Find the secrets in a text or in JSON. The process's own keys and passwords count too."""
    own_secrets = _environment_secrets()
    found: set[str] = set()
    for field, text in _texts(value):
        for pattern in _PATTERNS:
            found.update(match["secret"] for match in pattern.finditer(text))
        found.update(number for number in _CARD.findall(text) if _passes_luhn_check(number))
        found.update(secret for secret in own_secrets if secret in text)
        if _SECRET_NAME.search(field):
            found.add(text)
    return {
        secret
        for secret in found
        if len(secret) >= MIN_CHARS and not secret.startswith(_PLACEHOLDER_STARTS)
    }


def redacted(value: Any) -> Any:
    """Return a text or JSON with secrets masked. One that is named in one place goes from all."""
    longest_first = sorted(secrets_in(value), key=len, reverse=True)
    if not longest_first:
        return value
    pattern = re.compile("|".join(rf"(?<!\w){re.escape(secret)}(?!\w)" for secret in longest_first))
    return _masked(value, pattern, is_free_text=isinstance(value, str))


def _masked(value: Any, secrets: re.Pattern[str], is_free_text: bool) -> Any:
    if isinstance(value, dict):
        return {
            field: _masked(item, secrets, is_free_text or field in _FREE_TEXT)
            for field, item in value.items()
        }
    if isinstance(value, list):
        return [_masked(item, secrets, is_free_text) for item in value]
    if is_free_text and isinstance(value, str):
        return secrets.sub(MARK, value)
    return value


def _environment_secrets() -> list[str]:
    return [
        text
        for name, text in os.environ.items()
        if _SECRET_NAME.search(name) and len(text) >= MIN_ENVIRONMENT_CHARS
    ]


def _texts(value: Any, field: str = "") -> Iterator[tuple[str, str]]:
    """Yield each text in a JSON value, after the name of the field that holds it."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _texts(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, field)
    elif isinstance(value, str):
        yield field, value


def _passes_luhn_check(number: str) -> bool:
    """Tell whether a number ends in the check digit that a payment card's would."""
    from_the_right = [int(digit) for digit in reversed(re.sub(r"\D", "", number))]
    total = sum(from_the_right[::2])
    for digit in from_the_right[1::2]:
        tens, ones = divmod(2 * digit, 10)
        total += tens + ones
    return total % 10 == 0
