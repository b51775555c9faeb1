"""An agent's script: a few lines over its own tools and the named results, made as one call."""

import re
from collections.abc import Sequence

from pydantic import ValidationError

from legomem.errors import ToolError, explain
from legomem.models.prompt import Action
from legomem.nodes import briefing
from legomem.nodes.agent import freshness, references, results, steps
from legomem.nodes.agent.steps import Attempt
from legomem.nodes.agent.tool_execution import (
    ApprovalNeededError,
    refusal,
    refuse_repeat,
    require_not_refused,
)
from legomem.nodes.dependencies import TeamDeps
from legomem.nodes.model_calls import action
from legomem.nodes.programs.consent import Consent
from legomem.nodes.programs.execution import Execution
from legomem.nodes.programs.interpreter import Job
from legomem.nodes.programs.prelude import PARTIAL_OK
from legomem.nodes.programs.source import Program
from legomem.nodes.programs.summary import what_was_done
from legomem.nodes.records import CallRecord, PendingCall
from legomem.nodes.state import TeamState, settings_of
from legomem.tools.runtime.retention import storing_content
from legomem.tools.runtime.sandbox import Output
from legomem.tools.tabular.old_marks import OLD_NOTE
from legomem.tools.tool import Agent, Arguments, Result

_RESULT_VARIABLE = re.compile(r"r\d+")


class Script(Arguments):
    """Run Python for a loop, a join or a computed value, in place of typing values out.

    Your tools are functions with keyword arguments, and results are variables: r1 for $r1. A
    table is a list of dicts, with ISO dates. The last expression is the result; rows become a
    table. judge(task, data, fields={"name": "text|number|date|boolean"}) asks a model about one
    item. shown(row, column) gives a cell in its format. No files; re, datetime, decimal work.
    """

    code: str


class Scripts:
    """What an agent's nodes need in order to offer scripts and to run them."""

    def action(self, agent: Agent) -> Action:
        """Return the action, under a name that none of the agent's tools has."""
        name = "run_script"
        while any(tool.name == name for tool in agent.tools):
            name += "_"
        plain = action(name, Script)
        about = re.sub(r"(?<!\n)\n(?!\n)", " ", plain.description)
        if any("max_results" in (tool.metadata or {}) for tool in agent.tools):
            about += f" A full page of results stops it, unless the call has {PARTIAL_OK}=True."
        return Action(name, about, plain.parameters, deliberate=True, advanced=True)

    def run(self, state: TeamState, team: TeamDeps, agent: Agent, call: PendingCall) -> Attempt:
        """Run a script, or go on with one that was waiting for approval."""
        settings = settings_of(state)
        model = team.model_for(settings, agent.name)
        try:
            if not call.get("has_acted"):  # else it runs up to the refusal, to tell what it did
                require_not_refused(call)
            refuse_repeat(state, call)
            job = _job(state, agent, call)
        except ToolError as error:
            return Attempt(steps.without_result(call, f"Error: {error}", ok=False))
        execution = Execution(state, job, Consent(settings, call, "Run this script"), model)
        try:
            output, problem = execution.run(), ""
        except ApprovalNeededError as needed:
            if not refusal(call):
                needed.only_call = None  # an edit would apply to the script, which has begun
                return Attempt(waiting=execution.waiting(needed), cost=execution.cost)
            output, problem = Output(None, ""), refusal(call)
        except ToolError as error:
            output, problem = Output(None, ""), str(error)
        if problem and not execution.writes:
            step = steps.without_result(call, f"Error: {problem}\nNothing was changed.", ok=False)
            return Attempt(_with_calls(step, execution), cost=execution.cost)

        name = results.next_name(state["results"])
        done = what_was_done([step.record for step in execution.steps], execution.results)
        with storing_content(state["run_id"], settings.user):
            used = [f"${variable}" for variable in job.variables]
            from_old = references.uses_old(used, state["results"])
            info = results.keep(_result(output, done), results.page_size(model), from_old=from_old)
            info["provenance"] = freshness.combined(list(execution.results.values()), used)
            info["origin"] = f"a script of {agent.name}"
            entry = f"{state['tool_calls']}-script-{info['hash'][:8]}"
            settings.journal(state["run_id"]).commit(entry, dict(info), {}, [])
        observation = results.show(name, info)
        if problem:
            observation = f"Error: {problem}\nIts earlier calls stay done. {observation}"
        step = steps.without_result(call, observation, ok=not problem) | {"result": name}
        step["done"] = [*done, OLD_NOTE] if from_old else done
        return Attempt(_with_calls(step, execution), {name: info}, cost=execution.cost)


def _job(state: TeamState, agent: Agent, call: PendingCall) -> Job:
    try:
        code = Script.model_validate(call["args"]).code
    except ValidationError as error:
        raise ToolError(f"bad arguments. {explain(error)}") from error
    program = Program(code, [agent], bare_names=True)
    named = [name for name in sorted(program.names) if _RESULT_VARIABLE.fullmatch(name)]
    known = state["results"]
    variables = {name: results.load(known, f"${name}") for name in named if f"${name}" in known}
    settings = settings_of(state)
    return Job(program, settings.clock, settings.user, variables)


def _result(output: Output, done: Sequence[str]) -> Result:
    if output.value is None:
        return Result(briefing.join(output.printed.strip(), *done) or "It ran, and gave no value.")
    return Result(output.value, notes=[*filter(None, [output.printed.strip()]), *done])


def _with_calls(step: CallRecord, execution: Execution) -> CallRecord:
    """Return the script's step with its calls, and with their effects as its own."""
    calls = [made.record for made in execution.steps]
    for call in calls:
        step["read"] += [path for path in call["read"] if path not in step["read"]]
        step["wrote"] |= call["wrote"]
        step["replaced"] = call["replaced"] | step["replaced"]
        step["sent"] = [*step["sent"], *call["sent"]][: steps.SENDS_RECORDED]
    step["acted"] = any(call["acted"] for call in calls)
    # Their results have no names outside the script.
    step["calls"] = [
        call
        | {"result": "", "observation": call["observation"].removeprefix(f"{call['result']}: ")}
        for call in calls
    ]
    return step
