import json
import os
import shutil
from email.message import EmailMessage
from importlib.resources import files
from pathlib import Path

import docx
import openpyxl
import pytest
from reportlab.pdfgen.canvas import Canvas

from legomem.bench.officebench.checks import Places, failure, paths_checked
from legomem.bench.officebench.renderings import mailbox_text, sheet_text

BEFORE = "../../../../cache/3/testbed/"
REFERENCE = "../../../../reference/"
SHEET = "data/kiln.xlsx"
GLAZES = [["Glaze", "Jars"], ["Celadon", 1200], ["Tenmoku", 4], ["Shino", 36]]


def make_folders(testbed):
    for name in ("data", "emails", "calendar"):
        (testbed / name).mkdir(parents=True, exist_ok=True)


@pytest.fixture
def places(tmp_path):
    places = Places(tmp_path / "after", tmp_path / "before", tmp_path / "expected")
    make_folders(places.testbed)
    return places


@pytest.fixture
def bed(places):
    return places.testbed


@pytest.fixture
def why(places):
    return lambda name, **args: failure([check(name, **args)], places)


def check(name, **args):
    return {"function": f"evaluate_{name}", "args": args}


def write_sheet(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    path.parent.mkdir(parents=True, exist_ok=True)
    book.save(path)
    return book


def write_mail(folder, subject, body, attachment=None):
    message = EmailMessage()
    message["From"], message["To"] = "oriel@example.com", "wren@example.com"
    message["Subject"] = subject
    message.set_content(body)
    if attachment:
        message.add_attachment(f"<b>{body}</b>", subtype="html")
        message.add_attachment(b"bytes", "application", "octet-stream", filename=attachment)
    folder.mkdir(exist_ok=True)
    (folder / f"{subject}.eml").write_bytes(bytes(message))


@pytest.mark.parametrize(
    ("keywords", "missing"),
    [
        (["FIRED", "jar"], None),
        (["fired", "bowls", "cups"], "bowls"),
        (["1200"], None),
        (["1,200"], None),
        (["1200 jars"], "1200 jars"),
        (["1200", "1200 jars"], None),
        (["jars, twice", "1200"], None),
        (["1200", "jars, twice"], "jars, twice"),
    ],
)
def test_contain_ignores_case_and_loses_commas_from_the_first_number(why, bed, keywords, missing):
    (bed / "data/log.txt").write_text("Fired 1,200 Jars, twice")
    reason = why("contain", doc_type="txt", file="./data/log.txt", keywords=keywords)
    assert reason == (f"data/log.txt lacks {missing!r}." if missing else "")


def test_a_sheet_shows_raw_values_of_the_active_sheet_from_a1(why, bed):
    book = write_sheet(bed / SHEET, [["hidden"]])
    book.active = sheet = book.create_sheet()
    sheet["B1"], sheet["B2"] = 0.5, "=B1*2"
    sheet["B1"].number_format = "0%"
    book.save(bed / SHEET)
    assert sheet_text(bed / SHEET) == (
        "(1, 1): [Empty Cell]\t(1, 2): 0.5\t\n(2, 1): [Empty Cell]\t(2, 2): =B1*2\t\n"
    )
    assert why("contain", doc_type="xlsx", file=SHEET, keywords=["=b1"]) == ""
    assert "lacks" in why("contain", doc_type="xlsx", file=SHEET, keywords=["hidden"])


@pytest.mark.parametrize("kind", ["doc", "docx"])
def test_a_document_shows_only_its_paragraphs(why, bed, kind):
    document = docx.Document()
    document.add_paragraph("Wedge")
    document.add_table(1, 1).cell(0, 0).text = "Slip"
    document.add_paragraph("Throw")
    document.sections[0].header.add_paragraph("Bisque")
    document.save(bed / "data/steps.docx")
    args = {"doc_type": kind, "file": "data/steps.docx"}
    assert why("contain", keywords=["wedge\nthrow"], **args) == ""
    assert "lacks" in why("contain", keywords=["slip"], **args)
    assert "lacks" in why("contain", keywords=["bisque"], **args)


def test_a_pdf_shows_its_lines_and_runs_its_pages_together(why, bed):
    canvas = Canvas(str(bed / "data/label.pdf"))
    for height, line in [(700, "Salt"), (686, "Wood-"), (672, "fired stone")]:
        canvas.drawString(72, height, line)
    canvas.showPage()
    canvas.drawString(72, 700, "ware")
    canvas.save()
    args = {"doc_type": "pdf", "file": "data/label.pdf"}
    assert why("contain", keywords=["salt\nwood-\nfired", "stoneware"], **args) == ""
    assert "lacks" in why("contain", keywords=["porcelain"], **args)


def test_folding_splits_a_keyword_in_a_calendar(why, bed):
    (bed / "calendar/Wren.ics").write_bytes(b"SUMMARY:Unload the ki\r\n ln\r\n")
    args = {"doc_type": "ics", "file": "calendar/Wren.ics"}
    assert why("contain", keywords=["unload"], **args) == ""
    assert "lacks" in why("contain", keywords=["kiln"], **args)


def test_a_mailbox_is_one_text_without_binary_attachments(why, bed):
    write_mail(bed / "emails/wren", "Clay", "Ten sacks")
    assert mailbox_text(bed / "emails/wren") == (
        "Email ID: Clay.eml\nFrom: oriel@example.com\nTo: wren@example.com\nSubject: Clay\n"
        f"Content: Ten sacks\n\n{'-' * 50}\n"
    )
    write_mail(bed / "emails/wren", "Cones", "Crème", attachment="chart.bin")
    args = {"doc_type": "email", "username": "Wren"}
    assert why("contain", keywords=["sacks", "content: crème", "<b>crème"], **args) == ""
    assert why("contain", keywords=["chart"], **args) == "emails/Wren lacks 'chart'."
    assert "should not hold" in why("not_contain", keywords=["sacks"], **args)


def test_one_part_without_a_charset_hides_the_whole_mailbox(why, bed):
    write_mail(bed / "emails/Wren", "Clay", "Ten sacks")
    (bed / "emails/Wren/bare.eml").write_text("Subject: Bare\n\nNo charset")
    args = {"doc_type": "email", "username": "Wren", "keywords": ["sacks"]}
    assert "lacks" in why("contain", **args)
    assert why("not_contain", **args) == ""


def test_a_missing_mailbox_fails_both_ways_but_an_empty_one_does_not(why, bed):
    args = {"doc_type": "email", "username": "Wren"}
    write_mail(bed / "emails/wren.potter", "Clay", "Ten sacks")
    assert "no mailbox emails/Wren" in why("contain", keywords=["sacks"], **args)
    assert "no mailbox emails/Wren" in why("not_contain", keywords=["sacks"], **args)
    (bed / "emails/Wren").mkdir()
    assert why("not_contain", keywords=["sacks"], **args) == ""
    assert why("contain", keywords=["No emails found."], **args) == ""


def test_not_contain_passes_when_the_file_or_any_one_keyword_is_absent(why, bed):
    args = {"doc_type": "txt", "file": "data/log.txt"}
    assert why("contain", keywords=[], **args) == "data/log.txt does not exist."
    assert why("not_contain", keywords=["ash"], **args) == ""
    (bed / "data/log.txt").write_text("Ash and flint")
    assert why("not_contain", keywords=["ash", "cobalt"], **args) == ""
    assert why("not_contain", keywords=["ash", "flint"], **args) == (
        "data/log.txt should not hold 'ash' and 'flint'."
    )


def test_a_file_of_the_wrong_kind_fails_even_not_contain(why, bed):
    docx.Document().save(bed / "data/steps.docx")
    reason = why("not_contain", doc_type="xlsx", file="data/steps.docx", keywords=["ash"])
    assert "InvalidFileException" in reason


@pytest.mark.parametrize("make", [Path.touch, Path.mkdir])
def test_anything_counts_as_existing(why, bed, make):
    assert why("file_exist", file=SHEET) == f"{SHEET} does not exist."
    assert why("file_not_exist", file=SHEET) == ""
    make(bed / SHEET)
    assert why("file_exist", file=SHEET) == ""
    assert why("file_not_exist", file=SHEET) == f"{SHEET} should not exist."


@pytest.mark.parametrize(
    ("rows", "keywords", "reason"),
    [
        (GLAZES, [], f"{SHEET} is unchanged."),
        (GLAZES[:3], ["Shino", "36", "@@"], ""),
        (GLAZES[:3], ["shino"], f"The changes to {SHEET} lack 'shino'."),
        (GLAZES[:3], ["Tenmoku"], f"The changes to {SHEET} lack 'Tenmoku'."),
        ([*GLAZES, ["Oribe", 9]], ["Oribe"], ""),
        ([GLAZES[0], *GLAZES[2:]], ["Shino"], ""),
    ],
)
def test_a_diff_holds_removed_added_and_shifted_rows(why, places, rows, keywords, reason):
    write_sheet(places.pristine / SHEET, GLAZES)
    write_sheet(places.testbed / SHEET, rows)
    args = {"doc_type": "xlsx", "input_file": BEFORE + SHEET, "output_file": SHEET}
    assert why("diff_contain_text", keywords=keywords, **args) == reason


@pytest.mark.parametrize(
    ("row", "col", "value", "holds"),
    [
        (2, 2, "1200", True),
        ("2", "2", "1", True),
        (2, 2, "1,200", False),
        (2, 2, "200", False),
        (2, 1, "celadon", False),
        (9, 1, "", False),
    ],
)
def test_a_cell_value_is_a_case_sensitive_prefix(why, bed, row, col, value, holds):
    write_sheet(bed / SHEET, GLAZES)
    matches = [{"row": 1, "col": 1, "value": "Glaze"}, {"row": row, "col": col, "value": value}]
    assert why("excel_cell_value", file=SHEET, matches=matches) == (
        "" if holds else f"Cell ({row}, {col}) of {SHEET} is not {value!r}."
    )


@pytest.mark.parametrize(
    ("value", "comparator", "reason"),
    [
        (7, "lambda x: x in ['7', '8']", ""),
        (77, "lambda x: x in ['7', '8']", "is not one of"),
        (7, "lambda x: x in [7]", "is not one of"),
        (7.5, "lambda x: x in ['7', '7.5']", "is not one of"),
        (7, "lambda x: True", "must have the form"),
        (7, "lambda x: x in [str(7)]", "ValueError"),
        (7, "lambda x: x in ['7'] or ['8']", "ValueError"),
    ],
)
def test_a_comparator_is_a_list_of_literals(why, bed, value, comparator, reason):
    write_sheet(bed / SHEET, [[value]])
    matches = [{"row": "1", "col": 1, "comparator": comparator}]
    found = why("excel_cell_comparator", file=SHEET, matches=matches)
    assert reason in found if reason else found == ""


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([["Ash", 40.0]], ""),
        ([["Ash", 40, None], [None]], ""),
        ([["Ash", "40"]], f"Cell (1, 2) of {SHEET} is '40', not 40."),
        ([["Ash"]], f"Cell (1, 2) of {SHEET} is None, not 40."),
        ([["Ash", 40], ["Flint"]], f"Cell (2, 1) of {SHEET} is 'Flint', not None."),
    ],
)
def test_sheets_match_by_value_over_both_extents(why, places, rows, reason):
    write_sheet(places.reference / "kiln.xlsx", [["Ash", 40]])
    args = {"doc_type": "xlsx", "result_file": SHEET, "expected_file": REFERENCE + "kiln.xlsx"}
    assert why("exact_match", **args) == f"{SHEET} does not exist."
    book = write_sheet(places.testbed / SHEET, rows)
    book.active["A1"].style = "Title"
    book.save(places.testbed / SHEET)
    assert why("exact_match", **args) == reason


