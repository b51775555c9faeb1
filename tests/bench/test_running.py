"""`legomem bench`, on invented tasks in OfficeBench's layout and in the lessons' format."""

import json

import pytest

from legomem import open_store
from legomem.bench.arms import grid
from legomem.bench.officebench.tasks import SPLIT, training_ids
from legomem.bench.results import read_rows
from legomem.cli.progress import JSON_FIELDS
from legomem.errors import LegomemError
from legomem.graph.storage import shared_store
from legomem.memory.bank import ProceduralBank
from legomem.memory.units import Step, Subtask, TaskMemory
from legomem.tools.office.samples import write_files
from tests.replies import TOTAL, call, finish, note, plan, remember, step_by_step, total_into

SECRET = "312.5"


def contains(file, *keywords, kind="txt"):
    args = {"doc_type": kind, "file": file, "keywords": keywords}
    return {"function": "evaluate_contain", "args": args}


TASKS = {
    "1-901/0": ("What do the costs come to?", [contains("./data/answer.txt", SECRET)]),
    "2-902/0": ("Total costs.xlsx into a report", [contains("data/r.docx", SECRET, kind="docx")]),
    "1-903/0": ("Jot down hello", [contains("data/note.txt", "hello")]),
    "1-904/0": (
        "Greet Noor by mail",
        [
            {
                "function": "evaluate_contain",
                "args": {"doc_type": "email", "username": "Noor", "keywords": ["Good day"]},
            }
        ],
    ),
}
ASKS = [plan(("excel", "Total the Amount column.")), TOTAL, finish("They come to $r1.")]


@pytest.fixture
def clone(tmp_path):
    root = tmp_path / "clone"
    for id, (request, checks) in TASKS.items():
        task = {"username": "Ida", "date": "2026-03-02", "weekday": "Monday", "time": "2:00 PM"}
        files = {
            "subtasks/0.json": json.dumps(task | {"task": request, "evaluation": checks}),
            "testbed/data/costs.xlsx": "Item | Amount\nInk | 12.5\nDesk | 300",
            "reference/solution.txt": SECRET,
        }
        write_files(root / "tasks" / id.partition("/")[0], files)
    return root


@pytest.fixture
def bench(cli, clone, model, tmp_path):
    def bench(ids, *options, replies=(), code=0):
        model.script(*replies)
        said = cli("bench", "officebench", clone, "--only", ids, *options, code=code)
        return said if code else read_rows(tmp_path / "bench-results")

    return bench


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_each_task_and_arm_gets_a_checked_row(bench, model, small_model, clone, home, tmp_path):
    before = contents(clone)
    wrong = [plan(("system", "Delete it.")), call("delete", path="costs.xlsx"), finish()]
    replies = [*ASKS, *wrong, *ASKS, *total_into("r.docx")]
    rows = bench("1-901/0,2-902/0", "--price", "openai:m=2/10", "--model=openai:m", replies=replies)

    assert [(row.id, row.memory, row.passed, row.unasked) for row in rows] == [
        ("1-901/0", "none", True, []),
        ("2-902/0", "none", False, []),  # the request names the file
        ("1-901/0", "default", True, []),
        ("2-902/0", "default", True, []),
    ]
    assert [bool(row.memories) for row in rows] == [False, False, True, True]
    assert set(JSON_FIELDS) < rows[0].model_dump().keys()
    assert rows[0].cost == pytest.approx(3 * (100 * 2 + 10 * 10) / 1e6)
    assert "Monday 2026-03-02 14:00. The user is Ida." in model.requests[0].text
    assert SECRET not in model.requests[0].text
    assert "solution" not in model.requests[0].text
    assert contents(clone) == before
    assert not home.exists()
    assert "2-902/0" in (tmp_path / "bench-results/report.html").read_text()


def test_a_change_that_nobody_asked_for_is_listed(bench):
    stray, mail = bench(
        "1-903/0,1-904/0",
        "--memory=none",
        replies=[
            *note("other.txt"),
            plan(("email", "Greet Noor.")),
            call("send_mail", to=["Noor"], subject="Hello", body="Good day"),
            finish(),
        ],
    )
    assert (stray.passed, stray.unasked) == (False, ["other.txt"])
    assert (mail.passed, mail.unasked, len(mail.changes) > 1) == (True, [], True)


