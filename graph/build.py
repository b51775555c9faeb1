"""The graphs, compiled for use from Python."""

import asyncio
import uuid
from collections.abc import Iterator, Sequence
from contextlib import aclosing, contextmanager
from functools import cache, partial
from typing import Any, cast

from langchain_core.runnables import RunnableConfig, ensure_config
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore
from langgraph.types import StateSnapshot

from legomem.errors import LegomemError, StorageError, storage_faults
from legomem.graph.curator import curation_graph
from legomem.graph.storage import shared_checkpointer, shared_store
from legomem.graph.team import team_graph
from legomem.memory.runs import Run
from legomem.nodes.context import Context
from legomem.nodes.invoking import CALLERS_LOOP
from legomem.nodes.state import TeamState, require_readable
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
    return state_of(run, thread_state(run.thread_id, run.checkpoint_id, checkpointer))


def thread_state(
    thread_id: str, checkpoint_id: str = "", checkpointer: Checkpointer | None = None
) -> dict[str, Any]:
    address = {"thread_id": thread_id} | ({"checkpoint_id": checkpoint_id} if checkpoint_id else {})
    reader = _reader().copy({"checkpointer": checkpointer or shared_checkpointer()})
    values: dict[str, Any] = reader.get_state({"configurable": address}).values
    return values


def state_of(run: Run, values: dict[str, Any]) -> TeamState:
    if values.get("run_id") != run.run_id:
        raise LegomemError(
            f"The checkpoint of run {run.run_id} is not in this checkpointer. "
            f"If it is lost, `legomem memory forget --run {run.run_id}` drops the run."
        )
    require_readable(values)
    return cast(TeamState, values)


@cache
def _reader() -> Graph:
    """The team's channels without its agents, so that it reads the runs of any team."""
    graph = StateGraph(TeamState, Context).add_node("idle", lambda state: {})
    return graph.add_edge(START, "idle").compile()


class _Threaded(CompiledStateGraph[Any, Context, Any, Any]):
    """Starts a new thread for a call that names none. Every way to run a graph ends in these.

    Each step is saved before the next begins. Otherwise a crash could lose the decision behind an
    effect, and a model that is asked again may repeat it in other words.
    """

    def stream(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        config = self._with_thread(config)
        with self._naming_the_thread(config):
            if input is None and not kwargs.get("context"):
                _require_settings(self.get_state(config))
            yield from super().stream(input, config, **_durable(kwargs))

    async def astream(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        config = self._with_thread(config, **{CALLERS_LOOP: asyncio.get_running_loop()})
        with self._naming_the_thread(config):
            if input is None and not kwargs.get("context"):
                _require_settings(await self.aget_state(config))
            steps: Any = super().astream(input, config, **_durable(kwargs))
            async with aclosing(steps):
                async for each in steps:
                    yield each

    def _with_thread(self, config: RunnableConfig | None, **more: Any) -> RunnableConfig:
        known = ensure_config(config)["configurable"]  # inside another graph, that graph's thread
        bound = (self.config or {}).get("configurable", {}).get("thread_id")
        thread = {"thread_id": bound or str(uuid.uuid4())}
        return {**(config or {}), "configurable": thread | known | more}

    @contextmanager
    def _naming_the_thread(self, config: RunnableConfig) -> Iterator[None]:
        try:
            with storage_faults():
                yield
        except StorageError as error:
            thread = config["configurable"]["thread_id"]
            error.add_note(f"Once that is mended, invoke with None on thread {thread} to go on.")
            raise


def _require_settings(saved: StateSnapshot) -> None:
    """Or a dry run on one folder could go on as a real run on another."""
    if {START, "start"} & {*saved.next}:
        raise LegomemError(
            "The run stopped before its settings were saved. Give its context again."
        )


def _durable(options: dict[str, Any]) -> dict[str, Any]:
    return options | {"durability": options.get("durability") or "sync"}
