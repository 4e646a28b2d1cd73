"""What each release promised still holds. tools/pin.py made the fixtures, with that release."""

import csv
import inspect
import json
import pkgutil
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from kit import ROOT, execute, text_of, wordsearch

from wordsearch_lib import make_puzzle
from wordsearch_lib.course import Lesson

RELEASES = sorted(path.parent for path in (ROOT / "tests" / "released").glob("*/promises.json"))
STORED = sorted((ROOT / "tests" / "released").glob("*/stored"))


def table(path):
    return list(csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def promised(kind):
    return [json.loads((folder / "promises.json").read_bytes())[kind] for folder in RELEASES]


@pytest.mark.parametrize(
    ("name", "old"), [item for names in promised("signatures") for item in names.items()]
)
def test_a_released_call_still_fits(name, old):
    thing = pkgutil.resolve_name(name)
    if old is None:
        return
    now = inspect.signature(thing).parameters.values()
    new = [[p.name, p.kind.name, repr(p.default)] for p in now]
    by_position = [each for each in old if "POSITIONAL" in each[1]]
    assert new[: len(by_position)] == by_position and all(each in new for each in old)
    added = [p for p, each in zip(now, new, strict=True) if each not in old]
    assert all(p.default is not p.empty for p in added)


@pytest.mark.parametrize(
    ("command", "flags"), [item for flags in promised("flags") for item in flags.items()]
)
def test_a_released_flag_is_still_there(command, flags):
    usage = wordsearch(command, "--help").stdout.decode()
    assert set(flags) <= set(re.findall(r"--[a-z-]+", usage))


@pytest.mark.parametrize("made", [each for puzzles in promised("puzzles") for each in puzzles])
def test_a_seed_gives_the_same_puzzle(made):
    assert list(make_puzzle(**made["request"]).grid.rows) == made["rows"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [path for folder in RELEASES for path in sorted(folder.glob("*/*.ipynb"))],
    ids=lambda path: "/".join(path.parts[-3:]),
)
def test_an_old_notebook_runs_and_its_checks_say_the_same(path, tmp_path):
    notebook = execute(nbformat.read(path, 4), tmp_path)  # An error in any cell raises.
    verdict = "Passed" if path.parent.name == "worked" else "Not tried yet"
    for cell in notebook.cells:
        if cell.source.startswith("lesson.check("):
            assert text_of(cell).startswith("Not yet" if "buggy" in cell.source else verdict)


@pytest.mark.slow
@pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
def test_old_notebooks_get_the_same_marks_in_the_same_columns(folder, tmp_path):
    for edition in "learner", "worked":
        for path in (folder / edition).iterdir():
            (tmp_path / "in" / edition).mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / edition / path.name).write_bytes(path.read_bytes())
    assert wordsearch("grade", tmp_path / "in", "--csv", tmp_path / "marks.csv").returncode == 0
    old = table(folder / "marks.csv")
    assert [row[: len(old[0])] for row in table(tmp_path / "marks.csv")] == old


@pytest.fixture(params=STORED, ids=lambda folder: folder.parent.name)
def stored(request, tmp_path, monkeypatch):
    """A copy of what a release's users kept, as the working folder."""
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "stored"))
    return request.param


def test_old_progress_and_an_old_course_file_open(stored, monkeypatch):
    monkeypatch.chdir("lab")
    counts_the_script = stored.parent.name != "1.1"
    script = "passed         finder.py"
    if not counts_the_script:
        script = "not checked    finder.py (run lesson.check_program())"
    assert Lesson(2, course="course.toml").progress().splitlines() == [
        f"Lesson 2: {4 + counts_the_script} of 6 passed their latest check",
        "passed         first_letters",
        "passed         search_at (not marked)",
        "passed         find_word",
        "passed         main",
        "not yet        count_letter",
        script,
    ]


@pytest.mark.slow
def test_a_learner_s_old_work_runs_and_its_script_is_still_the_kit_s_own(stored):
    notebook = execute(nbformat.read("lab/02_first_letters.ipynb", 4), "lab")
    said = {cell.source: text_of(cell) for cell in notebook.cells if cell.cell_type == "code"}
    assert said["lesson.check(main)"].startswith("Passed")
    assert "once a row" in said["lesson.check(count_letter)"]
    assert said["lesson.export(main)"].startswith("Wrote finder.py")


def test_old_marks_and_their_upload_folder_outlive_a_rerun(stored):
    shutil.copy("lab/02_first_letters.ipynb", "secondb_2_102_lab.ipynb")
    options = "--roster export.csv --upload upload --csv marks.csv --course course.toml"
    assert wordsearch("grade", "secondb_2_102_lab.ipynb", *options.split()).returncode == 0
    for name in "marks.csv", "upload/notes.csv":
        old = table(stored / name)
        assert [row[: len(old[0])] for row in table(name)[:2]] == old[:2]
    was_overridden = stored.parent.name == "1.2"
    assert table("marks.csv")[2][2] == ("4.5" if was_overridden else "3")
    marks = [row[-1] for row in table("upload/marks.csv")[2:]]
    assert marks == ["10.00", "15" if was_overridden else "10.00"]
    pages = sorted(zipfile.ZipFile("upload/feedback.zip").namelist())
    assert pages == ["firsta_1_101_feedback.html", "secondb_2_102_feedback.html"]
