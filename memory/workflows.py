"""Workflows: runs with parameters in place of their values, which are replayed with no planner.

A template is text in which `<name>` stands for a parameter and `$r2` for the result of step 2.
"""

import re
from collections.abc import Mapping
from typing import Any, Literal

from langgraph.store.base import BaseStore
from pydantic import BaseModel

from legomem.memory import namespaces
from legomem.memory.units import Unit

MAX_WORDINGS = 30

Kind = Literal[
    "file", "new_file", "folder", "column", "cell", "person", "text", "number", "minutes", "day",
    "time",
]  # fmt: skip


class Parameter(BaseModel):
    """A value that a request supplies, and what must hold of it before anything runs."""

    name: str
    kind: Kind
    labels: list[str] = []
    """Words that may stand beside the value to say which it is."""
    endings: list[str] = []
    """Of a file. Empty: any."""
    columns: list[str] = []
    """Those that a file must have."""
    by_position: bool = False
    """The steps address the file's columns by position, so it must have just these, in order."""
    file: str = ""
    """The parameter that names the file of a column or a cell."""
    sheet: str = ""
    column: str = ""
    """The column in which a cell must be, or in which a text must not be yet."""
    optional: bool = False
    """A column of figures, which need not be named in a file that has no other."""
    single: bool = False
    """The cell must be in one row alone."""


class WorkflowStep(BaseModel):
    agent: str
    tool: str
    args: dict[str, Any]
    judged: list[str] = []
    """The arguments that a model writes anew in each replay."""
    rows: Literal["any", "some", "one"] = "any"
    """How many its result must have."""
    changes: bool = False
    """Whether it must change or send something."""


class Wording(BaseModel):
    """How one run asked for the work."""

    run_id: str
    pattern: str
    example: dict[str, str]
    """The words that stood for each parameter of the pattern."""
    implied: dict[str, str] = {}
    """The values of the parameters that it does not mention."""
    past: list[str] = []
    """The days that were not in the future."""

    @property
    def request(self) -> str:
        return re.sub(r"<(\w+)>", lambda slot: self.example.get(slot[1], slot[0]), self.pattern)


class Workflow(Unit):
    kind: Literal["workflow"] = "workflow"
    shape: str
    """A digest of what it does, which is the same however it was asked for."""
    tools: dict[str, str]
    parameters: list[Parameter]
    steps: list[WorkflowStep]
    answer: str
    """A template. Empty: the steps' own reports."""
    answer_judged: bool = False
    wordings: list[Wording]
    suspended_by: list[str] = []
    """The replays that were rejected or undone."""

    @property
    def text(self) -> str:
        """Its intent."""
        return self.wordings[0].pattern

    @property
    def status(self) -> Literal["active", "suspended", "retired"]:
        return "retired" if self.outdated else "suspended" if self.suspended_by else "active"

    def fingerprints(self) -> dict[str, str]:
        return self.tools

    def identity(self) -> list[Any]:
        return [self.shape, self.tools]


class Workflows:
    """One user's workflows. They are matched by their parameters, so they have no vectors."""

    def __init__(self, store: BaseStore, user: str) -> None:
        self._store = store
        self._place = (*namespaces.of_user(user), "workflows")

    def all(self) -> list[Workflow]:
        items = namespaces.everything(self._store, self._place)
        return sorted((Workflow.model_validate(each.value) for each in items), key=lambda w: w.id)

    def get(self, id: str) -> Workflow | None:
        item = self._store.get(self._place, id)
        return item and Workflow.model_validate(item.value)

    def add(self, workflow: Workflow) -> bool:
        """Whether it is new. One of the same shape gains its sources and wordings."""
        old = self.get(workflow.id)
        if old:
            sources = {each.run_id: each for each in [*old.sources, *workflow.sources]}
            wordings = {each.run_id: each for each in [*old.wordings, *workflow.wordings]}
            # Past the limit, those go that say nothing new, and then the latest.
            firsts = {each.pattern: each for each in reversed(wordings.values())}
            kept = sorted(wordings.values(), key=lambda each: firsts[each.pattern] is not each)
            merged = {"sources": list(sources.values()), "wordings": kept[:MAX_WORDINGS]}
            workflow = old.model_copy(update=merged)
        self._save(workflow)
        return not old

    def withdraw(self, run_id: str) -> None:
        """Stop relying on a run. A workflow goes with its last wording."""
        for workflow in self.all():
            sources = [each for each in workflow.sources if each.run_id != run_id]
            wordings = [each for each in workflow.wordings if each.run_id != run_id]
            if not wordings:
                self.forget(workflow)
            elif sources != workflow.sources:
                self._save(workflow.model_copy(update={"sources": sources, "wordings": wordings}))

    def judge_replay(self, id: str, run_id: str, *, ok: bool) -> None:
        """A workflow is suspended for as long as any of its replays stands rejected."""
        if workflow := self.get(id):
            others = [each for each in workflow.suspended_by if each != run_id]
            against = others if ok else [*others, run_id]
            self._save(workflow.model_copy(update={"suspended_by": against}))

    def checked_against(self, tools: Mapping[str, str]) -> list[Workflow]:
        """All, after retiring those whose tools have changed and restoring those that fit again."""
        checked = []
        for workflow in self.all():
            checked.append(workflow.checked_against(tools))
            if checked[-1] != workflow:
                self._save(checked[-1])
        return checked

    def forget(self, workflow: Workflow) -> None:
        self._store.delete(self._place, workflow.id)

    def _save(self, workflow: Workflow) -> None:
        self._store.put(self._place, workflow.id, workflow.model_dump(mode="json"), index=False)
