"""One HTML file that needs no script and no network."""

import json
from collections import defaultdict
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from legomem.bench.arms import DEFAULT, NO_REPLAY
from legomem.bench.comparison import LINES, Arm, Comparison
from legomem.bench.evaluators import CLOSE_SCORE
from legomem.bench.paper import BY_LEVEL, SUCCESS, TEAMS, Variant
from legomem.bench.results import Row
from legomem.nodes.context import Context


def write_report(
    path: Path,
    rows: Sequence[Row],
    comparison: Comparison,
    title: str = "Benchmark report",
    paper: bool = True,
) -> None:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["json"] = lambda value: json.dumps(value, ensure_ascii=False)
    template = resources.files("legomem.bench").joinpath("report.html").read_text("utf-8")
    options = {row.arm: row for row in rows}
    page = environment.from_string(template).render(
        title=title,
        comparison=comparison,
        arms=comparison.arms,
        colours={arm.name: number % 6 for number, arm in enumerate(comparison.arms)},
        options=options,
        lines=LINES,
        close_score=CLOSE_SCORE,
        tasks=_by_task(rows),
        variants=_beside_paper(comparison.arms, options) if paper else {},
        paper={"teams": TEAMS, "success": SUCCESS, "levels": BY_LEVEL},
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8", errors="replace")


def _by_task(rows: Sequence[Row]) -> list[list[tuple[int, Row]]]:
    """Runs are numbered for their anchors, since an id can be any text."""
    latest = {(row.id, row.seed, row.arm): row for row in rows}
    tasks = defaultdict(list)
    for number, row in enumerate(latest.values()):
        tasks[row.id].append((number, row))
    return [sorted(runs, key=lambda run: run[1].seed) for runs in tasks.values()]


def _beside_paper(arms: Sequence[Arm], options: dict[str, Row]) -> dict[Variant, list[Arm]]:
    """The variants that were run, then the rest of the paper's main table."""
    variants = defaultdict(list)
    for arm in arms:
        row = options[arm.name]
        variant = Variant(
            Context().memory if row.memory in (DEFAULT, NO_REPLAY) else row.memory,
            row.placement,
            row.think,
        )
        variants[Variant("none") if row.memory == "none" else variant].append(arm)
    return variants | {variant: [] for variant in BY_LEVEL if variant not in variants}
