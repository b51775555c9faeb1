"""What is remembered: whole tasks, subtasks for each agent, and what all items have in common."""

import hashlib
import json
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, Field, field_validator
from typing_extensions import override

from legomem.errors import LegomemError
from legomem.memory.cues import Cues

FORMAT = 1
MAX_MERGED_REQUESTS = 50
Judge = Literal["checker", "user", "model"]
Standing = Literal["active", "pending", "superseded", "retired"]
Supports = Callable[[str, str], bool]
"""Whether the team's `agent.tool` still takes the calls that it took under this fingerprint."""


def now() -> str:
    """Return the present time as stored: ISO text in UTC, which sorts as time does."""
    return datetime.now(UTC).isoformat()


class Record(BaseModel):
    """Anything kept in the store."""

    newest_format: ClassVar[int] = FORMAT
    format: int = FORMAT

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        if version > cls.newest_format:
            raise LegomemError("This record was written by a newer legomem. Upgrade to read it.")
        return version


class Source(BaseModel):
    """A run that a memory rests on, with enough of it to be understood once the run is gone."""

    run_id: str
    verdict_by: Judge | None
    """Whose verdict vouches for it. None where the memory needs no verdict."""
    at: str = ""
    request: str = ""
    """The start of the run's request."""
    merged: bool = False
    """The run was merged in as a near-duplicate: the memory has another run's words."""


class Step(BaseModel):
    """A call that succeeded, exactly as recorded."""

    think: str = ""
    tool: str
    args: dict[str, Any]
    observation: str = ""
    fingerprint: str = ""
    """The tool's, as it was then."""


class Subtask(BaseModel):
    """One instruction to one agent, with the calls that carried it out."""

    agent: str = Field(pattern=r"^[a-z][a-z0-9_]*$")
    description: str
    instruction: str
    """The orchestrator's own words."""
    changes: list[str] | None = None
    """What the plan declared that it would change, if it did."""
    context: str = ""
    """The files and earlier results that the steps point at, as an agent is shown them."""
    cues: Cues | None = None
    """The same as data. Records of the first release lack it."""
    steps: list[Step]
    observations: str = ""
    report: str = ""
    """What the agent reported in its own words, if it did."""
    corrected: bool = False
    """The user then corrected its run, so it is no example outside its task."""

    @property
    def outcome(self) -> str:
        """What the orchestrator was told of it."""
        return self.report or self.observations

    @property
    def tools(self) -> dict[str, str]:
        """The fingerprint of each tool that it used, by `agent.tool`."""
        return {
            f"{self.agent}.{step.tool}": step.fingerprint for step in self.steps if step.fingerprint
        }


class Unit(Record):
    """What every kind of item in a bank has: its sources, and whether it is in use."""

    sources: list[Source] = []
    author: str = ""
    """Who wrote it, where it was not learned from this user's runs."""
    outdated: list[str] = []
    """Its tools that have changed since, or are gone."""

    standing: Standing = "active"
    why: str = ""
    """Why it is not active."""
    since: str = ""
    """When it got its standing."""

    @property
    @abstractmethod
    def section(self) -> tuple[str, ...]:
        """Its namespace below the user's."""

    @property
    @abstractmethod
    def text(self) -> str:
        """What it is about, in one sentence."""

    @property
    def status(self) -> str:
        """Its standing as a user is told it."""
        return "outdated" if self.outdated and self.standing == "active" else self.standing

    @property
    def run_ids(self) -> set[str]:
        """The runs that it rests on."""
        return {source.run_id for source in self.sources}

    def rests_only_on(self, run_ids: set[str]) -> bool:
        """Tell whether it came from runs, and from none but these."""
        return bool(self.sources) and self.run_ids <= run_ids

    def search_text(self, key: Callable[[str], str]) -> str:
        """Return what is embedded for it, if anything. `key` is how the bank prepares a text."""
        return key(self.text)

    def fingerprints(self) -> dict[str, str]:
        """Return the fingerprint of each tool that it used, by `agent.tool`."""
        return {}

    @abstractmethod
    def identity(self) -> list[Any]:
        """Return what makes two items the same one. A model's wording is not part of it."""

    @property
    def id(self) -> str:
        """A digest of its identity."""
        return hashlib.sha256(json.dumps(self.identity(), sort_keys=True).encode()).hexdigest()[:12]

    def with_sources(self, sources: Iterable[Source]) -> Self:
        """Return a copy that rests on these runs too."""
        merged = {source.run_id: source for source in [*self.sources, *sources]}
        return self.model_copy(update={"sources": list(merged.values())})

    def without(self, run_id: str) -> Self | None:
        """Return a copy without one source, or None if no other run had these very words."""
        others = [source for source in self.sources if source.run_id != run_id]
        if all(source.merged for source in others):
            return None
        return self.model_copy(update={"sources": others})

    def with_standing(self, standing: Standing, why: str = "", **more: Any) -> Self:
        """Return a copy with another standing, and with any `more` fields changed."""
        since = {"since": now()} if standing == "active" else {}
        return self.model_copy(update={"standing": standing, "why": why, **since, **more})

    def checked_against(self, supports: Supports) -> Self:
        """Return a copy that lists which of its tools the team no longer supports."""
        outdated = [name for name, was in self.fingerprints().items() if not supports(name, was)]
        return self.model_copy(update={"outdated": outdated})


