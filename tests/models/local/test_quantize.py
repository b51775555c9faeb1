import gguf
import numpy as np

from legomem.models.local.quantize import q6_k


def test_llama_cpps_reader_gets_the_weights_back_closer_than_from_q5_0():
    weights = np.random.default_rng(0).normal(0, 0.05, (300, 512)).astype(np.float32)
    weights[0] = 0
    kinds = gguf.GGMLQuantizationType
    ours = gguf.dequantize(q6_k(weights), kinds.Q6_K)
    plain = gguf.dequantize(gguf.quantize(weights, kinds.Q5_0), kinds.Q5_0)
    assert not ours[0].any()
    assert np.std(ours - weights) < 0.5 * np.std(plain - weights)
