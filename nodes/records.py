"""The records that the team's state is made of: hand-offs, calls, results and recalled memories."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from legomem.models.prompt import SavedReply

CLOSE_NOTE_SCORE = 0.5
"""A fact or a skill with this score is surely about the task."""


class Assignment(TypedDict):
    """One step of the orchestrator's plan."""

    agent: str
    instruction: str
    changes: NotRequired[list[str]]
    """What it declares that it will make or change: files by name, and anything else in words."""
    documents: NotRequired[list[str]]
    """Those of its `changes` that are files under a name that the plan can know."""
    extra_tools: NotRequired[bool]
    """Whether its agent gets the advanced tools. If the plan does not say, it does."""


class EarlierRun(TypedDict):
    """An earlier run of the thread, which a reply or a correction may carry on from."""

    run_id: str
    request: str
    answer: str
    asked: bool
    """Whether its answer was a question to the user."""


class Provenance(TypedDict):
    """What a result rests on, and what its call did to files. A file's content is its hash."""

    read: dict[str, str]
    """The files whose data the result shows."""
    whole: bool
    """Whether it shows all of them, and not what a query picked."""
    wrote: dict[str, list[str | None]]
    """Each changed file, before and after."""
    created: list[str]
    """The files whose whole content the call gave."""
    copied: dict[str, str]
    """For each file that was copied or moved, where it came from."""
    uses: list[str]
    """The results that the call was given."""


NO_FILES = Provenance(read={}, whole=False, wrote={}, created=[], copied={}, uses=[])


class SavedContext(TypedDict):
    """What a run keeps of a context of the user's own type."""

    fields: dict[str, Any]
    is_dict: bool


class ResultInfo(TypedDict):
    """A named result, such as `$r1`. Its body lives beside the journal, under `hash`."""

    hash: str
    shape: str
    """Such as "table of 3 rows". Empty for anything but a table."""
    rows: NotRequired[int | None]
    """How many rows it has, if it is a table."""
    preview: str
    whole: bool
    """Whether the preview shows all of it."""
    columns: list[str] | None
    notes: list[str]
    """The tool's warnings, with which the preview ends."""
    provenance: NotRequired[Provenance]
    origin: NotRequired[str]
    """The call or the report that gave it, in a few words."""
    has_images: NotRequired[bool]


class PendingCall(TypedDict):
    """A call that an agent has decided on."""

    think: str
    tool: str
    args: dict[str, Any]
    """As the model wrote them, with references unresolved."""
    last: bool
    """Whether the hand-off is done once this call succeeds."""
    caveat: NotRequired[str]
    """What the agent wants the user to know about it."""
    call_id: NotRequired[str]
    """The id that the provider gave it."""
    stream_id: NotRequired[str]
    """Its id on LangGraph's `messages` stream."""
    replies: NotRequired[list[SavedReply]]
    """The provider's raw replies. They are stored on the first call of a batch."""
    effects: NotRequired[list[str]]
    """What it would do that cannot be undone, as the user is shown it."""
    decision: NotRequired[Literal["approve", "edit", "reject"]]
    refusal: NotRequired[str]
    """What the user said when rejecting it."""
    reasons: NotRequired[list[str]]
    """Why it waits, apart from effects that cannot be undone."""
    real_args: NotRequired[dict[str, Any]]
    """As the user is shown them, with results in place of references."""
    typed: NotRequired[dict[str, Any]]
    """The arguments that the user has given it in an edit."""
    unedited: NotRequired[dict[str, Any]]
    # The rest is only for a call that runs a program.
    only_call: NotRequired[dict[str, Any] | None]
    """The name and arguments of the one call that waits, which the user may then edit."""
    edits: NotRequired[list[dict[str, Any]]]
    """Each such call that the user has edited, with the new arguments as `edited`."""
    sources: NotRequired[list[str]]
    """A digest of what each file is made of that it would write, and so might attach."""
    attempt: NotRequired[int]
    """How often the program has started afresh."""
    has_acted: NotRequired[bool]


