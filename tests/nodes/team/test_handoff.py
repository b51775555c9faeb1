"""Nothing is lost between one agent and the next."""

import openpyxl

from legomem.graph.storage import shared_store
from legomem.memory.layers import layered_bank
from legomem.tools.office.samples import write_files
from tests.replies import call, finish, plan

INVOICES = [[f"INV-{n:03}", f"Firm {n}", f"{n * 10}.50"] for n in range(1, 41)]
INTO_A_SHEET = plan(
    ("ocr_pdf", "Read the invoices.", []), ("excel", "List them.", ["all.xlsx"]), answer="Listed."
)


def read_invoices(office):
    write_files(
        office, {f"{no}.pdf": f"Invoice {no}\n{firm}\nDue {due}" for no, firm, due in INVOICES}
    )
    return [call("read_pdf", path=f"{no}.pdf", last=False) for no, _, _ in INVOICES]


def test_the_fields_of_forty_invoices_reach_a_sheet_as_a_report(ask, model, office):
    report = ("report", {"summary": "40 invoices.", "rows": [["No", "Firm", "Due"], *INVOICES]})
    write = call("create_sheet", path="all.xlsx", table="$r41")
    out = ask("List the invoices", [INTO_A_SHEET, read_invoices(office), report, write, finish()])
    assert (out["status"], out["model_calls"]) == ("done", 5)
    assert all(firm in model.sent_to("ocr_pdf")[1].text for _, firm, _ in INVOICES)
    _, *rows = openpyxl.load_workbook(office / "all.xlsx").active.values
    assert rows == [(no, firm, float(due)) for no, firm, due in INVOICES]
    assert "40 invoices." in model.sent_to("orchestrator")[1].text
    assert 'from read_pdf {"path": "INV-001.pdf"}' in model.sent_to("excel")[0].text


def test_without_a_report_the_next_agent_is_shown_every_text(ask, model, office):
    *reads, (tool, args) = read_invoices(office)
    write = call("create_sheet", path="all.xlsx", table=[["No"], ["INV-001"]])
    ask("List the invoices", [INTO_A_SHEET, [*reads, (tool, args | {"_last": True})], write])
    brief = model.sent_to("excel")[0].text
    assert all(f"Due {due}" in brief for _, _, due in INVOICES)


def test_a_long_text_goes_to_the_next_agent_and_to_the_orchestrator_on_request(ask, model, office):
    write_files(office, {"log.txt": "A line of the log.\n" * 400 + "The pump failed."})
    steps = plan(("system", "Read log.txt.", []), ("word", "Sum it up.", ["sum.docx"]))
    replies = [steps, call("read_file", path="log.txt")]
    replies += [call("create_document", path="sum.docx", text="Short.")]
    ask("Sum up the log", [*replies, ("show_result", {"name": "$r1"}), finish()])
    _, closing, after_the_page = model.sent_to("orchestrator")
    assert "The pump failed." in model.sent_to("word")[0].text
    assert "The pump failed." not in closing.text
    assert "show_result gives more" in closing.text
    assert "The pump failed." in after_the_page.text


def test_a_small_agent_is_shown_a_short_text_whole(ask, small_model, office):
    write_files(office, {"log.txt": "A line of the log.\n" * 60 + "The pump failed."})
    steps = plan(("system", "Read log.txt."), ("word", "Sum it up."))
    replies = [steps, call("read_file", path="log.txt")]
    replies += [call("create_document", path="sum.docx", text="Short."), finish()]
    ask("Sum up the log", replies)
    assert "The pump failed." in small_model.sent_to("word")[0].text


def test_an_agent_is_shown_what_the_one_before_it_wrote(ask, model):
    steps = plan(("excel", "Add tax."), ("system", "Note it."))
    tax = call("add_column", path="costs.xlsx", name="Tax", expression="Amount * 0.2")
    ask("Add tax", [steps, tax, call("write_text", path="a.txt", text="Done"), finish()])
    assert "~ Desk, Tax: (empty) -> 60" in model.sent_to("system")[0].text


def test_the_tables_of_two_reports_are_joined_by_column_name(ask):
    first = ("report", {"summary": "One.", "rows": [["Name", "Due"], ["Ann", "1"]]})
    second = ("report", {"summary": "Two.", "rows": [["Due", "Name"], ["2", "Bo"]]})
    out = ask("List", [plan(("system", "List them.")), [first, second], finish("$r1.Name")])
    assert out["answer"] == "Ann, Bo"


def test_a_report_is_a_result_and_part_of_the_memory(ask, office, curate):
    steps = plan(("excel", "Judge the costs."), ("system", "Note it."))
    replies = [steps, call("read_sheet", path="costs.xlsx", last=False)]
    replies += [("report", {"summary": "The desk is dear."})]
    out = ask(
        "Judge costs.xlsx", [*replies, call("write_text", path="a.txt", text="$r2"), finish()]
    )
    assert (office / "a.txt").read_text() == "The desk is dear.\n"
    curate(out, True, verbatim=True)
    task = layered_bank(shared_store()).memories()[0]
    assert [subtask.report for subtask in task.subtasks] == ["The desk is dear.", ""]


def test_a_report_goes_out_of_date_with_the_file_that_it_rests_on(ask, model, office):
    def write_after_an_outside_edit():
        write_files(office, {"costs.xlsx": "Item | Amount\nInk | 1"})
        return call("write_text", path="a.txt", text="$r2")

    replies = [plan(("excel", "Judge the costs."), ("system", "Note it."))]
    replies += [call("read_sheet", path="costs.xlsx", last=False), ("report", {"summary": "Dear."})]
    gave_up = ("report", {"summary": "It has changed.", "done": False})
    ask("Judge costs.xlsx", [*replies, write_after_an_outside_edit, gave_up, finish()])
    assert "changed by someone else" in model.sent_to("system")[1].text
    assert not (office / "a.txt").exists()
