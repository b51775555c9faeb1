"""A workflow at a glance."""

from typing import TYPE_CHECKING

from legomem.cli.output import one_line, show
from legomem.cli.progress import call_text

if TYPE_CHECKING:
    from legomem.memory.workflows import Parameter, Workflow, WorkflowStep


def show_workflow(workflow: "Workflow") -> None:
    show(workflow.text, "bold")
    rejected = f", as run {' and '.join(workflow.suspended_by)} was rejected"
    show(f"Workflow, {workflow.status}{rejected * bool(workflow.suspended_by)}")
    for parameter in workflow.parameters:
        show(f"  <{parameter.name}>: {_needs(parameter)}")
    for number, step in enumerate(workflow.steps, 1):
        show(f"{number}. {step.agent}: {call_text(vars(step))}", "cyan")
        if remarks := _remarks(step):
            show(f"   {remarks}", "dim")
    answer = "written by a model" if workflow.answer_judged else workflow.answer
    show(f"Answer: {answer or 'what the steps report'}")
    for pattern in list(dict.fromkeys(each.pattern for each in workflow.wordings))[1:]:
        show(f"Also asked as: {one_line(pattern)}")


def _needs(parameter: "Parameter") -> str:
    parts = [
        parameter.kind.replace("_", " "),
        f"({' '.join(parameter.endings)})" * bool(parameter.endings),
        f"with {'just ' * parameter.by_position}the columns {', '.join(parameter.columns)}"
        * bool(parameter.columns),
        f"{'not yet ' * (parameter.kind == 'text')}under {parameter.column}"
        * bool(parameter.column),
        f"in <{parameter.file}>" * bool(parameter.file),
        "in one row alone" * parameter.single,
    ]
    return " ".join(filter(None, parts))


def _remarks(step: "WorkflowStep") -> str:
    parts = [
        f"a model writes its {' and '.join(step.judged)}" * bool(step.judged),
        {"one": "must find one row", "some": "must find rows"}.get(step.rows, ""),
        "must change something" * step.changes,
    ]
    return "; ".join(filter(None, parts))
