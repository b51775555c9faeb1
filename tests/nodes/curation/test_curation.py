import pytest

from legomem import Context, LegomemError, build_curator
from legomem.graph.storage import shared_checkpointer, shared_store
from legomem.memory.bank import ProceduralBank
from tests.replies import (
    NO_WORKFLOW,
    REQUEST,
    TOTAL,
    call,
    finish,
    note,
    plan,
    remember,
    total_into,
)

WORDS = ("Sum a column of a sheet.", "Write a figure in a report.")


def curate(*runs, ok=True, **options):
    verdicts = [{"run_id": run["run_id"], "ok": ok} for run in runs]
    return build_curator().invoke({"verdicts": verdicts, **options})


def memories(user=""):
    return ProceduralBank(shared_store(), user).memories()


def test_a_good_run_becomes_linked_memories_once(ask, model):
    run = ask(REQUEST, total_into("report.docx"))
    model.script(remember(*WORDS), NO_WORKFLOW)
    added = [each["text"] for each in curate(run)["added"]]
    assert added == [REQUEST, *WORDS]
    task, *subtasks = memories()
    assert [each.agent for each in task.subtasks] == ["excel", "word"]
    assert task.subtasks[1].steps[0].args == {"path": "report.docx", "text": "Total: $r1"}
    assert "$r1: table of 1 row" in task.subtasks[1].context
    assert (task.final_answer, task.reflections) == (
        "The total is $r1.",
        "Total first, then write.",
    )
    for memory in (task, *subtasks):
        assert [(each.run_id, each.verdict_by) for each in memory.sources] == [
            (run["run_id"], "user")
        ]

    assert curate(run) == curate() == {"added": [], "events": [], "runs": []}
    assert len(memories()) == 3


def test_a_paraphrase_finds_the_run_and_is_never_shown(ask, model):
    run = ask(REQUEST, total_into("report.docx"))
    name, described = remember(*WORDS)
    model.script((name, described | {"paraphrases": ["tally our spending"] * 4}), NO_WORKFLOW)
    curate(run)
    later = ask("tally spending", [finish()])
    assert [hit["text"] for hit in later["memories"]] == [REQUEST]
    assert "tally our" not in model.requests[-1].text


def test_an_unusable_distillation_keeps_the_record_without_failed_calls(ask, model):
    run = ask(
        "Total", [plan(("excel", "Total it.")), call("query", source="no.xlsx"), TOTAL, finish()]
    )
    model.script("No.", remember(*WORDS), remember(""), NO_WORKFLOW)
    assert "unusable" in curate(run)["runs"][0]["why"]
    _, memory = memories()
    assert memory.text == "Total it."
    assert [step.args["source"] for step in memory.subtask.steps] == ["costs.xlsx"]


def test_each_run_of_a_thread_is_learned_from_its_own_checkpoint(ask):
    runs = [ask(word, note(f"{n}.txt"), thread="t") for n, word in enumerate(["Note", "Jot"], 1)]
    curate(*runs, verbatim=True)
    tasks = {m.request: m.subtasks[0].steps[0].args["path"] for m in memories() if m.kind == "task"}
    assert tasks == {"Note": "1.txt", "Jot": "2.txt"}


def test_the_teams_own_word_is_no_verdict_but_a_judge_is(ask, model):
    ask("Note", note())
    assert curate()["added"] == []
    model.script(("verdict", {"why": "The file was written.", "ok": True}))
    curate(judge=True, verbatim=True)
    assert {memory.sources[0].verdict_by for memory in memories()} == {"model"}


def test_a_changed_verdict_withdraws_what_rested_on_it_alone(ask):
    first, second = (ask("Note", note(), dry_run=True) for _ in range(2))
    curate(first, second, verbatim=True)
    curate(first, ok=False, verbatim=True)
    assert [[each.run_id for each in m.sources] for m in memories()] == [[second["run_id"]]] * 2
    curate(second, ok=False, verbatim=True)
    assert memories() == []


def test_one_bad_run_does_not_stop_the_others(ask):
    lost, failed, good = ask("A", note("a.txt")), ask("B", [""] * 3), ask("C", note("c.txt"))
    shared_checkpointer().delete_thread(lost["thread_id"])
    report = curate(lost, failed, {"run_id": "nope"}, good, verbatim=True)
    outcomes = {each["run_id"]: each["outcome"] for each in report["runs"]}
    assert [outcomes[each["run_id"]] for each in (lost, good)] == ["error", "learned"]
    errors = {each["run_id"] for each in report["runs"] if each["outcome"] == "error"}
    assert errors == {lost["run_id"], failed["run_id"], "nope"}


def test_an_outage_leaves_the_run_for_next_time(ask, model):
    run = ask("Note", note())
    model.script(403)
    assert curate(run)["runs"][0]["outcome"] == "error"
    model.script(remember("Write a short note."), NO_WORKFLOW)
    assert curate()["runs"][0]["outcome"] == "learned"


def test_memories_go_to_the_user_of_the_run(ask):
    curate(ask("Note", note(), user="ann.lee@example.com"), verbatim=True)
    assert (len(memories("ann.lee@example.com")), len(memories("ann")), len(memories())) == (
        2,
        0,
        0,
    )


def test_a_long_row_of_similar_calls_is_thinned(ask):
    calls = [call("make_folder", path=f"f{n}") for n in range(8)]
    curate(ask("Folders", [plan(("system", "Make them")), calls, finish()]), verbatim=True)
    assert [step.args["path"] for step in memories()[1].subtask.steps] == ["f0", "f1", "f7"]


def test_malformed_verdicts_are_named():
    with pytest.raises(LegomemError, match="run_id: Field required"):
        build_curator().invoke({"verdicts": [{"ok": True}]})


def test_an_undo_restores_the_files_once_and_never_as_a_dry_run(ask, office):
    request = {"undo": [ask("Note it", note())["run_id"]], "verbatim": True}
    with pytest.raises(LegomemError, match="cannot be tried dry"):
        build_curator().invoke(request, context=Context(dry_run=True))
    assert (office / "note.txt").exists()
    event = build_curator().invoke(request)["events"][0]
    assert (event["what"], event["text"]) == ("removed", "note.txt")
    assert not (office / "note.txt").exists()
    assert "already undone" in build_curator().invoke(request)["runs"][0]["why"]
