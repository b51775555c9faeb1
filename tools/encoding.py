"""Text files as people save them."""

import codecs

from charset_normalizer import from_bytes

from legomem.errors import ToolError

# UTF-32 LE's mark starts with UTF-16 LE's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(name: str, data: bytes) -> tuple[str, str]:
    """The text, and the encoding to save it back in."""
    encoding = next((_MARKS[mark] for mark in _MARKS if data.startswith(mark)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        guess = from_bytes(data).best()
        if guess is None:
            raise ToolError(f"{name} is not text in any known encoding.") from None
        text, encoding = str(guess), guess.encoding
    if "\0" in text:
        raise ToolError(f"{name} is not a text file.")
    return text, encoding
