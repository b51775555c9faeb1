"""Gathering a run's circumstances as plain data, which only a local model asks for."""

from functools import partial

from legomem.models.prompt import to_json
from legomem.models.scene import AgentScene, Opening, PlanningScene
from legomem.nodes import briefing
from legomem.nodes.dependencies import TeamDeps
from legomem.nodes.memory_prompts import first_demonstrations, subtask_example, task_example
from legomem.nodes.state import ORCHESTRATOR, TeamState, settings_of
from legomem.tools.datetimes import named_day
from legomem.tools.tool import Agent


def planning_scene(state: TeamState, team: TeamDeps, *, is_first_plan: bool) -> PlanningScene:
    """Describe what the orchestrator decides among."""
    demonstrated = team.domain.demonstrated_agents
    recalled = state["recalled"].get(ORCHESTRATOR, [])
    # Only the starter bank has work for every agent, and none for an agent of the user's own.
    is_covered = any(hit["starter"] for hit in recalled) and demonstrated.issuperset(team.names)
    openings = []
    if is_first_plan and is_covered and team.add_ons_for(settings_of(state).method).openings:
        for hit in recalled:
            first_steps = hit["memory"]["subtasks"][:1]
            openings += [Opening(step["agent"], hit["score"]) for step in first_steps]
    demonstrations = {
        order: task_example(task)
        for order, task in first_demonstrations(team.domain.starter_file).items()
        if demonstrated.issuperset(order)
    }
    return PlanningScene(team.names, openings, demonstrations, briefing.report)


def agent_scene(state: TeamState, team: TeamDeps, agent: Agent) -> AgentScene:
    """Describe what an agent has seen, and what exists for its calls to name."""
    work, settings = state["work"], settings_of(state)
    demonstration = None
    is_demonstrated = agent.name in team.domain.demonstrated_agents
    task = first_demonstrations(team.domain.starter_file).get((agent.name,))
    if task and is_demonstrated:
        demonstration = subtask_example(task.subtasks[0], think=True)
    recalled = state["recalled"].get(agent.name, [])
    return AgentScene(
        instruction=work["instruction"],
        brief=work["brief"],
        notes=[note["text"] for note in state["advice"].get(agent.name, [])],
        observations=[step["observation"] for step in work["steps"]],
        own_memories=to_json([hit["memory"] for hit in recalled if not hit["starter"]]),
        demonstration=demonstration,
        is_demonstrated=is_demonstrated,
        user=settings.user,
        files=settings.open_workspace(state["run_id"]).files(),
        is_found_by_search=team.domain.is_found_by_search,
        columns=work["columns"],
        results={name: info["columns"] for name, info in state["results"].items()},
        read_day=partial(named_day, now=settings.clock),
    )
