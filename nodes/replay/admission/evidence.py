"""What an accepted run has shown: its request, its calls with their results, and its effects.

It is kept beside the journal for as long as its workflow lives, so that each new version can be
tried on it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from legomem.errors import LegomemError
from legomem.memory.runs import Run
from legomem.memory.workflow import Workflow
from legomem.memory.workflow_parts import Version
from legomem.models.prompt import to_json
from legomem.nodes.agent import references, results, steps
from legomem.nodes.changes import has_expired
from legomem.nodes.context import Settings
from legomem.nodes.conversation import system_text, whole_request
from legomem.nodes.dependencies import POLICIES, TeamDeps
from legomem.nodes.programs.execution import JUDGEMENT
from legomem.nodes.programs.interpreter import Job
from legomem.nodes.programs.values import as_json
from legomem.nodes.records import CallRecord
from legomem.nodes.replay.arguments import job_of
from legomem.nodes.roster import parameters_of
from legomem.nodes.state import TeamState, settings_of
from legomem.tools.runtime import retention
from legomem.tools.runtime.journal import shared_blobs
from legomem.tools.runtime.workspace import FOLDER, Workspace
from legomem.tools.tool import effect_of, is_staged

MAX_LATER_RUNS_KEPT = 8


class NoWorkflowError(LegomemError):
    """Why a run gives no workflow, and what would give one."""

    def __init__(self, why: str, remedy: str) -> None:
        super().__init__(f"{why.rstrip('.')}. {remedy}")


class RecordedCall(BaseModel):
    """One call of a run, as a program would make it and see its result."""

    agent: str
    tool: str
    args: dict[str, Any]
    value: Any = None
    error: str = ""
    """Why it failed, if it did."""
    acted: bool = False
    is_own: bool = False
    """Whether the tool is the user's own, so that only the record can answer for it."""

    @property
    def name(self) -> str:
        """The tool as `agent.tool`."""
        return f"{self.agent}.{self.tool}"


class Evidence(BaseModel):
    """One accepted task."""

    format: int = 1
    run_id: str
    request: str
    system_text: str = ""
    """What came with the request as system messages, and may differ next time."""
    policies: dict[str, str] = {}
    developer_texts: list[str] = []
    """The descriptions and schemas of its agents and their tools."""
    settings: dict[str, Any]
    calls: list[RecordedCall]
    unedited_calls: list[RecordedCall] = []
    """The calls that it really made, once an edit of its workflow has replaced them."""
    before: dict[str, str | None]
    """The content of each file that it read or changed, as it found them."""
    after: dict[str, str | None]
    """What it left at each path that it changed."""
    sent: list[str]
    """What our own tools sent."""
    answer: str
    judgements: dict[str, dict[str, Any]] = {}
    """The answers to a program's questions, by their keys."""
    values: dict[str, Any] = {}
    """Those of the workflow's parameters."""
    said: dict[str, str] = {}

    @classmethod
    def of(cls, runs: Sequence[TeamState], team: TeamDeps) -> Self:
        """Gather it from the runs of one task, in order. Raises `NoWorkflowError`."""
        if any(map(has_expired, runs)):
            raise NoWorkflowError("the journal no longer holds its files", "Do the job once more.")
        before: dict[str, str | None] = {}
        after: dict[str, str | None] = {}
        sent, judgements = [], {}
        for run in runs:
            journal = settings_of(run).journal(run["run_id"])
            before = journal.origins() | before
            after |= {change["path"]: change["after"] for change in journal.changes()}
            sent += [record["description"] for record in journal.sent()]
            for call_id in journal.calls(JUDGEMENT):
                entry = journal.entry(call_id)
                judgements[call_id.removeprefix(JUDGEMENT)] = entry["outcome"] if entry else {}
        calls = [call for run in runs for call in _calls(run, team)]
        policies = journal.entry(POLICIES)
        own_tools = tuple(f"{call.tool} " for call in calls if call.is_own)
        return cls(
            run_id=runs[-1]["run_id"],
            request=whole_request(runs[-1]),
            system_text=system_text(runs[-1]),
            policies=policies["outcome"] if policies else {},
            developer_texts=developer_texts(calls, team),
            settings=settings_of(runs[0]).model_dump(),
            calls=calls,
            before=before,
            after={path: key for path, key in after.items() if key != before.get(path)},
            sent=[description for description in sent if not description.startswith(own_tools)],
            answer=runs[-1]["answer"],
            judgements=judgements,
        )

    @classmethod
    def kept_for(cls, workflow: Workflow, user: str) -> list[Self]:
        """Return what is kept of a workflow's runs. Those of an imported one are not its user's."""
        own = sorted(workflow.run_ids & retention.runs_of(user))
        return [cls.model_validate_json(data) for data in map(retention.evidence_of, own) if data]

    def keep(self) -> None:
        """Keep it, with the files that it names, until it is dropped."""
        retention.keep_evidence(self.run_id, self.model_dump_json().encode())

    @property
    def clock(self) -> datetime:
        """The time of the request."""
        return Settings.from_saved(self.settings).clock

    @property
    def writes(self) -> int:
        """How many things it changed or sent."""
        files = [path for path, key in self.after.items() if key != FOLDER]
        own = [call for call in self.calls if call.acted and call.is_own]
        return len(files) + len(own) + len(self.sent)

    def with_values(self, values: dict[str, Any], said: dict[str, str]) -> Self:
        """Return a copy that has a workflow's values for this request, and their words."""
        return self.model_copy(update={"values": values, "said": said})

    def job(self, version: Version, team: TeamDeps) -> Job:
        """Return a version's program with the run's values, user and clock."""
        settings = Settings.from_saved(self.settings)
        return job_of(version, self.values, self.said, settings, team.agents)

    def starting_files(self) -> Workspace:
        """Return the files that it read or changed as they were then, and the rest as they are."""
        settings = Settings.from_saved(self.settings)
        return Workspace(
            Path(settings.workspace),
            shared_blobs(),
            settings.user,
            settings.clock,
            self.before,
            servers=settings.servers,
            word_tables=settings.word_tables,
        )


