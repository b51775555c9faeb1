"""Making a prompt one that a small model can answer: examples of the format, and less choice."""

from dataclasses import replace

from legomem.models.local import examples
from legomem.models.local.grounding import choices
from legomem.models.prompt import Action, Prompt, Schema, is_advanced_field
from legomem.models.scene import AgentScene, PlanningScene, Scene
from legomem.models.schemas import rewrite

CLOSE_SCORE = 0.4  # if no memory reaches this, they are all of other work
MAX_STEPS = 5


def guided(prompt: Prompt, scene: Scene | None) -> Prompt:
    """Return the prompt with the props for its scene. A question of curation has no scene."""
    basic = [_without_advanced_fields(action) for action in prompt.actions if not action.advanced]
    prompt = replace(prompt, actions=basic)
    if isinstance(scene, PlanningScene):
        actions = [_held(a, scene) if a.name == "plan" else a for a in prompt.actions]
        return replace(prompt, actions=actions, format_examples=examples.of_plans(scene))
    if isinstance(scene, AgentScene):
        return replace(
            prompt,
            actions=[replace(a, unlikely=_is_made_up(a, scene)) for a in prompt.actions],
            choices=choices(scene),
            format_examples=prompt.format_examples or [scene.demonstration or examples.PLAIN_CALL],
        )
    shown = examples.BY_FIRST_ACTION.get(prompt.actions[0].name, prompt.format_examples)
    return replace(prompt, format_examples=shown)


def _without_advanced_fields(action: Action) -> Action:
    def basic(node: Schema) -> Schema:
        fields = node.get("properties", {})
        kept = {name: field for name, field in fields.items() if not is_advanced_field(field)}
        if len(kept) == len(fields):
            return node
        required = [name for name in node.get("required", []) if name in kept]
        return node | {"properties": kept, "required": required}

    return replace(action, parameters=rewrite(action.parameters, basic))


def _held(plan: Action, scene: PlanningScene) -> Action:
    """Let a plan begin only as close memories did. Left free, it gives a scan to the excel agent.

    Only a plan of one step may lack an instruction, or each step would be the whole job.
    """
    step = plan.parameters["properties"]["steps"]["items"]
    first = step
    if any(opening.score >= CLOSE_SCORE for opening in scene.openings):
        agents = list(dict.fromkeys(opening.agent for opening in scene.openings))
        first = step | {"properties": step["properties"] | {"agent": {"enum": agents}}}
    told = {"required": ["agent", "instruction"]}
    plans = [[first], *([first | told, *[step | told] * more] for more in range(1, MAX_STEPS))]
    steps = {
        "anyOf": [
            {"type": "array", "prefixItems": shape, "maxItems": len(shape)} for shape in plans
        ]
    }
    return replace(plan, parameters=plan.parameters | {"properties": {"steps": steps}})


def _is_made_up(action: Action, scene: AgentScene) -> bool:
    """Tell whether an action is a report before any call, with no starter memory to follow."""
    return action.name == "report" and not (scene.observations or scene.is_demonstrated)
