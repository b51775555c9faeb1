"""Which memories each role is given, read from the requests that reached the model."""

import re

import pytest
from langchain_openai import ChatOpenAI

from legomem import build_team
from legomem.graph.storage import shared_store
from legomem.memory.bank import ProceduralBank
from legomem.memory.units import Step, Subtask, TaskMemory
from tests.replies import TOTAL, call, finish, note, plan

REQUEST = "apple banana cherry"
DRAFT = ("draft", {"subtasks": ["kiwi lemon", "kiwi"]})


def subtask(agent, mark, description):
    step = Step(think=f"THINK-{mark}", tool="query", args={"source": f"<{mark}>"})
    return Subtask(agent=agent, description=description, instruction="Do it.", steps=[step])


def task(mark, request, *subtasks):
    return TaskMemory(request=request, subtasks=subtasks, final_answer=f"<{mark}>")


@pytest.fixture(autouse=True)
def bank(model):
    """The request is near T1 and T2, the instructions near those in T3, the drafts near T4's."""
    tasks = [
        task("T1", "apple banana cherry", subtask("excel", "e1", "a"), subtask("word", "w1", "b")),
        task("T2", "apple banana", subtask("excel", "e2", "c"), subtask("excel", "e3", "d")),
        task(
            "T3",
            "x",
            subtask("excel", "e4", "fig grape"),
            subtask("excel", "e5", "fig"),
            subtask("word", "w2", "mango pear"),
            subtask("word", "w3", "mango"),
        ),
        task(
            "T4",
            "y",
            subtask("excel", "e6", "kiwi lemon"),
            subtask("excel", "e7", "kiwi plum"),
            subtask("word", "w4", "kiwi"),
            subtask("word", "w5", "lemon"),
        ),
    ]
    for each in tasks:
        ProceduralBank(shared_store()).admit(each)
    ProceduralBank(shared_store(), "someone else").admit(
        task("T9", REQUEST, subtask("excel", "e9", "fig grape"))
    )


def marks(request):
    return re.findall(r"<([Tew]\d)>", request.text)


AGENTS = {
    "vanilla": (["e1", "e2"], ["w1"]),
    "dynamic": (["e4", "e5"], ["w2", "w3"]),
    "query-rewrite": (["e6", "e7"], ["w4", "w5"]),
    "none": ([], []),
}
TASKS = ["T1", "T2"]
ORCHESTRATOR = {  # when it plans, orchestrates, replans and orchestrates
    "both": [TASKS] * 4,
    "planning": [TASKS, [], TASKS, []],
    "orchestrator": [TASKS] * 4,
    "agents": [[]] * 4,
}


def run(ask, drafts=False, **options):
    replies = [
        plan(("excel", "fig grape"), ("word", "mango pear")),
        TOTAL,
        call("create_document", path="a.docx", text="a"),
        ("stuck", {"reason": "Unsure."}),
        plan(("system", "Look")),
        call("list_files"),
        finish(),
    ]
    sizes = {"task_memories": 2, "subtask_memories": 2}
    return ask(REQUEST, [DRAFT] * drafts + replies, **sizes | options)


@pytest.mark.parametrize("placement", ORCHESTRATOR)
@pytest.mark.parametrize("memory", AGENTS)
def test_each_role_gets_exactly_its_memories(ask, model, memory, placement):
    drafts = memory == "query-rewrite" and placement != "orchestrator"
    out = run(ask, drafts, memory=memory, placement=placement)

    excel, word = ([], []) if placement == "orchestrator" else AGENTS[memory]
    leader = [[]] * 4 if memory == "none" else ORCHESTRATOR[placement]
    assert [marks(each) for each in model.sent_to("orchestrator")] == leader
    assert [marks(each) for each in model.sent_to("excel")] == [excel]
    assert [marks(each) for each in model.sent_to("word")] == [word]
    assert [marks(each) for each in model.sent_to("system")] == [[]]
    roles = ["orchestrator"] * len(leader[0]) + ["excel"] * len(excel) + ["word"] * len(word)
    assert [hit["role"] for hit in out["memories"]] == roles


def test_drafts_are_made_from_the_request_and_the_recalled_tasks(ask, model):
    run(ask, drafts=True, memory="query-rewrite")
    (drafting,) = model.sent_to("draft")
    assert re.findall(r'"subtasks": (.*)}', drafting.text) == ['["a", "b"]', '["c", "d"]']
    assert drafting.text.endswith(f"Request: {REQUEST}")


@pytest.mark.parametrize("think", [True, False])
def test_think_text_is_a_switch(ask, model, think):
    run(ask, think=think)
    assert marks(model.sent_to("excel")[0]) == ["e4", "e5"]
    assert ("THINK-e4" in model.sent_to("excel")[0].text) == think


def test_each_k_counts(ask, model):
    run(ask, memory="vanilla", task_memories=2, subtask_memories=3)
    assert marks(model.sent_to("excel")[0]) == ["e1", "e2", "e3"]


