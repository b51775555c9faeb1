"""One user's memories in any LangGraph store."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Generic, TypeVar

from langgraph.store.base import BaseStore, GetOp, PutOp
from langsmith import trace

from legomem.errors import LegomemError
from legomem.memory import namespaces
from legomem.memory.gist import gist, shared_particulars
from legomem.memory.ranking import fits
from legomem.memory.units import FORMAT, Memory, SubtaskMemory, TaskMemory, read_memory
from legomem.settings import default_user

STARTER_FILE = files("legomem.memory") / "starter.jsonl"
# Among memories of about the same form, one on the same files and people comes first.
PARTICULARS_WEIGHT = 0.25
CANDIDATES = 250
OUTDATED_PENALTY = 0.15
CHECKED = "checked"  # the key of the tools against which the memories were last checked
M = TypeVar("M", TaskMemory, SubtaskMemory)


@dataclass(frozen=True)
class Hit(Generic[M]):
    memory: M
    score: float
    """How near its text is to the query."""
    starter: bool = False
    fit: float = 0
    """What the hits of a search are ordered by."""


class Bank:
    """With `starter`, searches also cover the read-only memories that ship with the package."""

    _key = staticmethod(gist)

    def __init__(self, store: BaseStore, user: str = "", *, starter: bool = False) -> None:
        self._store = store
        self._own: tuple[str, ...] = namespaces.of_user(user or default_user())
        self._starter = starter

    def similar_tasks(self, request: str, k: int = 5, context: str = "") -> list[Hit[TaskMemory]]:
        """`context` lists the files and results that the work starts from."""
        return self._search(TaskMemory, ("tasks",), request, k, context)

    def similar_subtasks(
        self, agent: str, instruction: str, k: int = 3, context: str = ""
    ) -> list[Hit[SubtaskMemory]]:
        return self._search(SubtaskMemory, ("subtasks", agent), instruction, k, context)

    def add(self, task: TaskMemory) -> list[Memory]:
        """Store a task and its subtasks, and return those that are new.

        One that is already there keeps its single copy and gains the new sources.
        """
        units = _units([task])
        stored = self._store.batch(GetOp(_place(self._own, unit), unit.id) for unit in units)
        new, puts = [], []
        for unit, item in zip(units, stored, strict=True):
            if item is None:
                new.append(unit)
            else:
                old = read_memory(item.value)  # type: ignore[union-attr]
                sources = {source.run_id: source for source in [*old.sources, *unit.sources]}
                same_tools = old.fingerprints() == unit.fingerprints()
                unit = (old if same_tools else unit).resting_on(list(sources.values()))
            puts.append(_put(self._own, unit, self._key))
        self._store.batch([*puts, PutOp(self._own, CHECKED, None)])
        return new

    def withdraw(self, run_id: str) -> list[Memory]:
        """Stop relying on a run. Returns the memories that rested on it alone, now removed."""
        removed, puts = [], []
        for memory in self.memories():
            others = [source for source in memory.sources if source.run_id != run_id]
            if len(others) == len(memory.sources):
                continue
            if others:
                puts.append(_put(self._own, memory.resting_on(others), self._key))
            else:
                puts.append(PutOp(_place(self._own, memory), memory.id, None))
                removed.append(memory)
        self._store.batch(puts)
        return removed

    def mark_outdated(self, tools: Mapping[str, str]) -> None:
        """Mark the memories whose tools differ from these fingerprints. They then rank lower."""
        checked = {"format": FORMAT, "tools": dict(tools)}
        last = self._store.get(self._own, CHECKED)
        if (last and last.value == checked) or not (memories := self.memories()):
            return
        marked = (new for old in memories if (new := old.checked_against(tools)) != old)
        puts = [_put(self._own, memory, self._key) for memory in marked]
        self._store.batch([*puts, PutOp(self._own, CHECKED, checked, index=False)])

    def forget(self, memory: Memory) -> None:
        """Remove a memory; for a task, also the subtasks that no other task of this user has."""
        gone: list[Memory] = [memory]
        if isinstance(memory, TaskMemory):
            tasks = [m for m in self.memories() if isinstance(m, TaskMemory) and m.id != memory.id]
            shared = {unit.id for unit in _units(tasks)}
            gone += [part for part in memory.parts() if part.id not in shared]
        self._store.batch(PutOp(_place(self._own, unit), unit.id, None) for unit in gone)

    def memories(self) -> list[Memory]:
        """The user's own: tasks, then subtasks."""
        return [
            read_memory(item.value)
            for kind in ("tasks", "subtasks")
            for item in namespaces.everything(self._store, (*self._own, kind))
        ]

    def _search(
        self, kind: type[M], place: tuple[str, ...], query: str, k: int, context: str
    ) -> list[Hit[M]]:
        if not k:
            return []
        if self._starter:
            _install_starter(self._store)
        with trace("search_memories", "retriever", inputs={"query": query, "in": place}) as span:
            found = list(self._candidates(kind, place, query, max(k, CANDIDATES)))
            hits = best(self._ranked(found, query, context), k) if found else []
            span.end(outputs={"documents": list(map(_document, hits))})
        return hits

    def _candidates(
        self, kind: type[M], place: tuple[str, ...], query: str, limit: int
    ) -> Iterator[Hit[M]]:
        for starter in (False, True) if self._starter else (False,):
            namespace = (namespaces.STARTER if starter else self._own) + place
            for item in self._store.search(namespace, query=self._key(query), limit=limit):
                if item.score is None:
                    raise LegomemError('The store cannot search: give it an index on "text".')
                yield Hit(kind.model_validate(item.value), item.score, starter, item.score)

    def _ranked(self, hits: list[Hit[M]], query: str, context: str) -> list[Hit[M]]:
        scores = [
            hit.score + PARTICULARS_WEIGHT * shared_particulars(query, hit.memory.text)
            for hit in hits
        ]
        ranks = fits(query, context, [hit.memory for hit in hits], scores)
        return [
            replace(hit, score=score, fit=fit - OUTDATED_PENALTY * bool(hit.memory.outdated))
            for hit, score, fit in zip(hits, scores, ranks, strict=True)
        ]


