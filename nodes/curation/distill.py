"""From a successful run to a memory. Code copies the calls; a model only describes them."""

from legomem.memory.units import TaskMemory, now
from legomem.models.chat import Model
from legomem.models.prompt import Call, Exchange, Prompt
from legomem.nodes import briefing
from legomem.nodes.curation.prompts import DISTILLED_EXAMPLE, DISTILLING, Distillation
from legomem.nodes.curation.recording import as_record, recorded_memory, recorded_task
from legomem.nodes.curation.state import CurationUpdate, RunUnderCuration
from legomem.nodes.model_calls import action, ask
from legomem.nodes.state import TeamState
from legomem.nodes.team.declarations import finished_handoffs

FAILED_CALLS_NAMED = 5


def distill(current: RunUnderCuration) -> CurationUpdate:
    """Make a full-task memory, with its subtasks, of a run that passed."""
    verdict = current.run.verdict
    if not (verdict and verdict.ok):
        return current.remark("it did not pass")
    if current.run.workflow:  # a replay's method is known, and only its wording can be new
        return {}
    if current.run.status != "done":
        return _accepted_part(current)
    memory = recorded_task(current.trajectory, current.earlier_trajectories())
    if memory is None:
        return current.remark("it made no successful call")
    # A model that judges has read the documents, so the words of its reason may be theirs.
    if verdict.by != "model":
        memory.reflections = verdict.why
    memory.since = now()
    if not current.state["describe"]:
        return current.found(memory)
    if described := _described(memory, current.trajectory, current.model):
        return current.found(described)
    unusable = "the model's distillation was unusable, so the record was kept as is"
    return current.found(memory) | current.remark(unusable)


def _accepted_part(current: RunUnderCuration) -> CurationUpdate:
    """Keep the subtasks of a run that did part of its work. Its plan is no example."""
    run = current.trajectory
    part = recorded_memory(run | {"handoffs": finished_handoffs(run)})
    subtasks = part.model_copy(update={"since": now()}).subtask_memories() if part else []
    return current.found(*subtasks) | current.remark("only the steps that it finished were kept")


def _described(memory: TaskMemory, run: TeamState, model: Model) -> TaskMemory | None:
    """Return the memory with what a model says about it, or None if it said nothing usable."""
    count = len(memory.subtasks)
    remember = action("remember", Distillation)
    remember.parameters["properties"]["descriptions"] |= {"minItems": count, "maxItems": count}
    remember.parameters["required"].append("paraphrases")  # though a reply without them is taken

    def check(call: Call) -> None:
        if len(Distillation.model_validate(call.args).descriptions) != count:
            raise ValueError(f"it must have exactly {count} descriptions")

    steps = [step for handoff in run["handoffs"] for step in handoff["steps"]]
    failed = [step["tool"] for step in steps if not step["ok"]]
    # What was read stays out of this prompt, or a document could write the memory's lesson.
    task = briefing.join(
        as_record(memory, with_results=False),
        briefing.section("Calls that failed on the way", failed[:FAILED_CALLS_NAMED]),
    )
    answer = ask(
        model,
        Prompt(DISTILLING, [remember], Exchange(task), format_examples=[DISTILLED_EXAMPLE]),
        check,
    )
    if not answer.calls:
        return None
    written = Distillation.model_validate(answer.calls[0].args)
    subtasks = [
        subtask.model_copy(update={"description": description})
        for subtask, description in zip(memory.subtasks, written.descriptions, strict=True)
    ]
    about = written.model_dump(include={"reflections", "paraphrases"})
    return memory.model_copy(update={"subtasks": subtasks, **about})
