"""The little grammar that matching needs: clauses, labels, and the link before each value."""

import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from legomem.memory.workflow import Parameter
from legomem.nodes.replay.terms import Term, singular, terms

_EDGE = Term("", ("joins",))
_COUNTED = {"row", "rows", "line", "lines", "entry", "entries", "record", "records"}
_MOMENT = {"day", "time"}


@dataclass(frozen=True, eq=False)
class Clause:
    terms: list[Term]
    is_added: bool
    """Whether "and" or "then" comes before it."""

    @property
    def slots(self) -> list[str]:
        return [term.slot for term in self.terms if term.slot]

    @property
    def acts(self) -> list[Term]:
        return [term for term in self.terms if term.within("acts")]


class Sentence:
    """`files` has the value of each file or folder parameter. Words in `idle` are passed over."""

    def __init__(
        self,
        pattern: str,
        parameters: Sequence[Parameter],
        files: Mapping[str, str],
        idle: Collection[str] = (),
    ) -> None:
        self._pattern = pattern.casefold()
        self._parameters = {each.name: each for each in parameters}
        self._files = files
        self.last_file = ["", *files][-1]
        kept = (t for t in terms(pattern) if not (t.within("filler") or singular(t.text) in idle))
        self._terms = [_EDGE, *kept, _EDGE]
        self.acts = [term for term in self._terms if term.within("acts")]
        self.has_wish = any(term.within("wishes") for term in self._terms)
        self.labelled: set[str] = set()
        self._drop_labels()

        self.clauses = list(self._split())
        self.words = [t for each in self.clauses for t in each.terms if self._counts(t, each)]
        """What is left to explain."""
        self.links: dict[str, list[str]] = defaultdict(list)
        for at, term in enumerate(self._terms):
            if self._kind(at):
                self.links[term.slot].append(self._link(at))

    @property
    def is_a_question(self) -> bool:
        openers = (each.terms[0].text for each in self.clauses if not each.is_added)
        return any(word in ("is", "are", "has", "have") for word in openers)

    @property
    def names_an_outcome(self) -> bool:
        """As in "I need it in ..." and "... into new.xlsx", which need no verb."""
        made = any(each.kind == "new_file" for each in self._parameters.values())
        words = {term.text for term in self._terms}
        return (
            self.has_wish
            or "into" in words
            or (made and bool(words & {"to", "as", "new", "named", "called"}))
        )

    def position(self, name: str) -> int:
        return self._terms.index(Term(f"<{name}>"))

    def around(self, word: Term) -> tuple[list[str], list[str]]:
        """What stands before each use of a word, and what after it."""
        row = [term for term in self._terms if term in (_EDGE, word) or not term.is_plain]
        marks = [next(iter(term.within("acts")), term.text) for term in row]
        places = [at for at, term in enumerate(row) if term == word]
        return [marks[at - 1] for at in places], [marks[at + 1] for at in places]

    def opens_a_file(self, word: Term) -> bool:
        """As in "update x.xlsx: delete ...", where the first verb says nothing."""
        after = (b for a, b in itertools.pairwise(self._terms) if a == word)
        return word.senses[:1] == ("acts:set",) and all(t.slot in self._files for t in after)

    @property
    def counts_things(self) -> bool:
        """As in "add 3 rows", where the number is no value."""
        pairs = enumerate(self._terms[1:])
        return any(self._kind(at) == "number" and term.text in _COUNTED for at, term in pairs)

    def is_source(self, name: str) -> bool:
        """As in "from the table in x.xlsx"."""
        at = self.position(name)
        link, noun = self._terms[max(at - 3, 0)], self._terms[at - 2]
        return link.link in ("from", "to", "with") and "things:row" in noun.senses

    def file_meant(self, term: Term, clause: Clause) -> str:
        """Which file "the sheet" is: one in its clause, else the last. "Ann's sheet" is none."""
        for owner in re.findall(rf"<(\w+)>(?:['\u2019]s)? {re.escape(term.text)}\b", self._pattern):
            if owner not in self._files:
                return ""
        before = [a for a, b in itertools.pairwise(clause.terms) if b is term]
        # Away from its name, a folder may be any folder. A sheet that is deleted is not its file.
        if "containers:/" in term.senses or any(map(_adds_or_deletes, before)):
            return ""
        names = (name for name in [*clause.slots, self.last_file] if name in self._files)
        return next((name for name in names if _is_container_of(term, self._files[name])), "")

    def _split(self) -> list[Clause]:
        clauses, is_added = [], False
        breaks = itertools.groupby(self._terms, lambda t: t.link == "and" or "joins" in t.senses)
        for is_break, group in breaks:
            if is_break:
                is_added = any(term.text[:1].isalpha() for term in group)
            else:
                clauses.append(Clause(list(group), is_added))
        return clauses

    def _counts(self, term: Term, clause: Clause) -> bool:
        row = [_EDGE, *clause.terms, _EDGE]
        at = next(at for at, each in enumerate(row) if each is term)
        if term.link == "every":  # every mention is what a replacement means; every sheet is more
            return not (row[at + 1].slot or {"things:text", "things:row"} & set(row[at + 1].senses))
        if term.link in ("under", "by"):  # before anything but a value, a position or a grouping
            return not any(each.slot for each in row[at + 1 : at + 2])
        return not (term.slot or term.is_plain or self.file_meant(term, clause))

    def _drop_labels(self) -> None:
        """A label is explained only beside its own value. The links between them go with it."""
        gone: set[int] = set()
        for at, term in enumerate(self._terms):
            if term.slot or (term.is_plain and not term.within("labels")):
                continue
            before, after = self._value_before(at), self._value_after(at)
            sides = [after, before]
            if self._kind(before) == self._kind(after):
                # In "3 price 2" the label is of what follows, in "3 as price: 2" of what precedes.
                sides = [before if before < at - 1 else after]
            for place in sides:
                if self._labels(term, name := self._terms[place].slot):
                    gone.update(range(min(at, place + 1), max(at + 1, place)))
                    gone.update(n for n in [at + 1] if "things:column" in self._terms[n].senses)
                    self.labelled |= {name} - self._files.keys()
                    break
        self._terms = [
            term
            for at, term in enumerate(self._terms)
            if at not in gone or (term.link == "at" and self._kind(at + 1) in _MOMENT)
        ]

    def _value_before(self, at: int) -> int:
        """The place of the value in "3 units" or "3 under Quantity". 0 if there is none."""
        is_tied = self._terms[at - 1].text in ("as", "in", "under", "is", "for")
        name = self._terms[at - 1 - is_tied].slot
        return at - 1 - is_tied if name and not (is_tied and name in self._files) else 0

    def _value_after(self, at: int) -> int:
        """The place of the value in "price: 3" or "starting at 9:00". 0 if there is none."""
        leads = ("of", "at", "on", "for", "to") if self._terms[at].within("labels") else ()
        for place, term in enumerate(self._terms[at + 1 : at + 4], at + 1):
            if term.slot:
                return place
            is_amount = term.text == "of" and self._kind(place + 1) == "number"
            is_glue = term.within("pauses") or term.within("wishes") or term.link == "is"
            if not (is_amount or is_glue or term.text in leads):
                break
        return 0

    def _labels(self, term: Term, name: str) -> bool:
        if name in self._files:
            return _is_container_of(term, self._files[name])
        labels = self._parameters[name].labels if name in self._parameters else []
        heads = (each for label in labels for each in terms(label.rpartition("_")[2]))
        senses = {sense for each in heads for sense in each.within("labels")[:1]}
        return singular(term.text) in map(singular, labels) or not senses.isdisjoint(term.senses)

    def _link(self, at: int) -> str:
        """A day and its time share one. Before both, "for" is the link `when`."""
        if self._terms[at + 1].link == "whose":
            return "whose"
        link, place = "", at - 1
        if self._terms[place].link == "is" and self._terms[place - 1].link == "and":
            return ""  # "... and call it X"
        if self._kind(at) == "file" and _adds_or_deletes(self._terms[place]):
            return "object"
        while self._is_passed_over(self._terms[place], self._kind(at)):
            place -= 1
        if self._kind(at) in _MOMENT and "things:event" in self._terms[at - 1].senses:
            place = at - 1  # in "to my calendar Friday", the link is the calendar's
        if self._terms[place].link not in ("", "whose"):
            link, place = self._terms[place].link, place - 1
        place -= self._terms[place].text == ","
        if link in ("", "at") and {self._kind(at), self._kind(place)} == _MOMENT:
            return self._link(place)
        ahead = (n for n, t in enumerate(self._terms) if n > at and t.text not in ("at", "on", ","))
        return (
            "when"
            if link == "of" and {self._kind(at), self._kind(next(ahead))} == _MOMENT
            else link
        )

    def _is_passed_over(self, term: Term, kind: str) -> bool:
        is_noun = (term.within("things") or term.within("containers")) and not term.within("acts")
        return bool(is_noun) or term.link == "is" or (term.link == "every" and kind == "text")

    def _kind(self, at: int) -> str:
        name = self._terms[at].slot
        return self._parameters[name].kind if name in self._parameters else ""


def _adds_or_deletes(term: Term) -> bool:
    return term.within("acts")[:1] in (["acts:add"], ["acts:delete"])


def _is_container_of(term: Term, name: str) -> bool:
    ending = "/" if name.endswith("/") else PurePosixPath(name).suffix.lower()
    endings = {each for sense in term.within("containers") for each in sense.split(":")[1].split()}
    return ending in endings or ("*" in endings and ending != "/")
