"""Irreversible calls wait for a person. The request has LangChain's human-in-the-loop form."""

from typing import Any, Literal

from langgraph.runtime import Runtime
from langgraph.types import interrupt
from pydantic import BaseModel, ValidationError

from legomem.errors import ToolError, explain
from legomem.nodes import results
from legomem.nodes.context import Context
from legomem.nodes.finish import file_changes, update_index
from legomem.nodes.state import AgentState, PendingCall, Update, settings_of
from legomem.tools.tool import Agent, effect_of


class Edit(BaseModel):
    args: dict[str, Any]


class Decision(BaseModel):
    type: Literal["approve", "edit", "reject"]
    edited_action: Edit | None = None
    message: str = ""


def waiting(state: AgentState, agent: Agent) -> list[PendingCall]:
    settings = settings_of(state)
    if settings.approve_all or settings.dry_run:
        return []
    guarded = {tool.name for tool in agent.tools if effect_of(tool) == "irreversible"}
    undecided = (call for call in state["work"]["pending"] if "approved" not in call)
    return [call for call in undecided if call["tool"] in guarded]


def announce(state: AgentState, runtime: Runtime[Context], agent: Agent) -> Update:
    """The agent returns to the team graph with this, so a paused run has a status and an answer."""
    update_index(state, runtime, status="needs_approval")
    tools = ", ".join(call["tool"] for call in waiting(state, agent))
    return {
        "status": "needs_approval",
        "answer": f"The {agent.name} agent waits for approval to call {tools}.",
        "changes": file_changes(state),
    }


def approve(state: AgentState, runtime: Runtime[Context], agent: Agent) -> Update:
    """No effect comes before the decisions, as LangGraph runs it from the top on each resume."""
    calls = waiting(state, agent)
    request: dict[str, Any] = {
        "action_requests": [{"name": call["tool"], "args": _shown(call, state)} for call in calls],
        "review_configs": [
            {"action_name": name, "allowed_decisions": ["approve", "edit", "reject"]}
            for name in dict.fromkeys(call["tool"] for call in calls)
        ],
    }
    while True:
        try:
            decisions = iter(_decisions(interrupt(request), len(calls)))
            break
        except ValueError as error:
            problem = explain(error) if isinstance(error, ValidationError) else str(error)
            request = request | {"problem": problem}
    pending = [
        _decided(call, next(decisions)) if call in calls else call
        for call in state["work"]["pending"]
    ]
    update_index(state, runtime, status="running")
    return {"status": "running", "answer": "", "work": state["work"] | {"pending": pending}}


def _shown(call: PendingCall, state: AgentState) -> Any:
    """A person approves the values, not the names that stand for them."""
    try:
        return results.resolve(call["args"], {}, state["results"])
    except ToolError:  # it points at a call of the same turn, which has not run yet
        return call["args"]


def _decisions(reply: object, count: int) -> list[Decision]:
    if isinstance(reply, bool):
        reply = "approve" if reply else "reject"
    if isinstance(reply, str):
        reply = {"decisions": [{"type": reply}] * count}
    listed = reply.get("decisions") if isinstance(reply, dict) else None
    if not isinstance(listed, list) or len(listed) != count:
        raise ValueError(f'Reply "approve", "reject", or {{"decisions": [...]}} with {count}.')
    decisions = [Decision.model_validate(each) for each in listed]
    if any(each.type == "edit" and not each.edited_action for each in decisions):
        raise ValueError('An edit needs "edited_action": {"args": {...}}.')
    return decisions


def _decided(call: PendingCall, decision: Decision) -> PendingCall:
    if decision.type == "reject":
        return call | {"approved": False, "refusal": decision.message}
    edit = decision.edited_action if decision.type == "edit" else None
    return call | {"approved": True, "args": edit.args if edit else call["args"]}
