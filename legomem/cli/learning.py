"""`legomem teach` and `legomem curate`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from legomem.cli.output import AsJson, User, one_line, show, show_json, tell


def teach(
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="YAML lessons.")],
    user: User = "",
    as_json: AsJson = False,
) -> None:
    """Run written demonstrations through the real tools, and record them as runs."""
    from legomem.graph import teach
    from legomem.graph.build import build_team
    from legomem.nodes.demonstration import Lesson

    lessons, team, results = list(map(Lesson.load, files)), build_team(), []
    for lesson in lessons:
        for taught in teach.teach(lesson, team, user):
            results.append(asdict(taught) | {"ok": not taught.problem})
            outcome = f"failed: {taught.problem}" if taught.problem else "passed"
            (tell if as_json else show)(f"{taught.run_id} {one_line(taught.request)} ... {outcome}")
    if as_json:
        show_json(results)
    passed = sum(each["ok"] for each in results)
    tell(f"{passed} of {len(results)} passed. `legomem curate` learns from those.", "dim")
    raise typer.Exit(passed < len(results))


def curate(
    user: Annotated[str, typer.Option(help="Only this user's runs. Default: everyone's.")] = "",
    model: Annotated[str, typer.Option(help="The model that distills. Default: each run's.")] = "",
    judge: Annotated[
        bool, typer.Option("--judge", help="Let the model judge runs that have no verdict.")
    ] = False,
    verbatim: Annotated[
        bool, typer.Option("--verbatim", help="Call no model: keep the record's own words.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Turn the runs that passed into memories."""
    from legomem.graph.build import build_curator
    from legomem.nodes.context import Context

    request = {"judge": judge, "verbatim": verbatim}
    report = build_curator().invoke(request, context=Context(user=user, model=model))
    if as_json:
        show_json(report)
    else:
        show_report(report)
    raise typer.Exit(any(run["outcome"] == "error" for run in report["runs"]))


def show_report(report: dict[str, Any]) -> None:
    for run in report["runs"]:
        show(f"Run {run['run_id']}: {run['outcome']}" + f" ({run['why']})" * bool(run["why"]))
        for memory in report["added"]:
            if memory["run_id"] == run["run_id"]:
                kind = memory["kind"] + " memory" * (memory["kind"] != "workflow")
                show(f"  new {kind} {memory['id']}: {one_line(memory['text'])}")
    if not report["runs"]:
        tell("No run is waiting. `legomem runs accept ID` gives one a verdict.")
