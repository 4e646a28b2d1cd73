"""What several test files use."""

import os
import subprocess
import sys
from pathlib import Path

import ipywidgets
import nbformat
import pytest
from hypothesis import strategies as st
from nbclient import NotebookClient

from tools.refresh import this_python

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
COMMAND = [sys.executable, "-m", "wordsearch_lib"]


def wordsearch(*args, stdin=b"", **options):
    """Run the command line as a user does."""
    command = [*COMMAND, *map(str, args)]
    return subprocess.run(command, input=stdin, capture_output=True, timeout=200, **options)


def require(found, tool):
    if not found:
        stop = pytest.fail if os.environ.get("WORDSEARCH_NEEDS_TOOLS") else pytest.skip
        stop(f"put {tool} on the PATH")


def lesson_notebook(number, folder=ROOT / "notebooks"):
    return nbformat.read(next(folder.glob(f"0{number}_*.ipynb")), as_version=4)


def execute(notebook, folder):
    client = NotebookClient(notebook, this_python(), timeout=60, coalesce_streams=True)
    return client.execute(cwd=str(folder), cleanup_kc=True)


def text_of(cell):
    """A cell's output as plain text."""
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)


def assert_every_check_passed(notebook):
    """In a worked lesson, only the function of the bug hunt fails its check."""
    for cell in notebook.cells:
        if cell.source.startswith("lesson.check("):
            assert text_of(cell).startswith("Not yet" if "buggy" in cell.source else "Passed")


def parts(widget, kind=ipywidgets.Widget):
    """Every widget of this kind inside `widget`."""
    inside = [part for child in getattr(widget, "children", ()) for part in parts(child, kind)]
    return [widget, *inside] if isinstance(widget, kind) else inside


def control(widget, description):
    (found,) = [w for w in parts(widget) if getattr(w, "description", None) == description]
    return found


def picture(widget):
    (image,) = parts(widget, ipywidgets.Image)
    return bytes(image.value)


def html(widget):
    return "".join(part.value for part in parts(widget, ipywidgets.HTML))


@st.composite
def grids(draw, letters="abAB", largest=6):
    width = draw(st.integers(1, largest))
    row = st.text(letters, min_size=width, max_size=width)
    return draw(st.lists(row, min_size=1, max_size=largest))
