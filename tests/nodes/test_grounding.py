import pytest

from legomem.nodes.grounding import ADDRESS, file_names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Sort Q3 report.xlsx into new.xlsx", ["Q3 report.xlsx", "new.xlsx"]),
        ("Sort report.xlsx.", ["report.xlsx"]),
        ("Sort old_report.xlsx", ["old_report.xlsx"]),
        ("请排序report.xlsx", ["report.xlsx"]),
    ],
)
def test_a_name_is_never_taken_for_a_part_of_itself(text, names):
    assert file_names(text, ["report.xlsx", "Q3 report.xlsx"]) == names


def test_an_address_is_whole():
    assert ADDRESS.findall("Mail 'o'neil@x.org' now.") == ["o'neil@x.org"]
