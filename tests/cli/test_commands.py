import re
import subprocess
import sys

import pytest
from rich.cells import cell_len

from legomem.cli.demo import FIRST, SECOND
from legomem.graph.storage import shared_store
from legomem.memory.runs import Runs
from legomem.memory.starter import starter_memories
from legomem.tools.office.domain import STARTER_FILE
from tests.openai_server import KEY
from tests.replies import (
    NO_WORKFLOW,
    REQUEST,
    call,
    finish,
    keep,
    note,
    plan,
    program,
    remember,
    total_into,
)

LESSON = """
files:
  rota.csv: |
    Name | Start | Code
    Ann | 09:00 | A1
demonstrations:
- request: Add Bo to the rota
  subtasks:
  - agent: excel
    calls:
    - add_rows: {path: rota.csv, rows: [[Bo, 14:30, 007]]}
  answer: Added.
  checks: [{file: rota.csv, has: [Bo | 14:30 | 007]}]
"""


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-c", "from legomem.cli import main; main()"]
    done = subprocess.run([*command, "--help"], capture_output=True, text=True, check=True)
    assert "curate" in done.stdout
    assert not [name for name in ("langgraph", "langchain", "numpy", "lxml") if name in done.stderr]


def test_run_shows_its_plan_steps_and_changes(cli, model, office):
    model.script(*total_into("report.docx"))
    text = cli("run", REQUEST, "-w", office)
    for part in (
        "2. word: Write",
        "query costs.xlsx; aggregate: sum Amount",
        "create_document report.docx; text: Total: $r1",
        "created report.docx",
    ):
        assert part in text
    assert "{" not in text
    assert cli("read", office / "report.docx") == "Total: 312.5\n"


def test_memories_are_one_line_unless_verbose(cli, model, office):
    model.script(*total_into("a.docx"), remember("Total a column.", "Write it down."), NO_WORKFLOW)
    cli("runs", "accept", cli("run", REQUEST, "-w", office, "--json")["run_id"])
    cli("curate")
    again = ("run", REQUEST, "-w", office, "--no-replay")
    model.script(*total_into("b.docx"), *total_into("c.docx"))
    (line,) = [line for line in cli(*again).splitlines() if "recalled" in line.lower()]
    assert re.fullmatch(r"Recalled \d+ memories: .+", line)
    assert len(line) <= 80
    verbose = cli(*again, "--verbose")
    assert "recalled for excel (learned subtask" in verbose
    assert 'create_document {"path": "c.docx"' in verbose


def test_accept_goes_on_after_a_bad_id(cli, ask):
    first, second = (ask("Hi", [finish()])["run_id"] for _ in range(2))
    assert "There is no run abc" in cli("runs", "accept", first, "abc", second, code=1)
    assert [run["verdict"]["ok"] for run in cli("runs", "list", "--json")] == [True, True]


def test_runs_list_fits_a_terminal(cli, ask):
    old = ask("Say hello " * 30, [finish()])["run_id"]
    Runs(shared_store(), "me").update(old, model_calls=None, tokens=None, status="needs_approval")
    new = ask("合計" * 60, [finish()])["run_id"]
    _, newer, older = lines = cli("runs", "list").splitlines()
    assert max(map(cell_len, lines)) <= 80
    assert re.match(rf"{new} .* done +team +1 +110 +合計", newer)
    assert re.match(rf"{old} .* needs_approval +team +- +- +Say hello", older)
    listed = cli("runs", "list", "--json")[0]
    assert (listed["route"], listed["model_calls"], listed["tokens"]) == ("team", 1, 110)
    assert cli("runs", "show", old, "--json")["model_calls"] == 1


def test_run_json_and_exit_code(cli, model, office):
    model.script(*note()[:1])
    model.script(401)
    out = cli("run", "Note", "-w", office, "--json", code=1)
    assert (out["status"], out["route"], out["model_calls"]) == ("failed", "team", 1)
    assert list(out)[3:] == [
        *("route", "model_calls", "input_tokens", "output_tokens"),
        *("tool_calls", "failed_tool_calls", "changes", "memories"),
        *("thread_id", "left_undone"),
    ]


def test_accept_curate_look_and_undo(cli, model, office):
    model.script(*note(), keep(), remember("Write a short note."), NO_WORKFLOW)
    run = cli("run", "Leave a note", "-w", office, "--json")["run_id"]
    cli("runs", "accept", run)
    assert cli("memory", "stats", "--json")["to_curate"] == 1
    assert "Write a short note." in cli("curate")
    (hit,) = cli("memory", "search", "Leave a note", "--limit", 1, "--json")
    assert re.search(f"run {run} of .*, judged by a user", cli("memory", "show", hit["id"]))
    assert "accepted" in cli("runs", "list")
    assert "passed (user)" in cli("runs", "show", run)
    assert 'write_text {"path": "note.txt"' in cli("runs", "show", run)

    assert "removed note.txt" in cli("runs", "undo", run)
    assert not (office / "note.txt").exists()
    assert cli("memory", "list", "--json") == []
    assert "already undone" in cli("runs", "undo", run, code=1)
    assert "undone" in cli("runs", "accept", run, code=1)


def test_a_run_that_died_after_a_write_resumes_without_doubling_it(cli, model, office, monkeypatch):
    model.script(plan(("system", "Log")), call("write_text", path="log.txt", text="x", append=True))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("legomem.nodes.agent.act._conclude", lambda *_: 1 / 0)
        cli("run", "Log it", "-w", office)
    (run,) = cli("runs", "list", "--json")
    model.script(finish())
    assert cli("runs", "resume", run["run_id"], "--json")["status"] == "done"
    assert (office / "log.txt").read_text() == "x\n"


