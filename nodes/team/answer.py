"""The orchestrator's answer to the user: checking it, streaming it, and ending the run with it."""

from contextlib import suppress
from typing import Any

from legomem.errors import ToolError
from legomem.models.prompt import Reply
from legomem.nodes import briefing
from legomem.nodes.agent import references
from legomem.nodes.records import successful_calls
from legomem.nodes.state import TeamState, TeamUpdate
from legomem.nodes.streaming import TextStream
from legomem.nodes.team import prompts
from legomem.nodes.team.declarations import all_unmet
from legomem.nodes.team.history import format_report

MAX_REFERENCE_CHARS = 60
MAX_SUMMARIES = 5
SUMMARY_CHARS = 300


def final_answer(args: dict[str, Any], state: TeamState) -> str:
    """Return the answer with results filled in. Raises ValueError if it cannot be given."""
    finish = prompts.Finish.model_validate(args)
    missing = all_unmet(state)
    if missing and not (finish.left_undone or finish.not_needed or _last_handoff_failed(state)):
        raise ValueError(prompts.UNEXPLAINED.format(", ".join(missing)))
    try:
        return references.fill(finish.answer, state["results"])
    except ToolError as error:
        raise ValueError(str(error).rstrip(".")) from error


def end_with_answer(state: TeamState, args: dict[str, Any]) -> TeamUpdate:
    """End the run as done, or as failed if part of the work is missing."""
    finish, answer = prompts.Finish.model_validate(args), final_answer(args, state)
    failed: TeamUpdate = {"status": "failed", "lacks_tool": finish.lacks_tool}
    if finish.left_undone:
        return failed | {"answer": answer, "left_undone": finish.left_undone}
    if _last_handoff_failed(state):  # whatever the orchestrator says
        return failed | {"answer": f"{answer}\n{format_report(state['handoffs'][-1])}"}
    if missing := all_unmet(state):
        answer = briefing.join(answer, f"Unchanged: {', '.join(missing)}. {finish.not_needed}")
    return {"status": "done", "answer": answer, "answer_as_written": finish.answer}


def what_changes_did(state: TeamState) -> list[str]:
    """Return the tools' own words on the changes, for an answer that was written before them."""
    summaries, warnings = [], []
    for call in successful_calls(*state["handoffs"]):
        info = state["results"][call["result"]]
        if call["acted"] and "done" in call:  # a script's own result is whatever came last in it
            warnings += call["done"]
        elif call["acted"]:
            warnings += info["notes"]
            if not info["columns"] and info["whole"]:
                summaries.append(info["preview"].partition("\n")[0][:SUMMARY_CHARS])
    if len(summaries) > MAX_SUMMARIES:
        summaries[MAX_SUMMARIES:] = [f"And {len(summaries) - MAX_SUMMARIES} more changes."]
    return [f"- {line}" for line in dict.fromkeys([*summaries, *warnings])]


def stream_draft(stream: TextStream, state: TeamState, draft: Reply) -> None:
    """Show the answer as far as the model has written it, with its references filled in."""
    answers = [call.args.get("answer") for call in draft.calls if call.name == "finish"]
    text = answers[0] if answers else draft.text
    if not isinstance(text, str) or all_unmet(state):  # such an answer may yet be refused
        return
    if (unsettled := text.find("$", max(0, len(text) - MAX_REFERENCE_CHARS))) >= 0:
        text = text[:unsettled].rstrip("$")  # a reference there may still grow a column's name
    with suppress(ToolError):
        filled = references.filled(text, state["results"])
        if not stream.shown.startswith(filled):
            stream.grow(filled)


def _last_handoff_failed(state: TeamState) -> bool:
    return bool(state["handoffs"]) and state["handoffs"][-1]["outcome"] == "failed"
