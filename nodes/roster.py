"""A team's agents, and a fingerprint of each tool, by which memory notices that one has changed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from langchain_core.tools import BaseTool

from legomem.models.schemas import without_prose
from legomem.nodes.agent import parameters_of
from legomem.tools.blobs import digest
from legomem.tools.tool import Agent, effect_of


@dataclass(frozen=True)
class Roster:
    agents: Sequence[Agent]

    def tool(self, agent: str, name: str) -> BaseTool:
        (tools,) = (each.tools for each in self.agents if each.name == agent)
        return next(tool for tool in tools if tool.name == name)

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """By `agent.tool`."""
        return {f"{a.name}.{tool.name}": fingerprint(tool) for a in self.agents for tool in a.tools}


def fingerprint(tool: BaseTool) -> str:
    """Of its schema, its effect and the `version` in its metadata. Its prose may change."""
    version = (tool.metadata or {}).get("version", 1)
    facts = [without_prose(parameters_of(tool)), effect_of(tool), version]
    return digest(json.dumps(facts, sort_keys=True, default=str).encode())[:12]
