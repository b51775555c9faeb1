"""The curation graph: finished runs become memories, one run at a time."""

from collections.abc import Sequence
from functools import partial

from langgraph.graph import END, START, StateGraph

from legomem.nodes.context import Context
from legomem.nodes.curation import (
    CurationReport,
    CurationRequest,
    CurationState,
    LoadRun,
    admit,
    collect,
    distill,
    induce,
    settle_verdict,
)
from legomem.nodes.roster import Roster
from legomem.tools.tool import Agent


def curation_graph(
    load: LoadRun, agents: Sequence[Agent]
) -> StateGraph[CurationState, Context, CurationRequest, CurationReport]:
    graph = StateGraph(
        CurationState, Context, input_schema=CurationRequest, output_schema=CurationReport
    )
    graph.add_node("collect", collect)
    graph.add_node("verdict", partial(settle_verdict, load=load))
    graph.add_node("distill", partial(distill, load=load))
    graph.add_node("induce", partial(induce, load=load, roster=Roster(agents)))
    graph.add_node("admit", admit)

    graph.add_edge(START, "collect")
    graph.add_conditional_edges("collect", next_run, ["verdict", END])
    graph.add_conditional_edges("verdict", after_verdict, ["distill", "admit"])
    graph.add_edge("distill", "induce")
    graph.add_edge("induce", "admit")
    graph.add_conditional_edges("admit", next_run, ["verdict", END])
    return graph


def next_run(state: CurationState) -> str:
    return "verdict" if state["queue"] else END


def after_verdict(state: CurationState) -> str:
    passed = not state["error"] and state["queue"][0]["verdict"]["ok"]
    return "distill" if passed else "admit"
