import ast
import importlib
import re

import pytest
from kit import ROOT

PACKAGE = ROOT / "wordsearch_lib"
# A module may import from its own layer and from those to the left.
LAYERS = ["subject", "files", "running", "show", "course", "cli"]
LAYER_OF = {"__init__": "files", "__main__": "cli"}


def layer(parts):
    return LAYERS.index(parts[0] if parts[0] in LAYERS else LAYER_OF.get(parts[0], "subject"))


@pytest.mark.parametrize(
    "parts",
    [p.relative_to(PACKAGE).with_suffix("").parts for p in PACKAGE.rglob("*.py")],
    ids="/".join,
)
def test_imports_point_one_way(parts):
    for node in ast.walk(ast.parse(PACKAGE.joinpath(*parts).with_suffix(".py").read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            for name in [node.module] if node.module else [alias.name for alias in node.names]:
                assert layer([*parts[: -node.level], *name.split(".")]) <= layer(parts), name
        elif isinstance(node, ast.Import | ast.ImportFrom):
            assert "wordsearch_lib" not in ast.unparse(node)
            if layer(parts) < LAYERS.index("show"):
                assert not re.search("matplotlib|ipywidgets|IPython", ast.unparse(node))


@pytest.mark.parametrize("suffix", ["", ".show", ".course", ".steps"])
def test_every_public_name_is_documented(suffix):
    module = importlib.import_module(f"wordsearch_lib{suffix}")
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for name in module.__all__:
        assert getattr(module, name).__doc__ and re.search(rf"`{name}\b", reference), name
