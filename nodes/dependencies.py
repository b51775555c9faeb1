"""What a graph's nodes are given when it is built: the agents, their domain and the add-ons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Protocol

from langgraph.store.base import BaseStore

from legomem.errors import ModelError
from legomem.memory.bank import PLAIN, BankLayers, Hit, ProceduralBank
from legomem.memory.units import Memory, TaskMemory
from legomem.memory.variants import Method
from legomem.models.chat import Model
from legomem.models.profile import is_small
from legomem.models.prompt import Action, Call
from legomem.nodes.agent.steps import Attempt
from legomem.nodes.context import Context, Settings
from legomem.nodes.records import PendingCall, Recalled
from legomem.nodes.roster import Roster
from legomem.nodes.small_readers import can_follow
from legomem.nodes.state import ORCHESTRATOR, TeamState
from legomem.tools.domain import Domain
from legomem.tools.runtime.blobs import digest
from legomem.tools.tool import Agent

TEAMS_OWN = "given"
"""In a run's settings, this stands for the models that the team was built with."""
POLICIES = "policies"
"""The journal's entry for the policies that a run was made under."""

RecallNotes = Callable[[BaseStore, Settings, "TeamDeps", str, str], list[Recalled]]
"""Finds the facts and skills for a role (the fourth argument) and its task (the fifth)."""


class ScriptRunner(Protocol):
    """Lets agents run scripts."""

    def action(self, agent: Agent) -> Action:
        """Return what an agent is offered."""

    def run(self, state: TeamState, team: "TeamDeps", agent: Agent, call: PendingCall) -> Attempt:
        """Carry out a call of that action."""


@dataclass(frozen=True)
class AddOns:
    """What the product adds to the paper's method. With the defaults it adds nothing."""

    bank: BankLayers = PLAIN
    """What is embedded, how memories are ranked, and merging."""
    starter: bool = False
    """Recall from the domain's starter memories too."""
    groups: bool = False
    """Recall from the bank of the user's group too."""
    openings: bool = False
    """Let a local model's plan begin only as close memories did."""
    obvious_move: Callable[[TeamState], Call | None] | None = None
    """Gives the orchestrator's next move without a model call, where all went as planned."""
    scripts: ScriptRunner | None = None
    """Offer a capable model scripts over its agent's tools."""
    replay: bool = False
    """Learn workflows, and replay them."""
    notes: RecallNotes | None = None
    """Learn facts and skills, and recall them with this function."""
    retiring: bool = False
    """Retire the memories that fail or go unused."""


PAPER = AddOns()


@dataclass(frozen=True)
class TeamDeps:
    """A team as its nodes see it."""

    agents: Sequence[Agent]
    domain: Domain
    add_ons: AddOns
    """Those that the graph was built with. `add_ons_for` says which of them a run uses."""
    model: "Model | None" = None
    agent_model: "Model | None" = None
    prompt: str = ""
    """The developer's instructions to the orchestrator."""
    response_format: Any = None
    """The schema of a structured result, if one is wanted."""
    context_schema: type[Any] = Context
    keeps_trajectories: bool = False
    """Whether runs are saved in the journal too, since the curator may lack their checkpointer."""

    @cached_property
    def policies(self) -> dict[str, str]:
        """The developer's instructions, by the role that they are for."""
        given = {ORCHESTRATOR: self.prompt} | {a.name: a.system_prompt for a in self.agents}
        return {role: text.strip() for role, text in given.items() if text.strip()}

    @cached_property
    def policy_digests(self) -> dict[str, str]:
        """Those, as a workflow notes them."""
        return digests_of(self.policies)

    @cached_property
    def roster(self) -> Roster:
        """The agents' tools and their fingerprints."""
        return Roster(self.agents)

    @property
    def names(self) -> list[str]:
        """The agents' names, in order."""
        return [agent.name for agent in self.agents]

    def add_ons_for(self, method: Method) -> AddOns:
        """Return the add-ons of a run. This is the one place where `Context.method` is read."""
        return PAPER if method == "paper" else self.add_ons

    def with_model_names(self, context: Context) -> Context:
        """Return a context that names the team's models, unless it names one of its own."""
        if context.model:
            return context
        agents_differ = self.agent_model or any(agent.model for agent in self.agents)
        agent_model = context.agent_model or (TEAMS_OWN if agents_differ else "")
        return context.model_copy(update={"model": name_of(self.model), "agent_model": agent_model})

    def model_for(self, settings: Settings, role: str) -> Model:
        """Return the model that plays a role in a run."""
        if role == ORCHESTRATOR:
            return self.model_named(settings.model)
        if settings.agent_model != TEAMS_OWN:
            return settings.agent_model
        own = next((agent.model for agent in self.agents if agent.name == role), None)
        return own or self.agent_model or self.model_named(settings.model)

    def model_named(self, name: str) -> Model:
        """Return the model that a run's settings mean by a name."""
        if name != TEAMS_OWN:
            return name
        if self.model is None:
            raise ModelError(
                "The run's model was an object, which this graph lacks. "
                "Give it as model= to build_team or build_curator, or curate with --model."
            )
        return self.model

    def bank(self, store: BaseStore, settings: Settings) -> ProceduralBank:
        """Return the bank that a run recalls from."""
        add_ons = self.add_ons_for(settings.method)
        # The starter memories teach the calls, which a capable model reads in the tools'
        # descriptions. It is only misled by examples of other work.
        roles = [ORCHESTRATOR, *self.names]
        small_roles = {role for role in roles if is_small(self.model_for(settings, role))}
        has_starters = settings.starter and add_ons.starter and small_roles
        return ProceduralBank(
            store,
            settings.user,
            layers=add_ons.bank,
            starter=self.domain.starter_file if has_starters else None,
            group=settings.group if add_ons.groups else "",
            usable=partial(self._can_help, small_roles),
        )

    def _can_help(self, small_roles: set[str], hit: Hit[Any]) -> bool:
        """Tell whether this team could do a memory's work, and its reader needs it."""
        memory: Memory = hit.memory
        reader = ORCHESTRATOR if isinstance(memory, TaskMemory) else memory.subtask.agent
        if (hit.starter or hit.distant) and reader not in small_roles:
            return False
        if hit.starter:
            return memory.agents <= self.domain.demonstrated_agents
        if not memory.agents <= {*self.names}:
            return False
        if isinstance(memory, TaskMemory) or reader not in small_roles:
            return True
        return can_follow(memory.subtask, self.agents)


def digests_of(policies: Mapping[str, str]) -> dict[str, str]:
    """Digest each role's policy, whatever its spacing."""
    return {role: digest(" ".join(text.split()).encode())[:12] for role, text in policies.items()}


def name_of(model: "Model | None") -> str:
    """Return how a run's settings name a model, since they cannot hold an object."""
    if model is None:
        return ""
    return model if isinstance(model, str) else TEAMS_OWN
