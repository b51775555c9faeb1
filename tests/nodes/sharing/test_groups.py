"""From Ann's run to Bo's: promoting, reviewing and using what a group shares."""

import json

import pytest

from legomem import Agent, Context, Workflows, build_curator, build_team
from legomem.errors import LegomemError
from legomem.graph.storage import shared_store
from legomem.memory.store import namespaces
from legomem.tools.office.samples import write_files
from legomem.tools.runtime import retention
from tests.nodes.replay.jobs import GIVE_UP, LATE, LEDGER, REMIND, REMINDING
from tests.nodes.replay.shop import CANCEL, CANCELLING_A1, Shop
from tests.replies import call, choice, finish, note, plan, program, remember

ANNS = "Cancel order A1 please, my walrus has eaten the receipt"
BOS = "I want to cancel one order, A2"
PICKED = [choice("cancel_order", order="A2")]


@pytest.fixture
def shop(model):
    return Shop()


@pytest.fixture
def judge(model, shop):
    def judge(out, *replies, ok=True, **more):
        model.script(*replies)
        verdicts = [{"run_id": out["run_id"], "ok": ok, "by": "checker"}]
        return build_curator(agents=shop.agents).invoke({"verdicts": verdicts, **more})

    return judge


@pytest.fixture
def teach(ask, judge, shop):
    """Ann's accepted run. Returns the id of each kind of item that it gave."""

    def teach(code=CANCEL, description="Cancel an order."):
        out = ask(ANNS, CANCELLING_A1, team=shop.team, user="ann")
        report = judge(out, remember(description), program(code, {"order": "A1"}))
        return {item["kind"]: item["id"] for item in report["added"]} | {"run": out["run_id"]}

    return teach


@pytest.fixture
def share(cli):
    def share(item_id, group="everyone"):
        copy = cli("memory", "promote", item_id, "--user=ann", "--group", group, "--json")
        cli("memory", "review", "--group", group, "--accept", copy["id"])
        return copy["id"]

    return share


def stored_for(group="everyone"):
    records = namespaces.everything(shared_store(), namespaces.of_group(group))
    return json.dumps([record.value for record in records])


def statuses(cli):
    listed = cli("memory", "list", "--group=everyone", "--all", "--json")
    return {item["id"]: item["status"] for item in listed}


def test_a_workflow_reaches_others_once_it_is_reviewed(teach, cli, ask, shop, model, judge):
    anns = teach()
    told = cli("memory", "promote", anns["workflow"], "--user=ann")
    (waiting,) = cli("memory", "review", "--group=everyone", "--json")
    assert "+ def cancel_order(order: str)" in told and f"--accept {waiting['id']}" in told
    model.requests.clear()
    assert ask(BOS, GIVE_UP, team=shop.team, user="bo")["route"] == "team"
    assert Workflows("bo").list() == []

    cli("memory", "review", "--group=everyone", "--accept", waiting["id"])
    out = ask(BOS, PICKED, team=shop.team, user="bo")
    assert (out["route"], out["model_calls"], shop.cancelled) == ("replay", 1, ["A1", "A2"])
    seen = json.dumps([request.body for request in model.requests]) + str(out) + stored_for()
    assert [word for word in ("walrus", "A1", "Ann", '"ann"', anns["run"]) if word in seen] == []

    before = stored_for()
    assert "it replayed a shared one" in judge(out, verbatim=True)["runs"][-1]["why"]
    assert (stored_for(), cli("memory", "list", "--user=bo", "--json")) == (before, [])
    assert "has this already" in cli("memory", "promote", anns["workflow"], "--user=ann")


def test_it_is_listed_and_run_by_name_in_its_own_group_alone(teach, share, shop, ask, office):
    share(teach()["workflow"], "support")
    assert ask(BOS, GIVE_UP, team=shop.team, user="bo")["route"] == "team"
    bos = Workflows("bo", group="support", agents=shop.agents)
    assert [(found["name"], found["shared"]) for found in bos.list()] == [("cancel_order", True)]
    assert bos.run("cancel_order", {"order": "A2"}, Context(workspace=office))["status"] == "done"
    with pytest.raises(LegomemError, match="is shared"):
        bos.edit("cancel_order", CANCEL)
    assert [found["shared"] for found in Workflows("ann", group="support").list()] == [False]
    assert Workflows("@groups").list() == []