@dataclass(frozen=True)
class Draft:
    """A workflow that has passed admission, with the evidence of the run that it is made from."""

    workflow: Workflow
    evidence: Evidence


def drop_spare_evidence(runs: Iterable[Run], workflows: Iterable[Workflow]) -> None:
    """Keep only a workflow's first run, those that it was written from, and its latest."""
    needed = set()
    for workflow in workflows:
        in_order = [source.run_id for source in sorted(workflow.sources, key=lambda s: s.at)]
        written_from = {version.run_id for version in workflow.versions} & workflow.run_ids
        needed |= {*in_order[:1], *written_from, *in_order[-MAX_LATER_RUNS_KEPT:]}
    # A run that is not curated yet may be in another curator's hands.
    retention.drop_evidence({run.run_id for run in runs if run.curated} - needed)


def developer_texts(calls: Sequence[RecordedCall], team: TeamDeps) -> list[str]:
    """Return what the developer wrote of the agents that made these calls, and of their tools."""
    texts = []
    for agent in team.agents:
        if any(call.agent == agent.name for call in calls):
            texts.append(agent.description)
            texts += [f"{tool.description} {to_json(parameters_of(tool))}" for tool in agent.tools]
    return texts


def _calls(run: TeamState, team: TeamDeps) -> Iterator[RecordedCall]:
    """Yield a run's calls, with those of its scripts, and those of a replay that stayed done."""
    undone = run["replay"]["undone"] if run["replay"] else []
    for handoff in [*undone, *run["handoffs"]]:
        for outer in handoff["steps"]:
            if outer.get("decision") in ("reject", "edit"):
                raise NoWorkflowError(
                    "a call was refused or edited, so the request does not say it all",
                    "Ask again with that in the request, and accept the run.",
                )
            for step in outer.get("calls", [outer]):
                if handoff in undone and not (
                    "body" in step and step["tool"] in run["spent_tools"]
                ):
                    continue
                if call := _call(handoff["agent"], step, run, team):
                    yield call


def _call(agent: str, step: CallRecord, run: TeamState, team: TeamDeps) -> RecordedCall | None:
    """Return a step as a call, unless it is no tool's, or a failure that no program would meet."""
    name = f"{agent}.{step['tool']}"
    if step["fingerprint"] and not team.roster.supports(name, step["fingerprint"]):
        raise NoWorkflowError(
            f"the curator's agents lack the run's {step['tool']}",
            "Give the curator the same agents as the team.",
        )
    if name not in team.roster.fingerprints:
        return None
    tool = team.roster.tool(agent, step["tool"])
    call = RecordedCall(agent=agent, tool=tool.name, args=step["args"], is_own=not is_staged(tool))
    if not step["ok"]:
        call.error = step["observation"].removeprefix("Error: ")
        return call if call.is_own and effect_of(tool) == "read" else None
    if "body" in step:
        call.args, value = steps.literal_arguments(step), results.load_body(step["body"])
    else:
        call.args = as_json(references.resolve(step["args"], parameters_of(tool), run["results"]))
        value = results.load(run["results"], step["result"])
    call.value, call.acted = as_json(value), step["acted"]
    return call
