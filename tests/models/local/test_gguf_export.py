import json

import gguf
import numpy as np
import pytest
from safetensors.numpy import save_file

from legomem.models.local.catalogue import MODELS
from legomem.models.local.gguf_export import export_gguf

CONFIG = {
    "model_type": "granite",
    "hidden_size": 256,
    "intermediate_size": 256,
    "num_hidden_layers": 1,
    "vocab_size": 3,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 64,
    "rope_theta": 1e4,
    "rms_norm_eps": 1e-5,
    "bos_token_id": 2,
    "eos_token_id": 2,
    "attention_multiplier": 0.5,
    "embedding_multiplier": 12.0,
    "residual_multiplier": 0.25,
    "logits_scaling": 8.0,
}
TOKENIZER = {
    "model": {"vocab": {"a": 0, "b": 1}, "merges": [["a", "b"]]},
    "added_tokens": [{"id": 2, "content": "<end>", "special": True}],
}


def test_a_model_in_shards_is_converted_with_its_added_tokens_and_its_scales(tmp_path):
    settings = {
        "config": CONFIG,
        "tokenizer": TOKENIZER,
        "tokenizer_config": {"chat_template": "T"},
    }
    for name, content in settings.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    weights = np.random.default_rng(0).normal(size=(128, 256)).astype(np.float32)
    for shard, part in enumerate(["self_attn.v_proj", "mlp.up_proj"], 1):
        save_file(
            {f"model.layers.0.{part}.weight": weights}, tmp_path / f"model-{shard}.safetensors"
        )

    export_gguf(MODELS["granite"], tmp_path, tmp_path / "out.gguf")

    made = gguf.GGUFReader(tmp_path / "out.gguf")
    assert made.fields["tokenizer.ggml.tokens"].contents() == ["a", "b", "<end>"]
    assert made.fields["granite.logit_scale"].contents() == 8
    values, up = made.tensors
    assert (values.tensor_type.name, up.tensor_type.name) == ("Q6_K", "Q6_K")
    assert gguf.dequantize(values.data, values.tensor_type) == pytest.approx(weights, abs=0.15)