def test_a_rejection_suspends_it_for_that_user_while_it_stands(teach, share, ask, shop, judge):
    share(teach()["workflow"])
    rejected = ask(BOS, PICKED, team=shop.team, user="bo")
    before = stored_for()
    judge(rejected, ok=False, verbatim=True)
    assert (Workflows("bo").list()[0]["status"], stored_for()) == ("suspended", before)
    assert ask(BOS, GIVE_UP, team=shop.team, user="bo")["route"] == "team"
    assert ask(BOS, PICKED, team=shop.team, user="cy")["route"] == "replay"
    judge(rejected, verbatim=True)
    assert ask(BOS, PICKED, team=shop.team, user="bo")["route"] == "replay"


def test_a_changed_policy_sends_it_back_to_review(teach, share, ask, shop, cli):
    shared = share(teach()["workflow"])
    strict = build_team(
        agents=[Agent("shop", "Orders.", shop.agents[0].tools, system_prompt="No.")]
    )
    assert ask(BOS, GIVE_UP, team=strict, user="bo")["route"] == "team"
    assert "policy of shop has changed" in cli("memory", "review", "--group=everyone")
    cli("memory", "review", "--group=everyone", "--accept", shared)
    assert ask(BOS, PICKED, team=strict, user="bo")["route"] == "replay"


def test_a_private_text_is_refused_until_it_is_edited_out(teach, cli, shop):
    anns = teach(CANCEL.replace("if that is allowed", "as for Ann"))
    told = cli("memory", "promote", anns["workflow"], "--user=ann", code=1)
    assert "'Ann'" in told and "legomem workflows edit cancel_order" in told
    assert stored_for() == "[]"
    Workflows("ann", agents=shop.agents).edit("cancel_order", CANCEL)
    copy = cli("memory", "promote", anns["workflow"], "--user=ann", "--json")
    assert [version["code"] for version in copy["versions"]] == [CANCEL]
    assert "Ann" not in stored_for()


def test_what_an_edit_has_written_is_not_taken_for_the_users(ask, curate, cli):
    out = ask('Jot down "walrus" in ann.txt', note("ann.txt", "walrus"))
    workflow = curate(out, True, verbatim=True)["added"][-1]["id"]
    code = (
        'def jot(text: str) -> None:\n    """Jot."""\n    system.write_text(path="{}", text=text)\n'
    )
    for path, exit_code in [("ann.txt", 1), ("notes.txt", 0)]:
        Workflows().edit(workflow, code.format(path))
        assert path in cli("memory", "promote", workflow, code=exit_code)


def test_without_evidence_nothing_is_promoted(teach, cli):
    anns = teach()
    retention.drop_evidence([anns["run"]])
    assert "cannot be checked" in cli("memory", "promote", anns["workflow"], "--user=ann", code=1)


def test_a_new_copy_replaces_the_old_and_can_be_rolled_back(teach, share, cli, shop, tmp_path):
    original = teach()["workflow"]
    first = share(original)
    Workflows("ann", agents=shop.agents).edit(original, CANCEL.replace("one order", "an order"))
    second = cli("memory", "promote", original, "--user=ann", "--json")["id"]
    assert statuses(cli) == {first: "active", second: "pending"}
    cli("memory", "review", "--group=everyone", "--accept", second)
    assert statuses(cli) == {first: "superseded", second: "active"}
    assert "version 2, workflow" in cli("memory", "review", "--group=everyone", "--history")
    assert "Rolled back version 2" in cli("memory", "rollback", "--group=everyone")
    assert statuses(cli) == {first: "active", second: "retired"}
    assert "Shared with the group everyone" in cli("memory", "show", first, "--group=everyone")
    assert "2 items" in cli("memory", "export", tmp_path / "out.jsonl", "--group=everyone")
    cli("memory", "forget", second, "--group=everyone")
    cli("memory", "forget", "--user=ann")
    assert statuses(cli) == {first: "active"}
    assert "not both" in cli("memory", "forget", "--user=bo", "--group=everyone", code=1)


