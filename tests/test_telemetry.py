"""That ONNX Runtime does not start its telemetry, which would leave a device id in the cache."""

import os
import subprocess
import sys

import pytest

OCR = "from legomem.tools.office.pdf.ocr import _engine; _engine()"
EMBEDDINGS = """
import contextlib
from legomem.errors import ModelError
from legomem.models.embeddings import NamedEmbeddings
with contextlib.suppress(ModelError):  # the runtime is loaded before the model is missed
    NamedEmbeddings("local").embed_query("a")
"""


@pytest.mark.parametrize("code", [OCR, EMBEDDINGS], ids=["ocr", "embeddings"])
def test_no_device_id_is_made(tmp_path, code):
    environment = {"PATH": os.environ["PATH"], "HF_HUB_OFFLINE": "1"}
    environment |= {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert list(tmp_path.rglob(".onnxruntime")) == []
