"""The learner's edition and the worked one, both from the notebooks that the kit ships."""

import re
from pathlib import Path

import nbformat

from ..files.saving import add_file
from ..files.shipped import NOTEBOOKS, PUZZLES

ANSWER = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?) *# END SOLUTION$", re.M | re.S)
PLACE_TO_WRITE = (
    r"\1# Write your code here, in place of the next line.\n\1raise NotImplementedError"
)


def notebook_of(lesson: int) -> Path:
    """The worked notebook of a lesson."""
    return next(NOTEBOOKS.glob(f"{lesson:02}_*.ipynb"))


def worked_answer(number: int, name: str) -> str:
    """The function `name` as the worked notebook has it."""
    notebook = nbformat.read(notebook_of(number), as_version=4)
    source = next(cell.source for cell in notebook.cells if cell.source.startswith(f"def {name}("))
    return ANSWER.sub(r"\2", source).rstrip()


def for_learners(path: Path) -> nbformat.NotebookNode:
    """A notebook without its answers, and with no output but the opening picture."""
    notebook: nbformat.NotebookNode = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source, cell.execution_count = ANSWER.sub(PLACE_TO_WRITE, cell.source), None
            kept = cell.outputs if "keep-output" in cell.metadata.get("tags", []) else []
            cell.outputs = [
                nbformat.v4.new_output("display_data", o.data, metadata=o.metadata) for o in kept
            ]
    return notebook


def as_bytes(notebook: nbformat.NotebookNode) -> bytes:
    """A notebook as its file."""
    return f"{nbformat.writes(notebook)}\n".encode()


def write_edition(folder: Path, worked: bool) -> tuple[int, int]:
    """Add the lessons and puzzles that `folder` lacks. Returns how many were added and kept."""
    paths = sorted(NOTEBOOKS.glob("*.ipynb"))
    return write_files(
        folder, {p.name: p.read_bytes() if worked else as_bytes(for_learners(p)) for p in paths}
    )


def write_files(folder: Path, notebooks: dict[str, bytes]) -> tuple[int, int]:
    """The same for these notebooks, by name."""
    files = {folder / name: data for name, data in notebooks.items()}
    files |= {folder / "puzzles" / path.name: path.read_bytes() for path in PUZZLES.glob("*.*")}
    added = sum(add_file(path, data) for path, data in files.items())
    return added, len(files) - added
