"""The product's add-ons, all switched on: the one place that hands them to the paper's nodes."""

from collections.abc import Sequence

from legomem.memory.layers import ALL_LAYERS
from legomem.models.chat import Model
from legomem.nodes.dependencies import AddOns, TeamDeps
from legomem.nodes.notes.recall import recall_notes
from legomem.nodes.programs.scripts import Scripts
from legomem.nodes.shortcuts import obvious_move
from legomem.tools.office.domain import OfficeDomain
from legomem.tools.tool import Agent

ALL_ADD_ONS = AddOns(
    bank=ALL_LAYERS,
    starter=True,
    groups=True,
    openings=True,
    obvious_move=obvious_move,
    scripts=Scripts(),
    replay=True,
    notes=recall_notes,
    retiring=True,
)


def product_team(
    agents: Sequence[Agent], model: "Model | None" = None, agent_model: "Model | None" = None
) -> TeamDeps:
    """Return these agents as the product runs them: on office files, with every add-on."""
    return TeamDeps(agents, OfficeDomain(agents), ALL_ADD_ONS, model, agent_model)
