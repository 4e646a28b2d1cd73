import ast
import importlib
import os
import pkgutil
import re
import shutil
import sys

import nbformat
import pytest
from kit import ROOT, wordsearch
from nbformat.v4 import new_code_cell, new_notebook

PACKAGE = ROOT / "wordsearch_lib"
# A module may import from its own layer and from those to the left.
LAYERS = ["subject", "files", "running", "checker", "show", "course", "classroom", "cli"]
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


def test_no_module_is_shadowed_by_a_name_in_its_package():
    for module in pkgutil.walk_packages([str(PACKAGE)], "wordsearch_lib."):
        package, _, name = module.name.rpartition(".")
        if name != "__main__":
            assert importlib.import_module(module.name) is getattr(sys.modules[package], name)


def test_adding_a_lesson_as_the_guide_says(tmp_path):
    for folder in "wordsearch_lib", "notebooks", "puzzles":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    guide = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```(?:py|toml)\n(?:# (\S+)\n)?(.*?)^```", guide, re.M | re.S)
    for name, text in blocks:
        if name.startswith("wordsearch_lib"):
            (tmp_path / name).write_text(text, encoding="utf-8")
    cells = [new_code_cell(text.strip()) for name, text in blocks if not name]
    nbformat.write(new_notebook(cells=cells), tmp_path / "notebooks" / "06_corners.ipynb")
    assert wordsearch("handout", "out", "--lessons", "6", cwd=tmp_path).returncode == 0
    blank = (tmp_path / "out" / "06_corners.ipynb").read_text(encoding="utf-8")
    answers = {"blank": "raise NotImplementedError", "right": "return rows[-1][-1]"}
    (tmp_path / "in").mkdir()
    for student, line in (answers | {"wrong": "return rows[0][-1]"}).items():
        text = blank.replace(answers["blank"], line)
        (tmp_path / "in" / f"{student}.ipynb").write_text(text, encoding="utf-8")
    done = wordsearch("grade", "in", cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.stdout.decode().splitlines()[1:] == [
        "blank,6,0,1,last_letter: not tried,0",
        "right,6,1,1,,1",
        "wrong,6,0,1,last_letter: top row,0",
    ]


@pytest.mark.parametrize("suffix", ["", ".show", ".course", ".steps"])
def test_every_public_name_is_documented(suffix):
    module = importlib.import_module(f"wordsearch_lib{suffix}")
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for name in module.__all__:
        assert getattr(module, name).__doc__ and re.search(rf"`{name}\b", reference), name
