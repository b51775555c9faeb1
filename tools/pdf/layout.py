"""From words and rules on a page to lines and tables, the same for typed and scanned pages."""

import bisect
import itertools
import re
import statistics
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from legomem.tools.table import Block, Cell, Table

MAX_RULES = 3_000  # more is a drawing, and looking for cells in it takes minutes
MAX_BANNER_LINES = 8  # more in a cell as wide as its table is a page of text in a frame

Rule = dict[str, Any]
"""A straight line, in the form of a pdfplumber edge."""
Span = tuple[float, float]

RIGHT_TO_LEFT = re.compile("[\u05d0-\u064a\u066e-\u06d3\ufb1d-\ufdff\ufe70-\ufefc]")

_BULLETS = set("•◦▪●○■□·*\uf0b7\uf0a7")


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2


Line = list[Word]


def arrange(words: Sequence[Word], rules: Sequence[Rule]) -> list[Block]:
    """Each word is in the result once. A lone line with wide gaps is a table without rows."""
    ruled: list[tuple[float, Table]] = []
    for boxes in _ruled_boxes(rules):
        left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
        right, bottom = max(box[2] for box in boxes), max(box[3] for box in boxes)
        inside = [word for word in words if left <= word.x < right and top <= word.y < bottom]
        if table := _ruled_table(boxes, inside):
            ruled.append((top, table))
            taken = set(inside)
            words = [word for word in words if word not in taken]
    blocks: list[Block] = []
    lines = _lines(words)
    for top, table in sorted(ruled, key=lambda found: found[0]):
        above = [line for line in lines if line[0].y < top]
        blocks += [*_flow(above), table]
        lines = lines[len(above) :]
    return [*blocks, *_flow(lines)]


def _ruled_boxes(rules: Sequence[Rule]) -> list[list[tuple[float, float, float, float]]]:
    from pdfplumber import table

    merged = table.merge_edges(list(rules), 3, 3, 3, 3)
    if len(merged) > MAX_RULES:
        return []
    crossings = table.edges_to_intersections(merged, 3, 3)
    return table.cells_to_tables(table.intersections_to_cells(crossings))


def _ruled_table(boxes: list[tuple[float, float, float, float]], words: list[Word]) -> Table | None:
    xs, ys = (sorted({box[side] for box in boxes}) for side in (0, 1))
    corners = {
        (row, column): (bisect.bisect_left(ys, top), bisect.bisect_left(xs, left))
        for left, top, right, bottom in boxes
        for row in range(bisect.bisect_left(ys, top), bisect.bisect_left(ys, bottom))
        for column in range(bisect.bisect_left(xs, left), bisect.bisect_left(xs, right))
    }
    cells: dict[tuple[int, int], list[Word]] = {}
    for word in words:
        place = bisect.bisect(ys, word.y) - 1, bisect.bisect(xs, word.x) - 1
        cells.setdefault(corners.get(place, place), []).append(word)
    lines = {place: _lines(inside) for place, inside in cells.items()}
    rows, columns = (sorted({place[axis] for place in cells}) for axis in (0, 1))
    # Frames and shading make boxes too. Then the gaps between words say more than the rules.
    crowded = sum(any(len(_phrases(line, 2)) > 1 for line in cell) for cell in lines.values())
    if len(columns) < 2 or crowded > len(cells) / 5:
        return None
    for left, top, right, _ in boxes:
        spans_all = left == xs[0] and right > xs[-1]
        if spans_all and len(lines.get((ys.index(top), 0), [])) > MAX_BANNER_LINES:
            return None
    grid = [[lines.get((row, column), []) for column in columns] for row in rows]
    texts = [[" ".join(map(_joined, cell)) for cell in row] for row in grid]
    if len(grid) <= 3 and any(min(map(len, row)) > 2 for row in grid[1:] or grid):
        return None  # only the columns are ruled
    return _table(texts)


def _lines(words: Sequence[Word]) -> list[Line]:
    lines: list[Line] = []
    for word in sorted(words, key=lambda word: word.y):
        first = lines[-1][0] if lines else None
        if first and word.y - first.y < min(word.height, first.height) * 0.6:
            lines[-1].append(word)
        else:
            lines.append([word])
    return [sorted(line, key=lambda word: word.left) for line in lines]


