import random
from datetime import date, datetime, time, timedelta

import pytest
from openpyxl.chart import BarChart
from openpyxl.comments import Comment
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from legomem.errors import ToolError
from legomem.tools.office import excel
from legomem.tools.office.excel import delimited, package, workbook
from legomem.tools.table import blocks_text


def test_text_that_looks_missing_or_numeric_stays_text(xlsx, file):
    rows = [["A", "B", "C", "D"], ["NA", "NULL", "007", None]]
    assert xlsx(rows).grid() == file("A,B,C,D\nNA,NULL,007,\n").grid() == rows


@pytest.mark.parametrize(
    ("stored", "code", "shown"),
    [
        (0.075, "0.0%", "7.5%"),
        (42, "00000", "00042"),
        (12.5, "#,##0.00 USD", 12.5),
        (3, '0 "days"', 3),
        (date(2026, 3, 5), "d-mmm-yy", "2026-03-05"),
        (1, "yyyy-mm-dd", "1900-01-01"),
        (datetime(2026, 3, 5, 14, 30), "m/d/yy h:mm", "2026-03-05 14:30"),
        (time(8, 5), "h:mm AM/PM", "08:05"),
        (timedelta(hours=37, minutes=30), "[h]:mm", "37:30"),
    ],
)
def test_formats_decide_what_a_number_means(xlsx, stored, code, shown):
    book = xlsx([["Value"], [stored]], lambda sheet: setattr(sheet["A2"], "number_format", code))
    assert book.grid(header=True)[1] == [shown]


def test_a_files_only_sheet_also_goes_by_the_files_name(xlsx):
    rows = [["Item", "Cost"], ["Ink", 2]]
    assert xlsx(rows, name="prices.xlsx").grid(sheet="Prices") == rows
    xlsx(rows, name="fees.xlsx", Old=rows).refuses("read_sheet", "no sheet 'fees'", sheet="fees")


def test_a_percentage_counts_as_its_stored_value(file):
    assert file("Name,Rate\na,7.5%\nb,10%\n").total("Rate") == 0.175


def test_dates_from_1904_are_read_and_written(xlsx):
    rows = [["Day"], [date(2026, 3, 5)]]
    book = xlsx(rows, lambda sheet: setattr(sheet.parent, "epoch", CALENDAR_MAC_1904))
    book.add_rows(rows=[["2026-04-01"]])
    assert book.grid() == [["Day"], ["2026-03-05"], ["2026-04-01"]]
    assert book.stored()["A3"].value == datetime(2026, 4, 1)


def test_the_table_is_found_between_titles_and_totals(xlsx):
    titles = [["Price list"], ["Printed", "2026-03-01"], *[[]] * 8]
    data = [["Item", "Shop", "Price"], ["desk", "A", "$1,200"], [], ["lamp", "B", "$80.50"]]
    book = xlsx([*titles, *data, ["Total", None, "$1,280.50"], [], ["Prices include tax"]])
    assert book.total("Price") == 1280.5
    assert book.read_sheet().notes[2:] == [
        "Row 15, outside the table: Total |  | $1,280.50",
        "Row 17, outside the table: Prices include tax",
        "The header is on row 11. The data is on sheet rows 12, 14.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Item,Cost\na,1\nb,2\nSubtotal,3\nc,4\nSubtotal,4\nTotal,7\n",
        "Item,Cost\na,1\nb,2\nItem,Cost\nc,4\n",
        "Item,Cost\n,(EUR)\na,3\nb,4\n",
        "Item,Cost\na,3\nb,4\n\nName,Age\nAnn,30\n",
        "Item,Cost\nTotal,3\nTotal care,2\nb,2\n",
    ],
)
def test_only_data_rows_are_added_up(file, text):
    assert file(text).total("Cost") == 7


def test_a_long_second_table_is_counted_and_reachable(file):
    sheet = file("Item,Cost\na,3\n\nName,Age\n" + "Ann,30\n" * 100)
    assert "41 more rows are outside the table. header=false reads them too." in (
        sheet.read_sheet().notes
    )
    assert len(sheet.read_sheet(header=False).value.rows) == 103


def test_without_a_header_columns_go_by_letter(file):
    assert file("a,1\nb,2\n").grid() == [["A", "B"], ["a", 1], ["b", 2]]


