"""The editions of the lessons: the worked one, the learner's, and nbgrader's source."""

import re
from collections.abc import Collection
from pathlib import Path

import nbformat

from ..course.material import SOLUTION, Course
from ..files.save import add_file
from ..files.shipped import PUZZLES
from ..grid import count

BLANK = r"\1# Write your code here, in place of the next line.\n\1raise NotImplementedError"
# In nbgrader a test cell earns its points unless it raises.
TEST = "result = lesson.check({0})\ndisplay(result)\nassert result.passed, '{0} has not passed yet'"


def write_lab(folder: Path, course: Course, worked: bool) -> str:
    """The whole course, for one learner."""
    if worked:
        return write_files(folder, {path.name: path.read_bytes() for path in course.notebooks})
    return write_handout(folder, course, [], solutions=True, nbgrader=False)


def write_handout(
    folder: Path, course: Course, lessons: Collection[int], solutions: bool, nbgrader: bool
) -> str:
    """Add the notebooks and puzzles that `folder` lacks, and say what was done."""
    paths = [course.lessons[number].notebook for number in sorted({*(lessons or course.lessons)})]
    paths = paths if lessons or nbgrader else course.notebooks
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
                    r"= Lesson\((\d+)\)", r"= Lesson(\1, solutions=False)", cell.source
                )
            # A link to a notebook that is not handed out becomes plain text.
            cell.source = re.sub(
                r"\[([^][]+)\]\((\w+\.ipynb)\)", lambda m: m[0 if m[2] in names else 1], cell.source
            )
        notebooks[path.name] = as_bytes(notebook)
    return write_files(folder, notebooks)


def for_learners(path: Path) -> nbformat.NotebookNode:
    """A notebook without its answers, and with no output but the opening picture."""
    notebook: nbformat.NotebookNode = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source, cell.execution_count = SOLUTION.sub(BLANK, cell.source), None
            kept = cell.outputs if "keep-output" in cell.metadata.get("tags", []) else []
            cell.outputs = [
                nbformat.v4.new_output("display_data", o.data, metadata=o.metadata) for o in kept
            ]
    return notebook


def as_bytes(notebook: nbformat.NotebookNode) -> bytes:
    """A notebook as its file."""
    return f"{nbformat.writes(notebook)}\n".encode()


def write_files(folder: Path, notebooks: dict[str, bytes]) -> str:
    """Add those of the notebooks and puzzles that `folder` lacks, and say what was done."""
    files = {folder / name: data for name, data in notebooks.items()}
    files |= {folder / "puzzles" / path.name: path.read_bytes() for path in PUZZLES.glob("*.*")}
    added = sum(add_file(path, data) for path, data in files.items())
    kept = len(files) - added
    return f"{folder.resolve()}: added {count(added, 'file')}, kept {kept} already there."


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
