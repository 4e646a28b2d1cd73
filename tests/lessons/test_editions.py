import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from kit import NOTEBOOKS, ROOT, assert_every_check_passed, execute, text_of, wordsearch

WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editions") / "mes leçons"
    assert wordsearch("lab", folder, "--no-open").returncode == 0
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_an_untouched_handout_runs_and_gives_nothing_away(folder, path):
    notebook = nbformat.read(folder / path.name, 4)
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell for cell in code if cell.outputs] == code[:1]
    assert "SOLUTION" not in str(notebook)
    unwritten = [re.match(r"def (\w+)", c.source)[1] for c in code if "raise NotImpl" in c.source]
    programs = [cell for cell in code if cell.source.endswith("\npass")]
    assert len(unwritten + programs) == path.read_text(encoding="utf-8").count("BEGIN SOLUTION")
    execute(notebook, folder)
    assert "image/png" in code[0].outputs[-1].data
    for cell in code:
        uses = any(re.search(rf"(?<![\"\w]){name}\b", cell.source) for name in unwritten)
        if uses and not cell.source.startswith("def "):
            assert "Not tried yet" in text_of(cell), cell.source
        if re.search(r"^(explore|lesson.ask|lesson.watch)", cell.source, re.M):
            assert WIDGET in cell.outputs[-1].data


@pytest.mark.slow
def test_running_it_again_adds_only_what_is_missing(tmp_path):
    wordsearch("lab", tmp_path, "--no-open")
    mine, lost = tmp_path / NOTEBOOKS[1].name, tmp_path / NOTEBOOKS[2].name
    fresh = lost.read_bytes()
    mine.write_bytes(b"my work")
    lost.unlink()
    assert b"added 1 file," in wordsearch("lab", tmp_path, "--no-open").stderr
    wordsearch("lab", tmp_path, "--no-open", "--worked")
    assert (mine.read_bytes(), lost.read_bytes()) == (b"my work", fresh)


@pytest.mark.slow
def test_hidden_files_among_the_puzzles_and_an_empty_notebook_do_no_harm(tmp_path):
    for folder in "labtutor", "wordsearch_lib", "notebooks", "puzzles":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "puzzles" / ".ipynb_checkpoints").mkdir()
    for name in "puzzles/._six.txt", "notebooks/._00_start_here.ipynb":
        (tmp_path / name).write_bytes(b"\0\5\x16\7")
    (tmp_path / "my-lab").mkdir()
    (tmp_path / "my-lab" / NOTEBOOKS[0].name).touch()
    assert wordsearch("lab", "--no-open", cwd=tmp_path).returncode == 0
    assert nbformat.read(tmp_path / "my-lab" / NOTEBOOKS[0].name, 4).cells
    code = "from wordsearch_lib.show import explore; explore()"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


def test_the_worked_edition_is_the_notebooks_that_nbval_runs(tmp_path):
    wordsearch("lab", tmp_path, "--no-open", "--worked")
    for path in NOTEBOOKS:
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()
        assert_every_check_passed(nbformat.read(path, 4))


@pytest.mark.slow
def test_the_kernel_outlives_runaway_code(tmp_path):
    bodies = ["exit()", "quit()", "input()", "while True: print(1)", "while True: pass"]
    cells = ["from wordsearch_lib.course import Lesson"]
    cells += [f"def read_rows(text):\n    {body}\nLesson(1).check(read_rows)" for body in bodies]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, [*cells, "6 * 7"])])
    _, *checks, last = map(text_of, execute(notebook, tmp_path).cells)
    for text, said in zip(
        checks, ["end Python"] * 2 + ["keyboard", "prints", "never"], strict=True
    ):
        assert said in text and len(text) < 1000
    assert last == "42"
