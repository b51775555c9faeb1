"""Giving each role its memories: the strategy says which, and the placement to whom."""

from collections.abc import Mapping, Sequence
from typing import Any

from legomem.memory.bank import Hit
from legomem.memory.cues import Cues
from legomem.memory.retrieval import Hits, Strategy, TaskHits
from legomem.memory.strategies import STRATEGIES
from legomem.memory.units import Memory, TaskMemory
from legomem.models.chat import Model
from legomem.models.profile import is_small, window
from legomem.models.prompt import Call, Exchange, Prompt, Turn, count_tokens
from legomem.nodes import briefing
from legomem.nodes.context import Settings
from legomem.nodes.conversation import whole_request
from legomem.nodes.dependencies import TeamDeps
from legomem.nodes.memory_prompts import as_example
from legomem.nodes.model_calls import action, ask_for_run
from legomem.nodes.records import CLOSE_NOTE_SCORE, Recalled
from legomem.nodes.small_readers import abridged
from legomem.nodes.state import ORCHESTRATOR, TeamState, TeamUpdate, settings_of
from legomem.nodes.stores import current_store
from legomem.nodes.team.prompts import DRAFTING, Draft

WINDOW_PARTS = 16  # memories take at most one of so many parts of a model's window
NOT_IN_PROMPTS: dict[str, Any] = {
    "sources": True,
    "paraphrases": True,
    "cues": True,
    "subtask": {"cues"},
    "subtasks": {"__all__": {"cues"}},
}


def recall(state: TeamState, team: TeamDeps) -> TeamUpdate:
    """Retrieve the full-task memories before the run, and, for vanilla, the subtasks in them."""
    settings = settings_of(state)
    notes = _recall_notes(state, team, ORCHESTRATOR, whole_request(state))
    strategy = _strategy(state, team, _task_cues(state))
    tasks = strategy.for_orchestrator(_query(whole_request(state), notes), settings.task_memories)
    hits: dict[str, Hits] = {} if settings.placement == "agents" else {ORCHESTRATOR: tasks}
    for agent in team.names:
        hits[agent] = strategy.before_run(agent, tasks, drafts=[])
    return _recall_update(state, team, hits, {ORCHESTRATOR: notes}, ORCHESTRATOR)


def wants_drafts(state: TeamState) -> bool:
    """Tell whether the run's strategy needs `draft_subtasks` before the plan."""
    settings = settings_of(state)
    return STRATEGIES[settings.memory].needs_drafts and settings.placement != "orchestrator"


def draft_subtasks(state: TeamState, team: TeamDeps) -> TeamUpdate:
    """Have a model draft the likely subtasks, and retrieve the agents' memories with the drafts."""
    settings = settings_of(state)
    strategy = _strategy(state, team, _task_cues(state))
    query = _query(whole_request(state), state["advice"][ORCHESTRATOR])
    tasks: TaskHits = strategy.for_orchestrator(query, settings.task_memories)
    model = team.model_for(settings, ORCHESTRATOR)
    prompt = Prompt(
        briefing.with_roster(DRAFTING, team.agents),
        [action("draft", Draft)],
        Exchange(f"Request: {whole_request(state)}"),
        [_as_draft(hit.memory) for hit in _within_budget(tasks, settings, model)],
    )
    answer = ask_for_run(state, model, prompt, lambda call: Draft.model_validate(call.args))
    answer.show()
    drafts = answer.calls[0].args["subtasks"] if answer.calls else [whole_request(state)]
    hits = {agent: strategy.before_run(agent, tasks, drafts) for agent in team.names}
    return {**answer.charged_to(state), **_recall_update(state, team, hits, {}, ORCHESTRATOR)}


def recall_subtasks(state: TeamState, team: TeamDeps) -> TeamUpdate:
    """Retrieve an agent's subtask memories at a hand-off, as the dynamic strategy does.

    The other strategies have chosen them before the run, in `recall` or `draft_subtasks`.
    """
    agent, instruction = state["work"]["agent"], state["work"]["instruction"]
    task = briefing.join(*dict.fromkeys([instruction, whole_request(state)]))
    notes = _recall_notes(state, team, agent, task)
    strategy = _strategy(state, team, _handoff_cues(state))
    hits = strategy.on_handoff(agent, _query(instruction, notes))
    return _recall_update(state, team, {} if hits is None else {agent: hits}, {agent: notes}, agent)


