"""llama.cpp's Q6_K format, which the `gguf` package reads but does not write.

Each 16 weights are `step * (level - 32)`, with 6-bit levels. Sixteen such groups make a block,
which keeps their steps as 8-bit multiples of a half-precision unit.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]

WEIGHTS_PER_GROUP = 16
GROUPS_PER_BLOCK = 16
ZERO_LEVEL = 32
MAX_LEVEL = 63
MAX_MULTIPLE = 127
BLOCKS_AT_ONCE = 512  # small enough for the processor's cache


def q6_k(tensor: Floats) -> Bytes:
    """Quantize a matrix whose rows are whole blocks, and return each row's bytes."""
    blocks = tensor.reshape(-1, GROUPS_PER_BLOCK, WEIGHTS_PER_GROUP)
    starts = range(0, len(blocks), BLOCKS_AT_ONCE)
    parts = [_pack(blocks[start : start + BLOCKS_AT_ONCE]) for start in starts]
    return np.concatenate(parts).reshape(len(tensor), -1)


def _pack(blocks: Floats) -> Bytes:
    """Quantize blocks, and lay each one out as llama.cpp's `block_q6_K`."""
    # Levels reach further below zero than above it, so a group's extreme gets the lowest.
    extremes = np.take_along_axis(blocks, np.abs(blocks).argmax(axis=2, keepdims=True), axis=2)
    steps = extremes / -ZERO_LEVEL
    unit = (np.abs(steps).max(axis=1, keepdims=True) / MAX_MULTIPLE).astype(np.float16)
    multiples = _nearest_multiple(steps, unit).clip(-MAX_MULTIPLE, MAX_MULTIPLE)
    levels = (_nearest_multiple(blocks, multiples * unit) + ZERO_LEVEL).clip(0, MAX_LEVEL)

    # Each half of a block is four rows of 32 levels, whose bits share bytes column by column.
    rows = levels.astype(np.uint8).reshape(len(blocks), 2, 4, 32)
    low, high = rows & 0b1111, rows >> 4
    fields = [
        low[:, :, :2] | (low[:, :, 2:] << 4),
        high[:, :, 0] | (high[:, :, 1] << 2) | (high[:, :, 2] << 4) | (high[:, :, 3] << 6),
        multiples.astype(np.int8).view(np.uint8),
        unit.view(np.uint8),
    ]
    return np.concatenate([field.reshape(len(blocks), -1) for field in fields], axis=1)


def _nearest_multiple(values: NDArray[np.floating], step: NDArray[np.floating]) -> Floats:
    """Return how many steps are nearest to each value: none, where the step is zero."""
    multiples: Floats = np.rint(values / np.where(step != 0, step, np.inf), dtype=np.float32)
    return multiples
