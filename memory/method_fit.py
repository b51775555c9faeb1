"""How well each memory's method fits a new task.

Nearness follows the topic, while an example helps only if its method fits. The candidates are
themselves evidence of which words and circumstances call for which agents and tools. So a ridge
regression over them predicts the method of the new task, and memories with that method move up.
"""

import functools
import sys
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from legomem.memory.cues import Cues
from legomem.memory.entities import mask_entities
from legomem.memory.units import Memory, TaskMemory
from legomem.text import FILE_NAME, stems

# The weights were chosen by how often a starter memory, left out, finds another with its plan.
METHOD_WEIGHT = 0.5
FEATURES_WEIGHT = 0.25
NEARNESS_WEIGHT = 0.25
MISMATCH_PENALTY = 0.25
RIDGE = 2.0
CIRCUMSTANCE_WEIGHT = 1.5  # where a word counts 1
PREMISES = ("from ", "new ", "result ")  # the circumstances that say what a task has or makes
PICKS_ROWS = "picks rows"

Matrix = NDArray[np.floating]


_thread_limit = threading.Lock()


class Traits(NamedTuple):
    """What ranking knows of a memory."""

    features: tuple[str, ...]
    """Its words and circumstances."""
    method: tuple[str, ...]
    """The agents, tools and parameters that it used."""


def traits_of(memory: Memory, text: str) -> Traits:
    """Return the traits of a memory, as if it were worded with this text."""
    features, method = _features(text, memory.starting_cues()), _method(memory)
    # Thousands of these are kept, and they share most of their words.
    return Traits(tuple(map(sys.intern, features)), tuple(map(sys.intern, method)))


@contextmanager
def _on_one_thread() -> Iterator[None]:
    """Keep BLAS from starting threads, which on matrices this small only spin and wait."""
    with _thread_limit, _thread_pools().limit(limits=1, user_api="blas"):
        yield


@functools.cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


@_on_one_thread()
def method_fits(
    query: str, cues: Cues, memories: Sequence[Traits], nearness: Sequence[float]
) -> list[float]:
    """Return a figure for each memory. It orders these candidates, and means nothing elsewhere."""
    wanted = _features(query, cues)
    features = [memory.features for memory in memories]
    names = sorted(set().union(*features))
    known = _matrix(features, names)
    (asked,) = _matrix([wanted.intersection(names)], names)
    methods = [memory.method for memory in memories]
    used = _matrix(methods, sorted(set().union(*methods))).astype(float)

    rarity = np.log((len(known) + 1) / (known.sum(axis=0).astype(float) + 0.5))
    # Only the name of a circumstance has a space.
    weight = np.array([CIRCUMSTANCE_WEIGHT if " " in name else 1 for name in names], np.float32)
    predicted = _predict(known * weight, used, asked * weight)
    blend = (
        METHOD_WEIGHT * _cosines(used, predicted)
        + FEATURES_WEIGHT * _cosines(known * rarity, asked * rarity)
        + NEARNESS_WEIGHT * np.array(nearness)
        - MISMATCH_PENALTY * _mismatches(known, names, wanted)
    )
    figures: list[float] = blend.tolist()
    return figures


def circumstances(text: str, cues: Cues) -> set[str]:
    """Name what the work starts from and is to make, such as "from pdf" and "new xlsx"."""
    at_hand = {
        match[0]: match["ending"].lower() for match in FILE_NAME.finditer(" ".join(cues.files))
    }
    found = {f"from {ending}" for ending in at_hand.values()}
    found |= {f"result {kind}" for kind in cues.results}
    for match in FILE_NAME.finditer(text):
        role = "named" if match[0] in at_hand else "new"
        found.add(f"{role} {match['ending'].lower()}")
    if cues.picks_rows:
        found.add(PICKS_ROWS)
    return found


def _features(text: str, cues: Cues) -> set[str]:
    """Return a task's circumstances, and those of its words that name no thing at hand."""
    at_hand = stems(cues.description, digits=False)
    if cues.results:
        at_hand.add("result")
    masked = mask_entities(FILE_NAME.sub("", text))
    words = stems(masked, digits=False) - at_hand - {"x"}
    # The first word is often the verb, so it counts a second time.
    first_word = {f"^{word}" for word in text.casefold().split()[:1]}
    return words | first_word | circumstances(text, cues)


def _mismatches(known: Matrix, names: Sequence[str], wanted: set[str]) -> Matrix:
    """Mark the memories that start from or make what the new task does not, or lack its filter."""
    foreign = [name not in wanted and name.startswith(PREMISES) for name in names]
    mismatches = known[:, foreign].any(axis=1)
    if PICKS_ROWS in wanted:
        mismatches |= ~known[:, [name == PICKS_ROWS for name in names]].any(axis=1)
    return np.where(mismatches, 1.0, 0.0)


def _method(memory: Memory) -> set[str]:
    """Name a task's agents and tools, or a subtask's tools and their parameters."""
    if isinstance(memory, TaskMemory):
        method = {f"first {subtask.agent}" for subtask in memory.subtasks[:1]}
        for subtask in memory.subtasks:
            method |= {f"agent {subtask.agent}", *(step.tool for step in subtask.steps)}
        return method
    method = {""}  # which all share, so that no method is a vector of zeros
    for step in memory.subtask.steps:
        method |= {f"{step.tool} {parameter}" for parameter in ("", *step.args)}
    return method


def _matrix(rows: Sequence[Collection[str]], names: Sequence[str]) -> Matrix:
    """Return a column for each name, with a 1 in the rows that hold it."""
    columns = {name: column for column, name in enumerate(names)}
    matrix = np.zeros((len(rows), len(names)), np.float32)
    row_numbers = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    matrix[row_numbers, [columns[name] for row in rows for name in row]] = 1
    return matrix


def _predict(inputs: Matrix, outputs: Matrix, new: Matrix) -> Matrix:
    """Return what a kernel ridge regression predicts for the new input."""
    # The inputs' products are exact in single precision. Centring the kernel, and not the
    # inputs, keeps the largest matrix in it.
    kernel = (inputs @ inputs.T).astype(float)
    means = kernel.mean(axis=0)
    likeness = inputs @ new - means
    kernel -= means
    kernel -= (means - means.mean())[:, np.newaxis]
    kernel[np.diag_indices_from(kernel)] += RIDGE
    shares = np.linalg.solve(kernel, likeness - likeness.mean())
    usual = outputs.mean(axis=0)
    predicted: Matrix = np.clip(usual + shares @ (outputs - usual), 0, 1)
    return predicted


def _cosines(rows: Matrix, vector: Matrix) -> Matrix:
    lengths = np.linalg.norm(rows, axis=1) * np.linalg.norm(vector)
    cosines: Matrix = rows @ vector / np.maximum(lengths, 1e-9)
    return cosines
