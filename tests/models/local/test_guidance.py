"""How its task narrows a local model's grammar, and what a later agent is shown."""

import json

import jsonschema
import pytest
import xllamacpp
from langchain_core.tools import tool

from legomem import Agent, build_team
from legomem.graph.storage import shared_store
from legomem.memory.layers import layered_bank
from legomem.memory.units import Step, Subtask, TaskMemory
from legomem.models.chat import named
from legomem.models.local.grammar import _grammar
from legomem.models.local.guidance import guided
from legomem.models.prompt import Call, Reply
from legomem.nodes.context import Settings
from legomem.tools.office.reading import read_blocks
from tests.replies import call, finish, plan, total_into

LISTING = "Which files are in the scans folder?"


class Recorder:
    window = 64_000
    can_see = False

    def __init__(self, *calls):
        self.calls, self.grammars = list(calls), []

    def prepare(self, prompt, scene):
        return guided(prompt, scene())

    def ask(self, prompt, on_draft):
        self.grammars.append(_grammar(prompt))
        return Reply([self.calls.pop(0)])


@pytest.fixture
def plan_grammars(model, office, monkeypatch):
    """What a local model may reply at its first plan and after it, shown one memory."""
    monkeypatch.setattr(Recorder, "window", 8000)

    def plan_grammars(request, **options):
        recorder = Recorder(
            Call("plan", {"steps": [{"agent": "system"}]}),
            Call("list_files", {}, last=True),
            Call("finish", {"answer": "One file."}),
        )
        with named(recorder, "recorder:") as name:
            context = Settings(workspace=office, model=name, task_memories=1, **options)
            build_team().invoke({"messages": [("user", request)]}, context=context)
        return recorder.grammars[0], recorder.grammars[-1]

    return plan_grammars


def may_plan(grammar, *agents, instructed=True):
    told = {"instruction": "Do it."} if instructed else {}
    reply = {"tool": "plan", "args": {"steps": [{"agent": agent, **told} for agent in agents]}}
    return jsonschema.Draft202012Validator(grammar).is_valid(reply)


def test_a_close_memory_sets_the_first_agent_of_the_first_plan(plan_grammars):
    first, later = plan_grammars(LISTING)
    assert may_plan(first, "system", "email", "excel")
    assert not may_plan(first, "email", "system")
    assert may_plan(later, "email", "system")
    assert "excel" in xllamacpp.json_schema_to_grammar(first)


def test_no_plan_is_held_by_far_memories(plan_grammars):
    first, _ = plan_grammars("Zebras quack")
    assert may_plan(first, "email")
    assert may_plan(first, "excel")


def test_no_plan_is_held_by_learned_memories_alone(plan_grammars):
    steps = [Step(tool="list_files", args={})]
    part = Subtask(agent="system", description=LISTING, instruction="", steps=steps)
    memory = TaskMemory(request=LISTING, subtasks=[part], final_answer=".")
    layered_bank(shared_store()).admit(memory)
    first, _ = plan_grammars(LISTING, starter=False)
    assert may_plan(first, "email")


def test_only_a_plan_of_one_step_may_lack_an_instruction(plan_grammars):
    first, _ = plan_grammars(LISTING)
    plans = [["system"], ["system", "email"]]
    assert [may_plan(first, *agents, instructed=False) for agents in plans] == [True, False]


def test_a_file_that_was_read_moves_to_the_background(ask, model):
    ask("Total costs.xlsx into a report", total_into("r.docx"))
    assert "Files:\ncosts.xlsx" in model.sent_to("excel")[0].text
    assert "Also in the workspace:\ncosts.xlsx" in model.sent_to("word")[0].text


