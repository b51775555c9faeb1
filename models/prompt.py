"""What nodes say to any model, and what comes back.

Every question is a choice among typed actions. How that is put on the wire (native tool calls or
a JSON grammar) is the model's business.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Protocol

from typing_extensions import TypedDict

if TYPE_CHECKING:
    from legomem.models.scene import Scene

Schema = dict[str, Any]
Image = dict[str, Any]
"""One of LangChain's standard image blocks."""

ADVANCED: dict[str, Any] = {"x-advanced": True}
"""Marks a field of a schema that only a capable model is offered."""


class SavedReply(TypedDict):
    """A provider's reply as it came, with its reasoning and signatures, to be sent back whole."""

    message: dict[str, Any]
    """As LangChain's `message_to_dict` writes it."""
    correction: str
    """What the model was told was wrong with it. Empty for a reply that was acted on."""


@dataclass(frozen=True)
class Action:
    """Something that a model may call: a tool, or a move such as `plan`."""

    name: str
    description: str
    parameters: Schema
    deliberate: bool = False
    """Its calls also carry `think`, `last` and `caveat`."""
    barred: str = ""
    """Why it cannot be chosen just now. It stays listed, so that the prompt's start is stable."""
    unlikely: bool = False
    """A grammar leaves it out while another tool can be called. Other models may choose it."""
    advanced: bool = False
    """Only a capable model is offered it."""


@dataclass(frozen=True)
class Call:
    """A model's choice of an action, with its arguments."""

    name: str
    args: dict[str, Any]
    think: str = ""
    """The model's short reason for the call."""
    last: bool = False
    """If this call succeeds, the task is done."""
    caveat: str = ""
    """What the user should know about it, such as an assumption."""
    id: str = ""
    """The id that the provider gave it."""


@dataclass(frozen=True)
class Turn:
    """A call, and what the model was told came of it."""

    call: Call
    result: str = ""
    """Empty only in the closing turn of an example."""
    failed: bool = False
    replies: Sequence[SavedReply] = ()
    """Those that led to it: any that were corrected, then the one that holds it.

    Only the first of a reply's calls has them. A move that code made has none, and no `call.id`.
    """
    detail: str = ""
    """More on the result, for a capable model."""
    images: Sequence[Image] = ()
    """Those of the result, for a model that can see."""


@dataclass(frozen=True)
class Exchange:
    """A task with the turns so far: the live one, or a remembered example."""

    task: str
    turns: Sequence[Turn] = ()
    detail: str = ""
    """More on the task, for a capable model."""

    def text(self) -> str:
        """Write it out as a record."""
        lines = [self.task]
        for turn in self.turns:
            call = turn.call
            if call.think:
                lines.append(f"Think: {call.think}")
            mark = " (last)" if call.last else ""
            lines.append(f"Call: {call.name} {to_json(call.args)}{mark}")
            if turn.result:
                lines.append(f"Result: {turn.result}")
        return "\n".join(lines)


@dataclass(frozen=True)
class Prompt:
    """One question to a model. What changes least is sent first, so that prompt caches work."""

    instructions: str
    actions: Sequence[Action]
    exchange: Exchange
    examples: Sequence[Exchange] = ()
    """Remembered work, the most relevant first."""
    background: str = ""
    """What may not matter to the task. Before the examples, it distracts least."""
    correction: str = ""
    """What was wrong with the last reply."""
    rejected: Sequence[SavedReply] = ()
    """The replies to this very question that could not be used."""
    guidelines: str = ""
    """Further instructions, for a capable model."""
    takes_prose: bool = False
    """Whether a reply without a call is an answer."""
    images: Sequence[Image] = ()
    """Those of the request, for a model that can see."""
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """All valid values of each `x-choice` kind, for models that can be held to them."""
    format_examples: Sequence[Exchange] = ()
    """Fixed, and shown only where there are no examples, to a model that learns the format so."""
    advice: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Sentences that bear on the task, under the title of their source."""
    seed: int = 0
    """With any other than 0, a model that always gives its likeliest reply samples one."""

    @property
    def advice_lines(self) -> list[str]:
        """All the advice, without its titles."""
        return [line for lines in self.advice.values() for line in lines]

    def tokens(self) -> int:
        """Estimate its size."""
        parts = [self.instructions, self.guidelines, self.background, self.correction]
        parts += [self.exchange.text(), self.exchange.detail]
        parts += [turn.detail for turn in self.exchange.turns]
        parts += self.advice_lines
        parts += [example.text() for example in self.examples]
        parts += [action.description + to_json(action.parameters) for action in self.actions]
        return sum(map(count_tokens, parts))

    def within(self, tokens: int) -> "Prompt":
        """Shorten old results until it fits. The task and every call stay."""
        prompt, turns = self, list(self.exchange.turns)
        for position, turn in enumerate(turns[:-1]):
            if prompt.tokens() <= tokens:
                break
            if len(turn.result) > 200:
                short = f"{turn.result[:120]} ... (cut to save room; refer to it by its name)"
                turns[position] = replace(turn, result=short, detail="", images=())
                prompt = replace(self, exchange=replace(self.exchange, turns=tuple(turns)))
        return prompt


@dataclass(frozen=True)
class Reply:
    """A model's calls or its prose, and what they cost."""

    calls: Sequence[Call]
    problem: str = ""
    """Why the reply could not be read as calls."""
    input_tokens: int = 0
    output_tokens: int = 0
    text: str = ""
    """What it wrote besides its calls."""
    message: dict[str, Any] | None = None
    """The provider's reply for a `SavedReply`, if the provider may want it back."""


OnDraft = Callable[[Reply], None]
"""Is shown a reply as far as it has come, each time that it grows."""


class ChatModel(Protocol):
    """Any model, as the nodes see it."""

    @property
    def window(self) -> int:
        """How many tokens a prompt may have."""

    @property
    def can_see(self) -> bool:
        """Whether it takes images."""
        return False

    def prepare(self, prompt: Prompt, scene: "Callable[[], Scene | None]") -> Prompt:
        """Add what this kind of model needs to a prompt. A capable one needs nothing."""
        return prompt

    def ask(self, prompt: Prompt, on_draft: OnDraft | None = None) -> Reply:
        """Put a prompt to the model, and stream its reply if it can and `on_draft` is given.

        Raises `ModelError` if it cannot be asked.
        """


def count_tokens(text: str) -> int:
    """Estimate tokens with no tokenizer. Counting bytes keeps it safe outside Latin scripts."""
    return len(text.encode(errors="replace")) * 2 // 7


def is_advanced_field(schema: Schema | bool) -> bool:
    """Tell whether a field's schema has the mark `ADVANCED`."""
    return isinstance(schema, dict) and ADVANCED.items() <= schema.items()


def is_storable(text: str) -> bool:
    """Tell whether a text has no NUL, which PostgreSQL refuses, and no half of a character."""
    return not re.search(r"[\x00\ud800-\udfff]", text)


def to_json(value: Any) -> str:
    """Write JSON with its letters unescaped, which takes fewer tokens."""
    return json.dumps(value, ensure_ascii=False)
