"""Record what a release promises, for the tests: python tools/pin.py tests/released/VERSION

Run it with that release installed. It asks only the command line and the public names.
"""

import importlib
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from wordsearch_lib import make_puzzle

ANIMALS = ["otter", "badger", "red fox", "heron", "toad", "wren"]
REQUESTS: list[dict[str, Any]] = [
    {"words": ANIMALS},
    {"words": ANIMALS, "directions": "easy", "size": [20, 20]},
    {"words": ANIMALS, "directions": "hard", "size": [6, 9], "upper": True},
    {"words": ANIMALS, "message": "Well done!", "title": "Wild"},
    {"words": ["cat", "dog", "goat"], "size": [1, 12], "directions": "E,W"},
    {"words": ["level", "catalog", "cat", "stop", "pots", "a"], "directions": "hard"},
    {"words": ["Cat", "cat", "T-Rex", "o'clock"], "size": [9, 8]},
    {"words": ["кошка", "собака", "ёж"], "upper": True},
    {"words": ["σοφος", "θάλασσα", "ήλιος"], "directions": "hard"},
    {"words": ["straße", "crème", "kırmızı", "niño"], "upper": True, "size": [8, 10]},
    {"words": ["猫犬", "鳥魚花", "山川"], "directions": "easy"},
    {"words": [f"w{number}x" for number in range(100, 160)], "size": [30, 25]},
]


def wordsearch(*args: object) -> str:
    command = [sys.executable, "-m", "wordsearch_lib", *map(str, args)]
    return subprocess.check_output(command, encoding="utf-8")


def parameters(thing: Any) -> list[list[str]] | None:
    """Each public parameter's name, kind and default."""
    if not callable(thing) or isinstance(thing, type) and issubclass(thing, Exception):
        return None
    listed = inspect.signature(thing).parameters.values()
    return [[p.name, p.kind.name, repr(p.default)] for p in listed if p.name[0] != "_"]


def signatures() -> dict[str, Any]:
    """Every public name, and the public members of each class."""
    found = {}
    for suffix in ("", ".show", ".course", ".steps"):
        module = importlib.import_module(f"wordsearch_lib{suffix}")
        for name in module.__all__:
            thing, full = getattr(module, name), f"{module.__name__}:{name}"
            found[full] = None if name in ("Direction", "Result") else parameters(thing)
            members = vars(thing) if isinstance(thing, type) and name != "Exercise" else {}
            for key in (key for key in members if key[0] != "_"):
                found[f"{full}.{key}"] = parameters(members[key])
    return found


def pin(folder: Path) -> None:
    for edition, options in (("learner", []), ("worked", ["--worked"])):
        wordsearch("lab", folder / edition, "--no-open", *options)
        rmtree(folder / edition / "puzzles")
        for path in (folder / edition).glob("*.ipynb"):
            notebook = nbformat.read(path, 4)
            for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
                cell.outputs, cell.execution_count = [], None
            nbformat.write(notebook, path)
    with TemporaryDirectory() as scratch:
        wordsearch("grade", folder, "--seed", 1, "--csv", Path(scratch, "marks.csv"))
        (folder / "marks.csv").write_bytes(Path(scratch, "marks.csv").read_bytes())
    commands = re.findall(r"^    (\w+) ", wordsearch("--help"), re.M)
    promises = {
        "signatures": signatures(),
        "flags": {c: sorted({*re.findall(r"--[a-z-]+", wordsearch(c, "-h"))}) for c in commands},
        "puzzles": [
            {
                "request": request | {"seed": seed},
                "rows": make_puzzle(**request, seed=seed).grid.rows,
            }
            for seed, request in enumerate(REQUESTS)
        ],
    }
    text = json.dumps(promises, ensure_ascii=False, indent=1)
    (folder / "promises.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    pin(Path(sys.argv[1]))
