"""Named results: how they are kept, shown a page at a time, and pointed at as `$r1`."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pydantic_core import to_jsonable_python

from legomem.errors import ToolError
from legomem.models.prompt import Schema, to_json
from legomem.nodes.state import ResultInfo
from legomem.tools.journal import shared_blobs
from legomem.tools.table import Table, as_table, cell_text
from legomem.tools.tool import PATH_ARGUMENTS, Result, check_path_part

REFERENCE = re.compile(r"(?<!\$)\$r\d+\b")
NOTE_CHARS = 1000
MORE = "show_result gives more"
_ESCAPED = re.compile(r"\$(\$r\d+\b)")
_NOTHING = object()


def keep(output: object, page_chars: int) -> ResultInfo:
    """Store what any tool returned."""
    result = output if isinstance(output, Result) else Result(_plain(output))
    value = result.value
    table = value if isinstance(value, Table) else None
    body = {"table": vars(table)} if table else {"value": value}
    text = as_text(value)
    preview = result.summary or _pages(value, page_chars)[0]
    return ResultInfo(
        hash=shared_blobs().put(json.dumps(body).encode()),
        shape=f"table of {len(table.rows):,} row{'s' * (len(table.rows) != 1)}" if table else "",
        preview="\n".join([preview, *map(_note, result.notes)]),
        whole=bool(result.summary) or len(text) <= page_chars,
        columns=table.columns if table else None,
        notes=list(map(_note, result.notes)),
    )


def show(name: str, info: ResultInfo, chars: int | None = None) -> str:
    """A result as a model sees it, at most about `chars` long."""
    preview, whole = info["preview"], info["whole"]
    if chars is not None and len(preview) > chars:
        preview, whole = preview[:chars], False
    more = "" if whole else f"\n... ({MORE}; {name} stands for all of it)"
    return f"{name}: {info['shape']}{chr(10) * bool(info['shape'])}{preview}{more}"


def page(results: Mapping[str, ResultInfo], name: str, number: int, page_chars: int) -> str:
    pages = _pages(load(results, name), page_chars)
    if not 1 <= number <= len(pages):
        raise ToolError(f"{name} has pages 1 to {len(pages)}.")
    return f"{name}, page {number} of {len(pages)}:\n{pages[number - 1]}"


def resolve(value: Any, schema: Schema, results: Mapping[str, ResultInfo]) -> Any:
    """Put results in place of references, each in the form that its parameter takes."""
    if isinstance(value, dict):
        fields = option(schema, "object").get("properties", {})
        for path in (value[key] for key in value.keys() & PATH_ARGUMENTS):
            if isinstance(path, str) and _whole_reference(path, results) is _NOTHING:
                for match in REFERENCE.finditer(path):
                    check_path_part(match[0], _inline(_follow(path, match, results)[0]))
        return {key: resolve(item, fields.get(key, {}), results) for key, item in value.items()}
    if isinstance(value, list):
        items = option(schema, "array").get("items", {})
        resolved = []
        for item in value:
            # ["$r1.Email"] means the addresses, not one text that holds them all.
            found = _whole_reference(item, results)
            if isinstance(found, Table) and len(found.columns) == 1 and found.rows:
                resolved += [row[0] for row in found.rows]
            else:
                resolved.append(resolve(item, items, results))
        return resolved
    if not isinstance(value, str):
        return value
    found = _whole_reference(value, results)
    return fill(value, results) if found is _NOTHING else _convert(found, schema)


def fill(text: str, results: Mapping[str, ResultInfo]) -> str:
    """Write results into a text. What they contain is never searched for more references."""
    parts, position = [], 0
    while match := REFERENCE.search(text, position):
        parts.append(_ESCAPED.sub(r"\1", text[position : match.start()]))
        value, position = _follow(text, match, results)
        parts.append(_inline(value))
    return "".join([*parts, _ESCAPED.sub(r"\1", text[position:])])


def _inline(value: Any) -> str:
    if isinstance(value, Table) and len(value.columns) == 1:
        return ", ".join(cell_text(row[0]) for row in value.rows)
    return as_text(value)


def _whole_reference(text: object, results: Mapping[str, ResultInfo]) -> Any:
    if isinstance(text, str) and (match := REFERENCE.match(text)):
        value, end = _follow(text, match, results)
        if end == len(text):
            return value
    return _NOTHING


def _follow(text: str, match: re.Match[str], results: Mapping[str, ResultInfo]) -> tuple[Any, int]:
    """The value of `$r1` or `$r1.Column`, and where the reference ends."""
    value, rest = load(results, match[0]), text[match.end() :]
    if not re.match(r"\.\S", rest) or not isinstance(value, Table | dict):
        return value, match.end()
    names = value.columns if isinstance(value, Table) else list(value)
    fits = [name for name in names if re.match(rf"\.{re.escape(name)}(?!\w)", rest, re.IGNORECASE)]
    if not fits:
        if not rest[1].isalnum():
            return value, match.end()
        raise ToolError(f"{match[0]} has no {rest.split()[0]}. It has: {', '.join(names)}.")
    name = max(fits, key=lambda name: (len(name), rest.startswith(name, 1)))
    if isinstance(value, Table):
        return Table([name], [[cell] for cell in value.column(name)]), match.end() + 1 + len(name)
    return _plain(value[name]), match.end() + 1 + len(name)


def _convert(value: Any, schema: Schema) -> Any:
    if schema.get("x-table"):
        return value
    wants_list = bool(option(schema, "array"))
    if isinstance(value, Table):
        cells = [row[0] for row in value.rows] if len(value.columns) == 1 else None
        if wants_list:
            return value.records() if cells is None else cells
        if cells is not None:
            value = cells[0] if len(cells) == 1 else ", ".join(map(cell_text, cells))
        elif not option(schema, "string"):
            return value.records()
    if schema.get("type") == "array" and not isinstance(value, list):
        return [value]
    if schema.get("type") == "string" or isinstance(value, Table):
        return as_text(value)
    return value


def option(schema: Schema, kind: str) -> Schema:
    """The part of a schema that describes this JSON type; empty if it takes none."""
    options = [schema, *schema.get("anyOf", [])]
    return next((each for each in options if kind in each.get("type", "")), {})


def load(results: Mapping[str, ResultInfo], name: str) -> Any:
    if name not in results:
        known = f"The results are {', '.join(results)}." if results else "There are no results yet."
        raise ToolError(f"There is no result {name}. {known}")
    body = json.loads(shared_blobs().get(results[name]["hash"]))
    return Table(**body["table"]) if "table" in body else body["value"]


def _plain(output: object) -> Any:
    """JSON for anything, and a table for a list of flat records."""
    value = to_jsonable_python(output, fallback=str)
    try:
        return as_table(value) if isinstance(value, list) and isinstance(value[0], dict) else value
    except (ValueError, IndexError):
        return value


def as_text(value: Any) -> str:
    if isinstance(value, Table):
        text = value.text()
    else:
        text = to_json(value) if isinstance(value, list | dict) else cell_text(value)
    return text.replace("\0", "\ufffd")  # PostgreSQL would refuse the checkpoint


def _note(text: str) -> str:
    return text if len(text) <= NOTE_CHARS else f"{text[:NOTE_CHARS]} ... (cut; read_file has all)"


def _pages(value: Any, size: int) -> list[str]:
    """Pages end at line ends where they can. Those of a table each start with its header."""
    text, pages, start = as_text(value), [], 0
    header = text.partition("\n")[0][: size // 2] + "\n" if isinstance(value, Table) else ""
    while len(text) - start > size:
        end = text.rfind("\n", start + size // 2, start + size) + 1 or start + size
        pages.append(text[start:end].removesuffix("\n"))
        start = end
    return [header * bool(number) + each for number, each in enumerate([*pages, text[start:]])]