@pytest.mark.parametrize("tables", [True, False])
def test_word_tables_is_a_switch(ask, office, tables):
    replies = [
        plan(("word", "Write it.")),
        call("create_document", path="a.docx", table=[["Item", "Sum"], ["# Ink", 2]]),
        plan(("ocr_pdf", "Convert it.")),
        call("convert", path="costs.xlsx", target="b.docx"),
        finish(),
    ]
    ask("Write both", replies, word_tables=tables)
    for name, row in [("a.docx", "# Ink | 2"), ("b.docx", "Ink | 12.5")]:
        blocks = read_blocks(name, (office / name).read_bytes())
        assert any(isinstance(block, str) and row in block for block in blocks) != tables


def agents_grammar(office, request, **step):
    """What a local model may reply to this one step of a plan."""
    recorder = Recorder(
        Call("plan", {"steps": [step]}),
        Call("report", {"summary": "No."}),
        Call("finish", {"answer": "No."}),
    )
    with named(recorder, "recorder:") as name:
        context = Settings(workspace=office, model=name, memory="none")
        build_team().invoke({"messages": [("user", request)]}, context=context)
    return recorder.grammars[1]


def test_only_people_whom_the_task_mentions_can_be_chosen(model, office):
    instruction = "Mail ann@x.org and Bo Lind the news."
    grammar = agents_grammar(office, "Send the news", agent="email", instruction=instruction)

    def may_mail(*to):
        args = {"to": list(to), "subject": "", "body": ""}
        reply = {"think": "", "tool": "send_mail", "args": args, "last": True}
        return jsonschema.Draft202012Validator(grammar).is_valid(reply)

    assert may_mail("ann@x.org", "Bo Lind", "me")
    assert not may_mail("bo@x.org")


def test_the_orchestrator_hears_of_a_named_file_that_is_still_missing(ask, model):
    ask("Total costs.xlsx into r.docx and s.docx", total_into("r.docx"))
    told = ["The request names" in each.text for each in model.sent_to("orchestrator")]
    assert told == [False, True]
    assert "names s.docx, and there is no such file." in model.requests[-1].text


@pytest.mark.parametrize(
    ("instruction", "allowed"),
    [
        ("Write hello in sign.docx, in door.", ["sign.docx", "door/sign.docx"]),
        ("Write hello in a document.", ["sign.docx", "door/sign.docx", "other.docx"]),
    ],
)
def test_a_new_document_gets_the_name_that_the_task_gives(model, office, instruction, allowed):
    grammar = agents_grammar(office, instruction, agent="word")

    def may_create(path):
        reply = {"think": "", "tool": "create_document", "args": {"path": path}, "last": True}
        return jsonschema.Draft202012Validator(grammar).is_valid(reply)

    assert list(filter(may_create, ["sign.docx", "door/sign.docx", "other.docx"])) == allowed


def test_an_event_falls_on_a_day_that_the_task_gives(model, office):
    grammar = agents_grammar(office, "Gym on 6/17/2026 at 5pm", agent="calendar")

    def may_start(start):
        args = {"title": "Gym", "start": start}
        reply = {"think": "", "tool": "create_event", "args": args, "last": True}
        return jsonschema.Draft202012Validator(grammar).is_valid(reply)

    assert (may_start("2026-06-17 17:00"), may_start("2026-05-17 17:00")) == (True, False)
    assert "2026-06-17" in xllamacpp.json_schema_to_grammar(grammar)


def test_an_agent_of_your_own_calls_a_tool_before_it_reports(model):
    @tool
    def stock(item: str) -> int:
        """Count."""
        return 12

    stock.metadata = {"effect": "read"}
    calls = [Call("plan", {"steps": [{"agent": "clerk"}]}), Call("stock", {"item": "ink"})]
    recorder = Recorder(*calls, Call("report", {"summary": "12"}), Call("finish", {"answer": "12"}))
    with named(recorder, "test:") as name:
        team = build_team(agents=[Agent("clerk", "Counts.", [stock])])
        team.invoke({"messages": [("user", "Count the ink")]}, context=Settings(model=name))
    assert ['"report"' in json.dumps(each) for each in recorder.grammars[1:3]] == [False, True]
