"""Replay's part in curation: making a workflow of a run that passed, and storing it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from langgraph.store.base import BaseStore

from legomem.errors import ModelError, ModelUnavailableError, StorageError, storage_faults
from legomem.memory.groups import Group
from legomem.memory.runs import Run
from legomem.memory.secrets import secrets_in
from legomem.memory.workflow import Workflow
from legomem.memory.workflows import Workflows, joined
from legomem.models.profile import is_small
from legomem.nodes.conversation import whole_request
from legomem.nodes.curation.isolation import isolated
from legomem.nodes.curation.state import CurationUpdate, Event, RunUnderCuration
from legomem.nodes.dependencies import TeamDeps, digests_of
from legomem.nodes.records import successful_calls
from legomem.nodes.replay.admission.evidence import Draft, Evidence, NoWorkflowError
from legomem.nodes.replay.arguments import Arguments
from legomem.nodes.replay.knowledge import notes_for_job, unknown_to
from legomem.nodes.replay.recording.recorder import record
from legomem.nodes.replay.recording.templates import NEEDS_A_MODEL
from legomem.nodes.replay.sentences import wording_of
from legomem.nodes.replay.writing import Known, Writer, WritingFailedError
from legomem.nodes.state import REPLAY, TeamState, settings_of
from legomem.tools.runtime import retention

MIN_COSINE_TO_REVISE = 0.5
MAX_SAVED_SHOWN = 2


def induce(current: RunUnderCuration) -> CurationUpdate:
    """Make a workflow of the run. Where that fails, the run still keeps its other memories."""
    runs = [*current.earlier_trajectories(), current.trajectory]
    if not any(successful_calls(*run["handoffs"]) for run in runs):
        return {}
    with isolated() as attempt:
        try:
            with storage_faults(), retention.storing_content(current.run.run_id, current.run.user):
                _refuse_secrets(whole_request(current.trajectory))
                draft = _draft(current, runs)
                _refuse_secrets(draft.workflow.model_dump(mode="json"))
                draft.evidence.keep()
        except (StorageError, ModelUnavailableError) as error:  # it may pass, so the run waits
            return {"error": str(error)}
        return current.found(
            draft.workflow.model_copy(
                update={
                    "since": current.run.started,
                    "policies": digests_of(draft.evidence.policies),
                }
            )
        )
    return current.remark(f"no workflow, as {attempt.error}")


def store_workflow(workflow: Workflow, store: BaseStore, run: Run) -> Iterator[Event]:
    """Add a workflow to its user's bank, as a new one, a new version, or one more run of one."""
    workflows = Workflows(store, run.user)
    old = workflows.get(workflow.id)
    if old and workflow.current.by == "model" and workflow.current.run_id == run.run_id:
        stored = workflows.change(old.id, partial(_revised, workflow)) or old
        what = "merged" if stored.current.number == old.current.number else "revised"
        yield Event(what, stored, f"it is at version {stored.current.number}")
    elif workflows.add(workflow):
        stored = workflows.get(workflow.id) or workflow
        if stored.standing == "active":
            yield Event("added", stored)
    else:
        yield Event("merged", workflow, "it has the same shape")
        return
    if workflow.standing == "pending":
        yield Event("pending", stored, workflow.why)


def _refuse_secrets(content: object) -> None:
    if secrets_in(content):
        raise NoWorkflowError("it holds a secret", "Keep the secret out of the request.")


def _draft(current: RunUnderCuration, runs: Sequence[TeamState]) -> Draft:
    """Return what a task gives: a workflow that is written or recorded, or one more run of one."""
    assert current.run.verdict
    if current.run.verdict.by == "model":
        raise NoWorkflowError("only a model has vouched for it", "Accept the run yourself.")
    if current.run.status != "done":
        raise NoWorkflowError("it did only part of the work", "Accept a run that does all of it.")
    team, run = current.deps.team, current.trajectory
    evidence = Evidence.of(runs, team)
    if run["route"] == REPLAY:
        return _replayed(current, evidence)
    corrected = [past for past in runs[:-1] if past["status"] != "needs_input"]
    if any(settings_of(past).journal(past["run_id"]).lasting() for past in corrected):
        raise NoWorkflowError(
            "a run that was corrected had done what cannot be undone",
            "Ask for the whole job in one request, and accept that run.",
        )
    if not current.state["describe"] or is_small(current.model):
        return _recorded(runs, evidence, team)
    try:
        return _writer(current, runs, evidence).write()
    except ModelUnavailableError:
        raise
    except (WritingFailedError, ModelError):
        # After a look-up, what the model could not write may be a condition that a recording loses.
        if all(call.acted for call in evidence.calls):
            with suppress(NoWorkflowError):
                return _recorded(runs, evidence, team)
        raise