class CallRecord(PendingCall):
    """A call that was made, and what came of it."""

    ok: bool
    observation: str
    """What the agent was told."""
    result: str
    """The result's name, if the call gave one."""
    read: list[str]
    wrote: dict[str, str | None]
    """What the call left at each path that it changed."""
    replaced: NotRequired[dict[str, str | None]]
    """What was at each of those paths before."""
    sent: NotRequired[list[str]]
    """The start of each thing that it sent, as the user is shown it for approval."""
    acted: bool
    """Whether it changed or sent anything."""
    fingerprint: str
    """A hash of the tool's schema, effect and version."""
    calls: NotRequired[list["CallRecord"]]
    """The calls that it made, if it ran a script."""
    done: NotRequired[list[str]]
    """What those calls did, in the tools' own words."""
    body: NotRequired[str]
    """The hash of its result, if a program made it. Its arguments then hold no references."""
    whole_args: NotRequired[str]
    """The hash of its arguments, if they were too long to keep here."""


class Handoff(Assignment):
    """One instruction to one agent, and all that came of it."""

    decision: dict[str, Any]
    """The orchestrator's call that made it, or one named `replay`."""
    call_id: NotRequired[str]
    replies: NotRequired[list[SavedReply]]
    """The provider's replies that led to the decision."""
    notice: NotRequired[str]
    """What the orchestrator was told beside the last report, before it decided."""
    automatic: NotRequired[bool]
    """Whether code started it, as the next step of the plan, without asking the orchestrator."""
    upcoming: list[Assignment]
    """The rest of the plan."""

    background: str
    brief: str
    """The agent's task, with the files that seem relevant and the results so far."""
    detail: NotRequired[str]
    """What a capable model is also told, such as the request of which this is a step."""
    files: dict[str, str]
    """The overview that the agent saw: a line for each file."""
    columns: list[str]
    # A replay's hand-offs, and those of the first release, lack the next four.
    files_with_named_values: NotRequired[list[str]]
    cues: NotRequired[dict[str, Any]]
    """The brief as `Cues`, by which memories are ranked."""
    has_cut_results: NotRequired[bool]
    """Whether the brief shows only the start of a result."""
    shown_results: NotRequired[list[str]]
    """The names of the results in the brief."""

    pending: list[PendingCall]
    steps: list[CallRecord]
    """The calls that the agent has made."""
    rounds: NotRequired[int]
    """How often the agent has been asked for calls."""
    outcome: Literal["working", "done", "failed"]
    report: str
    """What the orchestrator is told of it."""
    report_result: NotRequired[str]
    """The name of the result that holds the agent's own report, if it gave one."""
    surprise: NotRequired[bool]
    """Whether its report may change the plan."""


class Recalled(TypedDict):
    """A memory or a note that a role was shown."""

    id: str
    kind: str
    role: str
    text: str
    score: float
    starter: bool
    why: str


class Replay(TypedDict):
    """The workflow that a run replays, with the values of its parameters."""

    id: str
    workflow: dict[str, Any]
    """A copy, so that a resumed run goes on with the same one."""
    values: dict[str, Any]
    said: NotRequired[dict[str, str]]
    """The request's words for each value."""
    needs_confirming: NotRequired[bool]
    """Whether a small model chose it, so that the user must agree."""
    by_name: NotRequired[bool]
    """Whether the user asked for it by name, so that no team stands behind it."""
    approval: NotRequired[PendingCall]
    """What the user was last asked, and their decision."""
    undone: list[Handoff]
    """Its hand-offs that were rolled back, if it gave the request to the team."""


class FileChange(TypedDict):
    """One of a run's effects, as its result lists them."""

    path: str
    change: Literal["created", "modified", "deleted", "sent", "uncertain"]
    """For the last two, `path` sums up an effect outside the workspace."""


def successful_calls(*handoffs: Handoff) -> list[CallRecord]:
    """Return the calls of these hand-offs that gave a result, in order."""
    return [step for handoff in handoffs for step in handoff["steps"] if step["result"]]
