"""When the orchestrator is asked, and when code already knows its move."""

import io
import json
import re
import zipfile

import openpyxl
import pytest

from legomem.tools.tabular.old_marks import OLD_NOTE
from tests.replies import REQUEST, TOTAL, call, finish, plan

READ = ("excel", "Total the costs.", [])
WRITE = ("word", "Write the total.", ["total.docx"])
PLAN = plan(READ, WRITE, answer="The total is in total.docx.")
DOCUMENT = call("create_document", path="total.docx", text="Total: $r1")


def roles(model):
    return [request.role for request in model.requests]


def test_work_that_goes_as_planned_takes_one_call_for_the_plan_and_one_for_each_agent(ask, model):
    out = ask(REQUEST, [PLAN, TOTAL, DOCUMENT])
    assert (out["status"], out["answer"]) == (
        "done",
        "The total is in total.docx.\n- Created total.docx.",
    )
    assert roles(model) == ["orchestrator", "excel", "word"]


def test_a_planned_answer_is_followed_by_what_the_tools_say_they_did(ask):
    mail = call("send_mail", to=["Noor"], subject="Hello", body="Hi")
    out = ask("Mail Noor", [plan(("email", "Mail Noor.", ["mail"]), answer="Sent."), mail])
    assert "nothing left this machine" in out["answer"]
    assert "No address is known for Noor" in out["answer"]


@pytest.mark.parametrize("ending", ["", "7", "print('checked')", "['a', 'b']"])
def test_a_planned_answer_is_followed_by_all_that_a_script_did_and_not_by_its_value(ask, ending):
    code = f"for name in 'ab':\n    write_text(path=name + '.txt', text='x')\n{ending}"
    writing = plan(("system", "Write them.", ["a.txt", "b.txt"]), answer="Written.")
    out = ask("Write two notes", [writing, call("run_script", code=code)])
    assert out["answer"] == "Written.\n- Created a.txt.\n- Created b.txt."


def test_a_planned_answer_warns_that_a_script_wrote_from_an_old_result(ask, office):
    book = openpyxl.Workbook()
    book.active.append(["Base", "Bonus"])
    book.active.append([19, "=NOSUCH(A2)"])
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as plain, zipfile.ZipFile(office / "pay.xlsx", "w") as stale:
        for name in plain.namelist():
            stale.writestr(name, re.sub(rb"</f><v(></v>|/>)", b"</f><v>7</v>", plain.read(name)))
    steps = [
        ("excel", "Raise.", ["pay.xlsx"]),
        ("excel", "Read.", []),
        ("system", "Do.", ["a.txt"]),
    ]
    replies = [
        plan(*steps, answer="Written."),
        call("set_cells", path="pay.xlsx", cells=[{"cell": "A2", "value": 20}]),
        call("read_sheet", path="pay.xlsx"),
        call("run_script", code="write_text(path='a.txt', text=str(r2[0]['Bonus']))"),
    ]
    assert (
        f"- Created a.txt.\n- {OLD_NOTE}" in ask("Raise the base, and note it", replies)["answer"]
    )


def test_a_memory_shows_the_plan_with_its_declarations_and_its_answer(ask, model, curate):
    curate(ask(REQUEST, [PLAN, TOTAL, DOCUMENT]), True, verbatim=True)
    ask(REQUEST, [finish()], replay=False)
    assert f"Call: plan {json.dumps(PLAN[1])}" in model.requests[-1].text


def test_the_papers_orchestrator_decides_each_step(ask, model):
    ask(REQUEST, [PLAN, TOTAL, ("proceed", {}), DOCUMENT, finish()], method="paper")
    assert roles(model).count("orchestrator") == 3


@pytest.mark.parametrize(
    "reply",
    [
        ("report", {"summary": "There are two cost files.", "surprise": True}),
        ("report", {"summary": "It cannot be read.", "done": False}),
        "I could not find the column.",
        call("query", source="costs.xlsx", where=[{"column": "Amount", "op": ">", "value": 999}]),
    ],
)
def test_a_surprise_goes_to_the_orchestrator_before_the_next_step(ask, model, office, reply):
    out = ask(REQUEST, [PLAN, reply, finish("No total.", left_undone="All of it.")])
    assert roles(model) == ["orchestrator", "excel", "orchestrator"]
    assert out["status"] == "failed"
    assert not (office / "total.docx").exists()


@pytest.mark.parametrize("answer", ["", "The total is $r1."])
def test_an_answer_that_needs_the_findings_is_asked_for(ask, model, answer):
    out = ask(REQUEST, [plan(READ, WRITE, answer=answer), TOTAL, DOCUMENT, finish("It is $r1.")])
    assert out["answer"] == "It is 312.5."
    assert "Written to total.docx:\n+ Total: 312.5" in model.requests[-1].text


def test_a_planned_answer_gives_way_to_a_report_from_any_step(ask):
    report = ("report", {"summary": "312.5, but a sheet was unreadable."})
    assert ask(REQUEST, [PLAN, report, DOCUMENT, finish("Partly.")])["answer"] == "Partly."


def test_an_answer_cannot_be_planned_for_work_that_changes_nothing(ask):
    out = ask("What do we spend?", [plan(READ, answer="It is 100."), TOTAL, finish("It is $r1.")])
    assert out["answer"] == "It is 312.5."


def test_a_caveat_reaches_the_next_agent_and_the_user_without_a_call(ask, model):
    total = (TOTAL[0], TOTAL[1] | {"_caveat": "Amounts are taken as euros."})
    out = ask(REQUEST, [PLAN, total, DOCUMENT])
    assert out["answer"].endswith("\nNote: Amounts are taken as euros.")
    assert "Amounts are taken as euros." in model.sent_to("word")[0].text


def test_the_stall_detector_still_runs_between_steps(ask, model):
    nothing = ("report", {"summary": "Nothing."})
    steps = [("system", f"Look in place {number}.", []) for number in range(5)]
    out = ask("Find it", [plan(*steps), *[nothing] * 3, ("stuck", {"reason": "It is not here."})])
    assert out["status"] == "stalled"
    assert "The work has stalled" in model.requests[-1].text
