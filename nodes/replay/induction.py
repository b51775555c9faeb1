"""From a successful run to a workflow. It is all code: a model could freeze what must not be."""

import copy
import functools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from legomem.memory.workflow import Wording, Workflow, WorkflowStep
from legomem.models.prompt import to_json
from legomem.nodes import results
from legomem.nodes.agent import parameters_of
from legomem.nodes.replay.mentions import Mentions, with_slots
from legomem.nodes.replay.origins import Leaf, NoWorkflow, Origins, leaves, spelt
from legomem.nodes.replay.templates import Values
from legomem.nodes.replay.terms import Term, singular, terms
from legomem.nodes.roster import Roster
from legomem.nodes.state import Step, TeamState
from legomem.tools.blobs import digest
from legomem.tools.table import Table, cell_text
from legomem.tools.workspace import Workspace

PROSE = {
    "text",
    "body",
    "subject",
    "title",
    "description",
    "message",
    "content",
    "summary",
    "answer",
}
SUMMARY_WORDS = 12  # a shorter text that quotes the data is a value picked from it
_PLACEHOLDER = re.compile(r"<[\w.]+>|\$r\d+(?:\.(?:<\w+>|\w+))?")


@dataclass(frozen=True)
class Induced:
    workflow: Workflow
    values: Values
    """Those of the run itself."""
    recorded: list[Step]
    """The run's call for each step."""


def induce(run: TeamState, roster: Roster, start: Workspace) -> Induced:
    """`start` has the files as the run found them. Raises `NoWorkflow`."""
    return _Induction(run, roster, start).induced()


