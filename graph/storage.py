"""The store and the checkpointer that Python, the command line and `langgraph dev` share."""

import asyncio
import functools
import os
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from langchain_core.embeddings import Embeddings
from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.store.base import BaseStore

from legomem.errors import LegomemError
from legomem.memory.database import connect
from legomem.memory.store import SqliteFaissStore
from legomem.models.embeddings import NamedEmbeddings
from legomem.settings import home

BANK_FILE = "bank.sqlite"
CHECKPOINT_FILE = "checkpoints.sqlite"


def open_store(
    location: str | os.PathLike[str], embeddings: Embeddings | str | None = None
) -> BaseStore:
    """A LangGraph store in a SQLite file, or in a folder that exists, searched by the field "text".

    `embeddings` is a LangChain model or a name: `local` or `openai:MODEL`. The default is
    `LEGOMEM_EMBEDDINGS`, else `local`.
    """
    if "://" in str(location):
        raise LegomemError("A store's location must be the path of a file, not a URL.")
    if not isinstance(embeddings, Embeddings):
        embeddings = NamedEmbeddings(embeddings or "")
    path = Path(location).expanduser()
    return SqliteFaissStore(path / BANK_FILE if path.is_dir() else path, embeddings)


def shared_store() -> SqliteFaissStore:
    return _store(home(), NamedEmbeddings().name)


def shared_checkpointer() -> BaseCheckpointSaver[str]:
    return _checkpointer(home())


@functools.cache
def _store(folder: Path, embeddings: str) -> SqliteFaissStore:
    return SqliteFaissStore(folder / BANK_FILE, NamedEmbeddings(embeddings))


@functools.cache
def _checkpointer(folder: Path) -> BaseCheckpointSaver[str]:
    return _Checkpointer(connect(folder / CHECKPOINT_FILE))


class _Checkpointer(SqliteSaver):
    """`SqliteSaver` serves only `invoke`. Worker threads make it serve `ainvoke` and the server."""

    async def aget_tuple(self, *args: Any, **kwargs: Any) -> CheckpointTuple | None:
        return await asyncio.to_thread(self.get_tuple, *args, **kwargs)

    async def alist(self, *args: Any, **kwargs: Any) -> AsyncIterator[CheckpointTuple]:
        for each in await asyncio.to_thread(lambda: list(self.list(*args, **kwargs))):
            yield each

    async def aput(self, *args: Any, **kwargs: Any) -> Any:
        return await asyncio.to_thread(self.put, *args, **kwargs)

    async def aput_writes(self, *args: Any, **kwargs: Any) -> None:
        await asyncio.to_thread(self.put_writes, *args, **kwargs)

    async def adelete_thread(self, thread_id: str) -> None:
        await asyncio.to_thread(self.delete_thread, thread_id)
