"""Whether a request says what a learned wording said, and nothing else.

Both come as patterns, with `<name>` in place of each value. Whatever is not explained is an
objection, so no list of dangerous words has to be complete.
"""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from legomem.memory.workflow import Parameter
from legomem.nodes.replay.sentence import Clause, Sentence
from legomem.nodes.replay.terms import Term, singular
from legomem.nodes.replay.vocabulary import Vocabulary

# For each kind of value, the groups of links that can take each other's place before it.
ALIKE = {
    "file": [{"", "of", "at", "from", "whose", "using"}, {"", "at", "to"}],
    "new_file": [{"", "at", "to", "under"}],
    "folder": [{"at", "to", "under"}],
    "column": [{"", "of", "at", "from", "under", "every"}],
    "cell": [{"", "of", "at", "with", "whose", "under"}],
    "person": [{"", "to"}, {"of", "whose"}],
    "text": [{"", "of", "at"}],
    "number": [{"", "of", "at", "to", "with"}],
    "minutes": [{"", "of"}],
    "day": [{"", "at", "of", "when"}],
    "time": [{"", "at", "of", "when"}],
}
FIRST_OF_TWO, SECOND_OF_TWO = {"", "from"}, {"to", "with", "of"}
MAKING = {"acts:create", "acts:convert", "acts:book"}
PUTTING = MAKING | {"acts:add", "acts:set", "acts:move"}