class _Induction:
    def __init__(self, run: TeamState, roster: Roster, start: Workspace) -> None:
        self.run, self.roster = run, roster
        self.origins = Origins(Mentions(run["request"], start))
        made = [(each["agent"], step) for each in run["handoffs"] for step in each["steps"]]
        undone = (s for h in (run["replay"]["undone"] if run["replay"] else []) for s in h["steps"])
        if run["spent_tools"]:
            raise NoWorkflow("a replay had done part of the work")
        if any(s.get("decision") in ("reject", "edit") for s in [*undone, *(s for _, s in made)]):
            raise NoWorkflow("a call was refused or edited, so the request does not say it all")
        self.calls = [(agent, step) for agent, step in made if step["result"]]
        for agent, step in self.calls:
            if roster.fingerprints.get(f"{agent}.{step['tool']}") != step["fingerprint"]:
                raise NoWorkflow(f"the curator does not have the run's version of {step['tool']}")
        self.data: dict[str, Any] = {}
        """What the calls so far have read, by result."""

    def induced(self) -> Induced:
        traced = [self.origins.trace(self._leaves(*call)) for call in self.calls]
        for call, known in zip(self.calls, traced, strict=True):
            for leaf in self._leaves(*call):
                if isinstance(leaf.value, str) and not leaf.is_option and leaf.path not in known:
                    self.origins.inside(leaf.value, leaf.key)
        steps = [self._step(*call, known) for call, known in zip(self.calls, traced, strict=True)]
        answer, answer_judged = self._answer(steps)

        names = [step["result"] for _, step in self.calls]
        used = set(results.REFERENCE.findall(to_json([answer, *(each.args for each in steps)])))
        if used - set(names):
            raise NoWorkflow("it builds on an earlier run in its chat")
        judged = [at for at, each in enumerate(steps) if each.judged] + [len(steps)] * answer_judged
        kept = [
            at
            for at, name in enumerate(names)
            if steps[at].changes or name in used or at < max(judged, default=0)
        ]
        self._refuse_hidden_work(looked_around=len(kept) < len(steps))
        if not kept:
            raise NoWorkflow("it neither changed nor reported anything")

        def renumbered(template: Any) -> Any:
            new = {names[at]: f"$r{number}" for number, at in enumerate(kept, 1)}
            return _mapped(template, lambda text: results.REFERENCE.sub(lambda m: new[m[0]], text))

        for at in kept:
            steps[at].rows = self._rows(names[at], steps, answer)
        for at in kept:
            steps[at].args = renumbered(steps[at].args)
        workflow = self._workflow([steps[at] for at in kept], renumbered(answer), answer_judged)
        return Induced(workflow, self.origins.values, [self.calls[at][1] for at in kept])

    def _leaves(self, agent: str, step: Step) -> list[Leaf]:
        return leaves(step["args"], parameters_of(self.roster.tool(agent, step["tool"])))

    def _step(self, agent: str, step: Step, known: dict[tuple[Any, ...], Any]) -> WorkflowStep:
        args, judged = copy.deepcopy(step["args"]), []
        for leaf in self._leaves(agent, step):
            template = known.get(leaf.path, leaf.value)
            if not leaf.is_option and leaf.path not in known:
                is_prose = len(leaf.path) == 1 and leaf.key in PROSE
                template = self._template(cell_text(leaf.value), leaf.key, is_prose=is_prose)
            if template is None:
                judged.append(leaf.key)
                del args[leaf.key]
            else:
                _put(args, leaf.path, template)
        if not (changes := step["acted"]):
            self.data[step["result"]] = results.load(self.run["results"], step["result"])
        return WorkflowStep(
            agent=agent, tool=step["tool"], args=args, judged=judged, changes=changes
        )

    def _answer(self, steps: Sequence[WorkflowStep]) -> tuple[str, bool]:
        written, changes = self.run["answer_as_written"], any(step.changes for step in steps)
        used = set(results.REFERENCE.findall(to_json([step.args for step in steps])))
        # After a change, the answer only reports it, unless something was read for its sake.
        is_report = changes and (steps[-1].changes or self.calls[-1][1]["result"] in used)
        try:
            template = self._template(written, "answer", is_prose=True)
        except NoWorkflow:
            if not is_report:
                raise
            template = None
        if template and results.REFERENCE.search(template):
            return template, False
        if is_report:
            pointed = dict.fromkeys(results.REFERENCE.findall(written))
            return "\n".join(name for name in pointed if name in self.data), False
        return "", True

    def _template(self, text: str, key: str, *, is_prose: bool) -> str | None:
        """The text with all that was traced put back as a placeholder. None: it takes judgement."""
        places = {
            str(value).casefold(): f"<{name}>"
            for name, value in reversed(self.origins.values.items())
        }
        copied = {value.casefold(): name for name, value in self._single_cells()}
        for each in copied.keys() & places.keys():
            if each[:1].isdigit() and spelt(each).search(text):
                raise NoWorkflow(f"{each} in its {key} is both in the request and a result")
        known = {value: name for value, name in (copied | places).items() if value}
        pieces = [
            r"\$r\d+",
            *(spelt(each).pattern for each in sorted(known, key=len, reverse=True)),
        ]
        template = re.sub(
            "|".join(pieces), lambda m: known.get(m[0].casefold(), m[0]), text, flags=re.I
        )
        left = terms(re.sub(r"[_/.]", " ", _PLACEHOLDER.sub(" ", template)))
        loose = [term.text for term in left if not self._is_method(term, key)]
        if (
            template == text
            and self._is_a_cell(text)
            and not spelt(text).search(self.run["request"])
        ):
            raise NoWorkflow(f'"{text}" in its {key} was picked from what it read')
        if not loose:
            return template
        seen = " ".join(map(results.as_text, self.data.values()))
        invented = [
            each for each in loose if re.search(r"\d", each) and not spelt(each).search(seen)
        ]
        cells = {word for each in self.data.values() for word in _cell_words(each)}
        picked = [each for each in loose if each in cells or re.search(r"\d", each)]
        if culprits := invented or (
            loose if not is_prose else picked * (len(left) < SUMMARY_WORDS)
        ):
            raise NoWorkflow(f'"{culprits[0]}" in its {key} is neither in the request nor a result')
        return None

    def _is_a_cell(self, text: str) -> bool:
        tables = (each for each in self.data.values() if isinstance(each, Table))
        return any(text == cell_text(cell) for each in tables for row in each.rows for cell in row)

    def _single_cells(self) -> Iterator[tuple[str, str]]:
        """What a model may have copied by eye, with the reference that stands for it."""
        cells = []
        for name, value in self.data.items():
            if not isinstance(value, Table | list | dict):
                cells.append((name, cell_text(value)))
            elif isinstance(value, Table) and len(value.rows) == 1:
                several = len(value.columns) > 1
                cells += [
                    (f"{name}.{column}" if several else name, cell_text(cell))
                    for column, cell in value.records()[0].items()
                ]
        counts = Counter(value for _, value in cells)
        return (each for each in cells if counts[each[1]] == 1)

    @functools.cached_property
    def _pattern(self) -> str:
        found, mentions = self.origins.found, self.origins.mentions
        placed = list(found.items())
        for name, first in found.items():
            for again in mentions.saying(first.said):
                if again.said == first.said and not any(again.overlaps(m) for _, m in placed):
                    placed.append((name, again))
        return with_slots(self.run["request"], placed)

    @functools.cached_property
    def _columns(self) -> set[str]:
        """The words of the columns of every file and result."""
        given = (self.run["results"][step["result"]]["columns"] or [] for _, step in self.calls)
        listed = (each["columns"] for each in self.run["handoffs"])
        names = (name for columns in (*given, *listed) for name in columns)
        return {singular(term.text) for name in names for term in terms(name)}

    def _is_method(self, term: Term, key: str) -> bool:
        """Whether a word may stay as it is whatever the values and the data."""
        if not re.search(r"\w", term.text) or term.is_plain or singular(term.text) in self._columns:
            return True
        said = terms(re.sub(r"[_/.]", " ", _PLACEHOLDER.sub(" ", self._pattern)))
        if term in said or any(map(term.within, ("things", "containers", "courtesies"))):
            return True
        is_ending = (
            key not in PROSE
            and len(term.text) <= 4
            and f".{term.text}" in to_json([step["args"] for _, step in self.calls]).lower()
        )
        return is_ending or not set(term.within("acts")).isdisjoint(
            s for t in said for s in t.senses
        )

    def _refuse_hidden_work(self, *, looked_around: bool) -> None:
        """The calls do not show what a model decided or worked out in its head."""
        said = terms(self._pattern)
        if condition := next((t.text for t in said if t.within("conditions")), None):
            raise NoWorkflow(f'its request has a condition ("{condition}")')
        if not self.data:
            return
        kinds = {self.origins.parameters[name].kind for name in self.origins.implied}
        if looked_around and "column" in kinds:
            raise NoWorkflow("it may have chosen a column by what it read")
        for term in said:
            is_value = re.search(r"\d", term.text) and not term.slot
            is_strange = not (term.slot or term.senses or singular(term.text) in self._columns)
            if is_value or (looked_around and is_strange and term.text not in self._stems):
                raise NoWorkflow(f'"{term.text}" may have been weighed against what it read')

    @property
    def _stems(self) -> set[str]:
        stems = (str(v) for name, v in self.origins.values.items() if name.endswith(".stem"))
        return {term.text for stem in stems for term in terms(stem.replace("_", " "))}

    def _rows(self, name: str, steps: Sequence[WorkflowStep], answer: str) -> Any:
        value = self.data.get(name)
        if not isinstance(value, Table):
            return "any"
        if not value.rows:
            raise NoWorkflow("a call found nothing, and with rows the work may differ")
        texts = [
            str(leaf.value)
            for step in steps
            for leaf in leaves(step.args, parameters_of(self.roster.tool(step.agent, step.tool)))
            if not leaf.schema.get("x-table")
        ]
        as_value = name in results.REFERENCE.findall(" ".join([answer, *texts]))
        return "one" if as_value and len(value.rows) == 1 else "some"

    def _workflow(self, steps: list[WorkflowStep], answer: str, answer_judged: bool) -> Workflow:
        origins, tools = self.origins, [f"{step.agent}.{step.tool}" for step in steps]
        used = to_json([answer, *(step.args for step in steps)])
        for name in origins.found:
            if not (
                re.search(rf"<{name}[.>]", used) or answer_judged or any(s.judged for s in steps)
            ):
                raise NoWorkflow(
                    f"the request's {origins.found[name].said} only served to look around"
                )
        today = f"{origins.mentions.workspace.now:%Y-%m-%d}"
        days = [name for name in origins.found if origins.parameters[name].kind == "day"]
        wording = Wording(
            run_id=self.run["run_id"],
            pattern=self._pattern,
            example={name: each.said for name, each in origins.found.items()},
            implied=origins.implied,
            past=[name for name in days if origins.found[name].value <= today],
        )
        parameters = list(origins.parameters.values())
        shape = [
            [each.model_dump() for each in sorted(parameters, key=lambda each: each.name)],
            [step.model_dump() | {"args": _gist(step.args)} for step in steps],
            [answer_judged, sorted(set(_PLACEHOLDER.findall(answer))) * (not steps[-1].changes)],
        ]
        return Workflow(
            shape=digest(to_json(shape).encode())[:16],
            tools={name: self.roster.fingerprints[name] for name in tools},
            parameters=parameters,
            steps=steps,
            answer=answer,
            answer_judged=answer_judged,
            wordings=[wording],
        )


def _gist(args: dict[str, Any]) -> list[Any]:
    """The arguments in order, and prose by its senses: "Total: $r1" equals "The sum is $r1"."""

    def words(text: str) -> list[str]:
        kept = (term for term in terms(text) if not (term.is_plain or term.within("courtesies")))
        return sorted(next(iter(term.senses), term.text) for term in kept)

    return [
        [k, words(v) if k in PROSE and isinstance(v, str) else v] for k, v in sorted(args.items())
    ]


def _cell_words(value: Any) -> set[str]:
    cells = (cell for row in value.rows for cell in row) if isinstance(value, Table) else ()
    return {term.text for cell in cells for term in terms(cell_text(cell))}


def _put(whole: Any, path: Sequence[str | int], value: Any) -> None:
    for key in path[:-1]:
        whole = whole[key]
    whole[path[-1]] = value


def _mapped(value: Any, change: Any) -> Any:
    if isinstance(value, dict):
        return {key: _mapped(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_mapped(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
