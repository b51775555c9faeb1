"""The circumstances of a question, as plain data for a model that needs more than the prompt.

Nodes offer a scene as a function. Only a local model calls it, to narrow its grammar.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from legomem.models.prompt import Exchange


@dataclass(frozen=True)
class Opening:
    """The agent with which a recalled task began, and that memory's score."""

    agent: str
    score: float


@dataclass(frozen=True)
class PlanningScene:
    """What the orchestrator decides among."""

    agents: Sequence[str]
    openings: Sequence[Opening]
    """Those to which a first plan may be held."""
    demonstrations: Mapping[tuple[str, ...], Exchange]
    """A starter task for each order of this team's agents that the starter bank has."""
    final_report: Callable[[str, str], str]
    """Words an agent's report at the end of a plan, as the orchestrator is shown it."""


@dataclass(frozen=True)
class AgentScene:
    """What an agent has seen, and what exists for its calls to name."""

    instruction: str
    brief: str
    notes: Sequence[str]
    observations: Sequence[str]
    """Of the calls that it has made for this instruction."""
    own_memories: str
    """The recalled memories that are the user's own, as JSON."""
    demonstration: Exchange | None
    """A starter subtask of this agent."""
    is_demonstrated: bool
    """Whether the starter bank shows its tools."""
    user: str
    files: Sequence[str]
    is_found_by_search: Callable[[str], bool]
    columns: Sequence[str]
    """Of the files in its brief."""
    results: Mapping[str, Sequence[str] | None]
    """The columns of each named result, or None where it is no table."""
    read_day: Callable[[str], date | None]


Scene = PlanningScene | AgentScene