@dataclass(frozen=True)
class Comparison:
    vocabulary: Vocabulary
    asked: Sentence
    learned: Sentence
    rivals: Collection[tuple[str, str]]
    """The pairs of parameters that could take each other's value, in the workflow's order."""
    columns: Collection[str]
    """Of the files in question. Such a word is never idle."""

    def objection(self) -> str:
        checks = self._extra, self._missing, self._mood, self._jobs, self._roles, self._order
        return next(itertools.chain.from_iterable(check() for check in checks), "")

    def _extra(self) -> Iterator[str]:
        columns = set(map(singular, self.columns))
        for term in self.asked.words:
            if "acts:set" in term.senses and "old" in self.asked.labelled:
                continue  # "put B in place of A"
            if _is_literal(term) or singular(term.text) in columns:
                around = zip(self.asked.around(term), self.learned.around(term), strict=True)
                explained = any(set(here) & set(there) for here, there in around)
            else:
                shared = self.vocabulary.senses.intersection(term.senses)
                explained = bool(shared) or self.asked.opens_a_file(term)
            if not explained:
                yield f'nothing explains "{term.text}"'

    def _missing(self) -> Iterator[str]:
        for term in filter(_is_literal, self.learned.words):
            if self.asked.words.count(term) != self.learned.words.count(term):
                yield f'it does not say "{term.text}" as the learned request did'
        for act in self._acts:
            puts = self.vocabulary.acts_of(act) & self.vocabulary.of_tools & PUTTING
            if not ((puts and self.asked.names_an_outcome) or self._saying(act, self.asked.acts)):
                yield f'it does not ask to "{act.text}"'

    def _mood(self) -> Iterator[str]:
        """The same words can ask whether the work is done, or say that it is."""
        if self.asked.is_a_question and not self.learned.is_a_question:
            yield "it asks about the work"
        if self.asked.counts_things and not self.learned.counts_things:
            yield "one of its numbers counts rows"
        verbs = [term for act in self._acts for term in self._saying(act, self.asked.acts)]
        if verbs and all("participle" in term.senses for term in verbs) and not self.asked.has_wish:
            yield "it may say that the work is done"

    def _jobs(self) -> Iterator[str]:
        """A second job can be made of known words: "... and delete the file"."""
        ours, theirs = (
            sum(self._is_idle(clause, each) for clause in each.clauses)
            for each in (self.asked, self.learned)
        )
        if ours > theirs:
            yield "one of its clauses asks for something more"
        for act in self._acts:
            ours, theirs = (
                sum(bool(c.slots and self._saying(act, _orders(c, each))) for c in each.clauses)
                for each in (self.asked, self.learned)
            )
            if ours > max(theirs, 1) and not self.vocabulary.acts_of(act) & MAKING:
                yield f'it asks to "{act.text}" twice'

    def _is_idle(self, clause: Clause, sentence: Sentence) -> bool:
        """Whether a clause with no value is more than a part of the one job."""
        others = (term for each in sentence.clauses if each is not clause for term in each.acts)
        if clause.slots or self._said_in(clause.acts) - self._said_in(others):
            return False
        if not clause.acts:
            return clause.is_added
        # "... and send it" repeats the job, while "... and send a mail" is another.
        nouns = (t for t in clause.terms if not (t.is_plain or t.within("acts")))
        kinds = {self.vocabulary.kinds.get(sentence.file_meant(t, clause), t.text) for t in nouns}
        done = {sense for term in clause.acts for sense in term.senses} & self.vocabulary.of_tools
        is_repeat = done & (PUTTING | {"acts:send", "acts:replace"}) and not (
            len(clause.acts) > 1 and "acts:sum" not in done
        )
        return not (is_repeat and kinds <= {"new_file", "new"})

    def _roles(self) -> Iterator[str]:
        asked, learned = self.asked, self.learned
        groups = {each.name: self._alike(each) for each in self.vocabulary.workflow.parameters}
        for pair in self.rivals:
            if asked.labelled & set(pair):
                groups |= {name: [groups[name][0] | SECOND_OF_TWO] for name in pair}
            if set(pair) - (asked.links.keys() & learned.links.keys()) or asked.labelled & set(
                pair
            ):
                continue
            first, second = sorted(pair, key=learned.position)
            in_order = asked.position(first) < asked.position(second)
            if not in_order or (learned.labelled & set(pair) and (first, second) != pair):
                yield f"it is unclear which value is the {first} and which the {second}"
            groups[first] = [FIRST_OF_TWO | {*learned.links[first]} & {"of", "at"}]
            is_text = self.vocabulary.kinds[second] == "text"  # "by 5" is not "to 5"
            groups[second] = [*groups[second], SECOND_OF_TWO | ({"by"} if is_text else set())]
        for name, links in asked.links.items():
            known = learned.links.get(name, [""])
            alike = {link for group in groups[name] if group & set(known) for link in group}
            labelled = {"", "with", "using", "under", "and"} if name in asked.labelled else set()
            unlabelled = {""} if name in learned.labelled else set()
            if set(links) - {*known, *alike, *labelled, *unlabelled} or self._is_read_from(name):
                yield f"the {name} has another role in it"

    def _alike(self, parameter: Parameter) -> list[set[str]]:
        kind, kinds = parameter.kind, self.vocabulary.kinds.values()
        if parameter.single:
            return [ALIKE[kind][0] - {"under"}]  # that would be the next row
        if kind in ("day", "time") and "acts:move" in self.vocabulary.of_tools:
            # "at" would say which event is meant, unless the time is called new.
            is_new = any(term.text.startswith("new ") for term in self.asked.acts)
            return [{"to", "when", *(("", "at") if is_new else ())}]
        if kind in ("day", "time") and "minutes" in kinds:
            return [ALIKE[kind][0] | {"from"}]
        if kind == "cell":
            return [ALIKE[kind][0] | {"every"}]
        return ALIKE[kind][: 1 if kind == "file" and "new_file" in kinds else None]

    def _is_read_from(self, name: str) -> bool:
        """As the new file is in "add up the amounts in new.docx"."""
        if self.vocabulary.kinds[name] != "new_file" or "at" not in self.asked.links[name]:
            return False
        if self.asked.is_source(name):
            return True
        acts = (term for each in self.asked.clauses if name in each.slots for term in each.acts)
        senses = {sense for term in acts for sense in term.senses}
        return bool(senses) and not (
            senses & {*PUTTING, "acts:copy", "acts:send"} or self.asked.has_wish
        )

    def _order(self) -> Iterator[str]:
        """Two changes can be asked for in another order, or each on the other's object."""
        if self.vocabulary.writes < 2:
            return
        asked, learned = self.asked, self.learned
        if self._sequence(asked) not in itertools.combinations(
            self._sequence(learned), len(self._sequence(asked))
        ):
            yield "it asks for the steps in another order"
        for clause in asked.clauses:
            for name in _named_in(clause, asked) - {asked.last_file}:
                homes = (each for each in learned.clauses if name in _named_in(each, learned))
                theirs = self._said_in(term for each in homes for term in each.acts)
                ours = self._said_in(clause.acts)
                if ours and not ours & theirs and theirs & self._said_in(asked.acts):
                    yield f"the {name} belongs to another step in it"

    def _sequence(self, sentence: Sentence) -> tuple[frozenset[str], ...]:
        """The acts in the order in which they are ordered. "Made from" is no order."""
        orders = (term for term in sentence.acts if "inflected" not in term.senses)
        return tuple(dict.fromkeys(each for t in orders for each in self._said_in([t])))

    @cached_property
    def _acts(self) -> list[Term]:
        return [term for term in self.learned.words if self.vocabulary.acts_of(term)]

    def _saying(self, act: Term, among: Iterable[Term]) -> list[Term]:
        return [term for term in among if self.vocabulary.stands_for(term, act)]

    def _said_in(self, among: Iterable[Term]) -> set[frozenset[str]]:
        """The learned acts that these words ask for, each as its senses."""
        among = list(among)
        return {frozenset(self.vocabulary.acts_of(a)) for a in self._acts if self._saying(a, among)}


def _is_literal(term: Term) -> bool:
    """Whether only the same word in the same place explains it."""
    return not any(map(term.within, ("acts", "things", "containers")))


def _orders(clause: Clause, sentence: Sentence) -> list[Term]:
    """Without "update x.xlsx", and without the likes of "a new row", which name no verb."""
    is_noun = re.compile(r"(new|next|extra) ").match
    return [t for t in clause.acts if not (sentence.opens_a_file(t) or is_noun(t.text))]


def _named_in(clause: Clause, sentence: Sentence) -> set[str]:
    return {*clause.slots, *(sentence.file_meant(term, clause) for term in clause.terms)} - {""}