class SubtaskMemory(Unit):
    """The paper's subtask memory: how one agent carried out one instruction."""

    kind: Literal["subtask"] = "subtask"
    subtask: Subtask

    @property
    @override
    def text(self) -> str:
        return self.subtask.description

    def starting_cues(self) -> Cues:
        """Return what was at hand when it began."""
        return self.subtask.cues or Cues.from_format_1(self.subtask.context)

    @property
    def agents(self) -> set[str]:
        """The agents that did its work."""
        return {self.subtask.agent}

    @property
    @override
    def section(self) -> tuple[str, ...]:
        return "subtasks", self.subtask.agent

    def call_pattern(self) -> list[Any]:
        """Return its calls without their values."""
        calls = [[step.tool, _without_values(step.args)] for step in self.subtask.steps]
        return [self.subtask.agent, *calls]

    @override
    def fingerprints(self) -> dict[str, str]:
        return self.subtask.tools

    @override
    def identity(self) -> list[Any]:
        calls = [[step.tool, step.args] for step in self.subtask.steps]
        return [self.subtask.agent, self.subtask.instruction, calls]


class TaskMemory(Unit):
    """The paper's full-task memory: a request, its plan, its answer and reflections on it."""

    kind: Literal["task"] = "task"
    request: str
    files: list[str] = []
    """What the orchestrator was told of the files that the work then used."""
    cues: Cues | None = None
    """The same as data. Records of the first release lack it."""
    subtasks: list[Subtask]
    """In order. Their agents and instructions are the high-level plan."""
    follow_ups: list[str] = []
    """The questions, replies and corrections that it took after the request."""
    final_answer: str
    answer_was_planned: bool = False
    """Whether the answer came with the plan, so that the orchestrator was asked only once."""
    reflections: str = ""
    paraphrases: list[str] = []
    """Other ways to ask for it, by the curator's model. They serve only the search."""

    @property
    @override
    def text(self) -> str:
        return self.request

    def starting_cues(self) -> Cues:
        """Return what was at hand when it began."""
        return self.cues or Cues.from_format_1("\n".join(self.files))

    @property
    def agents(self) -> set[str]:
        """The agents that did its work."""
        return {subtask.agent for subtask in self.subtasks}

    @property
    @override
    def section(self) -> tuple[str, ...]:
        return ("tasks",)

    def call_pattern(self) -> list[Any]:
        """Return the calls of all its subtasks without their values."""
        return [part.call_pattern() for part in self.subtask_memories()]

    @override
    def fingerprints(self) -> dict[str, str]:
        return {name: was for subtask in self.subtasks for name, was in subtask.tools.items()}

    @override
    def identity(self) -> list[Any]:
        return [self.request, *(part.identity() for part in self.subtask_memories())]

    def wordings(self) -> list[str]:
        """Return its request, and those of the latest runs that merged into it."""
        latest = self.sources[-MAX_MERGED_REQUESTS:]
        return [self.request, *(source.request for source in latest if source.merged)]

    def subtask_memories(self) -> list[SubtaskMemory]:
        """Return each subtask as a memory of its own, for its agent's bank."""
        shared = self.model_dump(include={"sources", "author", "since"})
        return [SubtaskMemory(subtask=subtask, **shared) for subtask in self.subtasks]


class Trajectory(TaskMemory):
    """A task that is shown with every agent's calls. It is never stored."""

    kind: Literal["trajectory"] = "trajectory"  # type: ignore[assignment]

    @classmethod
    def of(cls, task: TaskMemory) -> Self:
        """Make one of a task, without the reflections that a raw run would lack."""
        return cls.model_validate(task.model_dump(exclude={"kind", "reflections"}))


def _without_values(value: Any, key: str = "") -> Any:
    """Keep only the shape of arguments, with the flags and operators that choose a method."""
    if isinstance(value, dict):
        return {name: _without_values(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_without_values(item, key) for item in value[:1]]
    return value if isinstance(value, bool) or key in ("function", "op") else None


Memory = TaskMemory | SubtaskMemory
_KINDS: dict[str, type[Memory]] = {
    "task": TaskMemory,
    "subtask": SubtaskMemory,
    "trajectory": Trajectory,
}


def read_memory(value: dict[str, Any]) -> Memory:
    """Read a task, a subtask or a trajectory from its JSON form."""
    return _KINDS[value["kind"]].model_validate(value)


def with_subtasks(tasks: Sequence[TaskMemory]) -> list[Memory]:
    """Return the tasks and then their subtask memories, each once."""
    memories: list[Memory] = [*tasks]
    for task in tasks:
        memories += [part for part in task.subtask_memories() if not part.subtask.corrected]
    return list({memory.id: memory for memory in memories}.values())
