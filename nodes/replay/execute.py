"""Replaying a workflow: its program runs, or the request goes back to the team."""

import itertools
from collections.abc import Sequence
from functools import partial
from typing import cast

from legomem.errors import ToolError
from legomem.memory.workflow import Workflow
from legomem.memory.workflows import Workflows
from legomem.models.prompt import to_json
from legomem.nodes import briefing
from legomem.nodes.agent import results
from legomem.nodes.agent.approve import announcement, decision_on
from legomem.nodes.agent.tool_execution import ApprovalNeededError
from legomem.nodes.dependencies import TeamDeps
from legomem.nodes.programs.consent import Consent
from legomem.nodes.programs.execution import Execution, Step
from legomem.nodes.programs.rehearsal import Effect
from legomem.nodes.programs.summary import what_was_done
from legomem.nodes.records import (
    NO_FILES,
    CallRecord,
    Handoff,
    PendingCall,
    Replay,
    successful_calls,
)
from legomem.nodes.replay.arguments import job_of
from legomem.nodes.replay.guards import CONFIRM, doubts
from legomem.nodes.replay.hand_over import hand_over
from legomem.nodes.state import REPLAY, TeamState, TeamUpdate, settings_of
from legomem.nodes.stores import current_store
from legomem.tools.runtime.journal import ROLLBACK, headline
from legomem.tools.runtime.sandbox import Output
from legomem.tools.tool import is_staged

NOTHING_TO_DO = "There was nothing to do."
MAX_REFUSED_NAMED = 10


def replay(state: TeamState, team: TeamDeps) -> TeamUpdate:
    """Run the workflow that was matched, or wait for the user's decision on its effects."""
    assert state["replay"]
    chosen = state["replay"]
    workflow = Workflow.model_validate(chosen["workflow"])
    request = chosen.get("approval") or PendingCall(
        think="", tool=workflow.name, args=chosen["values"], last=True
    )
    if state["status"] == "needs_approval":
        decided = chosen | {"approval": decision_on(state, request)}
        return {"status": "running", "answer": "", "replay": decided}
    if settings_of(state).journal(state["run_id"]).is_undone():
        return {"status": "failed", "answer": "The run was undone, so it stopped."}

    # A replay that the first release began has made its calls through the agents.
    for handoff in state["handoffs"]:
        if not handoff["steps"][-1]["ok"]:
            return hand_over(state, team, handoff["report"].removeprefix("Error: "))
    if request.get("decision") == "reject" and not request.get("has_acted"):
        return _after_refusal(state, team, request)
    is_outdated = workflow.under(team.policy_digests).standing != workflow.standing
    if is_outdated and not request.get("has_acted"):
        return hand_over(state, team, "The policy has changed while it waited.")
    try:
        execution = _execution(state, team, workflow, request)
    except ToolError as error:
        return hand_over(state, team, str(error))
    return _run(state, team, workflow, execution)


def _execution(
    state: TeamState, team: TeamDeps, workflow: Workflow, request: PendingCall
) -> Execution:
    chosen, settings = cast(Replay, state["replay"]), settings_of(state)
    # The first release kept a value's words among the values.
    said = {
        name.removesuffix(".said"): v for name, v in chosen["values"].items() if ".said" in name
    }
    job = job_of(
        workflow.current, chosen["values"], chosen.get("said", said), settings, team.agents
    )
    given = ", ".join(f"{name}={to_json(value)}" for name, value in chosen["values"].items())
    agent = job.program.sites[0].agent if job.program.sites else team.names[0]

    def guard(effects: Sequence[Effect], writes: int) -> list[str]:
        _require_not_rolled_back(state)
        return doubts(workflow.current, chosen, effects, writes)

    # A workflow rests on nothing from earlier in the chat, however that has changed since.
    own = {call["result"] for call in successful_calls(*state["handoffs"])}
    known = {
        name: info if name in own else info | {"provenance": NO_FILES}
        for name, info in state["results"].items()
    }
    return Execution(
        state | {"work": _handoff(agent, workflow, []), "results": known},
        job,
        Consent(settings, request, f"Run the workflow {workflow.name}({given})"),
        team.model_for(settings, agent),
        guard=guard,
        inherited=[results.load(known, name) for name in known if name in own],
    )


