"""What `langgraph.json` names. The graphs are bare: the server adds the store and checkpointer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from langgraph.store.base import BaseStore

from legomem.graph.build import Checkpointer, load_run
from legomem.graph.curator import curation_graph
from legomem.graph.storage import shared_checkpointer, shared_store
from legomem.graph.team import team_graph
from legomem.tools.office import office_agents

team = team_graph(office_agents()).compile(name="team")
curator = curation_graph(load_run, office_agents()).compile(name="curator")


# The server forbids blocking calls on its event loop, and opening a database is one.
@asynccontextmanager
async def store() -> AsyncIterator[BaseStore]:
    yield await asyncio.to_thread(shared_store)


@asynccontextmanager
async def checkpointer() -> AsyncIterator[Checkpointer]:
    yield await asyncio.to_thread(shared_checkpointer)
