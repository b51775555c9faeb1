"""The orchestrator plans, hands out one step at a time, and answers the user."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from legomem.errors import ToolError
from legomem.models.prompt import Action, Call, Exchange, Prompt, Turn
from legomem.nodes import briefing, streaming
from legomem.nodes.agent import results
from legomem.nodes.conversation import request_images, system_text, whole_request
from legomem.nodes.dependencies import TeamDeps
from legomem.nodes.memory_prompts import examples_for, notes_for
from legomem.nodes.model_calls import Answer, action, ask_for_run
from legomem.nodes.records import Assignment
from legomem.nodes.scenes import planning_scene
from legomem.nodes.state import ORCHESTRATOR, Status, TeamState, TeamUpdate, settings_of
from legomem.nodes.team import prompts
from legomem.nodes.team.answer import end_with_answer, final_answer, stream_draft, what_changes_did
from legomem.nodes.team.declarations import is_file, unmet
from legomem.nodes.team.handoff import hand_over
from legomem.nodes.team.history import turns_so_far
from legomem.nodes.team.missing_files import files_left_unmade
from legomem.tools.domain import Domain
from legomem.tools.tool import extra_tools

Phase = Literal["plan", "orchestrate", "replan"]
"""Before the first hand-off, after each one, and after a stall."""


def orchestrator_step(state: TeamState, team: TeamDeps, phase: Phase) -> TeamUpdate:
    """Make the orchestrator's next move: plan, go on, finish, ask the user or give up."""
    obvious_move = team.add_ons_for(settings_of(state).method).obvious_move
    if phase == "orchestrate" and obvious_move and (move := obvious_move(state)):
        update = _make_move(state, team, move, phase)
        if "work" in update:
            update["work"]["automatic"] = True
        else:
            update["answer"] = briefing.join(update["answer"], *what_changes_did(state))
        return update

    notice = _notice(state, team, phase)
    answer, update = _ask_for_move(state, team, phase, notice)
    update["stall_reason"] = ""
    if phase == "replan":
        update["stalls"] = 0
        update["replans"] = state["replans"] + 1
    if not answer.calls:
        return {"status": "failed", "answer": answer.problem, **update}
    (move,) = answer.calls
    update |= _make_move(state, team, move, phase)
    if "work" in update:
        update["work"] |= {"call_id": move.id, "replies": answer.replies, "notice": notice}
    return update


def _ask_for_move(
    state: TeamState, team: TeamDeps, phase: Phase, notice: str
) -> tuple[Answer, TeamUpdate]:
    """Ask the model, and show it any results that it wants first. Also return the run's cost."""
    model = team.model_for(settings_of(state), ORCHESTRATOR)
    turns = turns_so_far(state, team.domain, notice)
    update: TeamUpdate = {}
    while True:
        stream = streaming.TextStream()
        answer = ask_for_run(
            state | update,
            model,
            _prompt(state, team, phase, turns),
            partial(_check_move, state, team.names),
            scene=partial(planning_scene, state, team, is_first_plan=phase == "plan"),
            prose=lambda text: Call("finish", {"answer": text}),
            on_draft=partial(stream_draft, stream, state) if streaming.is_watched() else None,
        )
        update = answer.charged_to(state | update)
        move = answer.calls[0] if answer.calls else None
        if move is None or move.name in ("finish", "ask"):  # the reply to the user shows these
            answer.show(message_id=stream.message_id)
            update["streamed"] = (stream.message_id, stream.shown)
            return answer, update
        (stream_id,) = answer.show([move], stream.message_id)
        if move.name != "show_result":
            streaming.show_result(stream_id, move.name, "OK")
            return answer, update
        page = _page(state, move, results.page_size(model))
        streaming.show_result(stream_id, move.name, page)
        turns.append(Turn(move, page, replies=answer.replies))


def _make_move(state: TeamState, team: TeamDeps, move: Call, phase: Phase) -> TeamUpdate:
    args = prompts.MOVES[move.name].model_validate(move.args).model_dump(exclude_defaults=True)
    if move.name == "finish":
        return end_with_answer(state, args)
    if move.name == "stuck":
        return _handle_stuck(prompts.Stuck.model_validate(args), phase)
    update: TeamUpdate = {}
    if phase == "plan" and state.get("earlier") and "same_task" in args:
        update["same_task"] = args["same_task"]
    if move.name == "ask":
        return {**update, "status": "needs_input", "answer": args["question"]}
    state = state | update
    if move.name == "plan":
        plan = [_assignment(step, state, team.domain) for step in args["steps"]]
    else:
        plan = state["work"]["upcoming"]
    update["work"] = hand_over(state, team, {"name": move.name, "args": args}, plan)
    return update


