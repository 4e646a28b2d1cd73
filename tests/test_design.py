import ast
import importlib
import pkgutil
import re
import sys

import pytest
from kit import ROOT

# A module may import from its own layer and from those to the left.
TUTOR = """files running observing kinds judging explaining show course notebook lessons submissions
grading results handout site lms commands""".split()  # noqa: SIM905
LAYERS = {
    "labtutor": ["", *TUTOR],
    "wordsearch_lib": ["", "files", "show", "course", "cli"],
}
SAME_LAYER = {
    "labtutor": {"__main__": "commands"},
    "wordsearch_lib": {"__init__": "files", "__main__": "cli"},
}
MODULES = [
    path.relative_to(ROOT).with_suffix("").parts
    for package in LAYERS
    for path in sorted((ROOT / package).rglob("*.py"))
]


def layer(package, name, *inner):
    name = SAME_LAYER[package].get(name, name)
    return LAYERS[package].index(name if name in LAYERS[package] else "")


@pytest.mark.parametrize("parts", MODULES, ids="/".join)
def test_imports_point_one_way(parts):
    for node in ast.walk(ast.parse(ROOT.joinpath(*parts).with_suffix(".py").read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            for name in [node.module] if node.module else [alias.name for alias in node.names]:
                assert layer(*parts[: -node.level], *name.split(".")) <= layer(*parts), name
        elif isinstance(node, ast.Import | ast.ImportFrom):
            assert "wordsearch_lib" not in ast.unparse(node)
            if layer(*parts) < layer(parts[0], "show"):
                assert not re.search("matplotlib|ipywidgets|IPython", ast.unparse(node))


def test_the_tutor_has_no_word_of_word_search_but_the_names_that_users_have_stored():
    stored = r"\.wordsearch-progress|\\?\[wordsearch\\?\]"
    for path in (ROOT / "labtutor").rglob("*"):
        if path.suffix in (".py", ".toml", ".html", ".js", ".ipynb"):
            text = re.sub(stored, "", path.read_text(encoding="utf-8"))
            assert not re.search(r"word ?search|puzzle|\bgrids?\b", text, re.I), path


@pytest.mark.parametrize("top", LAYERS)
def test_no_module_is_shadowed_by_a_name_in_its_package(top):
    for module in pkgutil.walk_packages([str(ROOT / top)], f"{top}."):
        package, _, name = module.name.rpartition(".")
        if name != "__main__":
            assert importlib.import_module(module.name) is getattr(sys.modules[package], name)


PUBLIC = [f"wordsearch_lib{suffix}" for suffix in ("", ".show", ".course", ".steps")]


@pytest.mark.parametrize("public", [*PUBLIC, "labtutor.lessons"])
def test_every_public_name_is_documented(public):
    module = importlib.import_module(public)
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for guide in "own-course.md", "course-files.md":
        reference += (ROOT / "docs" / guide).read_text(encoding="utf-8")
    for name in module.__all__:
        assert getattr(module, name).__doc__ and re.search(rf"`{name}\b", reference), name
