"""A real `langgraph dev` on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(sys.executable).parent
QUIET = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true"}


@contextmanager
def dev_server(config, folder, **environment):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # A copy, so that the developer's .env and server state are left alone.
    copy = json.loads((ROOT / config).read_text().replace('"./', f'"{ROOT}/'))
    (folder / "langgraph.json").write_text(json.dumps(copy))
    (folder / ".env").touch()
    ours = ("LEGOMEM_", "OPENAI_", "LANGSMITH_")
    inherited = {k: v for k, v in os.environ.items() if not (environment and k.startswith(ours))}
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(
            [PROGRAMS / "langgraph", "dev", "--no-browser", "--no-reload", "--port", str(port)],
            cwd=folder,
            env=inherited | QUIET | environment,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + 180
        while not is_up(port):
            assert server.poll() is None, (folder / "log").read_text()
            assert time.monotonic() < deadline, (folder / "log").read_text()
            time.sleep(0.3)
        yield f"http://127.0.0.1:{port}"
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def is_up(port):
    try:
        return httpx.get(f"http://127.0.0.1:{port}/ok", trust_env=False).is_success
    except httpx.TransportError:
        return False