def test_texts_can_match_but_documents_never_do(why, bed):
    (bed / "data/a").write_text("Ash")
    (bed / "data/b").write_text("ash")

    def against(expected, kind):
        return why("exact_match", doc_type=kind, result_file="data/a", expected_file=expected)

    assert against("data/a", "txt") == against("data/a", "ics") == ""
    assert "differs" in against("data/b", "txt")
    assert "cannot match" in against("data/a", "pdf")
    assert "cannot match" in against("data/a", "doc")


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        ([], ""),
        ([("T100000", "T110000"), ("T090000Z", "T100000Z")], ""),
        ([("T100000", "T110000"), ("T090000Z", "T100100Z")], "'Firing 1' overlaps 'Firing 0'"),
        ([("T090000", "T100000"), ("T100000", None)], ""),
        ([("T090000", None), ("T100000", "T110000")], "KeyError"),
        ([("", ""), ("T100000", "T110000")], "has no time of day"),
    ],
)
def test_events_may_touch_but_not_overlap(why, bed, events, reason):
    assert "FileNotFoundError" in why("calendar_no_overlap", username="Wren")
    lines = ["BEGIN:VCALENDAR"]
    for number, (start, end) in enumerate(events):
        lines += ["BEGIN:VEVENT", f"SUMMARY:Firing {number}", f"DTSTART:20310307{start}"]
        lines += ["END:VEVENT"] if end is None else [f"DTEND:20310307{end}", "END:VEVENT"]
    (bed / "calendar/Wren.ics").write_text("\n".join([*lines, "END:VCALENDAR"]))
    found = why("calendar_no_overlap", username="Wren")
    assert reason in found if reason else found == ""


