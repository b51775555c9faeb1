"""A capable model writes a run as a program, and is told what admission has against it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from legomem.errors import ToolError
from legomem.memory.workflow import Workflow
from legomem.memory.workflow_parts import SLOT, Version, Wording
from legomem.models.chat import Model
from legomem.models.prompt import Call, Exchange, Prompt
from legomem.nodes import briefing
from legomem.nodes.dependencies import TeamDeps
from legomem.nodes.model_calls import action, ask
from legomem.nodes.programs.judgement import Question
from legomem.nodes.programs.source import Program
from legomem.nodes.replay import dossier, prompts
from legomem.nodes.replay.admission.comparison import differences
from legomem.nodes.replay.admission.evidence import Draft, Evidence, NoWorkflowError
from legomem.nodes.replay.admission.grounding import grounded
from legomem.nodes.replay.admission.trial import Judge, Outcome, try_on
from legomem.nodes.replay.admission.verify import Findings, admit, borne_out, version_of
from legomem.nodes.replay.arguments import Arguments
from legomem.nodes.replay.quotes import require_quoted
from legomem.nodes.replay.sentences import wording_of
from legomem.tools.runtime.blobs import digest

TRIES = 4
MAX_SENTENCES = 6
MAX_JUDGEMENTS = 200
HELD = "it will wait for the user's review."
UNTESTED = "its first replay will need the user's approval."


class WritingFailedError(NoWorkflowError):
    """No program that the model wrote has passed."""


@dataclass(frozen=True)
class Known:
    """A saved workflow that may be of the same job."""

    workflow: Workflow
    was_corrected: bool
    """Whether the user has objected to it or said something new since its runs."""


@dataclass
class Writer:
    """One attempt to make a workflow of an accepted task."""

    evidence: Evidence
    team: TeamDeps
    model: Model
    facts: Sequence[str]
    saved: Sequence[Known]
    scripts: Sequence[str]
    """The code that the team ran on the way."""
    files: Sequence[str]
    """What the team was told of the files, such as the columns that a write alone does not show."""
    _best: Draft | None = None
    _questioned: set[str] = field(default_factory=set)

    def write(self) -> Draft:
        """Return the first program that passes, or the last that needs only a person's eye."""
        actions = [
            action("save_workflow", prompts.SaveWorkflow),
            action("no_workflow", prompts.NoWorkflowPossible),
        ]
        task = briefing.join(
            briefing.section("Files", self.files),
            dossier.of_run(self.evidence, self.facts, self.scripts, self.model),
            self._saved_text(),
        )
        tools = dossier.of_tools(self.team, self.evidence.calls)
        prompt = Prompt(prompts.WRITING, actions, Exchange(task), background=tools)
        answer = ask(self.model, prompt, self._check, attempts=TRIES)
        if answer.calls and answer.calls[0].name == "no_workflow":
            raise NoWorkflowError(**prompts.NoWorkflowPossible(**answer.calls[0].args).model_dump())
        if self._best is None:
            why = " ".join(answer.problem.partition(": ")[2].split())[:400]
            remedy = "Accept another run of the job, or curate with a stronger model."
            raise WritingFailedError(f"no program passed in {TRIES} tries: {why}", remedy)
        return self._best

    def _saved_text(self) -> str:
        if not self.saved:
            return ""
        texts = [f"{known.workflow.name}:\n{known.workflow.current.code}" for known in self.saved]
        corrected = prompts.SUPERSEDING if any(known.was_corrected for known in self.saved) else ""
        return briefing.join(
            briefing.section("Saved workflows", texts), prompts.REVISING, corrected
        )

    def _check(self, call: Call) -> None:
        """Raise ValueError with what the model must mend, or confirm by sending it again."""
        if call.name == "no_workflow":
            prompts.NoWorkflowPossible.model_validate(call.args)
            return
        written = prompts.SaveWorkflow.model_validate(call.args)
        try:
            draft, findings = self._tried(written)
        except ToolError as error:
            raise ValueError(str(error).rstrip(".")) from error
        if findings.faults and not findings.unrecorded:
            raise ValueError(briefing.join(*findings.faults).rstrip("."))
        self._best = draft
        if (
            not (findings.faults or findings.doubts)
            or draft.workflow.current.code in self._questioned
        ):
            return
        self._questioned.add(draft.workflow.current.code)
        lacking = briefing.section("The record has no answer for", findings.unrecorded[:5])
        outcome = HELD if findings.doubts else UNTESTED
        problems = [lacking, *findings.faults, *findings.doubts]
        raise ValueError(briefing.join(*problems, prompts.INSIST.format(outcome=outcome)[:-1]))

    def _tried(self, written: prompts.SaveWorkflow) -> tuple[Draft, Findings]:
        version = version_of(written.code, self.team)
        version.run_id, version.ignored = self.evidence.run_id, written.ignored
        arguments = Arguments(self.evidence.starting_files(), self.team.domain)
        values = arguments.checked(version.parameters, {v.name: v.value for v in written.values})
        said = {value.name: value.quote for value in written.values}
        request = self.evidence.request
        require_quoted(
            version.parameters,
            values,
            said,
            briefing.join(self.evidence.system_text, request),
            self.evidence.clock,
        )
        evidence = self.evidence.with_values(values, said)

        old = self._revised(written.revises)
        known = [*self.facts, *([old.workflow.current.code] if old else [])]
        findings, outcome = admit(version, evidence, self.team, self._judging(evidence), known)
        trials, superseded = [(evidence, outcome)], set[str]()
        if old and not findings.faults:
            superseded = self._try_earlier(version, old, trials, findings)
        version = borne_out(version, trials, self.team)
        version.parameters = grounded(version.parameters, evidence, arguments)
        wording = wording_of(request, evidence.run_id, version.parameters, values, said, arguments)
        wordings = [wording, *_invented(wording, written.sentences)]
        name = Program(version.code, self.team.agents).function.name
        workflow = Workflow.of(version, name, digest(version.code.encode())[:16], wordings)
        if old:
            workflow = _as_revision(workflow, old.workflow, superseded)
        if reasons := [*filter(None, [written.concern]), *findings.doubts]:
            workflow = workflow.with_standing("pending", " ".join(reasons))
        return Draft(workflow, evidence), findings

    def _revised(self, name: str) -> Known | None:
        for known in self.saved:
            if known.workflow.name == name:
                return known
        if name:
            raise ValueError(f"there is no saved workflow {name}; leave revises empty")
        return None

    def _try_earlier(
        self,
        version: Version,
        old: Known,
        trials: list[tuple[Evidence, Outcome]],
        findings: Findings,
    ) -> set[str]:
        """Try a revision on its workflow's earlier runs. Return those that it supersedes."""
        superseded = set()
        for earlier in Evidence.kept_for(old.workflow, self.evidence.settings["user"]):
            if earlier.run_id == self.evidence.run_id:
                continue
            outcome = try_on(earlier, earlier.job(version, self.team), self._judging(earlier))
            different = differences(earlier, outcome, self.team)
            if not different or outcome.unrecorded:
                trials.append((earlier, outcome))
            elif old.was_corrected or self._was_edited_away(old.workflow, earlier):
                superseded.add(earlier.run_id)
            else:
                findings.faults += [f"On the earlier request {earlier.request!r}:", *different]
        return superseded

    def _was_edited_away(self, workflow: Workflow, earlier: Evidence) -> bool:
        """Tell whether the user's own version no longer does an earlier run."""
        if all(version.by != "user" for version in workflow.versions):
            return False
        job = earlier.job(workflow.current, self.team)
        return bool(try_on(earlier, job, self._judging(earlier)).error)

    def _judging(self, evidence: Evidence) -> Judge:
        """Return what answers a program's questions as the accepted run has answered them."""

        def judge(question: Question) -> dict[str, object]:
            if len(evidence.judgements) >= MAX_JUDGEMENTS:
                raise ToolError(f"A program is tested with at most {MAX_JUDGEMENTS} judgements.")
            prompt = question.prompt(self.model, dossier.of_effects(evidence, self.model))
            answer = ask(self.model, prompt, question.answer_in)
            if not answer.calls:
                raise ToolError(answer.problem)
            return question.answer_in(answer.calls[0])

        return judge


def _invented(taught: Wording, sentences: Sequence[str]) -> list[Wording]:
    """Return a model's further sentences that have the same slots as the user's."""
    return [
        taught.model_copy(update={"pattern": sentence, "is_invented": True})
        for sentence in sentences[:MAX_SENTENCES]
        if taught.is_sentence
        and not taught.implied
        and set(SLOT.findall(sentence)) == taught.example.keys()
    ]


def _as_revision(new: Workflow, old: Workflow, superseded: set[str]) -> Workflow:
    """Give a workflow the id of the one that it revises, and name the runs that it replaces."""
    return new.model_copy(
        update={"key": old.id, "name": old.name, "supersedes": sorted(superseded)}
    )
