"""An add-on: which of the nearest memories are shown, and in what order.

First comes what the user has done of this very job, which nearness finds best. Then come the
other examples, by how their calls fit and how they have fared.
"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, cast

from legomem.memory.bank import Hit, Search, TrackRecord
from legomem.memory.entities import (
    SAME_WORDING,
    entities,
    in_plain_words,
    shared_wording,
    topics,
    with_shared_entities,
)
from legomem.memory.indexing import BY_JOB
from legomem.memory.method_fit import Traits, method_fits, traits_of
from legomem.memory.repository import CACHED_ITEMS, TRACK_RECORDS, Neighbour, parse_item
from legomem.memory.units import Memory

# The more memories there are, the nearer the nearest is by chance. So the score below which a
# learned one is of other work rises with each doubling of their number.
MIN_SCORE = 0.36
MIN_SCORE_PER_DOUBLING = 0.03
SMALL_BANK = 10
MIN_DISTANT_SCORE = 0.2
# A learned memory with such a score is of the same job. Only a task's includes its words.
SAME_JOB_SCORE = {"task": 0.9, "subtask": 0.8}
WORDS_WEIGHT = 0.3  # beside the cosine
PRECEDENCE = 2  # more than any two fits differ by
FIT_WEIGHT = 0.3  # beside the score, in finding the task that is most likely this job
MERIT_WEIGHT = 0.3
OUTDATED_PENALTY = 0.15


class Candidate(NamedTuple):
    """A stored memory with all that ranking needs of it, worked out once in a process."""

    id: str
    memory: Memory
    entities: frozenset[str]
    traits: Traits
    wordings: list[str]
    words: frozenset[str]
    """The topics of a task's request, paraphrases and plan."""


class Scored(NamedTuple):
    """A candidate in one search."""

    candidate: Candidate
    score: float
    is_starter: bool


def rerank(search: Search) -> Iterator[Hit[Any]]:
    """Yield the memories that are worth showing, the best first, and near-copies once."""
    own_ids = {neighbour.id for neighbour in search.own}
    own: list[Memory] = []
    shared: list[Memory] = []
    for hit in sorted(_hits(search), key=lambda hit: -hit.rank_score):
        is_own = not hit.starter and hit.memory.id in own_ids
        # A group's copy lacks the user's values, so it never stands in for their own.
        earlier = own if is_own else [*own, *shared]
        if any(_is_near_copy(hit.memory, memory) for memory in earlier):
            continue
        yield hit
        if not (hit.starter or hit.distant):
            (own if is_own else shared).append(hit.memory)


def min_score(bank_size: int) -> float:
    """Return the score from which a learned memory is of related work."""
    return MIN_SCORE + MIN_SCORE_PER_DOUBLING * math.log2(max(bank_size / SMALL_BANK, 1))


def _hits(search: Search) -> list[Hit[Any]]:
    """Return a hit for each starter memory and, if any learned one is related, for those too."""
    neighbours = [*search.own, *search.shared]
    learned = [_scored(neighbour, search.query, is_starter=False) for neighbour in neighbours]
    learned = _with_shared_words(learned, search.query)
    starters = [_scored(neighbour, search.query, is_starter=True) for neighbour in search.starters]
    least = min_score(len(learned))
    has_related = any(found.score >= least for found in learned)
    if not (has_related or starters):
        return []

    everything = [*learned, *starters]
    traits = [found.candidate.traits for found in everything]
    fits = method_fits(search.query, search.cues, traits, [found.score for found in everything])
    records = search.repository.setting(TRACK_RECORDS) or {}
    hits = []
    for (candidate, score, is_starter), fit in zip(everything, fits, strict=True):
        if is_starter or (has_related and score >= MIN_DISTANT_SCORE):
            memory: Any = candidate.memory
            record = TrackRecord(*records.get(candidate.id, ()))
            rank_score = fit + _standing(memory, record)
            is_distant = not is_starter and score < least
            hits.append(Hit(memory, score, is_starter, rank_score, record, is_distant))
    return _with_same_job_first(hits)