def _strategy(state: TeamState, team: TeamDeps, cues: Cues) -> Strategy:
    settings = settings_of(state)
    per_agent = 0 if settings.placement == "orchestrator" else settings.subtask_memories
    return STRATEGIES[settings.memory](team.bank(current_store(), settings), per_agent, cues)


def _task_cues(state: TeamState) -> Cues:
    if "cues" not in state:
        return Cues.from_format_1(state["situation"])
    return Cues.model_validate(state["cues"])


def _handoff_cues(state: TeamState) -> Cues:
    work = state["work"]
    if "cues" not in work:
        return Cues.from_format_1(work["brief"].removesuffix(f"Task: {work['instruction']}"))
    return Cues.model_validate(work["cues"])


def _recall_notes(state: TeamState, team: TeamDeps, role: str, task: str) -> list[Recalled]:
    settings = settings_of(state)
    find_notes = team.add_ons_for(settings.method).notes
    return find_notes(current_store(), settings, team, role, task) if find_notes else []


def _query(task: str, notes: Sequence[Recalled]) -> str:
    """Return what memories are searched by. A close note is part of the work, so it counts too."""
    return " ".join([task, *(note["text"] for note in notes if note["score"] >= CLOSE_NOTE_SCORE)])


def _recall_update(
    state: TeamState,
    team: TeamDeps,
    hits: Mapping[str, Hits],
    notes: dict[str, list[Recalled]],
    next_role: str,
) -> TeamUpdate:
    """Return the update that gives roles their hits and notes.

    The run's `memories` list only what was really shown, so only those of the role that speaks
    next enter it.
    """
    settings = settings_of(state)
    recalled, left_out = {}, dict(state["left_out"])
    for role, found in hits.items():
        if found or role in state["recalled"]:
            model = team.model_for(settings, role)
            kept = _within_budget(found, settings, model)
            cut = [hit.memory.id for hit in found if hit not in kept]
            left_out[role] = sorted({*left_out.get(role, []), *cut})
            recalled[role] = [
                _record(hit, role, n, settings, model) for n, hit in enumerate(kept, 1)
            ]

    shown = {(entry["role"], entry["id"]): entry for entry in state["memories"]}
    next_hits = (state["recalled"] | recalled).get(next_role, [])
    for entry in [*next_hits, *notes.get(next_role, [])]:
        summary: Any = {key: value for key, value in entry.items() if key != "memory"}
        shown.setdefault((next_role, entry["id"]), summary)
    update: TeamUpdate = {"recalled": recalled, "left_out": left_out, "memories": [*shown.values()]}
    if notes:
        update["advice"] = state["advice"] | notes
    return update


def _within_budget(hits: Hits, settings: Settings, model: Model) -> list[Hit[Any]]:
    """Keep whole memories in rank order, passing over any that no longer fits."""
    tokens_left = min(settings.memory_tokens, window(model) // WINDOW_PARTS)
    kept = []
    for hit in hits:
        example = as_example(_as_shown(hit.memory, model), think=settings.think)
        tokens = count_tokens(example.text())
        if tokens <= tokens_left:
            kept.append(hit)
            tokens_left -= tokens
    return kept


def _as_shown(memory: Memory, model: Model) -> Memory:
    return abridged(memory) if is_small(model) else memory


def _record(
    hit: Hit[Any], role: str, rank: int, settings: Settings, model: Model
) -> dict[str, Any]:
    """Return a hit as the state keeps it: a `Recalled`, with the memory that the prompt needs."""
    reasons = [f"number {rank} of {settings.memory} recall"]
    _, passed, failed = hit.track_record
    if passed or failed:
        reasons.append(f"{passed} of its {passed + failed} judged runs passed")
    if hit.memory.outdated:
        reasons.append("one of its tools has changed")
    return {
        "id": hit.memory.id,
        "kind": hit.memory.kind,
        "role": role,
        "text": hit.memory.text,
        "score": round(hit.score, 3),
        "starter": hit.starter,
        "why": "; ".join(reasons),
        "memory": _as_shown(hit.memory, model).model_dump(mode="json", exclude=NOT_IN_PROMPTS),
    }


def _as_draft(memory: TaskMemory) -> Exchange:
    call = Call("draft", {"subtasks": [subtask.description for subtask in memory.subtasks]})
    return Exchange(f"Request: {memory.request}", [Turn(call)])
