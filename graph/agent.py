"""The subgraph that serves every agent: decide, approve, act."""

from functools import partial

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from legomem.nodes.act import act
from legomem.nodes.agent import decide
from legomem.nodes.approve import announce, approve
from legomem.nodes.context import Context
from legomem.nodes.state import AgentOutput, AgentState
from legomem.tools.tool import Agent


def agent_graph(agent: Agent) -> CompiledStateGraph[AgentState, Context, AgentState, AgentOutput]:
    names = ["report", "show_result", *(tool.name for tool in agent.tools)]
    if taken := {name for name in names if names.count(name) > 1}:
        raise ValueError(f"{agent.name} has a tool whose name is taken: {', '.join(taken)}.")

    def on_entry(state: AgentState) -> str:
        if state["status"] == "needs_approval":
            return "approve"
        return "act" if state["work"]["pending"] else "decide"  # a replay brings its call along

    def after_decide(state: AgentState) -> str:
        return "act" if state["work"]["pending"] else END

    def after_act(state: AgentState) -> str:
        if state["work"]["pending"]:
            return "announce" if state["status"] == "needs_approval" else "act"
        return "decide" if state["work"]["outcome"] == "working" else END

    graph = StateGraph(AgentState, Context, input_schema=AgentState, output_schema=AgentOutput)
    graph.add_node("decide", partial(decide, agent=agent))
    graph.add_node("announce", announce)
    graph.add_node("approve", approve)
    graph.add_node("act", partial(act, agent=agent))

    graph.add_conditional_edges(START, on_entry, ["decide", "act", "approve"])
    graph.add_conditional_edges("decide", after_decide, ["act", END])
    graph.add_edge("announce", END)
    graph.add_edge("approve", "act")
    graph.add_conditional_edges("act", after_act, ["act", "announce", "decide", END])
    return graph.compile(name=agent.name)
