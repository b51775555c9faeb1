"""Memories as worked examples, in the very form in which the model is asked to reply."""

from collections.abc import Sequence
from typing import Any

from legomem.memory.units import Memory, Subtask, TaskMemory, Trajectory, read_memory
from legomem.models.prompt import Call, Exchange, Turn
from legomem.nodes import briefing
from legomem.nodes.state import Assignment


def examples(recalled: Sequence[dict[str, Any]], *, think: bool) -> list[Exchange]:
    return [example(read_memory(hit["memory"]), think=think) for hit in recalled]


def example(memory: Memory, *, think: bool) -> Exchange:
    if not isinstance(memory, TaskMemory):
        return _subtask(memory.subtask, think)
    task = _task(memory)
    if not isinstance(memory, Trajectory):
        return task
    turns = []
    for handoff, subtask in zip(task.turns, memory.subtasks, strict=False):
        work = _subtask(subtask, think)
        *calls, closing = work.turns
        turns += [Turn(handoff.call, work.task), *calls, Turn(closing.call, handoff.result)]
    return Exchange(task.task, [*turns, task.turns[-1]])


def _task(memory: TaskMemory) -> Exchange:
    plan = [Assignment(agent=each.agent, instruction=each.instruction) for each in memory.subtasks]
    steps = [{k: v for k, v in step.items() if v != memory.request} for step in plan]
    turns = [
        Turn(
            Call("proceed", {}) if position else Call("plan", {"steps": steps}),
            briefing.report(subtask.agent, subtask.observations, plan[position + 1 :]),
        )
        for position, subtask in enumerate(memory.subtasks)
    ]
    lesson = memory.reflections and f"Lesson: {memory.reflections}"
    return Exchange(
        briefing.join(
            lesson, briefing.section("Files", memory.files), f"Request: {memory.request}"
        ),
        [*turns, Turn(Call("finish", {"answer": memory.final_answer}))],
    )


def _subtask(subtask: Subtask, think: bool) -> Exchange:
    turns = []
    for position, step in enumerate(subtask.steps, 1):
        last = position == len(subtask.steps)
        call = Call(step.tool, step.args, step.think if think else "", last)
        turns.append(Turn(call, "" if last else step.observation))
    return Exchange(briefing.join(subtask.context, f"Task: {subtask.instruction}"), turns)
