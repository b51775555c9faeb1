"""`legomem demo`: do a job, check it, learn from it, do a similar one, and replay a repeat."""

import tempfile
import time
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from legomem.cli import progress
from legomem.cli.learning import show_report
from legomem.cli.options import Model
from legomem.cli.output import one_line, show, show_table
from legomem.cli.team import OFFICE_TEAM, choose_team
from legomem.errors import LegomemError
from legomem.settings import home

if TYPE_CHECKING:
    from legomem.nodes.context import Context

USER = "legomem-demo"  # a user of its own, so that the demo leaves your memories alone
DAY = date(2026, 3, 2)


class Job(NamedTuple):
    """A request, the file that it must make, and the total that must be in that file."""

    request: str
    file: str
    total: str


FIRST = Job(
    "Add up the Travel amounts in expenses.xlsx and write the total in travel.docx.",
    "travel.docx",
    "743.75",
)
SECOND = Job(
    "How much went on Meals in expenses.xlsx? Put the sum in a new document, meals.docx.",
    "meals.docx",
    "176.5",
)
REPEAT = Job(
    "Add up the Software amounts in expenses.xlsx and write the total in software.docx.",
    "software.docx",
    "129",
)


def demo(model: Model = "") -> None:
    """Do a job on sample files, learn from it, use that on a reworded one, and replay it."""
    from legomem.graph.build import build_curator
    from legomem.graph.forgetting import forget_user
    from legomem.graph.storage import shared_store
    from legomem.memory.layers import layered_bank
    from legomem.models.chat import chat_model
    from legomem.nodes.context import Context, Settings
    from legomem.tools.office.domain import OFFICE
    from legomem.tools.office.samples import write_sample_office

    choose_team(OFFICE_TEAM)
    (home() / "demos").mkdir(mode=0o700, parents=True, exist_ok=True)
    root = Path(tempfile.mkdtemp(prefix="demo-", dir=home() / "demos"))
    context = Context(
        workspace=str(root), user=USER, now=f"{DAY} 09:00", model=model, servers=False
    )
    write_sample_office(root, USER, DAY)
    forget_user(USER)  # drop what an earlier demo learned
    show(f"The sample office is in {root}")
    # Downloading, loading and indexing happen once, and are no part of the first run's time.
    settings = Settings.resolve(context, OFFICE)
    chat_model(settings.model)
    layered_bank(shared_store(), USER, OFFICE.starter_file).similar_tasks(FIRST.request)

    first = _run_and_check("1. A request for two agents", FIRST, context)

    show("\n2. Learning from that run", "bold")
    verdict = {"run_id": first["run_id"], "ok": True, "by": "checker"}
    report = build_curator().invoke({"verdicts": [verdict]}, context=context)
    show_report(report)

    no_replay = context.model_copy(update={"replay": False})
    second = _run_and_check(
        "3. Similar work in other words, planned with that memory", SECOND, no_replay
    )
    learned = {item["id"] for item in report["added"] if item["kind"] in ("task", "subtask")}
    used = learned & {hit["id"] for hit in second["memories"]}
    if not used:
        raise LegomemError("The second run recalled nothing of what the first had taught.")
    show(f"It recalled {len(used)} of the {len(learned)} new memories.", "green")

    third = _run_and_check("4. The first job again, with other values", REPEAT, context)
    if third["route"] != "replay":
        raise LegomemError("The repeat was not replayed. Step 2 says why there is no workflow.")
    show("")
    _show_costs({"1. Planned": first, "3. With memory": second, "4. Replayed": third})
    show('\nNow try your own files: legomem run "..." -w FOLDER --dry-run')


def _run_and_check(title: str, job: Job, context: "Context") -> dict[str, Any]:
    """Run a job and check its file. Return the run's state, with the `seconds` that it took."""
    from legomem.nodes.context import Settings
    from legomem.tools.checks import Check
    from legomem.tools.office.domain import OFFICE
    from legomem.tools.office.reading import read_blocks
    from legomem.tools.table import blocks_text

    show(f"\n{title}: {job.request}", "bold")
    started = time.monotonic()
    state = progress.start_run(job.request, context)
    seconds = time.monotonic() - started
    if state["status"] != "done":
        raise LegomemError(f"The run ended as {state['status']}. {state['answer']}")
    show(f"Answer: {state['answer']}")
    workspace = Settings(**state["settings"]).open_workspace(state["run_id"])
    others = [other.total for other in (FIRST, SECOND, REPEAT) if other != job]
    check = Check(file=job.file, has=[job.total], lacks=others)
    if failure := check.failure(workspace, "", OFFICE):
        raise LegomemError(f"The check failed: {failure}")
    text = one_line(blocks_text(read_blocks(job.file, workspace.peek(job.file))))
    show(f"Checked: {job.file} has the right total, {job.total}. It reads: {text}", "green")
    return state | {"seconds": seconds}


def _show_costs(runs: dict[str, dict[str, Any]]) -> None:
    rows = []
    for title, run in runs.items():
        tokens = run["input_tokens"] + run["output_tokens"]
        rows.append((title, run["model_calls"], f"{tokens:,}", f"{run['seconds']:.1f}"))
    show_table(("", "Model calls", "Tokens", "Seconds"), rows)
