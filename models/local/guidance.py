"""Making a prompt one that a small model can answer: examples of the format, and less choice."""

from dataclasses import replace

from legomem.models.local import examples
from legomem.models.local.grounding import choices
from legomem.models.prompt import Action, Prompt, Schema, is_advanced_field
from legomem.models.scene import AgentScene, PlanningScene, Scene
from legomem.models.schemas import rewrite


def guided(prompt: Prompt, scene: Scene | None) -> Prompt:
    """Return the prompt with the props for its scene. A question of curation has no scene."""
    basic = [_without_advanced_fields(action) for action in prompt.actions if not action.advanced]
    prompt = replace(prompt, actions=basic)
    if isinstance(scene, PlanningScene):
        actions = [_with_instructions(a) if a.name == "plan" else a for a in prompt.actions]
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


def _with_instructions(plan: Action) -> Action:
    """Let only the one step of a plan go without an instruction, or each would do the whole job."""
    steps = plan.parameters["properties"]["steps"]
    instructed = steps["items"] | {"required": ["agent", "instruction"]}
    either = {"anyOf": [steps | {"maxItems": 1}, steps | {"items": instructed}]}
    return replace(plan, parameters=plan.parameters | {"properties": {"steps": either}})


def _is_made_up(action: Action, scene: AgentScene) -> bool:
    """Tell whether an action is a report before any call, with no starter memory to follow."""
    return action.name == "report" and not (scene.observations or scene.is_demonstrated)
