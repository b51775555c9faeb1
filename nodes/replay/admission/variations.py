"""Running a program again on changed values, data and flags, to catch what it has frozen.

Each run is answered from a trial that has passed, with the change made by substitution.
"""

import ast
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from legomem.memory.workflow_parts import Parameter
from legomem.models.prompt import to_json
from legomem.nodes.programs.flags import flags_of, flipped
from legomem.nodes.programs.interpreter import Job, ToolCall
from legomem.nodes.programs.judgement import Question
from legomem.nodes.programs.values import as_json
from legomem.nodes.replay.admission.comparison import FIGURE, leaves
from legomem.nodes.replay.admission.evidence import Evidence, RecordedCall
from legomem.nodes.replay.admission.trial import Outcome, as_recorded
from legomem.text import whole_words
from legomem.tools.runtime.sandbox import CatchableError, ProgramError
from legomem.tools.table import cell_text

MIN_TELLING_CHARS = 3  # a shorter value turns up anywhere by chance
MAX_FLIPS = 40

Change = Callable[[RecordedCall], Any]
"""Gives the result that a call of the trial has in a varied run."""


def unused_parameters(job: Job, outcome: Outcome) -> list[str]:
    """Say which parameters cannot change what a program does."""
    function = job.program.function
    statements = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    texts = [node.value for node in statements if isinstance(node.value, ast.JoinedStr)]
    only_told = {node for text in texts for node in ast.walk(text)} if outcome.writes else set()
    used = {n.id for n in ast.walk(function) if isinstance(n, ast.Name) and n not in only_told}
    used |= set(job.program.literals)  # said("name")
    declared = [argument.arg for argument in [*function.args.args, *function.args.kwonlyargs]]
    return [
        f"Changing {name} changes nothing that it does." for name in declared if name not in used
    ]


def frozen_parameters(job: Job, outcome: Outcome, parameters: Sequence[Parameter]) -> Iterator[str]:
    """Vary each parameter, and say where its old value stays in what the program does."""
    choices = [parameter.name for parameter in parameters if parameter.kind == "choice"]
    for name, old in (job.arguments or {}).items():
        if name in choices:  # the code must spell each of them out
            continue
        new = _other(old)
        before, after = cell_text(as_json(old) if new else None), cell_text(as_json(new))
        others = [as_json(value) for key, value in (job.arguments or {}).items() if key != name]
        if not _is_fixed(before, job) or _holds(others, before):
            continue
        varied = replace(
            job, arguments={**(job.arguments or {}), name: new}, said={**job.said, name: after}
        )
        done = _vary(varied, outcome, _substituting({before: after}))
        if tools := [call.tool for call in done.calls if _holds(call.args, before)]:
            yield f"With another {name}, it still gives {before!r} to {tools[0]}."


def frozen_data(job: Job, outcome: Outcome, known: str) -> Iterator[str]:
    """Vary the data, and say what stays in its effects that is not in the `known` texts."""
    produced: list[Any] = [call.args for call in outcome.writes] or [outcome.answer]
    read = [call.value for call in outcome.calls if not call.acted]
    suspects = {cell_text(cell) for cell in leaves(read)} | set(FIGURE.findall(to_json(produced)))
    suspects = {
        text
        for text in suspects
        if _is_fixed(text, job) and _holds(produced, text) and not whole_words(text).search(known)
    }
    if not suspects:
        return
    texts = {text: _other(text) for text in suspects}
    done = _vary(job, outcome, _substituting(texts, other_numbers=True))
    if outcome.writes and not done.writes:  # other numbers may all fail one of its conditions
        done = _vary(job, outcome, _substituting(texts))
    for text in sorted(suspects):
        if done.error or not done.writes:
            yield f"Its code has {text!r}, which is in the data and which the user never said."
        elif _holds([call.args for call in done.writes], text):
            yield f"With other data, its effects still hold {text!r}, which the user never said."


def unnoticed_flags(
    job: Job, outcome: Outcome, evidence: Evidence, ignored: Sequence[str]
) -> Iterator[str]:
    """Flip each flag that a write rests on, and say which of them the program does not notice."""
    called = {call.tool for call in outcome.calls}
    for call in dict.fromkeys(
        call.tool
        for call in guarding(evidence.calls)
        if call.is_own and not call.acted and call.tool not in called
    ):
        if not any(name.rpartition(".")[2] == call for name in ignored):
            yield f"The run looked up {call} before it wrote. Keep that, or list it as ignored."
    flips = [
        (call, flag) for call in guarding(outcome.calls) for flag in flags_in(call, outcome.calls)
    ]
    wanted = [(call.name, call.args) for call in outcome.writes]
    for look_up, flag in [pair for pair in flips if pair[1] not in ignored][:MAX_FLIPS]:

        def flip(call: RecordedCall, look_up: RecordedCall = look_up, flag: str = flag) -> Any:
            return flipped(call.value, flag) if call is look_up else call.value

        done = _vary(job, outcome, flip)
        if not done.error and [(call.name, call.args) for call in done.writes] == wanted:
            yield (
                f"It writes the same when {flag} differs in what {look_up.tool} gives. Check it, "
                "or list it as ignored."
            )


