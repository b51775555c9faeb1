"""What a tool's parameters look like on the wire, and to the clients that rewrite them."""

import json
from datetime import date
from typing import Annotated, Any, Literal

import pytest
from langchain_core.messages import HumanMessage
from langchain_core.tools import tool
from pydantic import BaseModel, Field

from legomem.models.binding import _tool_definition
from legomem.models.prompt import Action
from legomem.models.schemas import compact, public, rewrite
from legomem.nodes.roster import parameters_of
from legomem.tools.office.agents import office_agents
from legomem.tools.tool import is_advanced

AGENTS = {agent.name: agent for agent in office_agents()}
KEYWORDS = {"type", "description", "enum", "items", "properties", "required", "default"}
TYPES = {"string", "integer", "number", "boolean", "array", "object"}

# Characters of JSON that each call of an agent carries for its tools, and with its extra ones.
BUDGETS = {
    "excel": (9200, 15800),
    "word": (4500, 6800),
    "calendar": (4700, 4700),
    "email": (3300, 3700),
    "system": (3600, 3600),
    "ocr_pdf": (2800, 4700),
}


class Cat(BaseModel):
    kind: Literal["cat"]
    lives: int = 9


class Dog(BaseModel):
    kind: Literal["dog"]
    breed: str


class Part(BaseModel):
    name: str
    parts: list["Part"] = []


@tool
def own(
    to: str | list[str],
    code: int | str,
    size: Literal[1, 2, 4],
    count: int | Literal["all"],
    note: str | None,
    pet: Annotated[Cat | Dog, Field(discriminator="kind")],
    point: tuple[float, str],
    day: date,
    anything: Any,
    things: list,
    part: Part,
    limit: Annotated[int, Field(gt=0, le=50, description="How many.")] = 10,
):
    """A user's tool with every awkward kind of parameter."""


def definitions(tools):
    actions = [Action(t.name, t.description, parameters_of(t), deliberate=True) for t in tools]
    return [_tool_definition(action, flat=False) for action in actions]


@pytest.fixture(params=[*AGENTS, "own"])
def offered(request):
    return definitions(AGENTS[request.param].tools if request.param in AGENTS else [own])


@pytest.mark.parametrize("agent", AGENTS)
def test_an_agents_tools_stay_within_their_budget(agent):
    tools, (usual_budget, whole_budget) = AGENTS[agent].tools, BUDGETS[agent]
    usual = [tool for tool in tools if not is_advanced(tool)]
    assert len(json.dumps(definitions(usual))) <= usual_budget
    assert len(json.dumps(definitions(tools))) <= whole_budget


def test_each_value_has_one_type_and_only_common_keywords(offered):
    def check(node):
        assert node["type"] in TYPES
        assert node.keys() <= KEYWORDS
        assert all(isinstance(choice, str) for choice in node.get("enum", []))
        assert ("items" in node) == (node["type"] == "array")
        assert set(node.get("required", [])) <= set(node.get("properties", []))
        return node

    for definition in offered:
        rewrite(definition["function"]["parameters"], check)


@pytest.mark.parametrize("agent", AGENTS)
def test_an_argument_that_goes_unexplained_is_explained_by_an_earlier_tool(agent):
    shown = []
    for member in AGENTS[agent].tools:
        schema = parameters_of(member)
        explained = schema.get("x-explained", [])
        for name in explained:
            assert schema["properties"][name] in shown, f"{member.name}.{name}"
        shown += [part for name, part in schema["properties"].items() if name not in explained]


@pytest.mark.parametrize(
    ("name", "kind", "description"),
    [
        ("to", "array", 'Or {"type":"string"}.'),
        ("code", "string", None),
        ("size", "integer", "One of [1,2,4]."),
        ("count", "integer", 'Or {"type":"string","enum":["all"]}.'),
        ("note", "string", None),
        ("pet", "object", "{kind, lives?, breed?}"),
        ("day", "string", "format: date"),
        ("anything", "string", "Or any JSON value."),
        ("limit", "integer", "How many. default: 10 maximum: 50 exclusiveMinimum: 0"),
    ],
)
def test_what_one_type_cannot_say_is_said_in_words(name, kind, description):
    argument = public(parameters_of(own))["properties"][name]
    assert (argument["type"], argument.get("description")) == (kind, description)


def test_alternative_objects_become_one_with_all_their_keys():
    pet = public(parameters_of(own))["properties"]["pet"]
    assert pet["properties"]["kind"]["enum"] == ["cat", "dog"]
    assert pet["required"] == ["kind"]


def test_a_schema_written_by_hand_is_made_portable_too():
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "properties": {
            "type": {"type": ["number", "null"]},
            "free": True,
            "labels": {"type": "object", "additionalProperties": {"type": ["integer", "null"]}},
        },
        "allOf": [{"properties": {"id": {"const": "a"}}, "required": ["id"]}],
        "anyOf": [{"required": ["type"]}, {"required": ["free"]}],
        "additionalProperties": False,
    }
    assert public(compact(schema)) == {
        "type": "object",
        "properties": {
            "type": {"type": "number"},
            "free": {"type": "string", "description": "Or any JSON value."},
            "labels": {"type": "object", "additionalProperties": {"type": "integer"}},
            "id": {"type": "string", "enum": ["a"]},
        },
        "required": ["id"],
    }


def lost(sent, received, where):
    """What a client's copy of a schema lacks, or has otherwise."""
    problems = [
        f"{where}.{key}"
        for key in sent.keys() & {"type", "description", "enum"}
        if str(sent[key]).lower() != str(received.get(key)).lower()
    ]
    if "properties" in received and sent.get("required", []) != received.get("required", []):
        problems.append(f"{where}.required")
    if "items" in sent:
        problems += lost(sent["items"], received["items"], f"{where}[]")
    for name, part in sent.get("properties", {}).items():
        if "properties" in received:
            problems += lost(part, received["properties"][name], f"{where}.{name}")
        elif name not in received["description"]:
            problems.append(f"{where}.{name}")
    return problems


def test_geminis_client_loses_nothing(offered):
    client = pytest.importorskip("langchain_google_genai", minversion="4.6")
    chat = client.ChatGoogleGenerativeAI(model="gemini-2.5-flash", api_key="unused")
    request = chat._prepare_request([HumanMessage("Hi")], **chat.bind_tools(offered).kwargs)
    received = request["config"].tools[0].function_declarations
    for definition, copy in zip(offered, received, strict=True):
        parameters = copy.parameters.model_dump(mode="json", exclude_none=True)
        assert lost(definition["function"]["parameters"], parameters, copy.name) == []


def test_ollamas_client_loses_nothing(offered):
    ollama = pytest.importorskip("ollama")
    for definition in offered:
        copy = ollama.Tool.model_validate(definition).model_dump(exclude_none=True)["function"]
        assert lost(definition["function"]["parameters"], copy["parameters"], copy["name"]) == []
