"""Writes this release's samples: `python -m tests.formats.make FOLDER`."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from legomem import Context, build_curator, build_team
from legomem.graph.storage import shared_store
from legomem.memory.exchange import exported
from legomem.memory.shelf import shelf_of
from legomem.nodes.context import Settings
from tests.openai_server import KEY, OpenAIServer
from tests.replies import call, finish, note, plan, remember, sort

FACT, SKILL = "My notes are for the night shift.", "End a note with a full stop."


def relative(context, resolve=Settings.resolve):
    """So that the samples can be used from any folder."""
    return resolve(context).model_copy(update={"workspace": "files"})


def main(folder):
    (folder / "files").mkdir(parents=True)
    os.chdir(folder)
    Path("files/log.txt").write_text("first\n")
    model = OpenAIServer()
    os.environ.update(LEGOMEM_HOME="home", LEGOMEM_EMBEDDINGS="openai:words")
    os.environ.update(OPENAI_BASE_URL=model.url, OPENAI_API_KEY=KEY)

    def run(request, replies, verdict=None, curation=()):
        model.script(*replies, *curation)
        context = Context(workspace="files", starter=False, timezone="UTC", model="openai:m")
        with patch.object(Settings, "resolve", relative):
            out = build_team().invoke({"messages": [("user", request)]}, context=context)
        if verdict:
            build_curator().invoke({"verdicts": [verdict | {"run_id": out["run_id"]}]})

    run('Jot "owl" in owl.txt', note("owl.txt", "owl"), {"ok": True}, CURATED)
    run("Write a note", note(), {"ok": False, "why": f"{FACT} {SKILL}"}, CORRECTED)
    added = call("write_text", path="log.txt", text="second", append=True)
    run('Append "second" to log.txt', [plan(("system", "Append it.")), added, finish()])
    run("Write a late note", [*note("late.txt")[:1], 403])
    assert not (model.replies or model.refusals)

    Path("export.jsonl").write_text("".join(exported(shelf_of(shared_store(), "me"))))
    for name in ("bank.sqlite", "checkpoints.sqlite"):
        with closing(sqlite3.connect(f"home/{name}")) as database:
            database.execute("VACUUM INTO ?", [name])
    shutil.move("home/journal", "journal")
    shutil.rmtree("home")


CURATED = [remember("Write a word in a text file.")]
CORRECTED = [sort("task", "rule", "task"), ("blame", {"step": 1}), ("add", {"note": SKILL})]

if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
