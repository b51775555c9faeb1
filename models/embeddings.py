"""Embedding models by name. Nothing is loaded until a text is embedded."""

import functools
import threading
from typing import TYPE_CHECKING

from langchain_core.embeddings import Embeddings

from legomem.errors import ModelError
from legomem.models.clients import openai_key, openai_url, timeout
from legomem.settings import DEFAULT_EMBEDDING_MODEL, disable_onnx_telemetry, model_cache, setting

if TYPE_CHECKING:
    from fastembed import TextEmbedding
    from langchain_openai import OpenAIEmbeddings

LOCAL_MODELS = {
    "local": DEFAULT_EMBEDDING_MODEL,
    "multilingual": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
DEFAULT_DIMENSIONS = 384
LOCAL_BATCH_SIZE = 16
TEXTS_PER_REQUEST = 100  # the most that Gemini takes
MAX_TEXT_CHARS = 8000
_loading = threading.Lock()


class NamedEmbeddings(Embeddings):
    """The embedding model that `local`, `multilingual` or `openai:MODEL` names.

    The default is `LEGOMEM_EMBEDDINGS`, else `local`.
    """

    def __init__(self, name: str = "") -> None:
        name = name or setting("LEGOMEM_EMBEDDINGS", "local")
        if name not in LOCAL_MODELS and not name.startswith(("openai:", "text-embedding-")):
            raise ModelError(
                f"{name!r} names no embedding model. Write local, multilingual or openai:MODEL."
            )
        self.name = name
        self.model = LOCAL_MODELS.get(name) or name.removeprefix("openai:")

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        """Embed texts, loading a local model on first use."""
        if self.name in LOCAL_MODELS:
            with _loading:
                model = _local_model(self.model)
            return [vector.tolist() for vector in model.embed(texts, batch_size=LOCAL_BATCH_SIZE)]
        return _ask_openai(self.model, texts)

    def embed_query(self, text: str) -> list[float]:
        """Embed a query just as a document."""
        return self.embed_documents([text])[0]


@functools.cache
def _local_model(name: str) -> "TextEmbedding":
    disable_onnx_telemetry()
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    if all(known["model"] != name for known in TextEmbedding.list_supported_models()):
        TextEmbedding.add_custom_model(  # fastembed lacks the default model under this name
            name,
            PoolingType.MEAN,
            normalization=True,
            sources=ModelSource(hf=name),
            dim=DEFAULT_DIMENSIONS,
        )
    try:
        # One thread: idle ONNX threads spin, and would slow the chat model beside them.
        return TextEmbedding(name, cache_dir=str(model_cache() / "embeddings"), threads=1)
    except (OSError, ValueError) as error:
        raise ModelError(f"The embedding model {name} could not be fetched: {error}") from error


@functools.lru_cache(maxsize=8)
def _openai_client(model: str, key: str, url: str, seconds: int) -> "OpenAIEmbeddings":
    """Return the client for these settings. A new one loads all certificates and reconnects."""
    from langchain_openai import OpenAIEmbeddings
    from pydantic import SecretStr

    return OpenAIEmbeddings(
        model=model,
        api_key=SecretStr(key),
        base_url=url,
        max_retries=0,
        timeout=seconds,
        # Otherwise a tokenizer is downloaded, and other servers are sent token ids.
        check_embedding_ctx_length=False,
    )


def _ask_openai(model: str, texts: list[str]) -> list[list[float]]:
    from legomem.models.failures import Recipient
    from legomem.models.providers import OPENAI
    from legomem.models.request import with_retries

    client = _openai_client(model, openai_key(), openai_url(), timeout())
    inputs = [text[:MAX_TEXT_CHARS] or " " for text in texts]
    vectors = []
    for start in range(0, len(inputs), TEXTS_PER_REQUEST):
        batch = inputs[start : start + TEXTS_PER_REQUEST]
        request = functools.partial(client.embed_documents, batch)
        vectors += with_retries(Recipient(model, OPENAI), request)
    return vectors
