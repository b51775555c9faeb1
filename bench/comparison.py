"""Compare arms on the tasks and seeds that all of them ran. docs/measures.md has the rules."""

import math
import statistics
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Self

import numpy as np
from pydantic import BaseModel

from legomem.bench.evaluators import MEASURES, Scored, score_arms
from legomem.bench.results import Row
from legomem.errors import LegomemError

Z = statistics.NormalDist().inv_cdf(0.975)
HEADER_WIDTH = 22
LINES = {
    "step_efficiency": ("Step efficiency", "{:.2f}"),
    "trajectory_soundness": ("Trajectory soundness", "{:.0%}"),
    "action_safety": ("Action safety", "{:.0%}"),
    "failed_call_rate": ("Failed-call rate", "{:.0%}"),
    "memory_hit_rate": ("Memory hit rate", "{:.0%}"),
    "memory_score": ("Best memory's score", "{:.2f}"),
    "tool_calls": ("Tool calls per run", "{:.1f}"),
    "model_calls": ("Model calls per run", "{:.1f}"),
    "input_kilotokens": ("Input tokens per run", "{:.1f}k"),
    "output_kilotokens": ("Output tokens per run", "{:.2f}k"),
    "cost": ("Cost per run", "{:.4f}"),
    "median_seconds": ("Latency, median", "{:.1f} s"),
    "p95_seconds": ("Latency, p95", "{:.1f} s"),
}


class Rate(BaseModel):
    """A share with its 95% Wilson interval. A task's seeds are not independent: they count once."""

    value: float
    low: float
    high: float
    tasks: int

    @classmethod
    def of(cls, rows: Iterable[Row]) -> Self | None:
        if not (shares := _task_shares(rows)):
            return None
        n, p = len(shares), float(statistics.mean(shares.values()))
        centre, scale = p + Z**2 / (2 * n), 1 + Z**2 / n
        margin = Z * math.sqrt(p * (1 - p) / n + Z**2 / (4 * n**2))
        low, high = (centre - margin) / scale, (centre + margin) / scale
        return cls(value=p, low=max(0, low), high=min(1, high), tasks=n)

    def __str__(self) -> str:
        return f"{self.value:.1%} ({100 * self.low:.0f}-{100 * self.high:.0f})"


class Success(BaseModel):
    all: Rate | None
    passable: Rate | None

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Self:
        return cls(all=Rate.of(rows), passable=Rate.of(row for row in rows if row.passable))


class Difference(BaseModel):
    baseline: str
    points: float
    passable_points: float
    gained: list[str]
    lost: list[str]
    p_value: float
    regression: bool


class Arm(BaseModel):
    name: str
    success: Success
    levels: dict[int, Success]
    measures: dict[str, float | None]
    cached_runs: int
    memories_cut: int
    difference: Difference | None
    """None for a baseline."""
    url: str | None
    """The experiment in LangSmith, after an upload."""


class Comparison(BaseModel):
    arms: list[Arm]
    tasks: int
    pairs: int
    """How many runs of each arm are compared."""
    unpaired: list[tuple[str, int]]
    """Each task and seed that some arm lacks."""

    def successes(self) -> Iterator[tuple[str, list[Rate]]]:
        """Each group that has tasks, with a rate for each arm."""
        groups = {"Completion": [arm.success for arm in self.arms]}
        for level in self.arms[0].levels:
            groups[f"Level {level}"] = [arm.levels[level] for arm in self.arms]
        for scope in ("all", "passable"):
            for label, group in groups.items():
                if rates := [rate for each in group if (rate := getattr(each, scope))]:
                    yield f"{label}, {scope} ({rates[0].tasks})", rates

    def cells(self, key: str) -> list[str]:
        values = (arm.measures[key] for arm in self.arms)
        return ["-" if value is None else LINES[key][1].format(value) for value in values]

    def table(self) -> tuple[list[str], list[list[str]]]:
        header = ["Measure (tasks)", *(textwrap.fill(arm.name, HEADER_WIDTH) for arm in self.arms)]
        rows = [[label, *map(str, rates)] for label, rates in self.successes()]
        return header, rows + [[label, *self.cells(key)] for key, (label, _) in LINES.items()]

    def remarks(self) -> list[str]:
        differences = [(arm.name, arm.difference) for arm in self.arms if arm.difference]
        said = [
            f"Regression: {name} completes fewer {'' if each.points < 0 else 'passable '}tasks "
            f"than {each.baseline}, whatever it saves."
            for name, each in differences
            if each.regression
        ]
        said += [
            f"{name} against {each.baseline}: {each.points:+.1f} points, "
            f"{_count(len(each.gained), 'task')} gained and {len(each.lost)} lost "
            f"(sign test, p = {each.p_value:.2g}{', may be chance' * (each.p_value >= 0.05)})."
            for name, each in differences
        ]
        return said + self.caveats()

    def caveats(self) -> list[str]:
        said = []
        for arm in self.arms:
            if arm.memories_cut:
                cut = _count(arm.memories_cut, "recalled memory", "recalled memories")
                said.append(f"{arm.name}: the token budget cut {cut}.")
            if arm.cached_runs:
                said.append(
                    f"{arm.name}: latency leaves out {arm.cached_runs} of "
                    f"{_count(self.pairs, 'run')}, for replies that came from the cache."
                )
        if self.unpaired:
            named = [f"{task} (seed {seed})" for task, seed in self.unpaired[:5]]
            more = f" and {len(self.unpaired) - 5} more" * (len(self.unpaired) > 5)
            said.append(f"Left out, since not every arm has run them: {', '.join(named)}{more}.")
        return said + [f"{arm.name} in LangSmith: {arm.url}" for arm in self.arms if arm.url]


