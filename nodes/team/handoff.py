"""Turning a step of the plan into a brief for its agent."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from legomem.memory.cues import Cues
from legomem.models.chat import Model
from legomem.models.profile import char_budget, is_small
from legomem.nodes import briefing
from legomem.nodes.agent import results
from legomem.nodes.conversation import whole_request
from legomem.nodes.dependencies import TeamDeps
from legomem.nodes.records import Assignment, Handoff, successful_calls
from legomem.nodes.state import TeamState, settings_of
from legomem.nodes.team.history import caveats, what_was_written
from legomem.text import REFERENCE
from legomem.tools.domain import Domain

LATEST_RESULTS = 8
RESULT_SHARE = Fraction(1, 64)  # of the agent's window, for each of the latest results
NEEDED_SHARE = Fraction(1, 6)  # for all the texts that the step works on
SMALL_MODELS_SHARE = Fraction(1, 24)  # for the latest text, as such a model reads slowly


def hand_over(
    state: TeamState, team: TeamDeps, decision: dict[str, Any], plan: Sequence[Assignment]
) -> Handoff:
    """Open a hand-off for the first step of a plan. It shows no other agent's calls."""
    settings, step = settings_of(state), plan[0]
    instruction, model = step["instruction"], team.model_for(settings, step["agent"])
    overview = team.domain.overview(
        settings.open_workspace(state["run_id"]),
        f"{instruction} {whole_request(state)}",
        char_budget(model, briefing.OVERVIEW_SHARE),
    )
    # A file that has been read is at hand as a result, and beside that it only distracts.
    calls = [call for handoff in state["handoffs"] for call in handoff["steps"]]
    read = {name for call in calls for name in call["read"] if name not in instruction}
    near = [name for name in overview.near if name not in read]
    in_background = [overview.lines[name] for name in overview.near if name in read]

    known, budgets = state["results"], _result_budgets(state, instruction, model)
    files_text = briefing.section("Files", (overview.lines[name] for name in near))
    shown = (results.show(name, known[name], budgets[name]) for name in known if name in budgets)
    results_text = briefing.section("Results", shown)
    cues = Cues(
        files=near,
        description=files_text,
        picks_rows=any(name in overview.with_named_values for name in near),
        results=[results.kind_of(known[name]) for name in budgets],
    )
    is_any_cut = any(results.is_cut(known[name], chars) for name, chars in budgets.items())
    handoff = Handoff(
        agent=step["agent"],
        instruction=instruction,
        decision=decision,
        upcoming=list(plan[1:]),
        background=briefing.background(settings, [*in_background, *overview.others]),
        brief=briefing.join(files_text, results_text, f"Task: {instruction}"),
        detail=_detail(state, step, team.domain),
        files=overview.lines,
        columns=overview.columns,
        files_with_named_values=overview.with_named_values,
        cues=cues.model_dump(),
        has_cut_results=is_any_cut,
        shown_results=list(budgets),
        pending=[],
        steps=[],
        outcome="working",
        report="",
    )
    if "changes" in step:
        handoff |= {"changes": step["changes"], "documents": step["documents"]}
    if "extra_tools" in step:
        handoff["extra_tools"] = step["extra_tools"]
    return handoff


def _result_budgets(state: TeamState, instruction: str, model: Model) -> dict[str, int]:
    """Return how many characters to show of each result that is worth showing.

    The texts that a step works on must be read, so they get more room. A table is used by name.
    """
    known, usual = state["results"], char_budget(model, RESULT_SHARE)
    budgets = dict.fromkeys(list(known)[-LATEST_RESULTS:], usual)
    if is_small(model):
        for name in list(known)[-1:]:
            if results.kind_of(known[name]) == "text":
                budgets[name] = char_budget(model, SMALL_MODELS_SHARE)
        return budgets
    needed = [name for name in REFERENCE.findall(instruction) if name in known]
    for last in state["handoffs"][-1:]:
        if "report_result" in last:
            needed.append(last["report_result"])
            if results.kind_of(known[last["report_result"]]) == "table":  # it stands for its reads
                for call in successful_calls(last):
                    budgets.pop(call["result"], None)
        else:
            needed += [call["result"] for call in successful_calls(last)]
    for name in needed:
        share = char_budget(model, NEEDED_SHARE) // len(needed)
        budgets[name] = share if results.kind_of(known[name]) == "text" else min(share, usual)
    return budgets


def _detail(state: TeamState, step: Assignment, domain: Domain) -> str:
    """Tell a capable model what its step is for, and what the step before it left behind."""
    request = whole_request(state)
    lines = []
    if step["instruction"] != request:
        lines.append(f"That is your part of this request, whose rest is not yours: {request}")
    lines += [what_was_written(last, domain) for last in state["handoffs"][-1:]]
    lines.append(briefing.section("Caveats so far", caveats(*state["handoffs"])))
    lines.append(f"Your first call's result will be {results.next_name(state['results'])}.")
    return briefing.join(*lines)
