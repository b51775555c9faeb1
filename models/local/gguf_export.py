"""Convert a model's safetensors weights to the GGUF file that llama.cpp runs, without torch."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy the bfloat16 that the weights are stored in)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tqdm import tqdm

from legomem.models.local.catalogue import EmbeddedModel
from legomem.models.local.quantize import q6_k

Q6_K = gguf.GGMLQuantizationType.Q6_K
CONTROL = gguf.TokenType.CONTROL
USER_DEFINED = gguf.TokenType.USER_DEFINED


def export_gguf(model: EmbeddedModel, source: Path, target: Path) -> None:
    """Write the Llama-style model in the folder `source` to `target`."""
    config = json.loads((source / "config.json").read_text(encoding="utf-8"))
    writer = gguf.GGUFWriter(target, config["model_type"])
    _add_architecture(writer, config)
    _add_tokenizer(writer, model, source, config)
    _add_tensors(writer, source, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_architecture(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _add_tokenizer(
    writer: gguf.GGUFWriter, model: EmbeddedModel, source: Path, config: dict[str, Any]
) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))
    chat = json.loads((source / "tokenizer_config.json").read_text(encoding="utf-8"))
    added = tokenizer["added_tokens"]
    vocabulary = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    kinds = {token["content"]: CONTROL if token["special"] else USER_DEFINED for token in added}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(model.pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(model.chat_template or chat["chat_template"])


def _add_tensors(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for key, tensor in tqdm(_tensors(source), desc="Converting the model", unit=" tensors"):
        if key.endswith("q_proj.weight"):
            tensor = _interleave(tensor, config["num_attention_heads"])
        elif key.endswith("k_proj.weight"):
            tensor = _interleave(tensor, config["num_key_value_heads"])
        name = names.get_name(key, try_suffixes=(".weight",))
        if name is None:
            raise ValueError(f"{key} is not a tensor of a Llama-style model")
        if tensor.ndim == 1:
            writer.add_tensor(name, tensor)
        else:  # at 4 bits, SmolLM3 mixes up the calls of its examples
            writer.add_tensor(name, q6_k(tensor), raw_dtype=Q6_K)


def _tensors(source: Path) -> Iterator[tuple[str, NDArray[np.float32]]]:
    for shard in sorted(source.glob("model*.safetensors")):
        with safe_open(shard, framework="np") as weights:
            for key in weights.keys():  # noqa: SIM118  (it is no mapping)
                yield key, weights.get_tensor(key).astype(np.float32)


def _interleave(rows: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """Reorder each attention head's rows for llama.cpp's rotary embedding.

    Transformers rotates the two halves of each head; llama.cpp rotates adjacent pairs.
    """
    halves = rows.reshape(heads, 2, -1, rows.shape[1])
    return halves.swapaxes(1, 2).reshape(rows.shape)
