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
from shutil import copyfile, rmtree
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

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

COURSE = """title = "A pinned course"

[lessons.2]
due = 2027-02-12 17:00:00
drop = ["search_at"]
points = { count_letter = 3 }
modules = ["counting.py"]
"""
MODULE = """from wordsearch_lib import Grid
from wordsearch_lib.course import Exercise, Mistake


def count_letter(puzzle, letter):
    return sum(row.count(letter) for row in puzzle)


def cases(rng):
    for width in [1, 4, 3, 20] * 4:
        rows = ["".join(rng.choices("ab", k=width)) for _ in range(3)]
        yield Grid(rows).bordered(), "a"


def once_a_row(puzzle, letter):
    return sum(letter in row for row in puzzle)


slip = Mistake("once a row", "A row may hold the letter twice.", like=once_a_row)
EXERCISES = [Exercise(count_letter, cases, ["Visit every cell."], [slip])]
"""
SLIP = "def count_letter(puzzle, letter):\n    return sum(letter in row for row in puzzle)"
EXPORT = """Student,ID,SIS User ID,SIS Login ID,Section,Lab (71)
    Points Possible,,,,,20.00
"First, A",1,,a,S,
"Second, B",2,,b,S,
"""
LESSON = "02_first_letters.ipynb"


def wordsearch(*args: object, cwd: Path | None = None) -> str:
    command = [sys.executable, "-m", "wordsearch_lib", *map(str, args)]
    return subprocess.check_output(command, encoding="utf-8", cwd=cwd)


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


def work_the_lesson(lab: Path, worked: Path) -> None:
    """Fill in a handout with the worked answers and one slip, run it, and keep its outputs."""
    answers = [cell.source for cell in nbformat.read(worked, 4).cells if "SOLUTION" in cell.source]
    by_name = {source.partition("(")[0]: source for source in [*answers, SLIP]}
    notebook = nbformat.read(lab / LESSON, 4)
    for cell in notebook.cells:
        if "raise NotImplementedError" in cell.source:
            cell.source = by_name.get(cell.source.partition("(")[0], cell.source)
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, kernel, record_timing=False, store_widget_state=False)
    client.execute(cwd=str(lab), cleanup_kc=True)
    nbformat.write(notebook, lab / LESSON)


def pin_stored(stored: Path, worked: Path) -> None:
    """What users keep: a course file, a lab with work and progress, marks, and an upload folder."""
    stored.mkdir()
    for name, text in {"course.toml": COURSE, "counting.py": MODULE, "export.csv": EXPORT}.items():
        (stored / name).write_bytes(text.encode())
    wordsearch("handout", "lab", "--lessons", 2, "--course", "course.toml", cwd=stored)
    work_the_lesson(stored / "lab", worked / LESSON)
    rmtree(stored / "lab" / "puzzles")
    with TemporaryDirectory() as download:
        copyfile(stored / "lab" / LESSON, Path(download, "firsta_1_101_lab.ipynb"))
        options = "--roster export.csv --upload upload --csv marks.csv --course course.toml"
        wordsearch("grade", download, "--seed", 1, *options.split(), cwd=stored)
    for cache in list(stored.rglob("__pycache__")):
        rmtree(cache)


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
    pin_stored(folder / "stored", folder / "worked")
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