class PaperBank(Bank):
    """Embeds each text as it is and ranks by the cosine alone, as the paper does."""

    _key = staticmethod(lambda text: text)

    def _ranked(self, hits: list[Hit[M]], query: str, context: str) -> list[Hit[M]]:
        return hits


def best(hits: Iterable[Hit[M]], k: int) -> list[Hit[M]]:
    """The k that fit best, each memory once."""
    unique: dict[str, Hit[M]] = {}
    for hit in sorted(hits, key=lambda hit: -hit.fit):
        if len(unique) == k:
            break
        unique.setdefault(hit.memory.id, hit)
    return list(unique.values())


def starter_memories() -> list[Memory]:
    lines = STARTER_FILE.read_bytes().splitlines()
    return _units([TaskMemory.model_validate(json.loads(line)) for line in lines])


def _document(hit: Hit[M]) -> dict[str, object]:
    """A hit in the form that LangSmith shows as a retrieved document."""
    metadata = {"id": hit.memory.id, "score": hit.score, "starter": hit.starter}
    return {"type": "Document", "page_content": hit.memory.text, "metadata": metadata}


def _install_starter(store: BaseStore) -> None:
    """Make the reserved namespace hold exactly what this version ships."""
    edition = {"format": FORMAT, "sha256": hashlib.sha256(STARTER_FILE.read_bytes()).hexdigest()}
    installed = store.get(namespaces.STARTER, "edition")
    if installed and installed.value == edition:
        return
    units = starter_memories()
    keep = {"edition", *(unit.id for unit in units)}
    old = namespaces.everything(store, namespaces.STARTER)
    puts = [PutOp(item.namespace, item.key, None) for item in old if item.key not in keep]
    puts += [_put(namespaces.STARTER, unit, gist) for unit in units]
    store.batch([*puts, PutOp(namespaces.STARTER, "edition", edition, index=False)])


def _units(tasks: Sequence[TaskMemory]) -> list[Memory]:
    every: list[Memory] = [*tasks, *(part for task in tasks for part in task.parts())]
    return list({unit.id: unit for unit in every}.values())


def _place(shelf: tuple[str, ...], memory: Memory) -> tuple[str, ...]:
    if isinstance(memory, TaskMemory):
        return (*shelf, "tasks")
    return (*shelf, "subtasks", memory.subtask.agent)


def _put(shelf: tuple[str, ...], memory: Memory, key: Callable[[str], str]) -> PutOp:
    value = memory.model_dump(mode="json") | {"text": key(memory.text)}
    return PutOp(_place(shelf, memory), memory.id, value)
