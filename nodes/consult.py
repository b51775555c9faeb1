"""Asking a model: within the budget, and again when its reply cannot be used."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, ValidationError

from legomem.errors import explain
from legomem.models.chat import chat_model
from legomem.models.prompt import Action, Call, Prompt, Reply, is_storable, to_json
from legomem.models.schemas import schema_of
from legomem.nodes.state import TeamState, Update, settings_of

ATTEMPTS = 3
CORRECTION = "Your last reply could not be used: {problem}. Reply with a valid tool call."

Check = Callable[[Call], object]
"""Raises ValueError, with what is wrong, for a call that cannot be used."""


@dataclass
class Answer:
    calls: Sequence[Call] = ()
    problem: str = ""
    """Why there are no calls."""
    out_of_budget: bool = False
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def update(self, state: TeamState) -> Update:
        spent: Update = {
            "model_calls": state["model_calls"] + self.model_calls,
            "input_tokens": state["input_tokens"] + self.input_tokens,
            "output_tokens": state["output_tokens"] + self.output_tokens,
        }
        ending = {"status": "out_of_budget", "answer": self.problem}
        return spent | ending if self.out_of_budget else spent


def action(name: str, arguments: type[BaseModel], **options: object) -> Action:
    """An action whose description is the docstring of its arguments."""
    schema = copy.deepcopy(schema_of(arguments))
    return Action(name, schema.pop("description"), schema, **options)  # type: ignore[arg-type]


def consult(
    state: TeamState, model: str, prompt: Prompt, check: Check, attempts: int = ATTEMPTS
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
    """Raises `ModelError` if the model cannot be asked."""
    answer = Answer()
    for _ in range(attempts):
        if reason := exhausted(answer):
            return replace(answer, problem=reason, out_of_budget=True)
        chat = chat_model(model)
        reply = chat.ask(prompt.within(chat.window))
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
        written = to_json([call.think, call.args])
        if not is_storable(written) or "\\u0000" in written.replace("\\\\", ""):
            return "it held a NUL or half of a character"
        try:
            check(call)
        except ValidationError as error:
            return f"{call.name} had bad arguments ({explain(error)})"
        except ValueError as error:
            return str(error)
    return ""
