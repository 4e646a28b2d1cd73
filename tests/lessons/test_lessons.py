"""What nbval, which also runs every notebook, does not see."""

import ast
import inspect
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from kit import NOTEBOOKS, ROOT, SAMPLES, lesson_notebook, text_of
from nbconvert import HTMLExporter

from wordsearch_lib import steps
from wordsearch_lib.cli import the_course

OUTPUT = (SAMPLES / "thanksgiving.out").read_text(encoding="utf-8")


def answers(notebook):
    return [cell.source for cell in notebook.cells if "# BEGIN SOLUTION" in cell.source]


def test_lesson_3_prints_the_expected_output_of_the_assignment():
    (cell,) = [c for c in lesson_notebook(3).cells if "thanksgiving.words" in c.source]
    assert text_of(cell) == OUTPUT


@pytest.mark.parametrize("name", steps.__all__)
def test_an_imported_answer_matches_the_lesson(name):
    def body(source):
        source = source.replace(": list[str] =", " =")
        return [ast.dump(node) for node in ast.parse(source).body[0].body]

    sources = [s for path in NOTEBOOKS for s in answers(nbformat.read(path, 4))]
    taught = next(source for source in sources if source.startswith(f"def {name}("))
    assert body(inspect.getsource(getattr(steps, name))) == body(taught)


@pytest.mark.parametrize("number", range(1, 6))
def test_a_lesson_has_about_fifty_cells_and_all_its_questions_and_checks(number):
    sources = [cell.source for cell in lesson_notebook(number).cells]
    unit = the_course().lessons[number]
    calls = [f'lesson.ask("{name}")' for name in unit.questions]
    calls += [f"lesson.check({name})" for name in unit.exercises]
    assert sources.index("lesson.progress()") < 55 and {*calls} <= {*sources}
    assert [each.worth for each in unit.exercises.values()].count(0) == 3


@pytest.mark.slow
def test_nbval_fails_a_wrong_direction_name(tmp_path):
    notebook = lesson_notebook(3)
    (cell,) = [cell for cell in notebook.cells if cell.source.startswith("def direction_name")]
    cell.source = cell.source.replace('"S"', '"South"')
    nbformat.write(notebook, tmp_path / "wrong.ipynb")
    command = [sys.executable, "-m", "pytest", "-x", "-c", "pyproject.toml", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    assert (
        done.returncode == 1
        and "Cell outputs differ" in done.stdout
        and "lesson.check(direction_name)" in done.stdout
    )


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_stored_notebook_reads_whole_without_a_kernel(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        for link in re.findall(r"\]\(([^#\s]+?)\)", cell.source * (cell.cell_type == "markdown")):
            assert (path.parent / link).exists()
        assert cell.get("execution_count", 1)
        for output in cell.get("outputs", []):
            assert not any("widget" in kind for kind in output.get("data", {}))
            if "image/png" in output.get("data", {}):
                assert output.metadata["image/png"]["alt"]
    assert str(ROOT) not in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_an_html_export_has_a_still_picture_for_each_widget(path):
    notebook = nbformat.read(path, 4)
    page = HTMLExporter().from_notebook_node(notebook)[0]
    widgets = [
        c
        for c in notebook.cells
        if re.search(r"^(explore|lesson.watch|solver|maker)", c.source, re.M)
    ]
    for cell in widgets:
        assert cell.outputs[-1].data["image/png"].strip()[-200:] in page
    assert page.count("Predict:") == sum(c.source.startswith("lesson.ask") for c in notebook.cells)


@pytest.mark.slow
def test_a_refresh_changes_nothing(tmp_path):
    path = shutil.copy(NOTEBOOKS[0], tmp_path)
    command = [sys.executable, ROOT / "tools" / "refresh.py", path]
    subprocess.run(command, check=True)  # Another version of matplotlib may draw other pixels.
    assert subprocess.check_output(command, text=True).endswith(" unchanged\n")
