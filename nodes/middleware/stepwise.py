"""A replay one call at a time, for an agent that must make each call itself.

The program runs from its top for every step. It is served the calls so far, and then runs ahead as
far as it can without another result, so that the guards see what is coming.
"""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from legomem.errors import ToolError
from legomem.memory.workflow import Workflow
from legomem.nodes.agent import results
from legomem.nodes.agent.tool_execution import call_key, describe_call
from legomem.nodes.dependencies import TeamDeps
from legomem.nodes.programs.interpreter import ToolCall
from legomem.nodes.programs.judgement import Question
from legomem.nodes.programs.rehearsal import Effect, failure_of
from legomem.nodes.programs.values import as_json
from legomem.nodes.records import CallRecord
from legomem.nodes.replay.arguments import job_of
from legomem.nodes.replay.guards import doubts
from legomem.nodes.state import TeamState, settings_of

Judge = Callable[[Question], dict[str, Any]]


def next_move(state: TeamState, team: TeamDeps, judge: Judge) -> ToolCall | str:
    """Return a replay's next call, or its answer. Raises `ToolError` if it must hand over."""
    chosen, made = state["replay"], state["work"]["steps"]
    assert chosen
    version = Workflow.model_validate(chosen["workflow"]).current
    job = job_of(version, chosen["values"], chosen["said"], settings_of(state), team.agents)
    host, value = _Ahead(made, judge), None
    with suppress(_NeedsResult):
        value = job.run(host).value
    effects = [
        Effect(call, outside=[describe_call(call.site.tool, call.args)])
        for call in host.coming
        if call.may_act
    ]
    # The agent's own approvals know nothing of these doubts, so its model takes over.
    if reasons := doubts(version, chosen, effects, sum(step["acted"] for step in made)):
        raise ToolError(" ".join(reasons))
    if host.coming:
        return host.coming[0]
    return "Done." if value is None else results.as_text(value)


class _NeedsResult(Exception):  # noqa: N818 (it is no error)
    """The program cannot go on before the agent has made a call."""


class _Ahead:
    """A host that serves the steps so far, and then notes the calls that would follow."""

    def __init__(self, made: Sequence[CallRecord], judge: Judge) -> None:
        self.judge = judge
        self.coming: list[ToolCall] = []
        self._made = deque(made)

    def call(self, call: ToolCall) -> Any:
        if not self._made:
            self.coming.append(call)
            if call.site.result_is_used or not call.may_act:
                raise _NeedsResult
            return None
        step, tool = self._made.popleft(), call.site.tool
        is_same = call_key(tool, step["args"]) == call_key(tool, as_json(call.prepared))
        if step["tool"] != tool.name or not is_same or "decision" in step:
            raise ToolError(f"Its call of {tool.name} was changed.")
        if not step["ok"]:
            raise failure_of(call, step["observation"].removeprefix("Error: "))
        return results.load_body(step["body"])