def test_a_procedure_is_shared_as_an_outline(teach, share, ask, shop, model, cli, judge):
    shared = share(teach()["task"])
    model.requests.clear()
    replies = [plan(("shop", "Cancel an order: A2")), call("cancel", order="A2"), finish()]
    out = ask("Cancel an order: A2", replies, team=shop.team, user="bo")
    assert [hit["kind"] for hit in out["memories"]] == ["task", "subtask"]
    seen = json.dumps([request.body for request in model.requests]) + stored_for()
    assert "<order>" in json.dumps(model.sent_to("shop")[0].body)
    private = ("walrus", "A1", "Ann", "Use get_order", "Total first", "Do it.")
    assert [text for text in private if text in seen] == []

    own = judge(out, verbatim=True)["added"][0]["id"]
    again = ask("Cancel an order.", GIVE_UP, team=shop.team, user="bo", replay=False)
    assert [hit["id"] for hit in again["memories"]] == [own, shared]
    assert ask(BOS, GIVE_UP, team=shop.team, user="cy", method="paper")["memories"] == []
    cli("memory", "rollback", "--group=everyone")
    assert statuses(cli) == {shared: "retired"}


def test_a_procedure_whose_description_is_private_is_refused(teach, cli):
    anns = teach(description="Cancel A1 for a customer.")
    for kind in ("task", "subtask"):
        assert "'A1'" in cli("memory", "promote", anns[kind], "--user=ann", code=1)


def test_an_empty_group_is_never_searched_by_meaning(ask, shop, monkeypatch):
    store, asked = shared_store(), []
    for name in ("search", "search_texts", "get_text"):

        def spy(place, *args, name=name, real=getattr(store, name), **more):  # noqa: B008
            asked.extend([name] if place[:2] == namespaces.GROUPS else [])
            return real(place, *args, **more)

        monkeypatch.setattr(store, name, spy)
    ask(ANNS, CANCELLING_A1, team=shop.team)
    assert asked == ["search"] * 3  # to match, for the orchestrator and for the agent


def test_an_office_workflow_is_shared_without_its_users_files(ask, curate, cli, office, tmp_path):
    write_files(office, {"ledger.xlsx": LEDGER})
    code = LATE.replace("days: int", "days: int, into: NewFile").replace('"late.txt"', "into")
    code = code.replace("They are in late.txt.", "They are listed.")
    values = {"ledger": "ledger.xlsx", "days": 30, "into": "late.txt"}
    options = {"now": "2026-03-02 09:00"}
    out = ask(f"{REMIND} in late.txt", REMINDING, **options)
    report = curate(out, True, remember(*["Do a part."] * 2), program(code, values), by="checker")
    copy = cli("memory", "promote", report["added"][-1]["id"], "--json")
    cli("memory", "review", "--group=everyone", "--accept", copy["id"])
    assert [text for text in ("ledger.xlsx", "late.txt", "Ann") if text in stored_for()] == []

    write_files(bos := tmp_path / "bo", {"dues.xlsx": LEDGER.replace("Ann", "Di")})
    values = {"ledger": "dues.xlsx", "days": 30, "into": "slow.txt"}
    Workflows("bo").run("list_late", values, Context(workspace=bos, **options))
    assert (bos / "slow.txt").read_text() == "Di\n"


def test_a_shared_workflow_acts_for_the_user_who_asks(ask, model, share, office):
    code = '''\
def sign_in(sheet: NewFile) -> str:
    """Write the user's name in a new file."""
    system.write_text(path=sheet, text=user_name())
    return "Signed."
'''
    signing = [plan(("system", "Sign.")), call("write_text", path="a.txt", text="ann"), finish()]
    out = ask("Write my name in a.txt", signing, user="ann")
    model.script(remember("Write a name in a file."), program(code, {"sheet": "a.txt"}))
    verdicts = [{"run_id": out["run_id"], "ok": True, "by": "checker"}]
    added = build_curator().invoke({"verdicts": verdicts})["added"]
    share(next(item["id"] for item in added if item["kind"] == "workflow"))

    out = ask("Write my name in b.txt", [choice("sign_in", sheet="b.txt")], user="bo")
    assert out["route"] == "replay"
    assert (office / "b.txt").read_text().strip() == "bo"