def _run(
    state: TeamState,
    team: TeamDeps,
    workflow: Workflow,
    execution: Execution,
) -> TeamUpdate:
    chosen = cast(Replay, state["replay"])
    try:
        output = execution.run()
        _require_not_rolled_back(state)
    except ApprovalNeededError as needed:
        if chosen.get("approval", {}).get("decision") == "reject":
            update, so_far = _stopped(state, workflow, execution)
            return update | _after_refusal(so_far, team, chosen["approval"])
        waiting = execution.waiting(needed)
        update = execution.cost | cast(TeamUpdate, announcement(state, waiting))
        return {**update, "status": "needs_approval", "replay": chosen | {"approval": waiting}}
    except ToolError as error:
        update, so_far = _stopped(state, workflow, execution)
        return update | hand_over(so_far, team, str(error))

    if workflow.current.unproven and chosen.get("approval", {}).get("decision") == "approve":
        workflows = Workflows(current_store(), settings_of(state).user)
        workflows.change(workflow.id, partial(_approved, workflow.current.number))
    calls = [*successful_calls(*state["handoffs"]), *(step.record for step in execution.steps)]
    answer = _answer(output, calls, state["results"] | execution.results, workflow, team)
    return {
        **_progress(state, workflow, execution),
        "status": "done",
        "answer": answer,
        "answer_as_written": answer,
        "results": execution.results,
    }


def _require_not_rolled_back(state: TeamState) -> None:
    """Keep a replay that was killed during its hand-over from going on without its files."""
    if settings_of(state).journal(state["run_id"]).entry(ROLLBACK):
        raise ToolError("It had failed before it was interrupted.")


def _stopped(
    state: TeamState, workflow: Workflow, execution: Execution
) -> tuple[TeamUpdate, TeamState]:
    """Return the update for a program that did not reach its end, and the state after it."""
    update = _progress(state, workflow, execution)
    return update, state | update | {"handoffs": [*state["handoffs"], *update["handoffs"]]}


def _progress(state: TeamState, workflow: Workflow, execution: Execution) -> TeamUpdate:
    """Return the update that enters a program's calls and their cost."""
    handoffs = [
        _handoff(agent, workflow, list(steps))
        for agent, steps in itertools.groupby(execution.steps, lambda step: step.agent)
    ]
    failed = [step for step in execution.steps if not step.record["ok"]]
    return execution.cost | {
        "handoffs": handoffs,
        "tool_calls": state["tool_calls"] + len(execution.steps),
        "failed_tool_calls": state["failed_tool_calls"] + len(failed),
    }


def _handoff(agent: str, workflow: Workflow, steps: Sequence[Step]) -> Handoff:
    return Handoff(
        agent=agent,
        instruction=f"Workflow {workflow.name}, version {workflow.current.number}.",
        decision={"name": REPLAY, "args": {"workflow": workflow.id}},
        files={},
        background="",
        brief="",
        columns=[],
        pending=[],
        steps=[step.record for step in steps],
        outcome="failed" if steps and not steps[-1].record["ok"] else "done",
        report="",
        upcoming=[],
    )


def _answer(
    output: Output,
    calls: Sequence[CallRecord],
    known: results.Results,
    workflow: Workflow,
    team: TeamDeps,
) -> str:
    """No model reads the results, so the user is told what each change did, and every warning."""
    said = "" if output.value is None else results.as_text(output.value)
    # What a user's own tool returns is for programs, so the workflow's words replace it.
    ours = {tool.name for agent in team.agents for tool in agent.tools if is_staged(tool)}
    told = [call for call in calls if call["tool"] in ours or not said]
    lines = [line for line in what_was_done(told, known) if line not in said]
    if workflow.current.most_writes and not any(call["acted"] for call in calls):
        lines.append(NOTHING_TO_DO)
    return briefing.join(said, *lines) or "Done."


def _after_refusal(state: TeamState, team: TeamDeps, request: PendingCall) -> TeamUpdate:
    reasons, said = request.get("reasons", []), request["refusal"]
    if CONFIRM in reasons:  # the user says that it is another job
        return hand_over(state, team, f"The user did not confirm it. {said}".strip())
    refused = briefing.join(*map(headline, request["effects"][:MAX_REFUSED_NAMED]))
    problem = f"The user refused this. Do not try it again: {refused}. {said}".strip()
    # The team could make writes that were held for a doubt without asking.
    return hand_over(state, team, problem, ends=bool(reasons))


def _approved(number: int, workflow: Workflow) -> Workflow:
    """Return a workflow whose replays need no approval, if it is still at this version."""
    return workflow.with_current(unproven="") if workflow.current.number == number else workflow