def test_teach_curate_and_forget(cli, model, tmp_path):
    (tmp_path / "lesson.yaml").write_text(LESSON)
    assert cli("teach", "lesson.yaml", "--json")[0]["ok"]
    task, _ = cli("curate", "--verbatim", "--json")["added"]
    assert cli("memory", "show", task["id"], "--json")["sources"][0]["verdict_by"] == "checker"
    cli("memory", "forget", task["id"])
    assert cli("memory", "list", "--json") == []


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("has: [Bo", "has: [Cy", "rota.csv lacks 'Cy"),
        ("path: rota.csv", "path: rote.csv", "add_rows failed. rote.csv does not exist"),
        ("add_rows", "add_row", "there is no tool 'add_row'"),
        ("answer:", "answr:", "demonstrations.0.answr: Extra inputs"),
        ("checks: [{", "checks: {[", "is not YAML"),
    ],
)
def test_a_wrong_lesson_is_explained_and_teaches_nothing(cli, model, tmp_path, old, new, told):
    (tmp_path / "lesson.yaml").write_text(LESSON.replace(old, new))
    assert told in cli("teach", "lesson.yaml", code=1)
    assert cli("curate", "--json")["added"] == []


def test_a_changed_embedding_model_needs_reindex(cli, model, monkeypatch):
    cli("memory", "search", "total")
    monkeypatch.setenv("LEGOMEM_EMBEDDINGS", "openai:other")
    assert "memory reindex" in cli("memory", "search", "total", code=1)
    assert cli("doctor", "--json", code=1)[2]["status"] == "error"
    cli("memory", "reindex")
    assert len(cli("memory", "search", "total", "--json")) == 5
    cli("doctor")


def spent(category, path):
    where = [{"column": "Category", "value": category}]
    total = [{"function": "sum", "column": "Amount"}]
    return [
        plan(("excel", "Total it."), ("word", "Write it.")),
        call("query", source="expenses.xlsx", where=where, aggregate=total),
        call("create_document", path=path, text="$r1"),
        finish(),
    ]


def test_the_demo_checks_the_files(cli, model):
    words = remember("Total it, by category.", "Write it in a file.")
    code = """def total(category: str, file: File, output: NewFile):
    "Total one category into a document."
    rows = [row for row in excel.read_sheet(path=file) if row["Category"] == category]
    word.create_document(path=output, text=f"{sum(row['Amount'] for row in rows):g}")
"""
    saved = program(code, {"category": "Travel", "file": "expenses.xlsx", "output": FIRST.file})
    model.script(*spent("Travel", FIRST.file), words, saved, *spent("Meals", SECOND.file))
    shown = cli("demo")
    assert "new memories" in shown
    assert re.search(r"1. Planned +4 .*4. Replayed +0 +0 ", shown, re.DOTALL)
    assert cli("memory", "list", "--json") == []
    model.script(*spent("Meals", FIRST.file))
    assert "The check failed: travel.docx lacks '743.75'" in cli("demo", code=1)
    planned, (_, query), *rest = spent("Travel", FIRST.file)
    every_total = call("query", **query | {"where": [], "group_by": ["Category"]})
    model.script(planned, every_total, *rest)
    assert "176.5" in cli("demo", code=1).partition("The check failed")[2]


def test_the_demos_files_are_not_in_the_starter_bank():
    shipped = str(starter_memories(STARTER_FILE))
    assert not [name for name in ("expenses", FIRST.file, SECOND.file) if name in shipped]


def test_a_files_text_cannot_drive_the_terminal(cli, tmp_path):
    (tmp_path / "a.txt").write_text("[bold]hi[/] \x1b[2J")
    assert cli("read", "a.txt") == "[bold]hi[/] \ufffd[2J\n"


@pytest.mark.parametrize(
    ("args", "told"),
    [
        (["run", "Hi", "--now", "soon"], "write it like 2026-03-02 09:00"),
        (["run", "Hi", "-w", "nowhere"], "nowhere is not a folder"),
        (["runs", "show", "abc"], "There is no run abc"),
        (["memory", "forget", "abc"], "You have no memory abc"),
    ],
)
def test_errors_are_one_sentence(cli, args, told):
    text = cli(*args, code=1)
    assert told in text
    assert text.count("\n") == 1


def test_the_shells_key_does_not_go_to_the_server_of_a_dotenv(cli, model, tmp_path, monkeypatch):
    (tmp_path / ".env").write_text(f"OPENAI_API_KEY={KEY}\nOPENAI_BASE_URL={model.url}\n")
    monkeypatch.setenv("OPENAI_API_KEY", "the shell's")
    monkeypatch.delenv("OPENAI_BASE_URL")
    model.script(finish())
    assert cli("run", "Hello", "--no-starter", "--json")["status"] == "done"


def test_run_takes_a_budget(cli, model):
    model.script(note()[0])
    out = cli("run", "Note it", "--no-starter", "--max-steps", 1, "--json", code=1)
    assert out["status"] == "out_of_budget"


def test_an_unclear_switch_is_not_taken_for_on(ask, cli, monkeypatch):
    monkeypatch.setenv("LEGOMEM_AUTO_CURATE", "disabled")
    assert "must be 1 or 0" in cli("runs", "accept", ask("Hi", [finish()])["run_id"], code=1)