def test_the_token_budget_drops_whole_memories_from_the_end(ask, model):
    out = run(ask, memory_tokens=30)
    assert marks(model.sent_to("excel")[0]) == ["e4"]
    assert [hit["text"] for hit in out["memories"] if hit["role"] == "excel"] == ["fig grape"]


def test_only_a_small_model_is_shown_starter_memories(ask):
    def roles(**models):
        out = ask(
            "Write hello in a.txt", note(), team=build_team(**models), starter=True, dry_run=True
        )
        return {hit["role"] for hit in out["memories"] if hit["starter"]}

    small = ChatOpenAI(model="m", use_responses_api=False, profile={"max_input_tokens": 12_000})
    assert roles() == set()
    assert roles(agent_model=small) == {"system"}
    assert roles(model=small) == {"orchestrator", "system"}


def test_the_starter_bank_stands_beside_your_own(ask, small_model):
    out = ask(REQUEST, [finish()], starter=True, task_memories=20)
    assert {hit["starter"] for hit in out["memories"]} == {True, False}


def test_only_a_small_model_is_shown_learned_memories_of_other_work(ask, monkeypatch):
    distant = task("T6", "apple pie with cream and sugar", subtask("word", "w6", "e"))
    ProceduralBank(shared_store()).admit(distant)

    def is_shown():
        return distant.id in [hit["id"] for hit in ask(REQUEST, [finish()])["memories"]]

    assert not is_shown()
    monkeypatch.setenv("LEGOMEM_CONTEXT_TOKENS", "15000")
    assert is_shown()


@pytest.mark.parametrize(
    "step",
    [
        Step(tool="run_script", args={"code": "<e8>"}),
        Step(tool="format_range", args={"path": "<e8>"}),
        Step(tool="create_sheet", args={"path": "<e8>", "totals": ["Sum"]}),
    ],
)
def test_a_small_agent_is_not_shown_a_call_that_it_cannot_make(ask, model, monkeypatch, step):
    part = Subtask(agent="excel", description="fig grape", instruction="Do it.", steps=[step])
    ProceduralBank(shared_store()).admit(task("T8", "z", part))

    def shown():
        ask(REQUEST, [plan(("excel", "fig grape")), TOTAL, finish()])
        return marks(model.sent_to("excel")[-1])

    assert {"e4", "e8"} <= set(shown())
    monkeypatch.setenv("LEGOMEM_CONTEXT_TOKENS", "15000")
    assert {"e4", "e8"} & set(shown()) == {"e4"}


def test_a_small_orchestrator_is_shown_a_task_abridged(ask, model, monkeypatch):
    reading = subtask("excel", "e8", "f")
    reading.observations, reading.changes = "$r1: table of 2 rows\nInk | 2\nPen | 3", ["q.xlsx"]
    writing = subtask("word", "w8", "g")
    writing.observations = "$r2: Created it.\nIt has one page."
    memory = task("T8", "quince", reading, writing)
    memory.reflections, memory.answer_was_planned = "Mind the header.", True
    ProceduralBank(shared_store()).admit(memory)
    parts = ["table of 2 rows", "one page", "Ink | 2", "q.xlsx", "Mind the header", '], "answer"']

    def shown():
        ask("quince", [finish()])
        return [part for part in parts if part in model.requests[-1].text]

    assert shown() == parts
    monkeypatch.setenv("LEGOMEM_CONTEXT_TOKENS", "15000")
    assert shown() == parts[:2]


def test_an_abridged_task_is_listed_under_the_id_that_it_has_in_the_bank(ask, monkeypatch):
    memory = task("T8", "quince", subtask("excel", "e8", "f"))
    ProceduralBank(shared_store()).admit(memory)
    monkeypatch.setenv("LEGOMEM_CONTEXT_TOKENS", "15000")
    assert memory.id in [hit["id"] for hit in ask("quince", [finish()])["memories"]]


def test_synapse_shows_whole_runs_to_everyone(ask, model):
    run(ask, memory="synapse")
    whole = ["e1", "w1", "T1", "e2", "e3", "T2"]
    assert marks(model.sent_to("orchestrator")[0]) == marks(model.sent_to("word")[0]) == whole


def test_awm_sums_up_the_runs_that_made_the_same_calls(ask, model):
    ProceduralBank(shared_store()).admit(
        task("T5", "apple cherry", subtask("excel", "e8", "a"), subtask("word", "w1", "b"))
    )
    out = run(ask, memory="awm")
    routines = [hit["text"] for hit in out["memories"] if hit["role"] == "orchestrator"]
    assert routines == ["apple banana cherry", "apple banana"]
    assert re.findall(r'"source": "(.*)"', model.sent_to("excel")[0].text) == ["<source>", "<e2>"]
    assert marks(model.sent_to("word")[0]) == ["w1"]


def test_an_agent_does_not_keep_the_examples_of_its_last_task(ask, model):
    steps = plan(("excel", "fig grape"), ("excel", "quince"))
    ask(REQUEST, [steps, TOTAL, call("report", summary="None."), finish()])
    assert ("e4" in marks(model.requests[1]), marks(model.requests[2])) == (True, [])
