"""The team graph's state. Apart from the messages it is plain JSON, so any version can read it."""

import operator
from typing import Annotated, Any, Literal, NotRequired

from langchain_core.messages import AnyMessage
from langgraph.graph import add_messages
from typing_extensions import TypedDict

from legomem.nodes.context import Settings

FORMAT = 1
ORCHESTRATOR = "orchestrator"
REPLAY = "replay"

Status = Literal["running", "done", "needs_approval", "stalled", "out_of_budget", "failed"]
Update = dict[str, Any]


class Usage(TypedDict):
    model_calls: int
    input_tokens: int
    output_tokens: int
    tool_calls: int
    failed_tool_calls: int


class Assignment(TypedDict):
    agent: str
    instruction: str


class ResultInfo(TypedDict):
    """A named result. Its body lives beside the journal, under `hash`."""

    hash: str
    shape: str
    preview: str
    whole: bool
    """Whether the preview shows all of it."""
    columns: list[str] | None
    notes: list[str]
    """The tool's warnings, with which the preview ends."""


class PendingCall(TypedDict):
    think: str
    tool: str
    args: dict[str, Any]
    """As the model wrote them, with references unresolved."""
    last: bool
    effects: NotRequired[list[str]]
    """What it would do that cannot be undone, as the user is shown it."""
    decision: NotRequired[Literal["approve", "edit", "reject"]]
    refusal: NotRequired[str]


class Step(PendingCall):
    ok: bool
    observation: str
    result: str
    """The result's name, if the call gave one."""
    read: list[str]
    wrote: dict[str, str | None]
    """What the call left at each path that it changed."""
    acted: bool
    """Whether it changed or sent anything."""
    fingerprint: str
    """Of the tool."""


class Handoff(Assignment):
    """One instruction to one agent, and all that came of it."""

    decision: dict[str, Any]
    """The orchestrator's call that made it, or one named `replay`."""
    files: dict[str, str]
    """The overview that the agent saw: a line for each file."""
    background: str
    brief: str
    columns: list[str]
    pending: list[PendingCall]
    steps: list[Step]
    outcome: Literal["working", "done", "failed"]
    report: str
    upcoming: list[Assignment]
    """The rest of the plan."""


class Recalled(TypedDict):
    id: str
    kind: str
    role: str
    text: str
    score: float
    starter: bool
    why: str


class Replay(TypedDict):
    id: str
    workflow: dict[str, Any]
    """A copy, so that a resumed run goes on with the same one."""
    values: dict[str, Any]
    undone: list[Handoff]
    """Its steps, once it has handed over to the team."""


class FileChange(TypedDict):
    path: str
    change: Literal["created", "modified", "deleted", "sent", "uncertain"]
    """For the last two, `path` sums up an effect outside the workspace."""


class Request(TypedDict):
    messages: Annotated[list[AnyMessage], add_messages]


class Outcome(Request, Usage):
    run_id: str
    thread_id: str
    status: Status
    answer: str
    route: str
    changes: list[FileChange]
    memories: list[Recalled]


class AgentOutput(Usage):
    """All that an agent may change."""

    work: Handoff
    results: dict[str, ResultInfo]
    status: Status
    answer: str
    changes: list[FileChange]
    outage: bool
    """The run failed because a model was not serving, which says nothing about the task."""
    blameless: bool
    """It failed because a model or the bank could not be used, for whatever reason."""


class AgentState(AgentOutput):
    run_id: str
    settings: dict[str, Any]
    handoffs: Annotated[list[Handoff], operator.add]
    recalled: dict[str, list[dict[str, Any]]]
    """The hits that each role is shown, with their memories."""
    advice: dict[str, list[Recalled]]
    """The facts and skills that each role is shown."""
    spent_tools: list[str]
    """Those with which a replay did what cannot be undone, before it handed over."""


class TeamState(Outcome, AgentState):
    format: int
    request: str
    background: str
    situation: str
    """What the orchestrator is told besides the request: the files, and the chat so far."""
    chat: str
    replay: Replay | None
    route_note: str
    """Why a workflow that came close was not replayed, or not to its end."""
    left_out: dict[str, list[str]]
    """For each role, the ids of the memories that were recalled but did not fit its budget."""
    answer_as_written: str
    """With its references unresolved, which is the form worth remembering."""
    stalls: int
    stall_reason: str
    replans: int


def settings_of(state: AgentState) -> Settings:
    return Settings.model_construct(**state["settings"])
