"""A request as a row of terms: its parameters, and its words with the senses that they can have."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import yaml

_TOKEN = re.compile(r"<[\w.]+>|\$r\d+|(?<![\w'])'s\b|->|[^\W_]+(?:['-][^\W_]+)*|\S")
_PLAIN = {"filler", "wishes", "joins", "pauses", "links", "look"}
_DETERMINERS = {"a", "an", "the", "my", "our", "that", "this", "any", "'s"}
LONGEST_PHRASE = 6


class _Noun(str):
    """A word that follows a determiner."""


@dataclass(frozen=True)
class Term:
    text: str
    senses: tuple[str, ...] = ()
    """Each is a section of the lexicon, then any group in it: `acts:sum`. The main one first."""

    @property
    def slot(self) -> str:
        """The name of the parameter that it stands for."""
        return self.text[1:-1] if len(self.text) > 2 and self.text[0] == "<" else ""

    def within(self, section: str) -> list[str]:
        return [each for each in self.senses if each.partition(":")[0] == section]

    @property
    def link(self) -> str:
        return next((each.partition(":")[2] for each in self.within("links")), "")

    @property
    def is_plain(self) -> bool:
        """Whether it only holds a sentence together."""
        return any(each.partition(":")[0] in _PLAIN for each in self.senses)


@functools.lru_cache(maxsize=4096)
def terms(text: str) -> tuple[Term, ...]:
    """Without articles. Of phrases that overlap, the earlier and then the longer wins."""
    tokens = _tokens(text)
    marked = (_Noun(b) if a in _DETERMINERS else b for a, b in itertools.pairwise(["", *tokens]))
    words = _joined_to_particles([each for each in marked if each not in _sections()["articles"]])
    found = []
    while words:
        size = _phrase_size(words)
        if size > 1 and _phrase_size(words[size - 1 :]) > 1 and _is_phrase(words[: size - 1]):
            size -= 1  # "can you get rid of" is not "can you get"
        term = Term(phrase := " ".join(words[:size]), _lexicon().get(phrase, ()))
        if isinstance(words[0], _Noun) and term.within("things"):  # "the mail" sends nothing
            term = Term(phrase, tuple(s for s in term.senses if s not in term.within("acts")))
        words = words[size:]
        if not (phrase == "by" and "inflected" in _lexicon().get("".join(words[:1]), ())):
            found.append(term)
    return tuple(found)


def implied_by(name: str) -> set[str]:
    """The senses that go with the name of an agent, a tool or a kind of parameter."""
    return {sense for sense, names in _sections()["implies"].items() if name in names}


def is_known(word: str) -> bool:
    return not (words := _words(word)) or " ".join(words) in _lexicon()


@functools.lru_cache(maxsize=4096)
def singular(text: str) -> str:
    return " ".join(_words(text)).removesuffix("s")


def _tokens(text: str) -> list[str]:
    plain = re.sub(r"_(?![^<>]*>)", " ", text.casefold().replace("\u2019", "'"))
    return _TOKEN.findall(plain)


def _words(text: str) -> list[str]:
    return [token for token in _tokens(text) if token not in _sections()["articles"]]


def _is_phrase(words: Sequence[str]) -> bool:
    return " ".join(words) in _lexicon()


def _phrase_size(words: Sequence[str]) -> int:
    sizes = range(min(LONGEST_PHRASE, len(words)), 1, -1)
    return next((size for size in sizes if _is_phrase(words[:size])), 1)


def _joined_to_particles(words: list[str]) -> list[str]:
    """Turns "take Ann out" into "take out Ann"."""
    start = 0
    for at, word in enumerate(words):
        if word == "and" or word in _sections()["joins"]:
            start = at
        elif word in _sections()["particles"]:
            verbs = (n for n in range(at - 1, start - 1, -1) if _is_phrase([words[n], word]))
            words.insert(next(verbs, at - 1) + 1, words.pop(at))
    return words


@functools.cache
def _sections() -> dict[str, Any]:
    source = files("legomem.nodes.replay") / "lexicon.yaml"
    sections: dict[str, Any] = yaml.load(source.read_bytes(), yaml.BaseLoader)
    return sections


@functools.cache
def _lexicon() -> dict[str, tuple[str, ...]]:
    lexicon: dict[str, tuple[str, ...]] = {}
    for section, content in _sections().items():
        groups = content if isinstance(content, dict) else {"": content}
        for group, phrases in groups.items() if section not in ("irregular", "implies") else []:
            for phrase in phrases:
                lexicon[phrase] = (*lexicon.get(phrase, ()), f"{section}:{group}".rstrip(":"))
    for phrase, senses in list(lexicon.items()):
        if acts := tuple(each for each in senses if each.startswith("acts:") or each == "look"):
            for form, marks in _inflected(phrase):
                lexicon.setdefault(form, (*acts, "inflected", *marks))
    return lexicon


def _inflected(phrase: str) -> Iterator[tuple[str, list[str]]]:
    """Some of the forms are no words, which does no harm."""
    verb, space, rest = phrase.partition(" ")
    for stem in (verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb)):
        yield f"{stem}ing{space}{rest}", []
        yield f"{stem}ed{space}{rest}", ["participle"]
    if participle := _sections()["irregular"].get(verb):
        yield f"{participle}{space}{rest}", ["participle"]
