"""The edition for a class: chosen lessons, as learners' notebooks or as nbgrader's source."""

import re
from collections.abc import Collection
from pathlib import Path

import nbformat

from ..files.shipped import NOTEBOOKS
from .editions import as_bytes, for_learners, notebook_of, write_files
from .exercises import LESSONS

# In nbgrader a test cell earns its points unless it raises.
TEST = "result = lesson.check({0})\ndisplay(result)\nassert result.passed, '{0} has not passed yet'"


def write_handout(
    folder: Path, lessons: Collection[int] | None, solutions: bool, nbgrader: bool
) -> tuple[int, int]:
    """Add the notebooks and puzzles that `folder` lacks. Returns how many were added and kept."""
    paths = [notebook_of(number) for number in sorted(set(lessons or LESSONS))]
    if not lessons and not nbgrader:
        paths.append(NOTEBOOKS / "playground.ipynb")
    names, notebooks = [path.name for path in paths], {}
    for path in paths:
        notebook = for_nbgrader(path) if nbgrader else for_learners(path)
        if not solutions:
            notebook.cells = [
                c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])
            ]
        for cell in notebook.cells:
            if not solutions:
                cell.source = re.sub(
                    r"= Lesson\((\d)\)", r"= Lesson(\1, solutions=False)", cell.source
                )
            # A link to a notebook that is not handed out becomes plain text.
            cell.source = re.sub(
                r"\[([^][]+)\]\((\w+\.ipynb)\)", lambda m: m[0 if m[2] in names else 1], cell.source
            )
        notebooks[path.name] = as_bytes(notebook)
    return write_files(folder, notebooks)


def for_nbgrader(path: Path) -> nbformat.NotebookNode:
    """A worked notebook, with each answer a solution cell and each check a test worth a point."""
    notebook: nbformat.NotebookNode = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        answer = re.match(r"def (\w+)(?=.*# BEGIN SOLUTION)", cell.source, re.S)
        test = re.fullmatch(r"lesson\.check\((\w+)\)", cell.source)
        if found := answer or test:
            cell.metadata.nbgrader = {
                "schema_version": 3,
                "grade_id": f"{found[1]}_check" if test else found[1],
                **{"solution": not test, "grade": bool(test), "locked": bool(test), "task": False},
                **({"points": 1} if test else {}),
            }
            cell.source = TEST.format(test[1]) if test else cell.source
    return notebook
