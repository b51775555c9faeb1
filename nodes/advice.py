"""The facts and skills that a role is given beside its examples."""

from typing import Any

from langgraph.store.base import BaseStore

from legomem.memory.notes import Notes
from legomem.memory.retrieval import STRATEGIES
from legomem.memory.shelf import shelf_of
from legomem.memory.units import Note
from legomem.models.prompt import count_tokens
from legomem.nodes import briefing
from legomem.nodes.context import Settings
from legomem.nodes.state import ORCHESTRATOR, Recalled, TeamState

MOST = 4  # of each kind
TITLES = {"fact": "The user has said", "skill": "Notes from earlier work"}


def relevant(
    store: BaseStore, settings: Settings, role: str, task: str
) -> list[tuple[Note, float]]:
    """Facts, then the role's skills. A trial shows its edit, however far it is from the task."""
    if settings.paper or not STRATEGIES[settings.memory].has_notes:
        return []
    notes = Notes(shelf_of(store, settings.user))
    found = [*notes.near("", task)[:MOST], *notes.near(role, task)[:MOST]]
    if settings.trial_edit and (edit := Note.model_validate(settings.trial_edit)).component == role:
        found = [(edit, 1.0)] * bool(edit.says) + [e for e in found if e[0].id != edit.replaces]
    return found


def advise(store: BaseStore, settings: Settings, role: str, task: str) -> list[Recalled]:
    """The best that fit a quarter of the budget for memories."""
    left_out = "agents" if role == ORCHESTRATOR else "orchestrator"
    found = [] if settings.placement == left_out else relevant(store, settings, role, task)
    given, room = [], settings.memory_tokens // 4
    for note, score in sorted(found, key=lambda each: -each[1]):
        if (room := room - count_tokens(note.says)) >= 0:
            why = "the user said it" if note.kind == "fact" else f"a skill of the {role}"
            about: Any = {"id": note.id, "kind": note.kind, "role": role, "text": note.says}
            given.append(about | {"score": round(score, 3), "starter": False, "why": why})
    return given


def advice_for(state: TeamState, role: str) -> str:
    given = state["advice"].get(role, [])
    sections = (
        briefing.section(title, (f"- {each['text']}" for each in given if each["kind"] == kind))
        for kind, title in TITLES.items()
    )
    return briefing.join(*sections)
