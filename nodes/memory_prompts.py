"""Memories as worked examples, in the very form in which the model is asked to reply."""

import functools
from pathlib import Path
from typing import Any

from legomem.memory.starter import starter_tasks
from legomem.memory.units import Memory, Subtask, TaskMemory, Trajectory, read_memory
from legomem.models.prompt import Call, Exchange, Turn
from legomem.nodes import briefing
from legomem.nodes.records import Assignment
from legomem.nodes.state import TeamState, settings_of

NOTE_TITLES = {"fact": "The user has said", "skill": "Notes from earlier work"}


def examples_for(state: TeamState, role: str) -> list[Exchange]:
    """Return the memories that were recalled for a role, as examples."""
    think = settings_of(state).think
    hits = state["recalled"].get(role, [])
    return [as_example(read_memory(hit["memory"]), think=think) for hit in hits]


def notes_for(state: TeamState, role: str) -> dict[str, list[str]]:
    """Return the facts and skills that were recalled for a role, under their titles."""
    notes = state["advice"].get(role, [])
    return {
        title: [note["text"] for note in notes if note["kind"] == kind]
        for kind, title in NOTE_TITLES.items()
    }


def as_example(memory: Memory, *, think: bool) -> Exchange:
    """Write a memory as an exchange. `think` keeps the reason that was given with each call."""
    if isinstance(memory, Trajectory):
        return _trajectory_example(memory, think=think)
    if isinstance(memory, TaskMemory):
        return task_example(memory)
    return subtask_example(memory.subtask, think=think)


def task_example(memory: TaskMemory) -> Exchange:
    """Write a task as the orchestrator saw it: a plan, each agent's report, and the answer."""
    plan = [
        Assignment(agent=subtask.agent, instruction=subtask.instruction)
        for subtask in memory.subtasks
    ]
    turns = []
    for position, subtask in enumerate(memory.subtasks):
        move = Call("proceed", {}) if position else _plan_call(memory)
        report = briefing.report(subtask.agent, subtask.outcome, plan[position + 1 :])
        turns.append(Turn(move, report))
    turns.append(Turn(Call("finish", {"answer": memory.final_answer})))
    lesson = f"Lesson: {memory.reflections}" if memory.reflections else ""
    files = briefing.section("Files", memory.files)
    task = briefing.join(lesson, files, f"Request: {memory.request}", *memory.follow_ups)
    return Exchange(task, turns)


def subtask_example(subtask: Subtask, *, think: bool) -> Exchange:
    """Write a subtask as its agent saw it: a brief, and the calls with their results."""
    turns = []
    for number, step in enumerate(subtask.steps, 1):
        is_last = number == len(subtask.steps) and not subtask.report
        call = Call(step.tool, step.args, step.think if think else "", is_last)
        turns.append(Turn(call, "" if is_last else step.observation))
    if subtask.report:
        turns.append(Turn(Call("report", {"summary": subtask.report})))
    return Exchange(briefing.join(subtask.context, f"Task: {subtask.instruction}"), turns)


@functools.cache
def first_demonstrations(starter: Path | None) -> dict[tuple[str, ...], TaskMemory]:
    """Return the starter bank's first task for each order of agents."""
    first: dict[tuple[str, ...], TaskMemory] = {}
    for task in starter_tasks(starter) if starter else []:
        first.setdefault(tuple(subtask.agent for subtask in task.subtasks), task)
    return first


def _plan_call(memory: TaskMemory) -> Call:
    steps = []
    for subtask in memory.subtasks:
        step: dict[str, Any] = {"agent": subtask.agent}
        if subtask.instruction != memory.request:  # a step that is the whole request has none
            step["instruction"] = subtask.instruction
        if subtask.changes is not None:
            step["changes"] = subtask.changes
        steps.append(step)
    answer = {"answer": memory.final_answer} if memory.answer_was_planned else {}
    return Call("plan", {"steps": steps, **answer})


def _trajectory_example(memory: Trajectory, *, think: bool) -> Exchange:
    """Write a task with each agent's calls between its hand-off and its report."""
    task = task_example(memory)
    *handoffs, answer = task.turns
    turns = []
    for handoff, subtask in zip(handoffs, memory.subtasks, strict=True):
        work = subtask_example(subtask, think=think)
        *calls, closing = work.turns
        turns += [Turn(handoff.call, work.task), *calls, Turn(closing.call, handoff.result)]
    return Exchange(task.task, [*turns, answer])
