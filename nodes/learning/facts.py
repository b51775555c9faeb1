"""Facts and preferences. Each is a sentence of the user's own: no file or mail can supply one."""

from legomem.memory.gist import gist
from legomem.memory.secrets import secrets_in
from legomem.memory.units import Note, Source
from legomem.nodes import briefing
from legomem.nodes.learning.choosing import choice, choose, one_of, sentences, shown
from legomem.nodes.learning.state import Case
from legomem.nodes.state import Update

SIFTING = """\
You keep what stays true about a user's work: who someone is, where things go, how they like \
things done. An order for one job, or a remark on one result, is not kept."""

COMPARING = """\
A user has said something new. If it contradicts or updates an older statement, it replaces that \
one. If they are about different things or people, both hold."""

NOTHING = choice("nothing", "None of it stays true beyond this job.")
BOTH_HOLD = choice("both_hold", "It contradicts none of them.")
SIFTED = [
    shown("- Print the menu.\n- Then pin it up by noon.", "nothing"),
    shown(
        "- Order more paper.\n- Our supplier is Kestrel Ltd.",
        "keep",
        statements=["Our supplier is Kestrel Ltd."],
    ),
    shown("- That is the wrong figure.", "nothing"),
    shown(
        "- From now on, calls last 10 minutes.",
        "keep",
        statements=["From now on, calls last 10 minutes."],
    ),
]
COMPARED = [
    shown("Older:\n- Tariq sits in room 4.\nNew: Wen sits in room 9.", "both_hold"),
    shown(
        "Older:\n- Parcels go to the side door.\nNew: Leave parcels at reception now.",
        "replaces",
        older="Parcels go to the side door.",
    ),
]
MAX_CHARS, MAX_SENTENCES, RELATED = 300, 20, 0.45


def extract_facts(case: Case) -> Update:
    said = dict.fromkeys(_of_request(case), False) | dict.fromkeys(sentences(case.correction), True)
    offered = [each for each in said if len(each) <= MAX_CHARS][-MAX_SENTENCES:]
    if case.run.paper or not (offered and case.state["describe"]):
        return {}
    statements = {
        "type": "array",
        "items": one_of(offered),
        "minItems": 1,
        "maxItems": len(offered),
    }
    keep = choice("keep", "Keep these for later work.", statements=statements)
    call = choose(case.model, SIFTING, [keep, NOTHING], _listed(offered), SIFTED)
    kept = list(dict.fromkeys(call.args.get("statements", []))) if call else []
    secrets = {"[secret]", *secrets_in(case.trajectory["request"])}
    facts = [
        _fact(case, each, corrects=said[each])
        for each in kept
        if not any(secret in each for secret in secrets)
    ]
    refusal = case.refusal("fact", "", "it holds a secret") if len(facts) < len(kept) else {}
    return case.found(*facts) | refusal


def _of_request(case: Case) -> list[str]:
    """One sentence that the team acted on is the job itself."""
    found = sentences(case.trajectory["request"])
    acted = any(step["result"] for each in case.trajectory["handoffs"] for step in each["steps"])
    return [] if case.run.blameless or (acted and len(found) == 1) else found


def _fact(case: Case, says: str, *, corrects: bool) -> Note:
    request, verdict = case.trajectory["request"], case.run.verdict
    source = case.run.as_source().model_copy(
        update={"at": verdict.at} if corrects and verdict else {"verdict_by": None}
    )
    near = [note for note, score in case.notes.near("", says)[:3] if score >= RELATED]
    if same := next((each for each in near if each.says.casefold() == says.casefold()), None):
        return same.model_copy(update={"sources": [source]})
    fact = Note(
        kind="fact",
        says=says,
        evidence=case.correction if corrects else request[:1000],
        occasion=gist(request)[:200] * corrects,
        sources=[source],
    )
    if not (old := _contradicted(case, says, near)):
        return fact
    if _last_said(old.sources) > source.at:  # a run may be curated long after it was made
        return fact.put("superseded", f"{old.id} was said later")
    return fact.model_copy(update={"replaces": old.id})


def _contradicted(case: Case, says: str, near: list[Note]) -> Note | None:
    if not near:
        return None
    older = {each.says: each for each in near}
    replaces = choice("replaces", "It takes the place of this one.", older=one_of([*older]))
    task = briefing.join(briefing.section("Older", [_listed([*older])]), f"New: {says}")
    call = choose(case.model, COMPARING, [replaces, BOTH_HOLD], task, COMPARED)
    return older.get(call.args.get("older", "")) if call else None


def _last_said(sources: list[Source]) -> str:
    return max((each.at for each in sources), default="")


def _listed(lines: list[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)
