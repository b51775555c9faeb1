"""What the embedded model is sent, and what its grammar allows."""

import json
from dataclasses import replace

import jsonschema
import pytest
import xllamacpp
from langchain_core.language_models import FakeListChatModel

from legomem import office_agents
from legomem.memory.starter import starter_memories
from legomem.models.local.examples import PLAIN_CALL, of_plans
from legomem.models.local.grammar import GrammarModel, _grammar, _messages
from legomem.models.prompt import Action, Call, Exchange, Prompt, Turn
from legomem.models.scene import PlanningScene
from legomem.nodes import briefing
from legomem.nodes.roster import parameters_of
from legomem.tools.office.domain import STARTER_FILE

AGENTS = {agent.name: agent for agent in office_agents()}
CHOICES = {"file": ["a.xlsx", "b.docx", "c.pdf", "d.eml"], "column": ["Cost"], "table": []}


def prompt(agent, **fields):
    actions = [Action(t.name, t.description, parameters_of(t), True) for t in AGENTS[agent].tools]
    return Prompt("Work.", actions, Exchange("Task"), **fields)


def allows(grammar, tool, **args):
    reply = {"think": "", "tool": tool, "args": args, "last": True}
    return jsonschema.Draft202012Validator(grammar).is_valid(reply)


@pytest.mark.parametrize("agent", AGENTS)
def test_llama_cpp_compiles_each_agents_grammar(agent):
    rules = xllamacpp.json_schema_to_grammar(_grammar(prompt(agent, choices=CHOICES)))
    assert all(tool.name in rules for tool in AGENTS[agent].tools)


def test_files_and_columns_must_exist():
    grammar = _grammar(prompt("excel", choices=CHOICES))
    assert allows(grammar, "sort_rows", path="a.xlsx", by="Cost")
    assert not allows(grammar, "sort_rows", path="b.docx", by="Cost")
    assert not allows(grammar, "sort_rows", path="a.xlsx", by="Price")
    assert not allows(grammar, "create_sheet", path="new.xlsx", table="$r1")


def test_a_file_that_the_task_names_is_never_swapped_for_another():
    grammar = _grammar(prompt("word", choices=CHOICES | {"name": ["missing.docx"]}))
    assert allows(grammar, "replace_text", path="missing.docx", old="a", new="b")


def test_a_cell_or_a_file_to_save_as_comes_from_the_task():
    for cells, names in [([], []), (["B2"], ["new.xlsx"])]:
        grammar = _grammar(prompt("excel", choices=CHOICES | {"cell": cells, "new": names}))
        assert allows(grammar, "set_cells", path="a.xlsx", cells=[{"cell": "B2"}]) == bool(cells)
        assert ("save_as" in str(grammar)) == bool(names)


def test_for_each_needs_a_table_that_exists():
    assert "for_each" not in str(_grammar(prompt("email", choices=CHOICES)))
    assert "for_each" in str(_grammar(prompt("email", choices=CHOICES | {"table": ["$r1"]})))


def test_a_local_model_cannot_overwrite():
    assert "overwrite" in str(prompt("word").actions)
    assert "overwrite" not in str([_grammar(prompt("word")), _messages(prompt("word"))])


def test_every_starter_call_is_one_that_the_grammar_can_write():
    for memory in starter_memories(STARTER_FILE):
        if memory.kind == "subtask":
            grammar = _grammar(prompt(memory.subtask.agent))
            for step in memory.subtask.steps:
                assert allows(grammar, step.tool, **step.args), step


def test_examples_are_earlier_turns_with_the_nearest_last():
    call = Call("delete", {"path": "x"}, "Why.", last=True)
    examples = [Exchange(name, [Turn(call)]) for name in ("near", "far")]
    _, far, reply, near, _, task = (m.text for m in _messages(prompt("system", examples=examples)))
    assert (far, near, task) == ("far", "near", "Task")
    assert json.loads(reply) == {"think": "Why.", "tool": "delete", "args": call.args, "last": True}


def test_a_reply_that_was_cut_off_is_a_problem_and_no_call():
    model = GrammarModel("m", FakeListChatModel(responses=['{"think": "and so on']), 1000)
    reply = model.ask(prompt("system"))
    assert (reply.calls, "cut off" in reply.problem) == ([], True)


@pytest.mark.parametrize(
    ("agent", "tool", "args", "kept"),
    [
        ("email", "send_mail", {"to": ["Bo"], "subject": "Hi", "body": "Hello"}, False),
        ("email", "send_mail", {"to": ["{Name}"], "subject": "Hi", "body": "Hello"}, True),
        ("word", "fill_template", {"template": "a.docx", "path": "b.docx"}, True),
    ],
)
def test_a_for_each_that_fills_in_nothing_is_dropped(agent, tool, args, kept):
    written = json.dumps({"tool": tool, "args": args | {"for_each": "$r1"}})
    model = GrammarModel("m", FakeListChatModel(responses=[written]), 1000)
    (call,) = model.ask(prompt(agent)).calls
    assert call.args == (args | {"for_each": "$r1"} if kept else args)


def test_a_typed_table_has_a_row():
    grammar = _grammar(prompt("excel", choices=CHOICES))
    tables = [[], [["Name"]]]
    allowed = [allows(grammar, "create_sheet", path="b.xlsx", table=table) for table in tables]
    assert allowed == [False, True]


def test_an_operator_may_stand_before_its_value():
    where = [{"value": 5, "op": ">", "column": "Cost"}, {"value": 6, "column": "Cost"}]
    example = Exchange("Old", [Turn(Call("delete_rows", {"path": "a.xlsx", "where": where}))])
    asked = prompt("excel", choices=CHOICES, examples=[example])
    written = '[{"column": "Cost", "op": ">", "value": 5}, {"column": "Cost", "value": 6}]'
    assert written in _messages(asked)[2].text
    assert '"required": ["column", "op", "value"]' in json.dumps(_grammar(asked))


def test_a_file_that_the_task_names_is_the_only_one_but_more_may_be_attached():
    choices = CHOICES | {"file": ["a.docx", "b.docx"], "name": ["a.docx"]}
    word, email = (_grammar(prompt(agent, choices=choices)) for agent in ("word", "email"))
    assert allows(word, "read_document", path="a.docx")
    assert not allows(word, "read_document", path="b.docx")
    assert allows(email, "send_mail", to=[], subject="", body="", attachments=["b.docx"])


def test_unlikely_tools_come_back_when_no_other_can_be_called():
    for files, offered in [(["b.docx"], False), ([], True)]:
        asked = prompt("word", choices=CHOICES | {"file": files})
        actions = [replace(each, unlikely=each.name != "read_document") for each in asked.actions]
        assert ("create_document" in str(_grammar(replace(asked, actions=actions)))) == offered


def test_format_examples_stand_in_only_where_there_is_no_memory():
    fixed = [PLAIN_CALL]
    bare = _messages(prompt("system", format_examples=fixed))
    guided = _messages(prompt("system", format_examples=fixed, examples=[Exchange("near")]))
    assert bare[1].text == fixed[0].task
    assert [message.text for message in guided[1:]] == ["near", "Task"]


def test_a_team_that_no_starter_memory_shows_gets_a_plan_for_its_own_agent():
    (example,) = of_plans(PlanningScene(["stock"], [], {}, briefing.report))
    assert example.turns[0].call.args == {"steps": [{"agent": "stock"}]}
