"""The curation graph: finished runs become memories, one run at a time."""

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
    settle_verdict,
)


def curation_graph(
    load: LoadRun,
) -> StateGraph[CurationState, Context, CurationRequest, CurationReport]:
    graph = StateGraph(
        CurationState, Context, input_schema=CurationRequest, output_schema=CurationReport
    )
    graph.add_node("collect", collect)
    graph.add_node("verdict", partial(settle_verdict, load=load))
    graph.add_node("distill", partial(distill, load=load))
    graph.add_node("admit", admit)

    graph.add_edge(START, "collect")
    graph.add_conditional_edges("collect", next_run, ["verdict", END])
    graph.add_conditional_edges("verdict", after_verdict, ["distill", "admit"])
    graph.add_edge("distill", "admit")
    graph.add_conditional_edges("admit", next_run, ["verdict", END])
    return graph


def next_run(state: CurationState) -> str:
    return "verdict" if state["queue"] else END


def after_verdict(state: CurationState) -> str:
    passed = not state["error"] and state["queue"][0]["verdict"]["ok"]
    return "distill" if passed else "admit"
