"""The graphs, compiled for use from Python."""

import uuid
from collections.abc import Sequence
from functools import partial
from typing import Any, cast

from langchain_core.runnables import RunnableConfig, ensure_config
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore

from legomem.errors import LegomemError
from legomem.graph.curator import curation_graph
from legomem.graph.storage import shared_checkpointer, shared_store
from legomem.graph.team import team_graph
from legomem.memory.runs import Run
from legomem.nodes.context import Context
from legomem.nodes.state import FORMAT, TeamState
from legomem.tools.office import office_agents
from legomem.tools.tool import Agent

Graph = CompiledStateGraph[Any, Context, Any, Any]
Checkpointer = BaseCheckpointSaver[Any]


def build_team(
    *,
    agents: Sequence[Agent] | None = None,
    store: BaseStore | None = None,
    checkpointer: Checkpointer | None = None,
) -> Graph:
    """The team graph. By default: the office agents, and the data under `LEGOMEM_HOME`."""
    graph = team_graph(office_agents() if agents is None else agents).compile(
        checkpointer or shared_checkpointer(), store=store or shared_store(), name="team"
    )
    graph.__class__ = _Threaded
    return graph


def build_curator(
    *,
    agents: Sequence[Agent] | None = None,
    store: BaseStore | None = None,
    checkpointer: Checkpointer | None = None,
) -> Graph:
    """The curation graph. Give it the agents, the store and the checkpointer that the team has."""
    load = partial(load_run, checkpointer=checkpointer)
    graph = curation_graph(load, office_agents() if agents is None else agents)
    return graph.compile(store=store or shared_store(), name="curator")


def load_run(run: Run, checkpointer: Checkpointer | None = None) -> TeamState:
    """A run's trajectory: from its closing checkpoint, or the thread's latest while it is open."""
    address = {"thread_id": run.thread_id, "checkpoint_ns": "", "checkpoint_id": run.checkpoint_id}
    saved = (checkpointer or shared_checkpointer()).get_tuple({"configurable": address})
    values = saved.checkpoint["channel_values"] if saved else {}
    if values.get("run_id") != run.run_id:
        raise LegomemError(
            f"The checkpoint of run {run.run_id} is not in this checkpointer. "
            f"If it is lost, `legomem memory forget --run {run.run_id}` drops the run."
        )
    if values["format"] > FORMAT:
        raise LegomemError(f"Run {run.run_id} was made by a newer legomem. Upgrade to read it.")
    return cast(TeamState, values)


class _Threaded(CompiledStateGraph[Any, Context, Any, Any]):
    """Starts a new thread for a call that names none. Every way to run a graph ends in these."""

    def stream(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        return super().stream(input, self._with_thread(config), **kwargs)

    def astream(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        return super().astream(input, self._with_thread(config), **kwargs)

    def _with_thread(self, config: RunnableConfig | None) -> RunnableConfig | None:
        known = ensure_config(config)["configurable"]  # inside another graph, that graph's thread
        if "thread_id" in known | (self.config or {}).get("configurable", {}):
            return config
        return {**(config or {}), "configurable": known | {"thread_id": str(uuid.uuid4())}}