def _phrases(line: Line, gap: float = 0.9) -> list[Line]:
    """A line cut at its gaps of more than so many text heights."""
    phrases = [[line[0]]]
    for before, word in itertools.pairwise(line):
        is_prefix = before.text in _BULLETS or before.text == "$"
        if word.left - before.right > gap * min(word.height, before.height) and not is_prefix:
            phrases.append([])
        phrases[-1].append(word)
    return phrases


def _flow(lines: list[Line]) -> Iterator[Block]:
    start = 0
    while start < len(lines):
        if len(_phrases(lines[start])) == 1:
            yield _joined(lines[start])
            start += 1
            continue
        run, columns = _aligned(lines[start:])
        yield from _unruled(run, columns)
        start += len(run)


def _aligned(lines: list[Line]) -> tuple[list[Line], list[Span]]:
    """The leading lines whose phrases stand in the same columns, and those columns."""
    columns: list[Span] = []
    found, pitch = (lines[:1], columns), 0.0
    for count, line in enumerate(lines, 1):
        step = line[0].y - lines[max(count - 2, 0)][0].y
        if step > (max(1.7 * pitch, 2.2 * line[0].height) if pitch else 4.5 * line[0].height):
            break
        spans = [(phrase[0].left, phrase[-1].right) for phrase in _phrases(line)]
        wider = _union([*columns, *spans])
        if len(wider) < len(columns) and len(spans) > 1:
            # Full cells nearly touch, but no single word may cross from one column to the next.
            wider = _union([*columns, *((word.left, word.right) for word in line)])
            if len(wider) != len(columns):
                break
        if len(wider) < max(len(columns), len(spans)) or _bridges(wider, columns):
            break
        columns, pitch = wider, max(pitch, step)
        if len(spans) > 1 or (spans[0][0] > columns[0][1] and step < 0.8 * pitch):
            found = lines[:count], columns
    return found


def _union(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for left, right in sorted(spans):
        if merged and left <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(right, merged[-1][1])
        else:
            merged.append((left, right))
    return merged


def _bridges(wider: list[Span], columns: list[Span]) -> bool:
    return any(sum(left <= start <= right for start, _ in columns) > 1 for left, right in wider)


def _unruled(lines: list[Line], columns: list[Span]) -> Iterator[Block]:
    lefts = [left for left, _ in columns]
    grid = [[""] * len(columns) for _ in lines]
    for row, line in zip(grid, lines, strict=True):
        for place, words in itertools.groupby(line, lambda word: bisect.bisect(lefts, word.x)):
            row[max(place - 1, 0)] = _joined(words)
    by_column = [list(filter(None, column)) for column in zip(*grid, strict=True)]
    if len(lines) > 3 and all(len(" ".join(each).split()) > 4.5 * len(each) for each in by_column):
        yield from itertools.chain(*by_column)  # prose, set in columns
        return
    steps = [below[0].y - above[0].y for above, below in itertools.pairwise(lines)]
    usual = statistics.median(
        [step for step, row in zip(steps, grid[1:], strict=True) if row[0] and row[-1]] or [0]
    )
    rows = grid[:1]
    for step, row in zip(steps, grid[1:], strict=True):
        if step < 0.8 * usual and not all(row):  # the second line of a wrapped cell
            rows[-1] = [" ".join(pair).strip() for pair in zip(rows[-1], row, strict=True)]
        else:
            rows.append(row)
    yield _table(_under_headings(rows))


def _under_headings(rows: list[list[str]]) -> list[list[str]]:
    """Join a heading and its values where one is set left and the other right."""
    columns: list[list[str]] = []
    for heading, *values in zip(*rows, strict=True):
        if columns and not heading and not any(columns[-1][1:]):
            columns[-1][1:] = values
        elif columns and not columns[-1][0] and not any(values):
            columns[-1][0] = heading
        else:
            columns.append([heading, *values])
    return [list(row) for row in zip(*columns, strict=True)]


def _table(grid: list[list[str]]) -> Table:
    rows: list[list[Cell]] = [list(row) for row in grid[1:]]
    return Table(grid[0], rows)


def _joined(words: Iterable[Word]) -> str:
    """The words of one line, in the order in which they are read."""
    texts = ["•" if word.text in ("\uf0b7", "\uf0a7") else word.text for word in words]
    backwards = sum(bool(RIGHT_TO_LEFT.search(text)) for text in texts) > len(texts) / 2
    return " ".join(reversed(texts) if backwards else texts)
