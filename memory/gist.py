"""A request without its particulars.

Embeddings follow the topic, but a procedure carries over by the form of the work: "Set Tom's cost
to 50 in trips.xlsx" should find another update of a sheet, not another question about costs.
"""

import re

_PARTICULAR = re.compile(
    r'(?P<text>"[^"\n]*"|“[^”\n]*”)'
    r"|(?P<address>(?<!\S)\S+@\S*\w)"
    r"|(?<![\w/-])[\w/-]+\.(?P<ending>[a-z]{3,4})\b"
    r"|\d(?:[\d:.,/-]*\d)?"
    r"|(?<=[^.!?]\s)[A-Z][a-z]+\b"
)


def gist(text: str) -> str:
    def general(match: re.Match[str]) -> str:
        return f"{match['ending']} file" if match["ending"] else match.lastgroup or "X"

    # In a text of mostly capitalised words, capitals do not mark names.
    headline = sum(word.istitle() for word in text.split()) > 0.7 * len(text.split())
    return _PARTICULAR.sub(general, text.lower() if headline else text)


def shared_particulars(query: str, text: str) -> float:
    """The share of the query's files, names and values that the text has too."""
    ours, theirs = ({m[0].casefold() for m in _PARTICULAR.finditer(each)} for each in (query, text))
    return len(ours & theirs) / (len(ours) or 1)
