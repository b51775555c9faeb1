"""The grid of configurations that a measurement compares."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from legomem.errors import LegomemError
from legomem.memory.variants import Placement, Variant
from legomem.models.chat import default_model
from legomem.nodes.context import Context

PARTS = ("aside", "open")  # of a task set: what was never used for tuning, and the rest
DEFAULT = "default"
NO_REPLAY = "no-replay"
SINGLE_AGENT = "single-agent"


@dataclass(frozen=True)
class Arm:
    name: str
    memory: str
    placement: str
    think: bool
    model: str
    agent_model: str

    @property
    def variant(self) -> str:
        if self.memory in (DEFAULT, NO_REPLAY):
            return Context().memory
        return "none" if self.memory == SINGLE_AGENT else self.memory

    @property
    def replays(self) -> bool:
        """Variants and baselines differ only in what they recall, so they all plan."""
        return self.memory == DEFAULT


def grid(
    memories: Sequence[str],
    placements: Sequence[str] = ("both",),
    think: Sequence[str] = ("on",),
    models: Sequence[str] = (),
    agent_models: Sequence[str] = (),
) -> list[Arm]:
    """Every combination that makes a difference."""
    require("memory", memories, [DEFAULT, NO_REPLAY, *get_args(Variant), SINGLE_AGENT])
    require("placement", placements, get_args(Placement))
    require("think", think, ["on", "off"])
    teams, arms = _teams(models, agent_models), {}
    for team, memory, placement, shown in itertools.product(teams, memories, placements, think):
        if memory in ("none", SINGLE_AGENT):
            placement, shown = "both", "on"
        model, agent_model = (team[0], team[0]) if memory == SINGLE_AGENT else team
        parts = [
            memory,
            placement * (placement != "both"),
            "no think" * (shown == "off"),
            " + ".join(dict.fromkeys([model, agent_model])) * (len(teams) > 1),
        ]
        name = ", ".join(filter(None, parts))
        arms[name] = Arm(name, memory, placement, shown == "on", model, agent_model)
    return list(arms.values())


def _teams(models: Sequence[str], agent_models: Sequence[str]) -> list[tuple[str, str]]:
    """The two lists are paired in order. One name serves every team."""
    models = models or [default_model()]
    agent_models = agent_models or models
    count = max(len(models), len(agent_models))
    if {len(models), len(agent_models)} - {1, count}:
        raise LegomemError("Give one --agent-model, or as many as there are in --model.")
    pairs = zip(itertools.cycle(models), itertools.cycle(agent_models))
    return list(dict.fromkeys(itertools.islice(pairs, count)))


def require(option: str, given: Sequence[str], valid: Sequence[str]) -> None:
    if not given or not set(given) <= set(valid):
        raise LegomemError(f"--{option} takes {', '.join(valid)}; not {','.join(given)!r}.")
