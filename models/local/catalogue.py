"""The models that can be embedded by name, and what converting each of them needs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EmbeddedModel:
    """A model on the hub, as safetensors, that is converted on first use."""

    repository: str
    download_gb: float
    pre_tokenizer: str
    """llama.cpp's name for how its tokenizer splits text."""
    chat_template: str = ""
    """In place of its own, for turns of plain text."""

    @property
    def name(self) -> str:
        """The model's name, without its publisher's."""
        return self.repository.partition("/")[2]


# Its own template puts today's date before the prompt, and needs a tag that llama.cpp lacks.
_SMOLLM3_WITHOUT_THINKING = r"""
{%- set thought = '<think>\n\n</think>\n' -%}
{%- set opening = {
    'system': '## Metadata\n\nReasoning Mode: /no_think\n\n## Custom Instructions\n\n',
    'assistant': thought,
    'user': '',
} -%}
{%- for message in messages -%}
    {{- '<|im_start|>' + message.role + '\n' + opening.get(message.role, '') -}}
    {{- message.content + '<|im_end|>\n' -}}
{%- endfor -%}
{%- if add_generation_prompt -%}
    {{- '<|im_start|>assistant\n' + thought -}}
{%- endif -%}
"""

MODELS = {
    "smollm2": EmbeddedModel("HuggingFaceTB/SmolLM2-1.7B-Instruct", 3.4, "smollm"),
    "smollm3": EmbeddedModel(
        "HuggingFaceTB/SmolLM3-3B", 6.2, "smaug-bpe", _SMOLLM3_WITHOUT_THINKING
    ),
    "granite": EmbeddedModel("ibm-granite/granite-3.3-2b-instruct", 5.1, "refact"),
}
DEFAULT = "smollm3"
