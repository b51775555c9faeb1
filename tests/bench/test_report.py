import lxml.html
import pytest

from legomem.bench.comparison import compare
from legomem.bench.paper import BY_LEVEL, SUCCESS
from legomem.bench.report import write_report
from tests.bench.test_comparison import arm, handoff, memory, row, step

MARKUP = "\"'></pre></title><script>alert(1)</script><img src=x> {{ 7 * 7 }} é"


@pytest.fixture
def page(tmp_path):
    def page(rows, **options):
        path = tmp_path / "new" / "report.html"
        write_report(path, rows, compare(rows), **options)
        return lxml.html.fromstring(path.read_text("utf-8"))

    return page


def text(element):
    return " ".join(element.text_content().split())


def test_untrusted_text_stays_text(page):
    call = step(MARKUP, path=MARKUP) | {"think": MARKUP, "observation": MARKUP}
    fields = ("id", "arm", "run_id", "answer", "request", "why", "status", "route", "model")
    untrusted = row(
        passed=False,
        trace=[handoff(call, agent=MARKUP, instruction=MARKUP, outcome=MARKUP)],
        memories=[memory(MARKUP, 1, MARKUP)],
        changes=[{"path": MARKUP, "change": MARKUP}],
        **dict.fromkeys(fields, MARKUP),
    )
    report = page([untrusted], title=MARKUP)
    assert report.xpath("//script | //img") == []
    assert report.xpath("//title/text() | //pre/text()") == [MARKUP] * 3
    assert report.xpath("//a/@title") == [f"Seed 0: {MARKUP}"]


def test_the_page_is_self_contained_and_its_links_lead_somewhere(page):
    report = page(arm("none", "+-") + arm("dynamic", "++"))
    links = {link for _, _, link, _ in report.iterlinks()}
    assert links == {f"#{name}" for name in report.xpath("//@id")}


def test_a_trace_goes_down_to_the_memories(page):
    changes = [{"path": "old.txt", "change": "deleted"}]
    fields = {"memories_cut": 2, "cached_calls": 1, "changes": changes, "unasked": ["old.txt"]}
    report = page([row(memories=[memory("excel", 0.91)], **fields)])
    trace = text(report.xpath("//details/details")[0])
    assert "excel Total a column score 0.91, starter, m1" in trace
    assert "2 more cut by the token budget" in trace
    assert "1 cached, so not timed" in trace
    assert "read_sheet {} 2 rows" in trace
    assert "deleted old.txt not asked for" in trace


def test_regressions_and_unpaired_runs_are_marked(page):
    report = page(arm("none", "++") + arm("dynamic", "-"))
    assert [text(flag.getparent()) for flag in report.find_class("flag")] == ["dynamic Regression"]
    assert len(report.find_class("unpaired")) == 1


def test_the_paper_stands_beside_the_same_variant(page):
    rows = [row(arm="vanilla", placement="agents"), row(arm="default")]
    report = page(rows)
    assert "other models on another split" in text(report)
    first, second = map(text, report.xpath("//h2[@id='paper']/following::tbody[1]/tr")[:2])
    assert first.startswith("vanilla, agents 100.0%")
    assert first.endswith("49.78% 35.31% not in the paper")
    assert second.startswith("dynamic")  # which `default` stands for
    assert "57.12%" in second
    assert "paper" not in text(page(rows, paper=False)).lower()


def test_the_papers_levels_add_up_to_its_totals():
    """48, 45 and 59 tasks fit every line, which guards against a slip in copying."""
    for variant, teams in BY_LEVEL.items():
        totals = [(48 * one + 45 * two + 59 * three) / 152 for one, two, three in teams]
        assert totals == pytest.approx(SUCCESS[variant], abs=0.02), variant
