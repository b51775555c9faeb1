"""What the model that writes a workflow is shown of a run and of the team's tools."""

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from langchain_core.tools import BaseTool

from legomem.models.chat import Model
from legomem.models.profile import char_budget
from legomem.models.prompt import to_json
from legomem.models.schemas import public
from legomem.nodes import briefing
from legomem.nodes.dependencies import TeamDeps
from legomem.nodes.replay.admission.evidence import Evidence, RecordedCall
from legomem.nodes.replay.admission.variations import flags_in, guarding
from legomem.nodes.roster import parameters_of
from legomem.text import identifier, shortened
from legomem.tools.tool import effect_of, is_advanced, is_staged

RECORD_SHARE = Fraction(1, 8)  # of the model's window
MAX_VALUE_CHARS = 8000
SIMILAR_CALLS_SHOWN = 12
AS_ACCEPTED = "The job was done before, and accepted. Where this shows the answer, give it exactly"


def of_tools(team: TeamDeps, calls: Sequence[RecordedCall]) -> str:
    """Describe the tools. A program may need one that the run did not, so all are named.

    Of the office's many tools, only the usual ones of the run's agents are spelt out.
    """
    used = {call.name for call in calls}
    agents = {call.agent for call in calls}
    lines = []
    for agent in team.agents:
        lines.append(f"Agent {agent.name}: {agent.description}")
        others = []
        for tool in agent.tools:
            name = f"{identifier(agent.name)}.{identifier(tool.name)}"
            is_near = agent.name in agents and not is_advanced(tool)
            if is_near or not is_staged(tool) or f"{agent.name}.{tool.name}" in used:
                lines.append(f"- {name} {_about(tool)}")
            else:
                required = parameters_of(tool).get("required", [])
                others.append(f"{name}({', '.join([*required, '...'])})")
        if others:
            lines.append(f"- Not used in the run: {', '.join(others)}")
    return "\n".join(lines)


def _about(tool: BaseTool) -> str:
    marks: list[str] = [effect_of(tool)]
    if argument := (tool.metadata or {}).get("acts_only_with"):
        marks = [f"{effect_of(tool)} with {argument}, else read"]
    if not is_staged(tool):
        marks.append("recorded")
    if limit := (tool.metadata or {}).get("max_results"):
        marks.append(f"max_results {limit}")
    description = " ".join(tool.description.split())
    return f"({', '.join(marks)}): {description} {_arguments(parameters_of(tool))}"


def of_run(evidence: Evidence, facts: Sequence[str], scripts: Sequence[str], model: Model) -> str:
    """Write out a run: its request, each call with its result, and its answer."""
    shown = list(_thinned(evidence.calls))
    chars = min(MAX_VALUE_CHARS, char_budget(model, RECORD_SHARE) // max(1, len(shown)))
    flags = [name for call in guarding(evidence.calls) for name in flags_in(call, evidence.calls)]
    return briefing.join(
        f"It was {evidence.clock:%A %Y-%m-%d %H:%M}. The user is {evidence.settings['user']}.",
        *(
            f"The policy of {role}, which the code must enforce:\n{text}"
            for role, text in evidence.policies.items()
        ),
        briefing.section(
            "Sent with the request, and may differ next time", filter(None, [evidence.system_text])
        ),
        briefing.section("What the user has said before", facts),
        f"Request: {evidence.request}",
        briefing.section("The record", (_line(call, chars) for call in shown)),
        briefing.section("Scripts that made some of these calls or their arguments", scripts),
        f"Answer: {evidence.answer}",
        f"Flags to check, or to list as ignored: {', '.join(dict.fromkeys(flags))}"
        if flags
        else "",
    )


def of_effects(evidence: Evidence, model: Model) -> str:
    """Write out what a run wrote and answered, for a question that it has answered in passing."""
    writes = [call.args for call in evidence.calls if call.acted]
    written = _cut(writes, char_budget(model, RECORD_SHARE)) if writes else evidence.answer
    return f"{AS_ACCEPTED}:\n{written}"


def _arguments(schema: dict[str, Any]) -> str:
    """Write a tool's parameters briefly. A required one has a star."""
    shown, parts = public(schema), []
    for name, about in shown.get("properties", {}).items():
        star = "*" if name in shown.get("required", []) else ""
        if schema["properties"][name].get("x-table"):
            parts.append(f"{name}{star}: rows")
        else:
            parts.append(
                f"{name}{star}: {about['type'] if [*about] == ['type'] else to_json(about)}"
            )
    return f"({', '.join(parts)})"


def _thinned(calls: Sequence[RecordedCall]) -> Iterator[RecordedCall | str]:
    for name, group in itertools.groupby(calls, lambda call: call.name):
        similar = list(group)
        yield from similar[:SIMILAR_CALLS_SHOWN]
        if len(similar) > SIMILAR_CALLS_SHOWN:
            yield f"... and {len(similar) - SIMILAR_CALLS_SHOWN} more calls of {name}"


def _line(call: RecordedCall | str, chars: int) -> str:
    if isinstance(call, str):
        return call
    args = ", ".join(f"{name}={_cut(value, chars)}" for name, value in call.args.items())
    result = f"RuntimeError: {call.error}" if call.error else _cut(call.value, chars)
    return f"{call.name}({args})\n  -> {result}"


def _cut(value: Any, chars: int) -> str:
    text = repr(value)
    size = (
        f"{len(value):,} items" if isinstance(value, list | dict) else f"{len(text):,} characters"
    )
    return shortened(text, chars, f"cut; {size} in all")
