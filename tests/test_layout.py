import ast
import tomllib
from pathlib import Path

import pytest

import legomem

ROOT = Path(__file__).parents[1]
LEAVES = {"errors", "settings"}
MAY_IMPORT = {
    "bench": {"graph", "nodes", "memory", "tools", "models"},
    "graph": {"nodes", "memory", "tools", "models"},
    "nodes": {"memory", "tools", "models"},
    "memory": set(),
    "tools": set(),
    "models": set(),
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    names = (name for path in (ROOT / folder).rglob("*.py") for name in imported(path))
    layers = {name.split(".")[1] for name in names if name.startswith("legomem.")}
    assert layers
    assert layers <= {folder, *LEAVES, *MAY_IMPORT[folder]}


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = [
        p.parent for top in ("legomem", *MAY_IMPORT) for p in (ROOT / top).rglob("__init__.py")
    ]
    found = {
        ".".join(folder.relative_to(ROOT).parts).removeprefix("legomem.") for folder in folders
    }
    assert found == {name.removeprefix("legomem.") for name in listed}


def test_every_public_name_loads():
    assert [getattr(legomem, name).__name__ for name in legomem.__all__] == legomem.__all__