def _with_same_job_first(hits: list[Hit[Any]]) -> list[Hit[Any]]:
    """Raise the learned memories of the same job above all others, and the likeliest task most."""

    def likelihood(hit: Hit[Any]) -> float:
        return hit.score + FIT_WEIGHT * hit.rank_score + _standing(hit.memory, hit.track_record)

    tasks = [hit for hit in hits if hit.memory.kind == "task" and not (hit.starter or hit.distant)]
    likeliest = max(tasks, key=likelihood, default=None)
    raised = []
    for hit in hits:
        if hit is likeliest:
            hit = replace(hit, rank_score=hit.rank_score + 2 * PRECEDENCE)
        elif not hit.starter and hit.score >= SAME_JOB_SCORE[hit.memory.kind]:
            hit = replace(hit, rank_score=hit.rank_score + PRECEDENCE)
        raised.append(hit)
    return raised


def _with_shared_words(found: list[Scored], query: str) -> list[Scored]:
    """Raise each task's score by its share of the query's words, of which rare ones weigh most."""
    wanted = topics(in_plain_words(query))
    shared = [wanted & task.candidate.words for task in found]
    tasks_with = Counter(itertools.chain.from_iterable(shared))
    rarity = {word: math.log((len(found) + 1) / (tasks_with[word] + 0.5)) for word in wanted}
    whole = sum(rarity.values())
    raised = []
    for task, words in zip(found, shared, strict=True):
        if words:  # a subtask has none
            share = sum(rarity[word] for word in words) / whole
            task = Scored(task.candidate, task.score + WORDS_WEIGHT * share, task.is_starter)
        raised.append(task)
    return raised


def _scored(neighbour: Neighbour, query: str, *, is_starter: bool) -> Scored:
    """Return a neighbour as a candidate, with how near it is to the query."""
    candidate, cosine = _candidate(neighbour.stored), neighbour.cosine
    if candidate.memory.kind == "task" and not is_starter:
        return Scored(*_in_nearest_wording(candidate, query, cosine), is_starter)
    score = with_shared_entities(cosine, entities(query), candidate.entities)
    return Scored(candidate, score, is_starter)


@functools.lru_cache(maxsize=CACHED_ITEMS)
def _candidate(stored: str) -> Candidate:
    """Read a memory from its JSON text. A memory that has changed has another text."""
    memory = cast(Memory, parse_item(stored))
    return Candidate(
        memory.id,
        memory,
        entities(memory.text),
        traits_of(memory, memory.text),
        wordings=memory.wordings() if memory.kind == "task" else [],
        words=topics(BY_JOB.of_item(memory)) if memory.kind == "task" else frozenset(),
    )


def _in_nearest_wording(candidate: Candidate, query: str, cosine: float) -> tuple[Candidate, float]:
    """Let a task answer to its request with other values, and to those that merged into it."""
    memory = candidate.memory
    request = max(candidate.wordings, key=functools.partial(shared_wording, query))
    overlap = shared_wording(query, request)
    if overlap < SAME_WORDING:
        return candidate, cosine
    if request != memory.text:
        candidate = candidate._replace(traits=traits_of(memory, request))
    return candidate, with_shared_entities(max(cosine, overlap), entities(query), entities(request))


def _is_near_copy(one: Memory, other: Memory) -> bool:
    """Tell whether two memories use the same tools, and differ in little but names and values."""
    is_worded_alike = shared_wording(one.text, other.text) >= SAME_WORDING
    return is_worded_alike and _tools(one) == _tools(other)


def _tools(memory: Memory) -> set[tuple[str, str]]:
    subtasks = memory.subtasks if memory.kind == "task" else [memory.subtask]
    return {(subtask.agent, step.tool) for subtask in subtasks for step in subtask.steps}


def _standing(memory: Memory, record: TrackRecord) -> float:
    """Return what a memory gains or loses by its runs' outcomes, and by a tool that has changed."""
    merit = (record.passed + 1) / (record.passed + record.failed + 2) - 0.5  # near 0 while few
    return MERIT_WEIGHT * merit - (OUTDATED_PENALTY if memory.outdated else 0)
