"""The index of runs: where each one's checkpoint is, how it ended, and the verdict on it."""

from typing import Literal

from langgraph.store.base import BaseStore
from pydantic import BaseModel

from legomem.errors import LegomemError
from legomem.memory import namespaces
from legomem.memory.bank import Bank
from legomem.memory.units import Judge, Record
from legomem.memory.workflows import Workflows


class Verdict(BaseModel):
    ok: bool
    by: Judge
    why: str = ""


class Run(Record):
    kind: Literal["run"] = "run"
    run_id: str
    thread_id: str
    checkpoint_id: str = ""
    """The checkpoint that holds the whole trajectory; empty until the run ends."""
    user: str
    request: str
    started: str
    status: str
    workflow: str = ""
    """The one that it replayed."""
    verdict: Verdict | None = None
    curated: bool = False
    undone: bool = False


class Runs:
    """One user's runs, or everyone's."""

    def __init__(self, store: BaseStore, user: str | None = None) -> None:
        self._store = store
        self._prefix = (*namespaces.of_user(user), "runs") if user else (namespaces.ROOT,)

    def save(self, run: Run) -> None:
        place = (*namespaces.of_user(run.user), "runs")
        self._store.put(place, run.run_id, run.model_dump(mode="json"), index=False)

    def where(self, **equal: object) -> list[Run]:
        """Newest first."""
        items = namespaces.everything(self._store, self._prefix, kind="run", **equal)
        runs = [Run.model_validate(item.value) for item in items]
        return sorted(runs, key=lambda run: run.started, reverse=True)

    def get(self, run_id: str) -> Run:
        if found := self.where(run_id=run_id):
            return found[0]
        raise LegomemError(f"There is no run {run_id}. `legomem runs list` shows the ids.")

    def judge(self, run: Run, verdict: Verdict) -> Run:
        """Record a verdict. If it differs from the last, what rested on that is withdrawn."""
        status = "undone" if run.undone else run.status
        if verdict.ok and status != "done":
            raise LegomemError(f"Run {run.run_id} is {status}, and only a done run can pass.")
        old = run.verdict
        same = old is not None and (old.ok, old.by) == (verdict.ok, verdict.by)
        workflows = Workflows(self._store, run.user)
        if old and old.ok and not same:
            Bank(self._store, run.user).withdraw(run.run_id)
            workflows.withdraw(run.run_id)
        if run.workflow:
            workflows.judge_replay(run.workflow, run.run_id, ok=verdict.ok)
        run = run.model_copy(update={"verdict": verdict, "curated": run.curated and same})
        self.save(run)
        return run
