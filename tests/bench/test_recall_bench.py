"""That `legomem bench recall` counts what it says."""

from legomem.bench.recall import cases, measure
from legomem.bench.recall.cases import Cases, read_cases

STEPS = [{"agent": "excel", "instruction": "Do it."}]
CASES = {
    "jobs": [
        {
            "taught": "sort the rents",
            "steps": STEPS,
            "rewordings": ["sort those rents", "order what tenants pay"],
            "translated": "Mieten sortieren",
            "look_alikes": ["hide the rents"],
        }
    ],
    "unrelated": ["bake bread", "walk dogs", "sing", "water my ferns"],
    "filler": [{"request": "water {plant}", "agents": ["system"], "values": {"plant": ["ferns"]}}],
}


def test_each_share_is_of_its_own_requests(cli, model, monkeypatch):
    monkeypatch.setattr(cases, "read_cases", lambda part, verbatim: Cases.model_validate(CASES))
    rows = cli("bench", "recall", "--size", 1, "--size", 2, "--json")
    assert [(row["size"], row["starter"], row["unrelated_shown"]) for row in rows] == [
        (1, False, 0),
        (1, True, 0),
        (2, False, 0.25),
        (2, True, 0.25),
    ]
    shares = {(row["own_first"], row["translated_first"], row["look_alikes_shown"]) for row in rows}
    assert shares == {(0.5, 0, 1)}


def test_each_part_fills_the_largest_bank():
    for part in ("open", "aside"):
        read = read_cases(part)
        distinct = len({memory.request for memory in read.filler_memories()})
        assert distinct + len(read.jobs) >= max(measure.SIZES)


def test_every_memory_has_paraphrases_unless_it_is_verbatim():
    for verbatim, count in ((False, 4), (True, 0)):
        read = read_cases("open", verbatim=verbatim)
        memories = [*(job.memory() for job in read.jobs), *read.filler_memories()]
        assert {len(memory.paraphrases) for memory in memories} == {count}
