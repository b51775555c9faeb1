"""One request to a LangChain chat model, with its failures put into a sentence."""

from collections.abc import Sequence
from typing import Any

import openai
from langchain_core import exceptions
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable
from langgraph.constants import TAG_NOSTREAM

from legomem.errors import ModelError, Outage
from legomem.models.prompt import Prompt, count_tokens, to_json

# The provider's own message is left out for a refused key, because it quotes part of the key.
_REMEDIES = {
    (exceptions.ModelAuthenticationError, openai.AuthenticationError): (
        "refused the API key: check it (for OpenAI, OPENAI_API_KEY)"
    ),
    (exceptions.ModelTimeoutError, openai.APITimeoutError): (
        "did not answer in time, even when retried: raise LEGOMEM_TIMEOUT"
    ),
    (exceptions.ModelConnectionError, openai.APIConnectionError): (
        "could not be reached: check the network and the server's address"
    ),
}
_OUTAGE_STATUSES = {402, 403, 404, 408, 429, 502, 503, 504, 529}


def send(name: str, model: Runnable[Any, AIMessage], messages: Sequence[BaseMessage]) -> AIMessage:
    try:
        # The tag keeps raw tool calls out of the chat that Studio shows.
        return model.invoke(messages, {"tags": [TAG_NOSTREAM]})
    except Exception as error:  # each provider has exception classes of its own
        raise failure(name, error) from error


def failure(name: str, error: Exception) -> ModelError:
    for kind, remedy in _REMEDIES.items():
        if isinstance(error, kind):
            return Outage(f"The model {name} {remedy}.")
    if isinstance(error, exceptions.ContextOverflowError):
        return ModelError(
            f"The model {name} cannot take this much text: lower LEGOMEM_CONTEXT_TOKENS."
        )
    problem = Outage if getattr(error, "status_code", 0) in _OUTAGE_STATUSES else ModelError
    return problem(f"The model {name} failed: {' '.join(str(error).split())[:300]}")


def tokens_used(prompt: Prompt, message: AIMessage) -> tuple[int, int]:
    """Input and output, estimated where the server does not count, so that budgets still hold."""
    if usage := message.usage_metadata:
        return usage["input_tokens"], usage["output_tokens"]
    return prompt.tokens(), count_tokens(message.text + to_json(message.tool_calls))