def test_a_merged_label_holds_for_all_its_rows(xlsx):
    rows = [["Area", "Sales"], ["North", 1], [None, 2], ["South", 4]]
    book = xlsx(rows, lambda sheet: sheet.merge_cells("A2:A3"))
    assert book.total("Sales", where=[{"column": "Area", "value": "north"}]) == 3


def test_one_column_settles_the_decimal_mark_of_another(xlsx):
    assert xlsx([["Qty", "Price"], [3, "80,25"], ["1.500", "2,5"]]).total("Qty") == 1503


def test_a_cover_sheet_is_passed_over_but_never_guessed_for_an_edit(xlsx, stock):
    book = xlsx([["Yearly export"]], Stock=stock)
    assert book.grid() == stock
    assert book.read_sheet().notes == ["This is the sheet Stock. Other sheets: Data."]
    assert list(excel.outline(book.name, book.path.read_bytes())) == ["Stock", "Data"]
    book.refuses("add_rows", "Say which sheet", rows=[["cap"]])
    book.refuses("read_sheet", "It has: Data, Stock", sheet="Other")


def test_text_outside_the_cells_is_read(xlsx, stock):
    def dress(sheet):
        sheet["B2"].comment = Comment("Count again", "Ann")
        sheet.oddFooter.center.text = "R&&D only"
        sheet.parent["Old"].sheet_state = "hidden"
        chart = BarChart()
        chart.title = "Trend"
        sheet.parent.create_chartsheet("Plot").add_chart(chart)

    book = xlsx(stock, dress, Old=[["gone"]])
    text = blocks_text(excel.read_blocks(book.name, book.path.read_bytes()))
    assert text.splitlines()[5:] == [
        "Comment on B2: Count again",
        "Page header or footer: R&D only",
        "Sheet: Old (hidden)",
        "gone",
        "Sheet: Plot",
        "Chart: Trend",
    ]


def test_formulas_without_results_are_worked_out(xlsx):
    assert xlsx([["A", "B"], [2, "=A2*3"]]).grid()[1] == [2, 6]


def test_the_letter_case_of_part_names_is_ignored(xlsx, stock):
    book = xlsx(stock)
    book.repack({name.replace("styles", "Styles"): xml for name, xml in book.parts().items()})
    assert book.grid() == stock


def test_mislabelled_files_are_read_by_content(xlsx, file, stock):
    assert xlsx(stock, name="stock.csv").grid() == stock
    assert file("Item;Qty\npen;3\n", "stock.xlsx").grid() == [["Item", "Qty"], ["pen", 3]]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.xlsx", b"", "empty"),
        ("a.xlsx", b"PK\x03\x04cut", "cut short"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "damaged"),
        ("a.xls", b"<html><table>", "web page"),
        ("a.csv", b"\x89PNG\r\n\x1a\n\0\0\0\r\x01", "not a text file"),
        ("a.csv", b'a,b\n1,"2\n3,4\n', "line 2 that is never closed"),
    ],
)
def test_unreadable_files_are_refused(file, name, content, reason):
    file(content, name).refuses("read_sheet", reason)


def test_damage_inside_a_workbook_is_a_refusal_and_never_a_crash(xlsx, stock):
    book, chance = xlsx(stock, lambda sheet: sheet.merge_cells("E1:F1")), random.Random(1)
    parts, refused = book.parts(), 0
    names = [name for name in parts if name.startswith("xl/") and "theme" not in name]
    for _ in range(80):
        pieces = parts[name := chance.choice(names)].split(b'"')
        pieces[chance.randrange(1, len(pieces), 2)] = chance.choice([b"", b"x", b"-1", b"<"])
        book.repack(parts | {name: b'"'.join(pieces)})
        try:
            book.add_rows(rows=[["cap", 1, "5%"]], before=2)
        except ToolError:
            refused += 1
    assert 0 < refused < 80


def test_limits_are_named(xlsx, file, stock, monkeypatch):
    monkeypatch.setattr(delimited, "MAX_CELLS", 3)
    file("a,b\n1,2\n").refuses("read_sheet", "limit of 3 cells")
    book = xlsx(stock * 50)
    monkeypatch.setattr(package, "MAX_EDITED_PART_BYTES", 10_000)
    book.refuses("delete_rows", "editing limit", rows=[2])
    monkeypatch.setattr(workbook, "MAX_CELLS", 3)
    book.refuses("read_sheet", "limit of 3 cells")
