"""Writes the samples of today's code: `python -m tests.formats.make FOLDER`. It needs Dovecot.

Stored samples are never made anew. This script wrote `v2`, and as of commit bf66a0d the two `v1`.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from legomem import Context, Workflows, build_curator, build_team
from legomem.graph.storage import shared_store
from legomem.memory.lifecycle.exchange import exported
from legomem.memory.repository import repository_of
from legomem.nodes.context import Settings
from legomem.tools.office.samples import write_files
from tests.formats import jobs
from tests.nodes.replay.jobs import LEDGER, REMINDING, steps
from tests.openai_server import KEY, OpenAIServer
from tests.replies import call, keep, note, program, remember, rule


def relative(context, domain, resolve=Settings.resolve):
    """So that the samples can be used from any folder."""
    return resolve(context, domain).model_copy(update={"workspace": "files"})


def run(model, request, replies, verdict=None, *, agents=None, thread=None, **options):
    model.script(*replies)
    fixed = {"workspace": "files", "starter": False, "timezone": "UTC", "model": "openai:m"}
    config = thread and {"configurable": {"thread_id": thread}}
    with patch.object(Settings, "resolve", relative):
        out = build_team(agents=agents).invoke(
            {"messages": [("user", request)]}, config, context=Context(**fixed, **options)
        )
    if verdict:
        build_curator(agents=agents).invoke({"verdicts": [verdict | {"run_id": out["run_id"]}]})
    return out


def record(model):
    """A written workflow and a group's copy, a note, a script that waits, an IMAP receipt."""
    write_files(Path("files"), {"ledger.xlsx": LEDGER})
    written = program(jobs.LATE, {"ledger": "ledger.xlsx", "days": 30, "target": "late.txt"})
    name, described = remember("Read a ledger.", "List who is late.")
    curated = [(name, described | {"paraphrases": ["Who has not paid yet?"]}), written]
    run(model, jobs.REMIND, [*REMINDING, *curated], {"ok": True}, now=jobs.NOW)
    copy = legomem("memory", "promote", Workflows().list()[0]["id"], "--json")
    legomem("memory", "review", "--group=everyone", "--accept", json.loads(copy)["id"])

    kept = keep(rule(jobs.RULE, jobs.SCOPE, jobs.QUOTE))
    complaint = {"ok": False, "why": f"That is wrong: {jobs.QUOTE}."}
    run(model, "Write payment reminders", [*note(), kept], complaint, replay=False)

    agents = jobs.with_a_bank([])
    run(model, "Pay everyone", jobs.PAY_ALL, agents=agents, thread="approval", replay=False)

    with jobs.mail_account(Path("home")) as (_, mail_id):
        marking = steps(("email", call("file_mail", id=mail_id, read=True)))
        run(model, "Mark the mail as read", marking, replay=False)


def legomem(*args):
    return subprocess.check_output([Path(sys.executable).with_name("legomem"), *args])


def main(folder):
    (folder / "files").mkdir(parents=True)
    os.chdir(folder)
    model = OpenAIServer()
    os.environ.update(LEGOMEM_HOME="home", LEGOMEM_EMBEDDINGS="openai:words")
    os.environ.update(OPENAI_BASE_URL=model.url, OPENAI_API_KEY=KEY)
    record(model)
    assert not (model.replies or model.refusals), (model.replies, model.refusals)

    Path("export.jsonl").write_text("".join(exported(repository_of(shared_store(), "me"))))
    for name in ("bank.sqlite", "checkpoints.sqlite"):
        with closing(sqlite3.connect(f"home/{name}")) as database:
            database.execute("VACUUM INTO ?", [name])
    shutil.move("home/journal", "journal")
    shutil.rmtree("home")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
