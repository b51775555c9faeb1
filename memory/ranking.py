"""Which of the nearest memories to show.

Nearness follows the topic, while an example helps only if its method fits. The candidates are
themselves evidence of which words and circumstances call for which agents and tools. So a ridge
regression over them predicts the method of the new task, and memories with that method move up.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from legomem.memory.gist import circumstances, general_words
from legomem.memory.units import Memory, TaskMemory

# Chosen by how often a starter memory, left out, finds another with the same plan.
METHOD, WORDS, NEARNESS, MISSING = 0.5, 0.25, 0.25, 0.15
RIDGE = 2.0
CIRCUMSTANCE = 1.5  # what one counts for, in words

Matrix = NDArray[np.float64]


def fits(
    query: str, context: str, memories: Sequence[Memory], nearness: Sequence[float]
) -> list[float]:
    """A figure for each memory. It orders these candidates, and means nothing beside others."""
    cues = [_cues(memory.text, memory.context) for memory in memories]
    wanted = _cues(query, context)
    names, known = _matrix([*cues, wanted], among=cues)
    known, asked = known[:-1], known[-1]
    methods = [_method(memory) for memory in memories]
    _, used = _matrix(methods, among=methods)

    rarity = np.log((len(known) + 1) / (known.sum(axis=0) + 0.5))
    weight = np.array([CIRCUMSTANCE if " " in name else 1 for name in names])
    predicted = _predict(known * weight, used, asked * weight)
    blend = (
        METHOD * _cosines(used, predicted)
        + WORDS * _cosines(known * rarity, asked * rarity)
        + NEARNESS * np.array(nearness)
        - MISSING * np.array([_mismatches(each, wanted) for each in cues])
    )
    return [float(each) for each in blend]


def _cues(text: str, context: str) -> set[str]:
    return general_words(text, context) | circumstances(text, context)


def _mismatches(cues: set[str], wanted: set[str]) -> bool:
    """Whether a memory starts from or makes what the new task does not, or lacks its filter."""
    return "picks rows" in wanted - cues or any(
        cue.startswith(("from ", "new ", "result ")) for cue in cues - wanted
    )


def _method(memory: Memory) -> set[str]:
    """For a task, its agents and tools. For a subtask, its tools and their parameters."""
    if isinstance(memory, TaskMemory):
        first = {f"first {each.agent}" for each in memory.subtasks[:1]}
        tools = {step.tool for each in memory.subtasks for step in each.steps}
        return first | tools | {f"agent {each.agent}" for each in memory.subtasks}
    steps = memory.subtask.steps
    return {"", *(f"{step.tool} {name}" for step in steps for name in ("", *step.args))}


def _matrix(rows: Sequence[set[str]], among: Sequence[set[str]]) -> tuple[list[str], Matrix]:
    places = {name: at for at, name in enumerate(sorted(set().union(*among)))}
    matrix = np.zeros((len(rows), len(places)))
    for number, row in enumerate(rows):
        matrix[number, [places[name] for name in row & places.keys()]] = 1
    return list(places), matrix


def _predict(inputs: Matrix, outputs: Matrix, new: Matrix) -> Matrix:
    centre, usual = inputs.mean(axis=0), outputs.mean(axis=0)
    centred = inputs - centre
    kernel = centred @ centred.T + RIDGE * np.eye(len(inputs))
    shares = np.linalg.solve(kernel, centred @ (new - centre))
    predicted: Matrix = np.clip(usual + shares @ (outputs - usual), 0, 1)
    return predicted


def _cosines(rows: Matrix, vector: Matrix) -> Matrix:
    lengths = np.linalg.norm(rows, axis=1) * np.linalg.norm(vector)
    cosines: Matrix = rows @ vector / np.maximum(lengths, 1e-9)
    return cosines