def _assignment(step: dict[str, Any], state: TeamState, domain: Domain) -> Assignment:
    instruction = step.get("instruction") or whole_request(state)
    assignment = Assignment(agent=step["agent"], instruction=instruction)
    if "changes" in step:
        assignment["changes"] = [name.strip() for name in step["changes"] if name.strip()]
        assignment["documents"] = [name for name in assignment["changes"] if is_file(name, domain)]
    if "extra_tools" in step:
        assignment["extra_tools"] = step["extra_tools"]
    return assignment


def _handle_stuck(stuck: prompts.Stuck, phase: Phase) -> TeamUpdate:
    """Count being stuck in mid-work as a stall, which leads to a new plan. Else end the run."""
    if phase == "orchestrate":
        return {"stall_reason": stuck.reason or "The orchestrator is stuck."}
    status: Status = "failed" if phase == "plan" else "stalled"
    return {"status": status, "answer": stuck.reason, "lacks_tool": stuck.lacks_tool}


def _page(state: TeamState, move: Call, page_chars: int) -> str:
    wanted = prompts.MOVES[move.name].model_validate(move.args).model_dump()
    try:
        return results.page(state["results"], wanted["name"], wanted["page"], page_chars)
    except ToolError as error:
        return f"Error: {error}"


def _check_move(state: TeamState, agents: Sequence[str], move: Call) -> None:
    prompts.MOVES[move.name].model_validate(move.args)
    for step in move.args.get("steps", []):
        if step["agent"] not in agents:
            known = ", ".join(agents)
            raise ValueError(f"there is no agent {step['agent']!r}; the agents are {known}")
    if move.name == "finish":
        final_answer(move.args, state)


def _prompt(state: TeamState, team: TeamDeps, phase: Phase, turns: Sequence[Turn]) -> Prompt:
    settings = settings_of(state)
    sees_memories = phase != "orchestrate" or settings.placement != "planning"
    what_a_replay_did = state["route_note"] if state["replay"] else ""
    request = state.get("task", state["request"])  # a run of the first release lacks it
    task = briefing.join(state["situation"], what_a_replay_did, f"Request: {request}")
    return Prompt(
        briefing.join(
            briefing.with_roster(prompts.INSTRUCTIONS, team.agents), team.prompt, system_text(state)
        ),
        _moves(state, team, phase),
        Exchange(task, tuple(turns)),
        examples_for(state, ORCHESTRATOR) if sees_memories else [],
        state["background"],
        advice=notes_for(state, ORCHESTRATOR),
        guidelines=briefing.join(
            f"{prompts.GUIDELINES} {prompts.IF_AMBIGUOUS[settings.questions]}", _extra_tools(team)
        ),
        images=request_images(state),
    )


def _extra_tools(team: TeamDeps) -> str:
    """Name the tools that most steps do without, which keeps those steps' prompts short."""
    names = {agent.name: ", ".join(extra_tools(agent)) for agent in team.agents}
    lines = [f"- {agent}: {tools}" for agent, tools in names.items() if tools]
    return briefing.join(prompts.EXTRA_TOOLS, *lines) if lines else ""


def _notice(state: TeamState, team: TeamDeps, phase: Phase) -> str:
    """Return what the orchestrator must be told beside the last report, if anything."""
    if phase == "replan":
        return prompts.STALLED.format(state["stall_reason"])
    if phase == "plan":
        return ""
    if missing := unmet(state["work"], [state["work"]]):
        return prompts.UNCHANGED.format(", ".join(missing))
    missing = files_left_unmade(state, team.domain)
    return prompts.MISSING_FILES.format(", ".join(missing)) if missing else ""


def _moves(state: TeamState, team: TeamDeps, phase: Phase) -> list[Action]:
    plan = action("plan", prompts.Plan)
    step = plan.parameters["properties"]["steps"]["items"]
    step["properties"]["agent"]["enum"] = team.names
    step["required"].append("changes")  # asked of a model, though a plan without it is taken
    if _extra_tools(team):
        step["required"].append("extra_tools")
    else:
        del step["properties"]["extra_tools"]
    proceed = action("proceed", prompts.Proceed)
    went_well = phase == "orchestrate" and state["work"]["outcome"] == "done"
    if not (went_well and state["work"]["upcoming"]):
        proceed = replace(proceed, barred="no planned step is waiting")
    moves = [plan, proceed, action("finish", prompts.Finish), action("stuck", prompts.Stuck)]
    moves.append(action("show_result", prompts.MOVES["show_result"], advanced=True))
    if settings_of(state).questions:
        moves.append(action("ask", prompts.Ask, advanced=True))
    if not state.get("earlier"):
        for move in moves:
            move.parameters["properties"].pop("same_task", None)
    return moves
