"""The commands of `legomem bench` that need no model."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from legomem.cli.output import AsJson, show_json, show_table

if TYPE_CHECKING:
    from legomem.bench.growth import Growth
    from legomem.bench.load import Load
    from legomem.bench.retrieval import Retrieval
    from legomem.bench.routing import Routing


def recall(
    part: Annotated[Literal["open", "aside"], Option(help="Tune on open only.")] = "open",
    size: Annotated[
        list[int] | None,
        Option(min=1, max=2000, help="Tasks in the bank. Once for each. Default: 20 to 2,000."),
    ] = None,
    verbatim: Annotated[
        bool, Option("--verbatim", help="Memories have no paraphrases, as if no model wrote them.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Measure how often a reworded request finds its own run, and an unrelated one nothing."""
    from legomem.bench.recall.cases import read_cases
    from legomem.bench.recall.measure import COLUMNS, SIZES, measure

    results = measure(read_cases(part, verbatim=verbatim), size or SIZES)
    if as_json:
        show_json([asdict(result) for result in results])
    else:
        show_table(COLUMNS, [result.cells() for result in results])


def retrieval(
    items: Annotated[int, Option(min=10, help="How many vectors.")] = 100_000,
    dimensions: Annotated[int, Option(min=8, help="Of each vector.")] = 384,
    as_json: AsJson = False,
) -> None:
    """Time the store's search beside raw FAISS and InMemoryStore. Exits 0 only if it is exact."""
    from legomem.bench.retrieval import measure

    result = measure(items, dimensions)
    _show(result, as_json=as_json)
    if not result.exact:
        raise typer.Exit(1)


def load(
    runs: Annotated[int, Option(min=1, help="How many in all.")] = 200,
    users: Annotated[int, Option(min=1, help="How many share them.")] = 20,
    processes: Annotated[int, Option(min=1, max=64, help="How many run at once.")] = 4,
    database: Annotated[
        str, Option(help="The URL of a PostgreSQL database for this alone. Default: SQLite.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Run and curate at once, against a scripted model. Exits 0 only if nothing went astray."""
    from legomem.bench.load import measure

    result = measure(runs, users, processes, database)
    _show(result, as_json=as_json)
    if result.done < runs or result.lost_writes or result.crossings:
        raise typer.Exit(1)


def growth(
    turns: Annotated[int, Option(min=4, help="How many the chat has.")] = 200,
    items: Annotated[int, Option(min=1, help="How many runs, facts and tasks each.")] = 3000,
    database: Annotated[
        str, Option(help="The URL of a PostgreSQL database for the chat alone. Default: SQLite.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Time a long chat beside a new one, and a full bank beside an empty one."""
    from legomem.bench.growth import measure

    _show(measure(turns, items, database), as_json=as_json)


def routing(
    workflows: Annotated[int, Option(min=10, help="How many the full bank has.")] = 3000,
    as_json: AsJson = False,
) -> None:
    """Time the choice of a route among many workflows beside ten, and a whole replay."""
    from legomem.bench.routing import measure

    _show(measure(workflows), as_json=as_json)


def _show(result: "Growth | Load | Retrieval | Routing", *, as_json: bool) -> None:
    if as_json:
        show_json(asdict(result))
    else:
        show_table(("Measure", "Result"), result.lines().items())
