"""The senses that a workflow explains: those of its wordings, its tools and its parameters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from legomem.memory.workflow import Workflow
from legomem.nodes.replay.terms import Term, implied_by, terms


@dataclass(frozen=True)
class Vocabulary:
    workflow: Workflow

    @cached_property
    def kinds(self) -> dict[str, str]:
        return {each.name: each.kind for each in self.workflow.parameters}

    @property
    def writes(self) -> int:
        return sum(step.changes for step in self.workflow.steps)

    @cached_property
    def of_tools(self) -> set[str]:
        steps = self.workflow.steps
        names = [name for s in steps for name in (s.agent, s.tool, *_options(s.args))]
        words = [word for name in names for word in re.split(r"[\W_]+", name)]
        found = (term for each in (*names, *words) for term in terms(each))
        return {
            *(sense for term in found for sense in term.within("acts")[:1] + term.within("things")),
            *(
                sense
                for name in (*names, *words, *self.kinds.values())
                for sense in implied_by(name)
            ),
        }

    @cached_property
    def senses(self) -> set[str]:
        workflow = self.workflow
        said = (term for wording in workflow.wordings for term in terms(wording.pattern))
        answers = workflow.answer or workflow.answer_judged or not self.writes
        return {
            *(self.of_tools - {"acts:ask"}),
            *(sense for term in said for sense in self.meant(term)),
            *(["acts:ask"] if answers else []),
        }

    def meant(self, term: Term) -> set[str]:
        """The senses of a learned word: those that the tools bear out, else its main one."""
        senses = [*term.within("acts"), *term.within("things")]
        return set(senses) & self.of_tools or set(senses[:1])

    def acts_of(self, term: Term) -> set[str]:
        """What a learned word asks to have done."""
        return {each for each in self.meant(term) if each.startswith("acts:")} - {"acts:ask"}

    def stands_for(self, term: Term, learned: Term) -> bool:
        """Beyond what the tools do, only a main sense counts: "put 5 in" is not "add 5 to"."""
        acts = self.acts_of(learned)
        return bool(acts & set(term.senses if acts <= self.of_tools else term.within("acts")[:1]))


def _options(args: object) -> Iterator[str]:
    """The names of the functions, flags and lists in a call."""
    if isinstance(args, list):
        yield from (name for item in args for name in _options(item))
    elif isinstance(args, dict):
        for key, value in args.items():
            if key == "function":
                yield str(value)
            elif value is True or (key == "attachments" and value):
                yield key
            yield from _options(value)
