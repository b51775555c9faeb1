"""JSON schemas of arguments, made small for prompts and tight for grammars."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from langchain_core.utils.json_schema import dereference_refs
from pydantic import BaseModel

from legomem.models.prompt import Schema

MAX_ITEMS = 30
_CLOCK = "( [0-2][0-9]:[0-5][0-9])?"
_IMPOSSIBLE: Schema = {"not": {}}


@functools.lru_cache(maxsize=256)
def schema_of(arguments: type[BaseModel]) -> Schema:
    """It is shared, so copy what you change."""
    return compact(arguments.model_json_schema())


def compact(schema: Schema) -> Schema:
    """Inline definitions, and drop titles and the null that only marks a parameter optional."""

    def tidy(node: Schema) -> Schema:
        node = {key: value for key, value in node.items() if key not in ("title", "$defs")}
        if node.get("default", "") in (None, []):
            del node["default"]
            options = [each for each in node.get("anyOf", []) if each != {"type": "null"}]
            if len(options) == 1:
                del node["anyOf"]
                node = options[0] | node
        return node

    return _rewrite(dereference_refs(schema), tidy)


def public(schema: Schema) -> Schema:
    """Without our own `x-` keys, which some providers refuse."""
    return _rewrite(schema, lambda node: {k: v for k, v in node.items() if not k.startswith("x-")})


def without_prose(schema: Schema) -> Schema:
    return _rewrite(public(schema), lambda node: {k: node[k] for k in node if k != "description"})


def constrained(
    schema: Schema, choices: Mapping[str, Sequence[str]], text: Schema
) -> Schema | None:
    """For a grammar: names come from `choices`, free strings are `text`, and lists end.

    None if a required argument has no possible value.
    """

    def tighten(node: Schema) -> Schema:
        if "x-likely" in node:
            return _rewrite(node["x-likely"], tighten)
        if node.get("x-destructive"):  # a small model sets optional flags at random
            return _IMPOSSIBLE
        if (kind := node.get("x-choice", "")) == "day" and kind in choices:
            return {"type": "string", "pattern": f"^({'|'.join(choices[kind])}){_CLOCK}$"}
        if kind in choices:
            endings = tuple(node.get("x-suffixes") or [""])
            valid = [each for each in choices[kind] if each.lower().endswith(endings)]
            if kind == "file":
                named = choices.get("name", [])
                meant = [each for each in valid if each in named and not node.get("x-several")]
                valid = meant or [*valid, *named]
            if valid or kind != "target":
                return {"enum": list(dict.fromkeys(valid))} if valid else _IMPOSSIBLE
        if "properties" in node:
            possible = {k: v for k, v in node["properties"].items() if v != _IMPOSSIBLE}
            whole = possible.keys() >= set(node.get("required", []))
            return node | {"properties": possible} if whole else _IMPOSSIBLE
        if "anyOf" in node:
            options = [each for each in node["anyOf"] if each != _IMPOSSIBLE]
            return {"anyOf": options} if options else _IMPOSSIBLE
        if node.get("type") == "array" and "prefixItems" not in node:
            return (
                _IMPOSSIBLE if node.get("items") == _IMPOSSIBLE else {"maxItems": MAX_ITEMS} | node
            )
        if node.get("type") == "string" and not node.keys() & {"enum", "const", "maxLength"}:
            return text
        return node

    tight = _rewrite(schema, tighten)
    return None if tight == _IMPOSSIBLE else public(tight)


def in_order(value: Any, schema: Schema) -> Any:
    """Keys as a grammar writes them: required ones first, each group in the schema's order."""
    if isinstance(value, list):
        return [in_order(item, schema.get("items", {})) for item in value]
    if not isinstance(value, dict):
        return value
    properties = schema.get("properties", {})
    order = dict.fromkeys([*schema.get("required", []), *properties, *value])
    return {key: in_order(value[key], properties.get(key, {})) for key in order if key in value}


def _rewrite(node: Schema, change: Callable[[Schema], Schema]) -> Schema:
    """Apply `change` to each schema, innermost first, never mistaking a property for a keyword."""
    if not isinstance(node, dict):  # `true` and `false` are schemas too
        return node
    node = dict(node)
    if "properties" in node:
        node["properties"] = {k: _rewrite(v, change) for k, v in node["properties"].items()}
    for key in node.keys() & {"items", "additionalProperties"}:
        node[key] = _rewrite(node[key], change)
    for key in node.keys() & {"anyOf", "oneOf", "allOf", "prefixItems"}:
        node[key] = [_rewrite(option, change) for option in node[key]]
    return change(node)
