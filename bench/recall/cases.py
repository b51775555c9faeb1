"""The model-written jobs and requests, and the memories that their runs would have left."""

import itertools
import random
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from legomem.memory.cues import Cues
from legomem.memory.units import Step, Subtask, TaskMemory
from legomem.text import file_names

READING_TOOLS = {
    "excel": "read_sheet",
    "word": "read_document",
    "email": "search_mail",
    "calendar": "list_events",
    "system": "list_files",
}


class HandOff(BaseModel):
    """One step of a job's plan."""

    agent: str
    instruction: str


class Job(BaseModel):
    """A request that the user has had done, with later requests that resemble it."""

    taught: str
    steps: list[HandOff]
    rewordings: list[str]
    """The same job with other values: nearly as taught, terse, chatty, and in other words."""
    translated: str
    look_alikes: list[str]
    """Other jobs in much the same words."""
    paraphrases: list[str] = []
    """What the curator's model would add to its memory."""

    def memory(self) -> TaskMemory:
        """Return the memory of the taught run."""
        return _memory(self.taught, self.steps, self.paraphrases)


class Filler(BaseModel):
    """Another job of the same users, which is done many times with different values."""

    request: str
    agents: list[str]
    values: dict[str, list[str | int | float]]
    paraphrases: list[str] = []

    def memories(self) -> list[TaskMemory]:
        """Return a memory for each combination of the values, in a fixed but mixed order."""
        memories = []
        for chosen in itertools.product(*self.values.values()):
            request = self.request.format_map(dict(zip(self.values, chosen, strict=True)))
            steps = [HandOff(agent=agent, instruction=request) for agent in self.agents]
            memories.append(_memory(request, steps, self.paraphrases))
        random.Random(self.request).shuffle(memories)
        return memories


class Cases(BaseModel):
    """One writer's part of the benchmark."""

    jobs: list[Job]
    unrelated: list[str]
    """Requests for which no job and no filler is a precedent."""
    filler: list[Filler]

    def filler_memories(self) -> list[TaskMemory]:
        """Return one run of each filler job, then a second of each, and so on."""
        rounds = itertools.zip_longest(*(filler.memories() for filler in self.filler))
        return [memory for memories in rounds for memory in memories if memory]


def read_cases(part: str, *, verbatim: bool = False) -> Cases:
    """Read the part `open` or `aside`. With `verbatim`, its memories have no paraphrases."""
    cases = Cases.model_validate(_read(f"{part}.yaml"))
    if not verbatim:
        paraphrases = _read(f"{part}.paraphrases.yaml")
        for job in cases.jobs:
            job.paraphrases = paraphrases[job.taught]
        for filler in cases.filler:
            filler.paraphrases = paraphrases[filler.request]
    return cases


def _read(name: str) -> Any:
    return yaml.safe_load(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def cues_of(request: str) -> Cues:
    """Return what a run would have at hand: the files that its request names."""
    return Cues(files=file_names(request, []))


def _memory(request: str, steps: Iterable[HandOff], paraphrases: list[str]) -> TaskMemory:
    subtasks = [
        Subtask(
            agent=step.agent,
            description=step.instruction,
            instruction=step.instruction,
            steps=_calls(step),
        )
        for step in steps
    ]
    return TaskMemory(
        request=request,
        cues=cues_of(request),
        subtasks=subtasks,
        final_answer="",
        paraphrases=paraphrases,
    )


def _calls(step: HandOff) -> list[Step]:
    """Make up calls, which the cases lack: a read, and a tool named for the instruction's verb."""
    verb, *_ = re.findall(r"\w+", step.instruction.lower())
    tools = [READING_TOOLS.get(step.agent, "read_pdf"), f"{step.agent}_{verb}"]
    return [Step(tool=tool, args={}) for tool in tools]
