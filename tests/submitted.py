"""Make model-written submissions, and read the marks that they get."""

import csv
import io
import re
import zipfile
from pathlib import Path

import nbformat
from kit import lesson_notebook, wordsearch
from nbformat.v4 import new_code_cell, new_notebook
from programs import NAME, edited


def worked(number, *more, before=()):
    notebook = lesson_notebook(number)
    notebook.cells = [*map(new_code_cell, before), *notebook.cells, *map(new_code_cell, more)]
    return notebook


def instead(notebook, *sources):
    """Each source in place of the answer that it defines or imports last."""
    for source in sources:
        name = re.findall(r"^(?:def|from .* import) (\w+)", source, re.M)[-1]
        (cell,) = [cell for cell in notebook.cells if cell.source.startswith(f"def {name}(")]
        cell.source = source
    return notebook


def bare(*sources):
    return new_notebook(cells=[*map(new_code_cell, sources)])


def save(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        notebook if isinstance(notebook, bytes) else nbformat.writes(notebook).encode()
    )


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def table(path):
    return rows_of(Path(path).read_bytes().decode("utf-8-sig"))


def data(notebook):
    return notebook if isinstance(notebook, bytes) else nbformat.writes(notebook).encode()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, notebook in files.items():
            archive.writestr(name, data(notebook))
    return out.getvalue()


def graded(folder, *options):
    """Each student's row."""
    done = wordsearch("grade", folder, *options)
    assert done.returncode == 0, done.stderr.decode()
    return {row["student"]: row for row in rows_of(done.stdout.decode())}


FLIPPED = edited(NAME, "[dr]", "[-dr]")
GOOD, BAD = worked(0), instead(worked(0), "def count_letters(r, c):\n    return r + c")
