"""An ordinary LangChain agent gains procedural memory. It needs a model with tool calls."""

import os

from langchain.agents import create_agent
from langchain.agents.middleware import dynamic_prompt

from legomem import Bank, open_store

bank = Bank(open_store("recipes.sqlite"), user="cook")


@dynamic_prompt
def with_memories(request):
    asked = [message.text for message in request.messages if message.type == "human"]
    return f"You help in a kitchen.\n\n{bank.recall(asked[-1])}"


def to_grams(ingredient: str, cups: float) -> float:
    """Convert cups of an ingredient to grams."""
    return cups * {"flour": 125, "sugar": 200}[ingredient]


model = os.environ.get("LEGOMEM_MODEL", "openai:gpt-6.1-terra")
agent = create_agent(model, [to_grams], middleware=[with_memories])

for ingredient, grams in [("flour", "250"), ("sugar", "400")]:
    out = agent.invoke({"messages": [("user", f"How many grams are 2 cups of {ingredient}?")]})
    print(answer := out["messages"][-1].text)
    if grams in answer:  # remember only what you know was right
        bank.remember(out["messages"])
