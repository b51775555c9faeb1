"""Fitting memories to a small model, which imitates all that it is shown, and reads slowly.

They may be a stronger model's, with calls and fields that it is not offered.
"""

from collections.abc import Sequence

from legomem.memory.units import Memory, Step, Subtask, TaskMemory
from legomem.models.prompt import is_advanced_field
from legomem.nodes.roster import parameters_of
from legomem.text import shortened
from legomem.tools.tool import Agent, is_advanced

LAST_RESULT_CHARS = 100


def can_follow(subtask: Subtask, agents: Sequence[Agent]) -> bool:
    """Tell whether a small model is offered every tool and option that a subtask used."""
    agent = next(agent for agent in agents if agent.name == subtask.agent)
    return all(_is_basic(step, agent) for step in subtask.steps)


def abridged(memory: Memory) -> Memory:
    """Leave of a task what a small orchestrator acts on: the plan, its last result, the answer."""
    if not isinstance(memory, TaskMemory) or not memory.subtasks:
        return memory
    *earlier, last = memory.subtasks
    subtasks = [_with_outcome(part, part.outcome.partition("\n")[0]) for part in earlier]
    last = _with_outcome(last, last.outcome)
    if not earlier:  # shown how to reword a whole request, it would add to it
        last.instruction = memory.request
    subtasks.append(last)
    return memory.model_copy(
        update={"subtasks": subtasks, "reflections": "", "answer_was_planned": False}
    )


def _is_basic(step: Step, agent: Agent) -> bool:
    tool = next((tool for tool in agent.tools if tool.name == step.tool), None)
    if tool is None or is_advanced(tool):
        return False
    fields = parameters_of(tool).get("properties", {})
    return not any(is_advanced_field(fields.get(name, {})) for name in step.args)


def _with_outcome(subtask: Subtask, outcome: str) -> Subtask:
    field = "report" if subtask.report else "observations"
    return subtask.model_copy(
        update={field: shortened(outcome, LAST_RESULT_CHARS), "changes": None}
    )
