"""Local models without tool calls: a JSON grammar holds each reply to one valid call."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from legomem.models.local.constraints import constrained, in_order
from legomem.models.local.guidance import guided
from legomem.models.prompt import Action, Call, OnDraft, Prompt, Reply, Schema, to_json
from legomem.models.request import send, tokens_used
from legomem.models.scene import Scene
from legomem.text import has_field

MAX_OUTPUT_TOKENS = 512
MAX_TEXT_CHARS = 1000
MAX_THINK_CHARS = 120
RETRY_TEMPERATURE = 0.7  # at 0, a retry tends to repeat the mistake
SEEDED_TEMPERATURE = 0.3
SEEDS_PER_RUN = 1000


@dataclass(frozen=True)
class GrammarModel:
    """A model behind llama.cpp's server, which is sent a grammar with each prompt."""

    name: str
    chat: BaseChatModel
    window: int
    can_see = False

    def prepare(self, prompt: Prompt, scene: Callable[[], Scene | None]) -> Prompt:
        """Add examples of the format, and narrow the choice to what the scene allows."""
        return guided(prompt, scene())

    def ask(self, prompt: Prompt, on_draft: OnDraft | None = None) -> Reply:
        """Ask for exactly one call."""
        seed = prompt.seed * SEEDS_PER_RUN + len(prompt.exchange.turns)
        sampling = {"temperature": _temperature(prompt), "seed": seed}
        body = {"json_schema": _grammar(prompt), "max_tokens": MAX_OUTPUT_TOKENS, **sampling}
        message = send(self.name, self.chat.bind(extra_body=body), _messages(prompt))
        tokens = tokens_used(prompt, message)
        try:
            reply = json.loads(message.text, strict=False)
        except json.JSONDecodeError:
            return Reply([], "it was too long and was cut off", *tokens)
        action = next(action for action in prompt.actions if action.name == reply["tool"])
        args = _without_idle_loop(reply["args"], action)
        call = Call(reply["tool"], args, reply.get("think", ""), reply.get("last", False))
        return Reply([call], "", *tokens)


def _without_idle_loop(args: dict[str, Any], action: Action) -> dict[str, Any]:
    """Drop a `for_each` that fills in nothing. Told of it, a small model only repeats the call."""
    if "for_each" in action.parameters.get("required", []):
        return args
    others = {name: value for name, value in args.items() if name != "for_each"}
    return args if has_field(others.values()) else others


def _temperature(prompt: Prompt) -> float:
    turns = prompt.exchange.turns
    if prompt.correction or (turns and turns[-1].failed):
        return RETRY_TEMPERATURE
    return SEEDED_TEMPERATURE if prompt.seed else 0


def _grammar(prompt: Prompt) -> Schema:
    """Return the schema of a reply: one call of an action that is possible and not unlikely."""

    def one_call(action: Action) -> Schema | None:
        args = constrained(action.parameters, prompt.choices, text={"$ref": "#/$defs/text"})
        if args is None or action.barred:
            return None
        fields: Schema = {"tool": {"const": action.name}, "args": args}
        if action.deliberate:
            fields = {"think": {"$ref": "#/$defs/think"}, **fields, "last": {"type": "boolean"}}
        return {"type": "object", "properties": fields, "required": list(fields)}

    possible = [(action, call) for action in prompt.actions if (call := one_call(action))]
    has_likely = any(action.deliberate and not action.unlikely for action, _ in possible)
    return {
        "anyOf": [call for action, call in possible if not (action.unlikely and has_likely)],
        "$defs": {
            "text": {"type": "string", "maxLength": MAX_TEXT_CHARS},
            "think": {"type": "string", "maxLength": MAX_THINK_CHARS},
        },
    }


def _messages(prompt: Prompt) -> list[BaseMessage]:
    """Write examples as earlier turns, the nearest last, which a small model imitates best."""
    actions = {action.name: action for action in prompt.actions}
    tools = "\n".join(map(_summary, prompt.actions))
    system = f"{prompt.instructions}\nReply with one tool call as JSON. Tools:\n{tools}"
    messages: list[BaseMessage] = [SystemMessage(f"{system}\n{prompt.background}".strip())]
    # A small model follows advice best where it reads as part of the task.
    task = replace(prompt.exchange, task=" ".join([prompt.exchange.task, *prompt.advice_lines]))
    for exchange in [*reversed(prompt.examples or prompt.format_examples), task]:
        messages.append(HumanMessage(exchange.task))
        for turn in exchange.turns:
            messages.append(AIMessage(_write(turn.call, actions.get(turn.call.name))))
            if turn.result:
                messages.append(HumanMessage(turn.result))
    if prompt.correction:
        messages.append(HumanMessage(prompt.correction))
    return messages


def _summary(action: Action) -> str:
    """Describe an action without its parameters, which a small model would then all fill in."""
    first_line, _, _ = action.description.partition("\n")
    return f"{action.name}: {first_line}"


def _write(call: Call, action: Action | None) -> str:
    fields = {"tool": call.name, "args": in_order(call.args, action.parameters if action else {})}
    if action and action.deliberate:
        return to_json({"think": call.think, **fields, "last": call.last})
    return to_json(fields)
