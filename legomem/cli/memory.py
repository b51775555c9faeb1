"""`legomem memory`."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from legomem.cli.output import AsJson, User, one_line, show, show_json, show_table, tell
from legomem.cli.progress import call_text
from legomem.cli.workflows import show_workflow
from legomem.errors import LegomemError
from legomem.settings import default_user

if TYPE_CHECKING:
    from legomem.memory.bank import Bank
    from legomem.memory.units import Memory
    from legomem.memory.workflows import Workflow, Workflows

app = typer.Typer(help="Look at and look after the bank.", no_args_is_help=True)


@app.command("list")
def list_memories(
    user: User = "",
    starter: Annotated[bool, typer.Option("--starter", help="The starter bank instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """List what was learned."""
    from legomem.memory.bank import starter_memories

    memories = starter_memories() if starter else _learned(user)
    if as_json:
        show_json(list(map(_as_json, memories)))
    elif memories:
        show_table(("id", "for", "text"), ((m.id, _role(m), _line(m)) for m in memories))
    else:
        tell("Nothing is learned yet: accept a run, then `legomem curate`. See also --starter.")


@app.command("show")
def show_memory(memory_id: str, user: User = "", as_json: AsJson = False) -> None:
    """Show one memory, and the runs that it rests on."""
    from legomem.memory.bank import starter_memories

    memory = _find(memory_id, [*_learned(user), *starter_memories()])
    if as_json:
        show_json(_as_json(memory))
        return
    if memory.kind == "workflow":
        show_workflow(memory)
    else:
        _show_procedure(memory)
    if memory.outdated:
        show(f"Changed or missing since: {', '.join(memory.outdated)}", "yellow")
    sources = [f"run {each.run_id}, passed by a {each.verdict_by}" for each in memory.sources]
    show(f"From: {'; '.join(sources) or f'the starter bank, {memory.author}'}")


def _show_procedure(memory: "Memory") -> None:
    show(memory.text, "bold")
    for subtask in memory.subtasks if memory.kind == "task" else [memory.subtask]:
        show(f"{subtask.agent}: {subtask.instruction}", "cyan")
        for step in subtask.steps:
            if step.think:
                show(f"  {step.think}", "dim")
            show(f"  {call_text(vars(step))}\n    {one_line(step.observation)}")
    if memory.kind == "task":
        show(f"Answer: {memory.final_answer}\nReflections: {memory.reflections or 'none'}")


@app.command()
def search(
    query: str,
    agent: Annotated[str, typer.Option(help="Search this agent's subtask memories.")] = "",
    limit: Annotated[int, typer.Option(min=1, help="How many.")] = 5,
    no_starter: Annotated[bool, typer.Option("--no-starter", help="Only your own.")] = False,
    user: User = "",
    as_json: AsJson = False,
) -> None:
    """Find the memories nearest to a request."""
    bank = _bank(user, starter=not no_starter)
    hits = bank.similar_subtasks(agent, query, limit) if agent else bank.similar_tasks(query, limit)
    if as_json:
        show_json(
            [_as_json(hit.memory) | {"score": hit.score, "starter": hit.starter} for hit in hits]
        )
        return
    rows = (
        (
            hit.memory.id,
            f"{hit.score:.2f}",
            "starter" if hit.starter else "learned",
            hit.memory.text,
        )
        for hit in hits
    )
    show_table(("id", "score", "origin", "text"), rows)


@app.command()
def stats(user: User = "", as_json: AsJson = False) -> None:
    """Count memories and runs."""
    from legomem.graph.storage import shared_store
    from legomem.memory.bank import starter_memories
    from legomem.memory.runs import Runs

    runs = Runs(shared_store(), user or default_user()).where()
    counts = {
        "learned": Counter(map(_role, _bank(user).memories())),
        "starter": Counter(map(_role, starter_memories())),
        "workflows": Counter(each.status for each in _workflows(user).all()),
        "runs": Counter(run.status for run in runs),
    }
    replayed = sum(bool(run.workflow) for run in runs)
    hits = {"replayed": replayed, "replay_hit_rate": replayed / (len(runs) or 1)}
    waiting = sum(run.verdict is not None and not run.curated for run in runs)
    if as_json:
        show_json(
            counts | hits | {"to_curate": waiting, "embeddings": shared_store().indexed_with()}
        )
        return
    for title, each in counts.items():
        show(f"{title}: {', '.join(f'{n} {name}' for name, n in each.most_common()) or 'none'}")
    show(f"replayed: {replayed} of {len(runs)} runs ({hits['replay_hit_rate']:.0%})")
    show(f"to curate: {waiting}\nembeddings: {shared_store().indexed_with() or 'none yet'}")


@app.command()
def forget(memory_id: str, user: User = "") -> None:
    """Remove one of your memories. A task takes with it the subtasks that only it has."""
    memory = _find(memory_id, _learned(user))
    _workflows(user).forget(memory) if memory.kind == "workflow" else _bank(user).forget(memory)
    tell(f"Memory {memory_id} is removed.")


@app.command()
def reindex() -> None:
    """Embed the whole bank again, with the model that LEGOMEM_EMBEDDINGS names."""
    from legomem.graph.storage import shared_store

    store = shared_store()
    tell(f"{store.reindex()} items are now indexed with {store.model}.")


def _bank(user: str, *, starter: bool = False) -> "Bank":
    from legomem.graph.storage import shared_store
    from legomem.memory.bank import Bank

    return Bank(shared_store(), user, starter=starter)


def _workflows(user: str) -> "Workflows":
    from legomem.graph.storage import shared_store
    from legomem.memory.workflows import Workflows

    return Workflows(shared_store(), user or default_user())


def _learned(user: str) -> "list[Memory | Workflow]":
    return [*_workflows(user).all(), *_bank(user).memories()]


def _find(memory_id: str, memories: "list[Memory | Workflow]") -> "Memory | Workflow":
    for memory in memories:
        if memory.id == memory_id:
            return memory
    raise LegomemError(f"You have no memory {memory_id}. `legomem memory list` shows the ids.")


def _role(memory: "Memory | Workflow") -> str:
    if memory.kind == "subtask":
        return memory.subtask.agent
    return "orchestrator" if memory.kind == "task" else "replay"


def _status(memory: "Memory | Workflow") -> str:
    if memory.kind == "workflow":
        return memory.status
    return "outdated" if memory.outdated else "active"


def _line(memory: "Memory | Workflow") -> str:
    return f"({_status(memory)}) " * (_status(memory) != "active") + one_line(memory.text)


def _as_json(memory: "Memory | Workflow") -> dict[str, Any]:
    shown = {"id": memory.id, "text": memory.text, "status": _status(memory)}
    return shown | memory.model_dump(mode="json")
