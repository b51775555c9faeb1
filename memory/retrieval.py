"""LEGOMem's three variants. They differ only in where an agent's memories come from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from legomem.memory.bank import Bank, Hit, best
from legomem.memory.units import SubtaskMemory, TaskMemory

Hits = list[Hit[SubtaskMemory]]


@dataclass(frozen=True)
class Strategy:
    bank: Bank
    k: int
    needs_drafts: ClassVar[bool] = False

    def before_run(
        self, agent: str, tasks: Sequence[Hit[TaskMemory]], drafts: Sequence[str]
    ) -> Hits:
        return []

    def on_handoff(self, agent: str, instruction: str) -> Hits:
        return []


class Vanilla(Strategy):
    """The agent's first subtasks inside the recalled tasks, in rank order."""

    def before_run(
        self, agent: str, tasks: Sequence[Hit[TaskMemory]], drafts: Sequence[str]
    ) -> Hits:
        parts = (Hit(part, hit.score, hit.starter) for hit in tasks for part in hit.memory.parts())
        return best((hit for hit in parts if hit.memory.subtask.agent == agent), self.k)


class Dynamic(Strategy):
    """A search of the agent's bank with each instruction."""

    def on_handoff(self, agent: str, instruction: str) -> Hits:
        return self.bank.similar_subtasks(agent, instruction, self.k)


class QueryRewrite(Strategy):
    """A search of the agent's bank with each subtask that a model drafted before the run."""

    needs_drafts = True

    def before_run(
        self, agent: str, tasks: Sequence[Hit[TaskMemory]], drafts: Sequence[str]
    ) -> Hits:
        hits = (hit for draft in drafts for hit in self.bank.similar_subtasks(agent, draft, self.k))
        return best(hits, self.k)


STRATEGIES: dict[str, type[Strategy]] = {
    "none": Strategy,
    "vanilla": Vanilla,
    "dynamic": Dynamic,
    "query-rewrite": QueryRewrite,
}