def _recorded(runs: Sequence[TeamState], evidence: Evidence, team: TeamDeps) -> Draft:
    if len(runs) > 1:
        raise NoWorkflowError("it took a question or a correction", NEEDS_A_MODEL)
    return record(runs[0], evidence, team)


def _writer(current: RunUnderCuration, runs: Sequence[TeamState], evidence: Evidence) -> Writer:
    team, workflows = current.deps.team, Workflows(current.store, current.run.user)
    settings = settings_of(current.trajectory).model_copy(update={"memory": "dynamic"})
    settings = settings.model_copy(
        update=dict.fromkeys(("model", "agent_model"), current.model_name)
    )
    agents = {call.agent for call in evidence.calls}
    notes = notes_for_job(current.store, settings, team, agents, runs[0]["request"])
    tried = [workflows.get(run["replay"]["id"]) for run in runs if run["replay"]]
    near = [
        n.workflow
        for n in workflows.nearest(runs[0]["request"])
        if n.cosine >= MIN_COSINE_TO_REVISE
    ]
    saved = {workflow.id: workflow for workflow in [*filter(None, tried), *near]}
    is_correction = any(run["status"] != "needs_input" for run in runs[:-1])
    known = [
        Known(workflow, is_correction or bool(workflow.suspended_by or unknown_to(workflow, notes)))
        for workflow in list(saved.values())[:MAX_SAVED_SHOWN]
    ]
    scripts = [
        str(step["args"].get("code"))
        for run in runs
        for step in successful_calls(*run["handoffs"])
        if "calls" in step
    ]
    facts = [*(note.says for note in notes), *filter(None, [current.correction])]
    files = runs[0].get("near_files", [])  # a run of the first release lacks them
    return Writer(evidence, team, current.model, facts, known, scripts, files)


def _replayed(current: RunUnderCuration, evidence: Evidence) -> Draft:
    """Return what an accepted replay adds to its workflow: a sentence, and one more run."""
    run = current.trajectory
    assert run["replay"]
    if run["replay"].get("approval", {}).get("edits"):
        raise NoWorkflowError("a call was edited", "Edit the workflow, if that should stay so.")
    if Group(current.store, settings_of(run).group).repository.workflow(run["replay"]["id"]):
        raise NoWorkflowError("it replayed a shared one", "That stays as it was reviewed.")
    if Workflows(current.store, current.run.user).get(run["replay"]["id"]) is None:
        raise NoWorkflowError("the one that it replayed is gone", "Accept a run of the team.")
    workflow = Workflow.model_validate(run["replay"]["workflow"])
    names = {parameter.name for parameter in workflow.parameters}
    values = {name: value for name, value in run["replay"]["values"].items() if name in names}
    said = run["replay"].get("said", {})
    arguments = Arguments(evidence.starting_files(), current.deps.team.domain)
    wording = wording_of(
        run["request"], run["run_id"], workflow.parameters, values, said, arguments
    )
    shown = workflow.with_current(most_writes=evidence.writes, unproven="", run_id="")
    wordings = [] if run["replay"].get("by_name") else [wording]
    more = {"key": run["replay"]["id"], "wordings": wordings}
    return Draft(shown.model_copy(update=more), evidence.with_values(values, said))


def _revised(new: Workflow, old: Workflow) -> Workflow:
    """Return a stored workflow with what a model has made of one more run of its job."""
    if new.current.code != old.current.code:
        old = old.with_next(new.current).model_copy(
            update={"suspended_by": [], "policies": new.policies}
        )
    sources = [source for source in old.sources if source.run_id not in new.supersedes]
    revised = joined(old.model_copy(update={"sources": sources}), new)
    return revised.with_standing("pending", new.why) if new.standing == "pending" else revised