def test_giving_up_writes_no_answer(bench):
    (row,) = bench("1-901/0", "--memory=none", replies=[("stuck", {"reason": SECRET})])
    assert (row.status, row.passed) == ("failed", False)


def test_an_outage_is_no_verdict_and_the_rest_resumes(bench, tmp_path):
    ids = "1-901/0,1-903/0"
    said = bench(ids, "--memory=none", replies=[*ASKS, *[503] * 6], code=1)
    assert "503" in said
    with (tmp_path / "bench-results/results.jsonl").open("a") as file:
        file.write('{"id": "1-9')
    rows = bench(ids, "--memory=none", replies=note())
    assert [(row.id, row.passed) for row in rows] == [("1-901/0", True), ("1-903/0", True)]


def test_results_made_under_other_conditions_are_not_mixed_in(bench):
    bench("1-901/0", "--memory=none", replies=ASKS)
    assert "differ in max_steps" in bench("1-903/0", "--memory=none", "--max-steps=5", code=1)


def test_a_changed_task_or_model_is_not_resumed_and_a_new_arm_joins(bench, clone, cli, model):
    bench("1-901/0", "--memory=none", "--model=openai:a", replies=ASKS)
    assert "models of none" in bench("1-901/0", "--memory=none", "--model=openai:b", code=1)
    model.script(*ASKS)
    options = ["--only=1-901/0", "--memory=vanilla", "--model=openai:a", "--json"]
    compared = cli("bench", "officebench", clone, *options)
    assert [arm["name"] for arm in compared["arms"]] == ["vanilla", "none"]
    task = clone / "tasks/1-901/subtasks/0.json"
    task.write_text(task.read_text().replace(SECRET, "1"))
    assert "task 1-901/0" in bench("1-901/0", "--memory=none", "--model=openai:a", code=1)


def test_a_workspace_comes_without_its_checks_or_earlier_results(cli, model, tmp_path):
    files = {
        "mine.yaml": "workspace: .\ndemonstrations: [{request: Look, checks: [{has: [x]}]}]",
        "old/results.jsonl": "",
        "memo.txt": "",
    }
    write_files(tmp_path / "own", files)
    model.script(finish())
    cli("bench", "tasks", "own/mine.yaml", "--memory=none")
    shown = [name in model.requests[0].text for name in files]
    assert shown == [False, False, True]


def test_a_bug_costs_only_its_task(bench, monkeypatch):
    monkeypatch.setattr("legomem.tools.office.excel.reading.summarise", lambda *_: 1 / 0)
    rows = bench("1-901/0,1-903/0", "--memory=none", replies=[*ASKS[:2], *note()])
    assert [(row.status, row.passed) for row in rows] == [("crashed", False), ("done", True)]


def test_cached_replies_are_marked_and_each_seed_has_its_own(bench, tmp_path):
    options = ["--memory=none", "--cache=replies"]
    bench("1-901/0", *options, "--out=first", replies=ASKS)
    rows = bench("1-901/0", *options, "--seeds=2", replies=ASKS)
    assert [(row.seed, row.cached_calls, row.passed) for row in rows] == [
        (0, 3, True),
        (1, 0, True),
    ]


def test_jobs_run_side_by_side(bench):
    rows = bench(",".join(TASKS), "--memory=none", "--jobs=4", replies=[finish(SECRET)] * 4)
    assert {row.id: row.passed for row in rows} == {id: id == "1-901/0" for id in TASKS}


def test_the_protocol_learns_only_from_passed_runs_and_then_freezes(bench, model, tmp_path):
    training = [*ASKS, remember("Total a column."), *note("wrong.txt")]
    options = ["--paper", "--train-only=1-901/0,1-903/0", "--teacher-model=openai:big"]
    options += ["--model=openai:small", "--memory=vanilla"]
    (row,) = bench("2-902/0", *options, replies=[*training, *step_by_step(total_into("r.docx"))])

    assert [request.body["model"] for request in model.requests] == ["big"] * 7 + ["small"] * 5
    assert "<record>" not in "".join(request.text for request in model.requests[4:7])
    assert [(hit["text"], hit["starter"]) for hit in row.memories] == [
        ("What do the costs come to?", False),
        ("Total a column.", False),
    ]
    bank = ProceduralBank(open_store(tmp_path / "bench-results/training"))
    assert [memory.text for memory in bank.memories()] == [hit["text"] for hit in row.memories]
    assert bench("2-902/0", *options) == [row]


