"""Carry out one call. It is journalled by id, so running this node again is harmless."""

import asyncio
import functools
import threading
from contextlib import nullcontext
from typing import Any, cast

from langchain_core.tools import BaseTool, ToolException
from pydantic import ValidationError

from legomem.errors import ToolError, explain
from legomem.models.prompt import to_json
from legomem.nodes import briefing, results
from legomem.nodes.agent import ShowResult, parameters_of
from legomem.nodes.state import (
    AgentState,
    Handoff,
    PendingCall,
    ResultInfo,
    Step,
    Update,
    settings_of,
)
from legomem.tools.blobs import digest
from legomem.tools.journal import Entry
from legomem.tools.tool import Agent, effect_of
from legomem.tools.workspace import Workspace

MAX_FAILURES_IN_A_ROW = 3
MAX_CALLS_PER_HANDOFF = 25


def act(state: AgentState, agent: Agent) -> Update:
    work = state["work"]
    call, *pending = work["pending"]
    step = Step(**call, ok=True, observation="", result="", wrote={})
    known = state["results"]
    try:
        if call["tool"] == "show_result":
            wanted = ShowResult.model_validate(call["args"])
            step["observation"] = results.page(known, wanted.name, wanted.page, _page_chars(state))
        else:
            entry = _run(state, next(t for t in agent.tools if t.name == call["tool"]), call)
            step["result"] = name = f"$r{len(known) + 1}"
            known = known | {name: cast(ResultInfo, entry["outcome"])}
            step["observation"] = results.show(name, known[name])
            step["wrote"] = {change["path"]: change["after"] for change in entry["changes"]}
    except ValidationError as error:
        step.update({"ok": False, "observation": f"Error: bad arguments. {explain(error)}"})
    except (ToolError, ToolException, OSError) as error:
        step.update({"ok": False, "observation": f"Error: {error}"})
    # Of several calls in one reply, the last one closes the task, and only if all succeeded.
    if pending:
        closing = (step["last"] or pending[-1]["last"]) and step["ok"]
        step["last"] = False
        pending = [each | {"last": each["last"] and step["ok"]} for each in pending]
        pending[-1]["last"] = closing
    return {
        "work": _conclude(work | {"pending": pending, "steps": [*work["steps"], step]}),
        "results": known,
        "tool_calls": state["tool_calls"] + 1,
        "failed_tool_calls": state["failed_tool_calls"] + (not step["ok"]),
    }


def _conclude(work: Handoff) -> Handoff:
    """End the hand-off without another model call, where its steps already tell how it went."""
    steps = work["steps"]
    if work["pending"]:
        return work
    seen = [step["observation"] for step in steps if step["result"]]
    if steps[-1]["ok"] and steps[-1]["last"]:
        return work | {"outcome": "done", "report": "\n".join(seen[-3:])}
    failing = [not step["ok"] for step in steps[-MAX_FAILURES_IN_A_ROW:]]
    if sum(failing) == MAX_FAILURES_IN_A_ROW:
        return work | {
            "outcome": "failed",
            "report": briefing.join(*seen[-2:], steps[-1]["observation"]),
        }
    if len(steps) >= MAX_CALLS_PER_HANDOFF:
        stop = f"Stopped after {len(steps)} calls; what is left of the task needs a new step."
        return work | {"outcome": "failed", "report": briefing.join(*seen[-2:], stop)}
    return work


def _run(state: AgentState, tool: BaseTool, call: PendingCall) -> Entry:
    settings, effect = settings_of(state), effect_of(tool)
    if call.get("approved") is False:
        raise ToolError(
            f"The user refused this call. Do not try it again. {call['refusal']}".strip()
        )
    journal = settings.journal(state["run_id"])
    # The call's content is in the id because a fork in Studio reuses the number.
    call_id = f"{state['tool_calls']}-{digest(to_json([tool.name, call['args']]).encode())[:8]}"
    with nullcontext() if effect == "read" else journal.lock():
        if entry := journal.entry(call_id):
            if entry["stage"] == "started":
                raise ToolError(
                    "This call was interrupted and may have taken effect. Do not retry."
                )
            return entry if entry["stage"] == "done" else journal.complete(call_id, entry)
        _refuse_repeat(state, call)
        args = results.resolve(call["args"], parameters_of(tool), state["results"])
        workspace = settings.open_workspace(state["run_id"])
        output: object = "Not carried out, because this is a dry run."
        if effect != "irreversible":
            output = _invoke(tool, args, workspace)
        elif not settings.dry_run:
            journal.start(call_id)
            output = _invoke(tool, args, workspace)
        outcome = dict(results.keep(output, _page_chars(state)))
        return journal.commit(call_id, outcome, workspace.seen, workspace.changes.values())


def _refuse_repeat(state: AgentState, call: PendingCall) -> None:
    """A model that loops must not append the same row, or send the same mail, twice."""
    steps = [step for handoff in [*state["handoffs"], state["work"]] for step in handoff["steps"]]
    in_a_row = state["work"]["steps"][-1:]
    overwritten: set[str] = set()
    for step in reversed(steps):
        same = step["result"] and (step["tool"], step["args"]) == (call["tool"], call["args"])
        still_stands = step["wrote"] and overwritten.isdisjoint(step["wrote"])
        if same and (still_stands or step in in_a_row):
            raise ToolError(f"This very call was already made and gave {step['result']}. Go on.")
        overwritten.update(step["wrote"])


def _invoke(tool: BaseTool, args: dict[str, Any], workspace: Workspace) -> object:
    config: Any = {"configurable": {"workspace": workspace}}
    if getattr(tool, "func", tool) is None:  # it has only a coroutine
        return asyncio.run_coroutine_threadsafe(tool.ainvoke(args, config), _loop()).result()
    return tool.invoke(args, config)


@functools.cache
def _loop() -> asyncio.AbstractEventLoop:
    """One loop for all async tools, since their clients are bound to the loop they start on."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="legomem-tools", daemon=True).start()
    return loop


def _page_chars(state: AgentState) -> int:
    return briefing.room(settings_of(state).agent_model, 16)
