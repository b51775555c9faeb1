"""A workflow: a run with parameters in place of its values, which is replayed with no planner.

A template is text in which `<name>` stands for a parameter and `$r2` for the result of step 2.
"""

import re
from collections.abc import Callable
from typing import Any, Literal, Self

from pydantic import BaseModel, model_validator

from legomem.memory.units import Unit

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
    def status(self) -> str:
        if self.standing != "active":
            return self.standing
        return "retired" if self.outdated else "suspended" if self.suspended_by else "active"

    @property
    def place(self) -> tuple[str, ...]:
        return ("workflows",)

    def search_text(self, key: Callable[[str], str]) -> str:
        return ""  # it is matched by its parameters

    def without(self, run_id: str) -> Self | None:
        wordings = [each for each in self.wordings if each.run_id != run_id]
        left = super().without(run_id)
        return left.model_copy(update={"wordings": wordings}) if left and wordings else None

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        """An imported one may not, and would then break every request."""
        names = [each.name for each in self.parameters]
        if not (self.steps and self.wordings):
            raise ValueError("a workflow needs steps and wordings")
        if any(each.file not in ("", *names[:at]) for at, each in enumerate(self.parameters)):
            raise ValueError("a parameter's file must be an earlier parameter")
        for each in self.wordings:
            slots = set(re.findall(r"<(\w+)>", each.pattern))
            if slots != each.example.keys() or slots | each.implied.keys() != set(names):
                raise ValueError("a wording must give every parameter")
        templates = [*(str(step.args) for step in self.steps), self.answer]
        for done, text in enumerate(templates):
            if not all(0 < int(n) <= done for n in re.findall(r"(?<!\$)\$r(\d+)\b", text)):
                raise ValueError("a step may only use the results of earlier ones")
        if self.tools.keys() != {f"{step.agent}.{step.tool}" for step in self.steps}:
            raise ValueError("a workflow needs the fingerprint of each of its tools")
        return self

    def fingerprints(self) -> dict[str, str]:
        return self.tools

    def identity(self) -> list[Any]:
        return [self.shape, self.tools]
