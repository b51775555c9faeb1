"""Removing things for good from the data under `LEGOMEM_HOME`."""

from collections.abc import Sequence

from langgraph.store.base import PutOp

from legomem.graph.storage import (
    BANK_FILE,
    CHECKPOINT_FILE,
    database_url,
    shared_checkpointer,
    shared_store,
)
from legomem.memory import namespaces
from legomem.memory.database import scrub
from legomem.memory.notes import Notes
from legomem.memory.procedures import Procedures
from legomem.memory.runs import Run, Runs
from legomem.memory.shelf import Item, shelf_of
from legomem.memory.units import SubtaskMemory, TaskMemory
from legomem.settings import home
from legomem.tools.retention import erase_runs


def forget_item(item: Item, user: str) -> None:
    with (shelf := shelf_of(shared_store(), user)).lock():
        if isinstance(item, TaskMemory | SubtaskMemory):
            Procedures(shelf.store, user).forget(item)
        else:
            shelf.write(Notes(shelf).revived(item), removed=[item])
    _scrub(BANK_FILE)


def forget_run(run: Run) -> list[Run]:
    """Returns the other runs of its thread, whose checkpoints still hold its words."""
    runs = Runs(shared_store())
    runs.remove(run)
    others = runs.where(thread_id=run.thread_id)
    _erase([run], threads=not others)
    return others


def forget_user(user: str) -> bool:
    """Whether there was anything."""
    store = shared_store()
    runs = Runs(store, user).where()
    _erase(runs, threads=True)
    with shelf_of(store, user).lock():
        records = namespaces.everything(store, namespaces.of_user(user))
        store.batch([PutOp(each.namespace, each.key, None) for each in records])
    _scrub(BANK_FILE)
    return bool(records)


def _erase(runs: Sequence[Run], *, threads: bool) -> None:
    for thread in {run.thread_id for run in runs} if threads else ():
        shared_checkpointer().delete_thread(thread)
    erase_runs([run.run_id for run in runs])
    _scrub(BANK_FILE, CHECKPOINT_FILE)


def _scrub(*files: str) -> None:
    for name in () if database_url() else files:
        scrub(home() / name)
