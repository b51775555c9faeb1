"""A team for a greenhouse, with no office agent. It learns a job, then replays it."""

import asyncio

from langchain_core.tools import tool
from langgraph.types import Command

from legomem import Agent, Context, build_curator, build_team

MOISTURE = {"Basil": 31, "Fern": 58, "Mint": 22}


@tool
async def moisture(plant: str) -> int:
    """The moisture of a plant's soil, in percent."""
    await asyncio.sleep(0.01)  # a sensor answers
    return MOISTURE[plant]


@tool
def water(plant: str, litres: int) -> str:
    """Water a plant."""
    MOISTURE[plant] += 10 * litres
    return f"{plant} got {litres} litres."


moisture.metadata = {"effect": "read"}  # `water` has no mark, so each call waits for approval
agents = [Agent("gardener", "Measures and waters plants.", [moisture, water])]
team, context = build_team(agents=agents), Context(user="greenhouse")


def run(request):
    out = team.invoke({"messages": [("user", request)]}, context=context)
    while out["status"] == "needs_approval":
        print(out["answer"])  # your program would ask a person here
        thread = {"configurable": {"thread_id": out["thread_id"]}}
        out = team.invoke(Command(resume="approve"), thread)
    print(f"{out['route']}, {out['model_calls']} model calls: {out['answer']}")
    return out


first = run("Water the Basil with 2 litres")
verdict = {"run_id": first["run_id"], "ok": MOISTURE["Basil"] == 51, "by": "checker"}
build_curator(agents=agents).invoke({"verdicts": [verdict]})
run("Water the Mint with 3 litres")