def remembered(request, answer="Done."):
    step = Step(tool="query", args={})
    subtask = Subtask(agent="excel", description="a", instruction="a", steps=[step])
    return TaskMemory(request=request, subtasks=[subtask], final_answer=answer)


@pytest.mark.parametrize(("option", "score"), [("--paper", 1), ("--no-starter", 1.55)])
def test_the_paper_ranks_by_the_cosine_alone_and_cuts_are_counted(bench, home, option, score):
    ProceduralBank(shared_store()).admit(remembered("Total costs.xlsx into a report"))
    ProceduralBank(shared_store()).admit(remembered("Total it", answer="long " * 5000))
    runs = shared_store().search(("legomem",), limit=100)
    options = [option, "--memory=vanilla", f"--bank={home / 'bank.sqlite'}"]
    (row,) = bench("2-902/0", *options, replies=[finish()])
    assert ([hit["score"] for hit in row.memories], row.memories_cut) == ([score], 1)
    assert len(shared_store().search(("legomem",), limit=100)) == len(runs)


def test_the_single_agent_holds_every_tool(bench, model):
    replies = [
        call("query", source="costs.xlsx", aggregate=[{"function": "sum", "column": "Amount"}]),
        call("create_document", path="r.docx", text="Total: $r1"),
        finish("It is $r1."),
    ]
    (row,) = bench("2-902/0", "--memory=single-agent", replies=replies)
    assert (row.passed, row.answer, row.model_calls, row.tool_calls) == (True, "It is 312.5.", 3, 2)
    assert {"query", "send_mail", "convert", "create_event"} < model.requests[0].tools.keys()


def test_the_single_agent_stops_when_it_keeps_failing(bench):
    (row,) = bench("1-903/0", "--memory=single-agent", replies=[call("delete", path="no")] * 2)
    assert (row.status, row.failed_tool_calls) == ("stalled", 2)


def test_your_own_tasks(cli, model, tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "demonstrations:\n- {request: Jot down hello, checks: [{file: note.txt, has: [hello]}]}"
    )
    model.script(*note(), *note(text="bye"))
    assert "egression" in cli("bench", "tasks", "mine.yaml")
    rows = read_rows(tmp_path / "bench-results")
    assert [(row.id, row.passed) for row in rows] == [("mine/1", True), ("mine/1", False)]


@pytest.mark.parametrize(
    ("ids", "option", "cause"),
    [
        ("9-9/9", "--seeds=1", "lacks 1 of the 1 tasks"),
        ("../x", "--seeds=1", "not a task's id"),
        ("1-901/0", "--memory=best", "--memory takes"),
        ("1-901/0", "--price=cheap", "Write a price"),
        ("1-901/0", "--train-only=1-901/0", "other than those"),
    ],
)
def test_bad_options_are_refused_before_any_run(bench, ids, option, cause):
    assert cause in bench(ids, option, code=1)


def test_the_grid_has_each_distinct_arm_once():
    arms = grid(["none", "vanilla"], ["both", "agents"], ["on", "off"], ["a"])
    assert [arm.name for arm in arms] == [
        *("none", "vanilla", "vanilla, no think", "vanilla, agents", "vanilla, agents, no think")
    ]
    teams = grid(["none"], models=["a", "a", "b"], agent_models=["a", "b", "b"])
    assert [arm.name for arm in teams] == ["none, a", "none, a + b", "none, b"]
    with pytest.raises(LegomemError, match="as many"):
        grid(["none"], models=["a", "b"], agent_models=["a", "b", "c"])


def test_training_leaves_out_the_folders_that_are_evaluated():
    assert training_ids(SPLIT["test"]) == SPLIT["train"]
    assert set(training_ids(SPLIT["report"])) < set(training_ids(SPLIT["report"][::-1]))
    folders = {id.partition("/")[0] for id in training_ids(SPLIT["dev"])}
    assert folders
    assert folders.isdisjoint(id.partition("/")[0] for id in SPLIT["dev"])