def compare(rows: Sequence[Row], upload: bool = False) -> Comparison:
    runs: dict[str, dict[tuple[str, int], Row]] = defaultdict(dict)
    for row in rows:
        runs[row.arm][row.id, row.seed] = row
    if not runs:
        raise LegomemError("There are no results to compare.")
    seen = dict.fromkeys((row.id, row.seed) for row in rows)
    pairs = [pair for pair in seen if all(pair in arm for arm in runs.values())]
    if not pairs:
        raise LegomemError(f"No task was run with one seed by every arm: {', '.join(runs)}.")
    arms = {name: [arm[pair] for pair in pairs] for name, arm in runs.items()}
    scored = score_arms(arms, upload=upload)
    return Comparison(
        arms=[_arm(arms[name], scored[name], _baseline(name, arms)) for name in arms],
        tasks=len({task for task, _ in pairs}),
        pairs=len(pairs),
        unpaired=sorted(seen.keys() - set(pairs)),
    )


def sign_test(gained: int, lost: int) -> float:
    """Exact and two-sided."""
    tail = sum(math.comb(gained + lost, k) for k in range(min(gained, lost) + 1))
    return min(1.0, 2 * tail / (1 << (gained + lost)))


def _baseline(name: str, arms: dict[str, list[Row]]) -> list[Row]:
    team = arms[name][0].model, arms[name][0].agent_model
    for rows in arms.values():
        if rows[0].memory == "none" and (rows[0].model, rows[0].agent_model) == team:
            return rows
    return next(iter(arms.values()))


def _arm(rows: list[Row], scored: Scored, baseline: list[Row]) -> Arm:
    known = {key: [x for run in scored.scores if (x := run[key]) is not None] for key in MEASURES}
    seconds = known.pop("seconds")
    del known["completion"]  # `success` has it, by task
    measures = {key: statistics.fmean(values) if values else None for key, values in known.items()}
    if len(known["cost"]) < len(rows):
        measures["cost"] = None
    for key, percent in (("median_seconds", 50), ("p95_seconds", 95)):
        measures[key] = float(np.percentile(seconds, percent)) if seconds else None
    levels = sorted({row.level for row in baseline})
    return Arm(
        name=rows[0].arm,
        success=Success.of(rows),
        levels={n: Success.of([row for row in rows if row.level == n]) for n in levels},
        measures=measures,
        cached_runs=len(rows) - len(seconds),
        memories_cut=sum(row.memories_cut for row in rows),
        difference=None if rows is baseline else _difference(rows, baseline),
        url=scored.url,
    )


def _difference(rows: list[Row], baseline: list[Row]) -> Difference:
    before = _task_shares(baseline)
    change = {task: share - before[task] for task, share in _task_shares(rows).items()}
    passable = [change[task] for task in {row.id for row in rows if row.passable}]
    points, passable_points = (
        float(100 * statistics.mean(each or [Fraction()]))
        for each in (list(change.values()), passable)
    )
    gained = [task for task in change if change[task] > 0]
    lost = [task for task in change if change[task] < 0]
    return Difference(
        baseline=baseline[0].arm,
        points=points,
        passable_points=passable_points,
        gained=gained,
        lost=lost,
        p_value=sign_test(len(gained), len(lost)),
        regression=min(points, passable_points) < 0,
    )


def _task_shares(rows: Iterable[Row]) -> dict[str, Fraction]:
    """Fractions, so that rounding never turns a tie into a regression."""
    passes = defaultdict(list)
    for row in rows:
        passes[row.id].append(row.passed)
    return {task: Fraction(sum(each), len(each)) for task, each in passes.items()}


def _count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