def flags_in(look_up: RecordedCall, calls: Sequence[RecordedCall]) -> list[str]:
    """Name the flags of the records that the writes rest on, but not one that was searched by."""
    value = look_up.value
    if isinstance(value, bool):
        return [look_up.tool]
    records = [
        row for row in (value if isinstance(value, list) else [value]) if isinstance(row, dict)
    ]
    if len(records) > 1:
        written = {cell for call in calls if call.acted for cell in leaves(call.args)}
        records = [row for row in records if not written.isdisjoint(leaves(row))]
    asked = to_json(look_up.args)
    names = (name for record in records for name in flags_of(record))
    return [name for name in dict.fromkeys(names) if to_json(name) not in asked]


def guarding(calls: Sequence[RecordedCall]) -> list[RecordedCall]:
    """Return the look-ups that came before a write. A user's unmarked tool may be one too."""
    last = max((position for position, call in enumerate(calls) if call.acted), default=0)
    return [call for call in calls[:last] if (call.is_own or not call.acted) and not call.error]


class _Varied:
    """A host that gives each call the changed result of the trial's next call of that tool."""

    def __init__(self, trial: Outcome, change: Change) -> None:
        self.outcome, self._change = Outcome(), change
        self._judgements = deque(trial.judgements)
        self._calls: dict[str, deque[RecordedCall]] = defaultdict(deque)
        for call in trial.calls:
            self._calls[call.name].append(call)

    def judge(self, question: Question) -> dict[str, Any]:
        answer = self._judgements.popleft() if self._judgements else dict.fromkeys(question.fields)
        return dict(self._change(RecordedCall(agent="", tool="judge", args={}, value=answer)))

    def call(self, call: ToolCall) -> Any:
        made = as_recorded(call)
        made.acted = call.may_act
        self.outcome.calls.append(made)
        if not self._calls[made.name]:
            return []
        original = self._calls[made.name].popleft()
        made.acted = original.acted
        if original.error:
            raise CatchableError(original.error)
        return self._change(original)


def _vary(job: Job, trial: Outcome, change: Change) -> Outcome:
    host = _Varied(trial, change)
    try:
        host.outcome.answer = to_json(as_json(job.run(host).value))
    except ProgramError as error:
        host.outcome.error = str(error)
    return host.outcome


def _substituting(texts: Mapping[str, str], *, other_numbers: bool = False) -> Change:
    patterns = [(whole_words(old), new) for old, new in texts.items()]

    def changed(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: changed(item) for name, item in value.items()}
        if isinstance(value, list):
            return [changed(item) for item in value]
        if type(value) in (int, float) and (other_numbers or cell_text(value) in texts):
            return _other(value)
        for pattern, new in patterns if isinstance(value, str) else ():
            value = pattern.sub(new.replace("\\", r"\\"), value)
        return value

    return lambda call: changed(call.value)


def _other(value: Any) -> Any:
    """Return another value of the same kind and shape, or None if there is no telling one."""
    match value:
        case bool():
            return None
        case int() | float():
            return value * 2 + 7
        case datetime() | date():
            return value + timedelta(days=37)
        case time():
            return value.replace(hour=(value.hour + 1) % 24)
        case str():
            with suppress(ValueError):
                return str(date.fromisoformat(value[:10]) + timedelta(days=37)) + value[10:]
            shifted = re.sub(r"\d", lambda digit: str((int(digit[0]) + 3) % 10), value)
            return re.sub(r"[^\W\d_]+", lambda word: f"{word[0]}q", shifted, count=1)
    return None


def _is_fixed(text: str, job: Job) -> bool:
    """Tell whether a text that is long enough to tell stands in the code itself."""
    return len(text) >= MIN_TELLING_CHARS and _holds(job.program.literals, text)


def _holds(value: Any, text: str) -> bool:
    """Tell whether a value has a text in it. In prose, another letter case is mere chance."""
    for leaf in map(cell_text, leaves(value)):
        is_prose = len(leaf.split()) > len(text.split())
        if whole_words(text, any_case=not is_prose).search(leaf):
            return True
    return False