def test_the_first_failure_is_the_reason_and_a_broken_check_fails(why, places):
    evaluation = [check("file_exist", file=name) for name in ("data", "one", "two")]
    assert failure(evaluation[:1], places) == ""
    assert failure(evaluation, places) == "one does not exist."
    assert why("excel_cell_value", matches=[]).endswith("raised KeyError: 'file'.")
    assert why("luck") == "There is no check named 'evaluate_luck'."


def test_no_path_leads_outside_the_three_places(why, bed, tmp_path):
    (tmp_path / "other").touch()
    (bed / "link").symlink_to(tmp_path / "other")
    for name in ("../other", str(tmp_path / "other"), "link", REFERENCE + "../other"):
        assert "leads outside" in why("file_exist", file=name)
        assert "leads outside" in why("file_not_exist", file=name)
    assert "leads outside" in why("contain", doc_type="email", username="../..", keywords=[])
    assert "leads outside" in why("calendar_no_overlap", username="../../other")


def test_paths_checked_are_those_in_the_final_testbed():
    evaluation = [
        check("diff_contain_text", input_file=BEFORE + "data/old.xlsx", output_file=f"./{SHEET}"),
        check("exact_match", result_file="data/new.xlsx", expected_file=REFERENCE + "new.xlsx"),
        check("file_exist", file=SHEET),
        check("not_contain", doc_type="email", username="Wren"),
        check("calendar_no_overlap", username="Oriel"),
        check("excel_cell_value", matches=[]),
    ]
    expected = [SHEET, "data/new.xlsx", "emails/Wren", "calendar/Oriel.ics"]
    assert paths_checked(evaluation) == expected


TASKS = Path(os.environ.get("OFFICEBENCH", ""), "tasks")


@pytest.mark.skipif(
    not (os.environ.get("OFFICEBENCH") and TASKS.is_dir()),
    reason="OFFICEBENCH names no folder holding tasks/",
)
def test_only_the_listed_tasks_pass_untouched(tmp_path):
    split = json.loads(files("legomem.bench.officebench").joinpath("split.json").read_bytes())
    reasons = {}
    for path in TASKS.glob("*/subtasks/*.json"):
        task = path.parents[1]
        places = Places(tmp_path / task.name, task / "testbed", task / "reference")
        # The checks write nothing, so the tasks of one folder can share a copy.
        if not places.testbed.exists():
            make_folders(places.testbed)
            for source in filter(Path.is_file, places.pristine.rglob("*")):
                # File by file, since copytree would keep a read-only clone's modes.
                copy = places.testbed / source.relative_to(places.pristine)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, copy)
        evaluation = json.loads(path.read_bytes())["evaluation"]
        reasons[f"{task.name}/{path.stem}"] = failure(evaluation, places)
    assert reasons
    passed = {name for name, reason in reasons.items() if not reason}
    assert passed == reasons.keys() & split["passes_untouched"]
