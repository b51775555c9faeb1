"""Asking a model: within the budget, and again when its reply cannot be used."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, ValidationError

from legomem.errors import ModelError, Outage, explain
from legomem.models.chat import chat_model
from legomem.models.prompt import Action, Call, Prompt, Reply, to_json
from legomem.models.schemas import compact
from legomem.nodes.state import AgentState, Status, Update, settings_of

ATTEMPTS = 3
CORRECTION = "Your last reply could not be used: {problem}. Reply with a valid tool call."

Check = Callable[[Call], object]
"""Raises ValueError, with what is wrong, for a call that cannot be used."""


@dataclass
class Answer:
    calls: Sequence[Call] = ()
    problem: str = ""
    """Why there are no calls."""
    halt: Status | None = None
    """Set when the run cannot go on, rather than this one question."""
    outage: bool = False
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def update(self, state: AgentState) -> Update:
        spent: Update = {
            "model_calls": state["model_calls"] + self.model_calls,
            "input_tokens": state["input_tokens"] + self.input_tokens,
            "output_tokens": state["output_tokens"] + self.output_tokens,
        }
        ending = {"status": self.halt, "answer": self.problem, "outage": self.outage}
        return spent | ending | {"blameless": self.halt == "failed"} if self.halt else spent


def action(name: str, arguments: type[BaseModel], **options: object) -> Action:
    """An action whose description is the docstring of its arguments."""
    schema = compact(arguments.model_json_schema())
    return Action(name, schema.pop("description"), schema, **options)  # type: ignore[arg-type]


def consult(
    state: AgentState, model: str, prompt: Prompt, check: Check, attempts: int = ATTEMPTS
) -> Answer:
    """Ask on behalf of a run, within its budgets."""
    settings = settings_of(state)

    def exhausted(answer: Answer) -> str:
        spent = answer.update(state)
        if spent["model_calls"] >= settings.max_steps:
            return f"The run used its {settings.max_steps} model calls (max_steps)."
        if spent["input_tokens"] + spent["output_tokens"] >= settings.max_tokens:
            return f"The run used its {settings.max_tokens:,} tokens (max_tokens)."
        return ""

    return ask(model, prompt, check, exhausted, attempts)


def ask(
    model: str,
    prompt: Prompt,
    check: Check,
    exhausted: Callable[[Answer], str] = lambda _: "",
    attempts: int = ATTEMPTS,
) -> Answer:
    answer = Answer()
    for _ in range(attempts):
        if reason := exhausted(answer):
            return replace(answer, problem=reason, halt="out_of_budget")
        try:
            chat = chat_model(model)
            reply = chat.ask(prompt.within(chat.window))
        except ModelError as error:
            return replace(
                answer, problem=str(error), halt="failed", outage=isinstance(error, Outage)
            )
        answer.model_calls += 1
        answer.input_tokens += reply.input_tokens
        answer.output_tokens += reply.output_tokens
        problem = reply.problem or _problem(prompt, reply, check)
        if not problem:
            return replace(answer, calls=reply.calls)
        prompt = replace(prompt, correction=CORRECTION.format(problem=problem))
    return replace(
        answer, problem=f"The model gave no usable reply in {attempts} tries: {problem}."
    )


def _problem(prompt: Prompt, reply: Reply, check: Check) -> str:
    actions = {action.name: action for action in prompt.actions}
    for call in reply.calls:
        if call.name not in actions:
            return f"there is no tool {call.name!r}; the tools are {', '.join(actions)}"
        if reason := actions[call.name].barred:
            return f"{call.name} is not possible now, because {reason}"
        try:
            to_json([call.think, call.args]).encode()
            check(call)
        except UnicodeEncodeError:
            return "it held half of a character"
        except ValidationError as error:
            return f"{call.name} had bad arguments ({explain(error)})"
        except ValueError as error:
            return str(error)
    return ""
