"""The marks that releases 1.0 to 1.2 stored come into the ledger whole."""

import json
import shutil
from pathlib import Path

import pytest
from kit import ROOT
from marked_class import LAB, column, edit, grade, lines_of, reverse, rows_of, uploaded, write_lines

from labtutor.errors import InputError
from labtutor.grading.grader import Grader
from labtutor.notebook.result import Result
from wordsearch_lib import cli

RELEASED = ROOT / "tests" / "released"
OPTIONS = "--roster export.csv --upload upload --csv marks.csv --course course.toml"
FIRST = "firsta_1_101_lab"
SECOND = "secondb_2_102_lab"


@pytest.fixture
def rerun(tmp_path, monkeypatch, capsys):
    """Grade the stored notebook again in a copy of a release's files. It fails one exercise."""

    def mark(self, each):
        each.marks = {
            name: Result(name, name != "count_letter", call="f()") for name in each.points
        }
        return each

    def run(*students, changed=False):
        shutil.rmtree("in", ignore_errors=True)
        Path("in").mkdir()
        notebook = json.loads(Path("lab/02_first_letters.ipynb").read_bytes())
        notebook["cells"] += [{"cell_type": "code", "source": "x = 1"}] * changed
        for student in students:
            Path("in", f"{student}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
        status = cli.main(["grade", "in", *OPTIONS.split()])
        return status, capsys.readouterr().err

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Grader, "mark", mark)
    return run


def use(release):
    shutil.copytree(RELEASED / release / "stored", ".", dirs_exist_ok=True)


def marks():
    return column("marks.csv", "score"), uploaded("upload")


def test_the_overrides_of_1_2_stay_until_their_work_changes(rerun):
    use("1.2")
    for students in [FIRST], [FIRST, SECOND]:
        rerun(*students)
        assert marks() == (["3", "4.5"], ["10.00", "15"])
    _, said = rerun(FIRST, SECOND, changed=True)
    assert marks() == (["3", "3"], ["10.00", "10.00"])
    assert "the override 4.5 is now 3, since" in said and "the override 15 is now 10.00" in said


def test_overrides_of_1_2_that_disagree_both_stay_and_are_named(rerun):
    use("1.2")
    edit("marks.csv", SECOND, "score", "6")
    _, said = rerun(FIRST, SECOND)
    assert marks() == (["3", "6"], ["10.00", "15"])
    assert "the overrides in the --csv file give 20.00" in said


def test_edits_that_1_2_never_saw_are_overrides(rerun):
    use("1.2")
    edit("marks.csv", FIRST, "count_letter", "1")
    edit("marks.csv", FIRST, "score", "6")
    edit("marks.csv", FIRST, "note", "Shown in the lab")
    edit("upload/marks.csv", "Second", LAB, "")
    reverse("marks.csv")
    rerun(FIRST, SECOND)
    assert marks() == (["4.5", "6"], ["20.00", ""])
    assert column("marks.csv", "note")[1] == "Shown in the lab"


@pytest.mark.parametrize("name", [".marks.history.json", "upload/.history.json"])
@pytest.mark.parametrize(
    "text", ["{", '{"version": 1, "rows": {"2 a": [{"work": 1, "cells": []}]}}']
)
def test_a_damaged_history_is_named_and_the_files_can_stand_in(rerun, name, text):
    use("1.2")
    Path(name).write_text(text, encoding="utf-8")
    status, said = rerun(FIRST, SECOND)
    assert status == 1 and f"{Path(name).name}: it is damaged" in said
    Path(name).unlink()
    rerun(FIRST, SECOND)
    assert marks() == (["3", "4.5"], ["10.00", "15"])


def test_the_marks_of_1_1_are_generated_ones(rerun):
    use("1.1")
    _, said = rerun(FIRST, SECOND, changed=True)
    assert marks() == (["3", "3"], ["10.00", "10.00"]) and "Conflict" not in said
    assert column("marks.csv", "override") == ["", ""]


@pytest.mark.parametrize(
    ("path", "heading", "mark"), [("marks.csv", "score", "4.5"), ("upload/marks.csv", LAB, "15")]
)
def test_an_edit_in_a_file_of_1_1_reaches_the_other(rerun, path, heading, mark):
    use("1.1")
    edit(path, "irst", heading, mark)
    rerun(FIRST)
    assert marks()[0] == ["4.5"] and float(marks()[1][0]) == 15


@pytest.mark.parametrize(("score", "after"), [("3", "4"), ("3.5", "3.5")])
def test_a_row_of_1_0_is_an_override_unless_it_adds_up(rerun, score, after):
    use("1.0")
    edit("marks.csv", "ada", "score", score)
    header = lines_of("marks.csv")[0]
    cli.main(["grade", "ada.ipynb", "--csv", "marks.csv"])
    assert column("marks.csv", "score") == [after]
    assert lines_of("marks.csv")[0] == [*header, "override", "row_id"]


def test_a_sorted_table_of_1_2_with_a_notebook_and_a_script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"ann/lab.ipynb": 3, "ann/reader.py": 1}
    grade(files, upload=None)
    # The same run as release 1.2 stored it, after a run in which the notebook had 5.
    ledger = json.loads(Path(".m.ledger.json").read_bytes())
    runs = []
    for entry in ledger["entries"].values():
        cells = {"student": "ann"}
        for key, cell in entry["given"].items():
            cells[key.removeprefix("exercise:") + "?" * key.startswith("exercise:")] = cell
        runs.append({"work": entry["work"], "cells": cells})
    runs.insert(0, {"work": "earlier", "cells": runs[0]["cells"] | {"score": "5"}})
    history = {"version": 1, "rows": {"1 ann": runs}}
    Path(".m.history.json").write_text(json.dumps(history), encoding="utf-8")
    Path(".m.ledger.json").unlink()
    write_lines("m.csv", [line[:-2] for line in lines_of("m.csv")])
    edit("m.csv", "lab.ipynb", "score", "5")
    reverse("m.csv")
    grade(files, upload=None)
    assert [(row["score"], row["override"]) for row in rows_of("m.csv")] == [
        ("1", ""),
        ("5", "score 5 (the kit gives 3)"),
    ]


def test_a_file_that_is_no_table_of_marks_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_lines("m.csv", [["name", "mark"], ["ann", "3"]])
    with pytest.raises(InputError, match="this is not a table of marks"):
        grade({"ann.ipynb": 3}, upload=None)
    assert lines_of("m.csv") == [["name", "mark"], ["ann", "3"]]
