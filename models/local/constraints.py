"""Tightening a tool's JSON schema into one that a grammar can hold a small model to."""

from collections.abc import Mapping, Sequence
from typing import Any

from legomem.models.prompt import Schema
from legomem.models.schemas import rewrite, without_marks

MAX_ITEMS = 30
_CLOCK = "( [0-2][0-9]:[0-5][0-9])?"
_IMPOSSIBLE: Schema = {"not": {}}

Choices = Mapping[str, Sequence[str]]


def constrained(schema: Schema, choices: Choices, text: Schema) -> Schema | None:
    """Return a schema in which names come from `choices`, free strings are `text`, and lists end.

    Return None if a required argument has no possible value.
    """

    def tighten(node: Schema) -> Schema:
        if node.get("x-destructive"):  # a small model sets optional flags at random
            return _IMPOSSIBLE
        if node.get("x-table") and "anyOf" in node:
            node = node | {"anyOf": [_not_empty(option) for option in node["anyOf"]]}
        if held := _held_to_choices(node, choices):
            return held
        if node.get("type") == "string" and not node.keys() & {"enum", "const", "maxLength"}:
            return text
        return _in_either_order(_without_impossible_parts(node))

    tight = rewrite(schema, tighten)
    return None if tight == _IMPOSSIBLE else without_marks(tight)


def in_order(value: Any, schema: Schema) -> Any:
    """Order keys as a grammar writes them: as in the schema if it can, else required ones first."""
    if isinstance(value, list):
        return [in_order(item, schema.get("items", {})) for item in value]
    if not isinstance(value, dict):
        return value
    properties = schema.get("properties", {})
    first = _leading(schema) if value.keys() >= set(_leading(schema)) else schema["required"]
    order = dict.fromkeys([*first, *properties, *value])
    return {key: in_order(value[key], properties.get(key, {})) for key in order if key in value}


def _leading(node: Schema) -> list[str]:
    """Name an object's fields up to the last one that is required."""
    names = list(node.get("properties", {}))
    places = [place for place, name in enumerate(names, 1) if name in node.get("required", [])]
    return names[: max(places, default=0)]


def _in_either_order(node: Schema) -> Schema:
    """Let optional fields keep their place too, as a model writes an operator before its value.

    A grammar puts them after all the required ones.
    """
    if set(_leading(node)) <= set(node.get("required", [])):
        return node
    return {"anyOf": [node, node | {"required": _leading(node)}]}


def _not_empty(node: Schema) -> Schema:
    return node | {"minItems": 1} if node.get("type") == "array" else node


def _held_to_choices(node: Schema, choices: Choices) -> Schema | None:
    """Return the schema of the values that an `x-choice` mark allows, or None if it stays free."""
    kind = node.get("x-choice", "")
    if kind not in choices:
        return None
    if kind == "day":
        return {"type": "string", "pattern": f"^({'|'.join(choices[kind])}){_CLOCK}$"}
    endings = tuple(node.get("x-suffixes") or [""])
    valid = [value for value in choices[kind] if value.lower().endswith(endings)]
    if kind == "file":
        named = choices.get("name", [])
        meant = [] if node.get("x-several") else [name for name in valid if name in named]
        valid = meant or [*valid, *named]
    if valid:
        return {"enum": list(dict.fromkeys(valid))}
    return None if kind == "target" else _IMPOSSIBLE


def _without_impossible_parts(node: Schema) -> Schema:
    """Drop the optional parts that have no value. A required one makes the whole impossible."""
    if "properties" in node:
        possible = {name: part for name, part in node["properties"].items() if part != _IMPOSSIBLE}
        is_whole = possible.keys() >= set(node.get("required", []))
        return node | {"properties": possible} if is_whole else _IMPOSSIBLE
    if "anyOf" in node:
        options = [option for option in node["anyOf"] if option != _IMPOSSIBLE]
        return {"anyOf": options} if options else _IMPOSSIBLE
    if node.get("type") == "array" and "prefixItems" not in node:
        return _IMPOSSIBLE if node.get("items") == _IMPOSSIBLE else {"maxItems": MAX_ITEMS} | node
    return node
