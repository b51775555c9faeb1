"""Searching banks of several sizes as a run would, with no chat model."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from langchain_core.embeddings import Embeddings
from langgraph.store.base import BaseStore

from legomem.bench.recall.cases import Cases, Job, cues_of
from legomem.bench.runner import other_home
from legomem.graph.storage import open_store
from legomem.memory.bank import BankLayers, ProceduralBank
from legomem.memory.layers import ALL_LAYERS
from legomem.memory.repository import MemoryRepository
from legomem.memory.store import namespaces
from legomem.models.embeddings import NamedEmbeddings
from legomem.settings import home
from legomem.tools.office.domain import STARTER_FILE

SIZES = (20, 40, 200, 2000)
COLUMNS = (
    "Bank",
    "Starter",
    "Own run first",
    "Shown",
    "Translated",
    "Look-alikes",
    "Unrelated",
    "ms",
)

Outcomes = dict[str, list[float]]
"""For each measure, its value in each search."""


@dataclass(frozen=True)
class Recall:
    """The figures of one bank. All but the time are shares of requests."""

    size: int
    starter: bool
    own_first: float
    """Rewordings whose first hit is the taught run."""
    own_shown: float
    """Rewordings that have it among their hits."""
    translated_first: float
    look_alikes_shown: float
    """Look-alikes that are shown the job that they resemble."""
    unrelated_shown: float
    """Unrelated requests that are shown any learned memory."""
    search_ms: float
    """The median processor time, without embedding the request."""

    def cells(self) -> list[str]:
        """Return the figures to print, in the order of `COLUMNS`."""
        shares = (
            self.own_first,
            self.own_shown,
            self.translated_first,
            self.look_alikes_shown,
            self.unrelated_shown,
        )
        bank = [f"{self.size:,}", "yes" if self.starter else "no"]
        return [*bank, *(f"{share:.1%}" for share in shares), f"{self.search_ms:.1f}"]


class CachedEmbeddings(Embeddings):
    """An embedding model that is asked for each text once, since the banks share their texts."""

    def __init__(self, embeddings: NamedEmbeddings) -> None:
        self.model = embeddings.model
        self._embeddings = embeddings
        self._vectors: dict[str, list[float]] = {}
        self.seconds = 0.0
        """The processor time that the model has taken."""

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        """Embed the texts that are new, and return the vectors of all."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._vectors]:
            started = time.process_time()
            self._vectors.update(zip(new, self._embeddings.embed_documents(new), strict=True))
            self.seconds += time.process_time() - started
        return [self._vectors[text] for text in texts]

    def embed_query(self, text: str) -> list[float]:
        """Embed a query just as a document."""
        return self.embed_documents([text])[0]


def measure(cases: Cases, sizes: Sequence[int], layers: BankLayers = ALL_LAYERS) -> list[Recall]:
    """Measure a bank of each size, by itself and beside the starter bank.

    Memories are stored unmerged, so that a bank has exactly its size. Where that is less than
    the number of jobs, they are shared out among several banks.
    """
    embeddings = CachedEmbeddings(NamedEmbeddings())
    filler = cases.filler_memories()
    results = []
    with other_home():
        home().mkdir(parents=True, exist_ok=True)
        store = open_store(home(), embeddings)
        for size in dict.fromkeys(sizes):
            users = {f"{size}-{n}": jobs for n, jobs in enumerate(_shared_out(cases.jobs, size))}
            for user, jobs in users.items():
                memories = [*(job.memory() for job in jobs), *filler[: size - len(jobs)]]
                MemoryRepository(store, namespaces.of_user(user), layers.indexing).write(memories)
            for starter in (None, STARTER_FILE):
                outcomes: Outcomes = defaultdict(list)
                for user, jobs in users.items():
                    bank = _bank(store, user, layers, starter)
                    _search_all(bank, cases.model_copy(update={"jobs": jobs}), embeddings, outcomes)
                search_ms = statistics.median(outcomes.pop("search_ms"))
                shares = {name: statistics.fmean(values) for name, values in outcomes.items()}
                results.append(Recall(size, bool(starter), search_ms=search_ms, **shares))
    return results


def _bank(store: BaseStore, user: str, layers: BankLayers, starter: Path | None) -> ProceduralBank:
    """Return a bank as a small model sees it or, without a starter file, a capable one."""
    if starter:
        return ProceduralBank(store, user, layers=layers, starter=starter, usable=lambda hit: True)
    return ProceduralBank(store, user, layers=layers)


def _shared_out(jobs: list[Job], size: int) -> Iterator[list[Job]]:
    for start in range(0, len(jobs), size):
        yield jobs[start : start + size]


def _search_all(
    bank: ProceduralBank, cases: Cases, embeddings: CachedEmbeddings, outcomes: Outcomes
) -> None:
    """Search with every request of the cases, and add to the outcomes."""

    def shown(request: str) -> list[str | None]:
        """Return each hit's request, or None for a starter memory."""
        started = time.process_time() - embeddings.seconds
        hits = bank.similar_tasks(request, cues=cues_of(request))
        outcomes["search_ms"].append(1000 * (time.process_time() - embeddings.seconds - started))
        return [None if hit.starter else hit.memory.request for hit in hits]

    for job in cases.jobs:
        for request in job.rewordings:
            found = shown(request)
            outcomes["own_first"].append(found[:1] == [job.taught])
            outcomes["own_shown"].append(job.taught in found)
        outcomes["translated_first"].append(shown(job.translated)[:1] == [job.taught])
        for request in job.look_alikes:
            outcomes["look_alikes_shown"].append(job.taught in shown(request))
    for request in cases.unrelated:
        outcomes["unrelated_shown"].append(any(shown(request)))
