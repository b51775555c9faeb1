"""Which memories a search shows, and in what order, whatever the embedding model."""

import pytest
from langgraph.store.memory import InMemoryStore

from legomem.memory.bank import ProceduralBank
from legomem.memory.indexing import BY_FORM, BY_JOB
from legomem.memory.layers import ALL_LAYERS, layered_bank
from legomem.memory.repository import MemoryRepository, repository_of
from legomem.memory.store import namespaces
from legomem.memory.units import Step, Subtask, TaskMemory
from tests.openai_server import Words, bag_of_words

SORTING = "Sort rent_roll.xlsx by arrears, biggest first"


class Crowded(Words):
    """Like some real models, it gives a cosine of 0.8 to texts that share nothing."""

    def embed_documents(self, texts):
        return list(map(self.embed_query, texts))

    def embed_query(self, text):
        counts = bag_of_words(text)
        return [*counts, 2 * sum(count**2 for count in counts) ** 0.5]


def task(request, tool="sort_rows", instruction=""):
    instruction = instruction or request
    steps = [Step(tool=tool, args={})]
    part = Subtask(agent="excel", description=instruction, instruction=instruction, steps=steps)
    return TaskMemory(request=request, subtasks=[part], final_answer="")


def store_with(*tasks, embeddings=None):
    store = InMemoryStore(index={"embed": embeddings or Words(), "dims": 257, "fields": ["text"]})
    repository_of(store, "me").write(tasks)
    return store


def shown(bank, request):
    return [hit.memory.request for hit in bank.similar_tasks(request)]


def test_your_own_run_comes_before_starter_memories_that_fit_better(tmp_path):
    request = "Arrange the rent roll, largest arrears on top"
    starters = [task(f"{request} {word}", "query") for word in ("now", "today", "again")]
    file = tmp_path / "starter.jsonl"
    file.write_text("\n".join(starter.model_dump_json() for starter in starters))
    store = store_with(task("Sort the rent roll by arrears"))
    hits = layered_bank(store, "me", file).similar_tasks(request)
    assert [hit.starter for hit in hits] == [False, True, True, True]
    assert hits[0].score < hits[1].score


def test_a_task_is_found_by_the_words_of_its_file_names_and_its_plan():
    memory = task("Do rent_roll.xlsx as usual", instruction="Order tenants by arrears")
    bank = layered_bank(store_with(memory), "me")
    assert shown(bank, "rent roll") == shown(bank, "tenants by arrears") == [memory.request]


@pytest.mark.parametrize("embeddings", [Words(), Crowded(), Crowded().embed_documents])
def test_nothing_is_shown_when_nothing_fits(embeddings):
    bank = layered_bank(store_with(task(SORTING), embeddings=embeddings), "me")
    assert shown(bank, "Book a room by Monday") == []
    assert shown(bank, "rent roll, biggest arrears on top") == [SORTING]


@pytest.mark.parametrize("embeddings", [Words(), Crowded()])
def test_different_jobs_with_the_same_calls_do_not_merge(embeddings):
    bank = layered_bank(store_with(embeddings=embeddings), "me")
    requests = [SORTING, "Rank pupils on marks", "Alphabetise our suppliers"]
    for request in [*requests, "Sort fees.xlsx by arrears, biggest first"]:
        bank.admit(task(request))
    assert {memory.text for memory in bank.memories() if memory.kind == "task"} == set(requests)


def test_a_large_bank_asks_for_more_nearness():
    request = "Email the arrears of the rent roll to our bank manager before lunch on Monday"
    memory = task("Sort rent roll by the arrears column with biggest first then save it")
    assert shown(layered_bank(store_with(memory), "me"), request) == [memory.request]
    others = [task(f"job{number}") for number in range(200)]
    assert shown(layered_bank(store_with(memory, *others), "me"), request) == []


def test_near_copies_are_shown_once_unless_their_tools_differ():
    copies = [task(f"Sort {name}.xlsx by arrears, biggest first") for name in ("may", "june")]
    other_way = task("Sort july.xlsx by arrears, biggest first", "query")
    bank = layered_bank(store_with(*copies, other_way), "me")
    assert shown(bank, copies[1].request) == [copies[1].request, other_way.request]


def test_other_work_is_offered_as_an_example_only_beside_related_work():
    distant = "Sort all pupils by their marks in history"
    store = store_with(task(SORTING), task(distant))
    for_small_model = ProceduralBank(store, "me", layers=ALL_LAYERS, usable=lambda hit: True)
    assert shown(layered_bank(store, "me"), SORTING) == [SORTING]
    assert shown(for_small_model, SORTING) == [SORTING, distant]
    assert shown(for_small_model, "Email all pupils a reminder about sports day") == []


def test_tasks_of_the_first_release_are_embedded_anew_once():
    store, root = store_with(), namespaces.of_user("me")
    memories = [task(SORTING), task("Total the fees in club.xlsx", "query")]
    MemoryRepository(store, root, BY_FORM).write(memories)
    bank = layered_bank(store, "me")
    assert shown(bank, "rent roll") == [SORTING]
    migrated = store.search((*root, "tasks"))
    assert {item.value["text"] for item in migrated} == set(map(BY_JOB.of_item, memories))
    assert sorted(bank.memories(), key=str) == sorted(memories, key=str)
    shown(bank, "rent roll")
    assert [item.updated_at for item in store.search((*root, "tasks"))] == [
        item.updated_at for item in migrated
    ]


def test_a_word_that_few_tasks_have_counts_for_more():
    common = [task(f"mail invoices {word}", word) for word in ("today", "tomorrow", "weekly")]
    rare = task("file arrears under the old year", "file")
    bank = layered_bank(store_with(*common, rare), "me")
    plain = ProceduralBank(store_with(*common, rare), "me")
    assert shown(plain, "invoices arrears")[0] != rare.request
    assert shown(bank, "invoices arrears")[0] == rare.request
