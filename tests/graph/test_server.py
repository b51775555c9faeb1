"""The graphs under a real `langgraph dev`, sharing their data with the command line."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_sync_client

from tests.replies import finish, note, remember

CONFIG = Path(__file__).parents[2] / "langgraph.json"
PROGRAMS = Path(sys.executable).parent


@pytest.fixture
def client(model, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # A copy, so that the developer's .env and server state are left alone.
    (tmp_path / "langgraph.json").write_bytes(CONFIG.read_bytes())
    (tmp_path / ".env").touch()
    quiet = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true"}
    with (tmp_path / "log").open("w") as log:
        server = subprocess.Popen(
            [PROGRAMS / "langgraph", "dev", "--no-browser", "--no-reload", "--port", str(port)],
            cwd=tmp_path,
            env=os.environ | quiet,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + 180
        while not is_up(port):
            assert server.poll() is None, (tmp_path / "log").read_text()
            assert time.monotonic() < deadline, (tmp_path / "log").read_text()
            time.sleep(0.3)
        yield get_sync_client(url=f"http://127.0.0.1:{port}", api_key=None)
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def is_up(port):
    try:
        return httpx.get(f"http://127.0.0.1:{port}/ok", trust_env=False).is_success
    except httpx.TransportError:
        return False


def command(*args):
    return subprocess.run([PROGRAMS / "legomem", *args], check=True, capture_output=True).stdout


def test_run_accept_curate_and_recall(client, model, home):
    def run(graph, given, **options):
        return client.runs.wait(client.threads.create()["thread_id"], graph, input=given, **options)

    model.script(*note("zebra.txt"))
    first = run("team", {"messages": [{"role": "user", "content": "Jot down the zebra count"}]})
    assert first["status"] == "done"
    assert f"legomem runs accept {first['run_id']}" in first["messages"][-1]["content"]
    assert len(list(home.glob("samples/*/zebra.txt"))) == 1

    command("runs", "accept", first["run_id"])
    model.script(remember("Write a count in a text file."))
    added = {memory["id"] for memory in run("curator", {})["added"]}
    assert len(added) == 3  # a task, its subtask and a workflow

    model.script(finish())
    again = {"messages": [{"role": "user", "content": "Jot down the giraffe count"}]}
    second = run("team", again, context={"task_memories": 1})
    assert [hit["id"] in added for hit in second["memories"]] == [True]
    assert "Request: Jot down the zebra count" in model.requests[-1].text
    assert {memory["id"] for memory in json.loads(command("memory", "list", "--json"))} == added

    (assistant,) = client.assistants.search(graph_id="team")
    shown = client.assistants.get_schemas(assistant["assistant_id"])["context_schema"]["properties"]
    assert shown.keys() >= {"memory", "placement", "think", "subtask_memories", "agent_model"}
