"""What is remembered: whole tasks for the orchestrator, and subtasks for each agent."""

import hashlib
import json
from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import BaseModel, field_validator

from legomem.errors import LegomemError

FORMAT = 1
Judge = Literal["checker", "user", "model"]


class Record(BaseModel):
    """Anything kept in the store."""

    format: int = FORMAT

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        if version > FORMAT:
            raise LegomemError("This record was written by a newer legomem. Upgrade to read it.")
        return version


class Source(BaseModel):
    """A run that a memory rests on, and whose verdict vouches for it."""

    run_id: str
    verdict_by: Judge


class Step(BaseModel):
    """A call that succeeded, exactly as recorded."""

    think: str = ""
    tool: str
    args: dict[str, Any]
    observation: str = ""
    fingerprint: str = ""
    """Of the tool as it was then."""


class Subtask(BaseModel):
    agent: str
    description: str
    instruction: str
    """The orchestrator's own words."""
    context: str = ""
    """The files and earlier results that the steps point at."""
    steps: list[Step]
    observations: str = ""

    @property
    def tools(self) -> dict[str, str]:
        return {f"{self.agent}.{s.tool}": s.fingerprint for s in self.steps if s.fingerprint}


class Unit(Record):
    sources: list[Source] = []
    author: str = ""
    """Who wrote it, where it was not learned from this user's runs."""
    outdated: list[str] = []
    """Its tools that have changed since, or are gone."""

    @abstractmethod
    def fingerprints(self) -> dict[str, str]:
        """Of the tools that it used, by `agent.tool`."""

    @abstractmethod
    def identity(self) -> list[Any]:
        """What makes two memories the same one. A model's wording is not part of it."""

    @property
    def id(self) -> str:
        return hashlib.sha256(json.dumps(self.identity(), sort_keys=True).encode()).hexdigest()[:12]

    def resting_on(self, sources: list[Source]) -> Self:
        return self.model_copy(update={"sources": sources})

    def checked_against(self, tools: Mapping[str, str]) -> Self:
        outdated = [name for name, was in self.fingerprints().items() if tools.get(name) != was]
        return self.model_copy(update={"outdated": outdated})


class SubtaskMemory(Unit):
    kind: Literal["subtask"] = "subtask"
    subtask: Subtask

    @property
    def text(self) -> str:
        return self.subtask.description

    @property
    def context(self) -> str:
        return self.subtask.context

    def fingerprints(self) -> dict[str, str]:
        return self.subtask.tools

    def identity(self) -> list[Any]:
        calls = [[step.tool, step.args] for step in self.subtask.steps]
        return [self.subtask.agent, self.subtask.instruction, calls]


class TaskMemory(Unit):
    kind: Literal["task"] = "task"
    request: str
    files: list[str] = []
    """What the orchestrator was told of the files that the work then used."""
    subtasks: list[Subtask]
    """In order. Their agents and instructions are the high-level plan."""
    final_answer: str
    reflections: str = ""

    @property
    def text(self) -> str:
        return self.request

    @property
    def context(self) -> str:
        return "\n".join(self.files)

    def fingerprints(self) -> dict[str, str]:
        return {name: was for each in self.subtasks for name, was in each.tools.items()}

    def identity(self) -> list[Any]:
        return [self.request, *(part.identity() for part in self.parts())]

    def parts(self) -> list[SubtaskMemory]:
        return [
            SubtaskMemory(subtask=subtask, sources=self.sources, author=self.author)
            for subtask in self.subtasks
        ]


class Trajectory(TaskMemory):
    """A task that is shown with every agent's calls. It is never stored."""

    kind: Literal["trajectory"] = "trajectory"  # type: ignore[assignment]

    @classmethod
    def of(cls, task: TaskMemory) -> Self:
        return cls.model_validate(task.model_dump(exclude={"kind", "reflections"}))


Memory = TaskMemory | SubtaskMemory
_KINDS: dict[str, type[Memory]] = {
    "task": TaskMemory,
    "subtask": SubtaskMemory,
    "trajectory": Trajectory,
}


def read_memory(value: dict[str, Any]) -> Memory:
    return _KINDS[value["kind"]].model_validate(value)
