"""An edit in any view reaches the others, and is never lost. All the data is model-written."""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
from filelock import FileLock
from marked_class import (
    LAB,
    QuickGrader,
    column,
    edit,
    export,
    grade,
    lines_of,
    page_in_zip,
    reverse,
    rows_of,
    uploaded,
    write_lines,
)

from labtutor.commands import grade as command
from labtutor.errors import InputError
from labtutor.grading.grader import Grader

ANN = "ann_1_11_lab.ipynb"
BO = "bo_2_12_lab.ipynb"
CY = "cy_3_13_lab.ipynb"
ALL_VIEWS = {"pages": "pages", "report": "report.html"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def scores(path="m.csv"):
    return column(path, "score")


def text_of(path):
    return Path(path).read_text(encoding="utf-8-sig")


def doing(action, name):
    """A grader that does something while it marks one file."""

    class Busy(QuickGrader):
        def mark(self, each):
            if each.file == name:
                action()
            return super().mark(each)

    return Busy


EDITS = {
    "score": lambda: edit("m.csv", "ann", "score", "3.5"),
    "exercise": lambda: edit("m.csv", "ann", "main", "0.5"),
    "upload": lambda: edit("up/marks.csv", "Ann", LAB, "14"),
    "export": lambda: export({"1": "14", "2": "20"}),
}


@pytest.mark.parametrize("view", EDITS)
@pytest.mark.parametrize("again", [{ANN: 3, BO: 5}, {BO: 5}], ids=["marked again", "not in it"])
def test_an_edit_in_one_view_reaches_the_others(view, again):
    grade({ANN: 3, BO: 5}, **ALL_VIEWS)
    EDITS[view]()
    said = grade(again, **ALL_VIEWS)
    assert scores() == ["3.5", "5"] and float(uploaded()[0]) == 14
    assert "the kit gives 12.00 of 20.00" in said
    assert "the kit gives" in column("m.csv", "override")[0]
    assert float(rows_of("up/notes.csv")[0]["mark"]) == 14
    for page in text_of("pages/ann_1_11_lab.html"), page_in_zip("ann"):
        assert "Lesson 1: 3.5 of 5" in page and "The checks gave 3 of 5" in page
        assert "Lesson 1: 3 of 5" not in page
    assert "instructor" not in page_in_zip("bo")
    assert "ann_1_11_lab, lesson 1" in text_of("report.html").split("Overrides")[1]


@pytest.mark.parametrize("first", ["score", "upload"])
@pytest.mark.parametrize(
    ("path", "heading", "mark"), [("m.csv", "score", "3"), ("up/marks.csv", LAB, "12")]
)
def test_putting_back_the_generated_mark_ends_the_override(first, path, heading, mark):
    grade({ANN: 3})
    EDITS[first]()
    grade({ANN: 3})
    edit(path, "ann", heading, mark)
    assert "Conflict" not in grade({ANN: 3})
    assert (scores(), uploaded()[0], column("m.csv", "override")) == (["3"], "12.00", [""])


def test_a_mark_from_before_the_first_run_is_an_override_only_if_it_differs():
    export({"1": "12", "2": "16"})
    grade({ANN: 3, BO: 3})
    assert scores() == ["3", "4"] and column("m.csv", "override")[0] == ""


def test_a_rounded_mark_makes_no_override():
    write_lines(
        "export.csv", [["Student", "ID", LAB], ["Points Possible", "", "1"], ["Ann", "1", ""]]
    )
    grade({ANN: 3})
    edit("m.csv", "ann", "main", "0.33")
    grade({ANN: 3})
    assert (scores(), uploaded()) == (["3.33"], ["0.67"])
    assert column("m.csv", "override") == ["main 0.33 (the kit gives 0)"]


def test_of_two_edits_to_one_mark_the_one_that_is_replaced_is_named():
    grade({ANN: 3})
    edit("m.csv", "ann", "score", "1")
    edit("up/marks.csv", "Ann", LAB, "16")
    assert "the mark 16 in the upload replaces the override '1'" in grade({ANN: 3})
    assert (scores(), uploaded()[0]) == (["4"], "16")


@pytest.mark.parametrize(("mark", "after_a_change"), [("EX", "EX"), ("", "20.00")])
def test_an_excuse_or_a_cleared_score_reaches_the_upload(mark, after_a_change):
    grade({ANN: 3})
    edit("m.csv", "ann", "score", mark)
    grade({ANN: 3})
    assert uploaded()[0] == mark
    grade({ANN: 5})
    assert uploaded()[0] == after_a_change


def test_an_override_of_a_total_is_shown_beside_each_of_its_rows():
    files = {ANN: 3, "ann_1_14_reader.py": 0}
    grade(files)
    edit("up/marks.csv", "Ann", LAB, "19")
    grade(files)
    assert scores() == ["3", "0"] and "set your mark to 19" in page_in_zip("ann")
    assert column("m.csv", "override") == ["upload for Ann: 19 of 20.00 (the kit gives 12.00)"] * 2


def test_an_edit_for_one_member_of_a_group_reaches_no_other():
    header = ["Identifier", "Full name", "Group", "Grade", "Maximum Grade"]
    members = [[f"Participant {id}", name, "Red", "", "20"] for id, name in ("1A", "2B")]
    write_lines("export.csv", [header, *members])
    files = {"Red_9_assignsubmission_file/lab.ipynb": 3}
    grade(files)
    edit("up/marks.csv", "Participant 1", "Grade", "7")
    edit("m.csv", "Red", "score", "4")
    grade(files)
    assert column("up/marks.csv", "Grade") == ["7", "16.00"] and scores() == ["4"]
    assert "set your mark to" not in page_in_zip("Red")


def test_an_edited_note_is_kept_from_the_student():
    grade({ANN: 3})
    edit("m.csv", "ann", "note", "Copied?")
    grade({ANN: 3}, **ALL_VIEWS)
    assert column("m.csv", "note") == ["Copied?"]
    assert "Copied?" not in page_in_zip("ann") + text_of("pages/ann_1_11_lab.html")


@pytest.mark.parametrize("has_ids", [True, False])
def test_a_sort_moves_no_override_from_a_notebook_to_a_script(has_ids):
    files = {"ann/lab.ipynb": 3, "ann/reader.py": 1}
    grade(files, upload=None)
    edit("m.csv", "lab.ipynb", "score", "4.5")
    reverse("m.csv")
    if not has_ids:
        write_lines("m.csv", [line[:-1] for line in lines_of("m.csv")])
    grade(files, upload=None)
    assert scores() == ["1", "4.5"] and "reader.py" in column("m.csv", "note")[0]


def test_a_sort_that_leaves_the_ids_behind_or_takes_in_the_header_moves_no_mark():
    grade({ANN: 3, BO: 5}, upload=None)
    edit("m.csv", "ann", "score", "1")
    header, ann, bo = lines_of("m.csv")
    write_lines("m.csv", [bo[:-1] + ann[-1:], header, ann[:-1] + bo[-1:]])
    grade({ANN: 3, BO: 5}, upload=None)
    assert [(row["student"][0], row["score"]) for row in rows_of("m.csv")] == [
        ("a", "1"),
        ("b", "5"),
    ]


@pytest.mark.parametrize(
    ("path", "heading", "mark"), [("m.csv", "score", "5"), ("up/marks.csv", LAB, "20.00")]
)
def test_an_earlier_mark_that_is_put_back_stays(path, heading, mark):
    grade({ANN: 5})
    grade({ANN: 4})
    edit(path, "ann", heading, mark)
    assert "kept the override 5; the kit gives 4" in grade({ANN: 4})
    assert (scores(), uploaded()[0]) == (["5"], "20.00")


def test_an_earlier_mark_that_is_put_back_in_the_course_system_stays():
    grade({ANN: 5})
    grade({ANN: 4, BO: 3})
    export({"1": "20", "2": "12"})  # Bo's mark shows that the second upload has arrived.
    assert "kept the override 20" in grade({ANN: 4})
    assert (scores()[0], uploaded()[0]) == ("5", "20")


@pytest.mark.parametrize("view", ["score", "upload"])
def test_an_edit_that_is_saved_during_a_run_is_kept(view):
    grade({ANN: 3, BO: 5})
    grade({ANN: 3, BO: 5}, grader=doing(EDITS[view], BO))
    assert scores() == ["3.5", "5"] and float(uploaded()[0]) == 14


def test_a_file_that_was_open_through_a_run_brings_only_its_edits():
    grade({ANN: 3, BO: 1})
    shutil.copy("m.csv", "open.tmp")
    grade({BO: 5, CY: 2})
    edit("open.tmp", "ann", "score", "4")
    shutil.move("open.tmp", "m.csv")
    grade({ANN: 3})
    assert scores() == ["4", "5", "2"] and uploaded() == ["16.00", "20.00", "8.00"]


def test_a_second_run_during_the_first_keeps_its_rows():
    grade({ANN: 3}, grader=doing(lambda: grade({BO: 5}, into="second"), ANN))
    assert sorted(scores()) == ["3", "5"] and uploaded() == ["12.00", "20.00", ""]


def test_two_runs_wait_for_the_lock_and_keep_each_other_s_rows():
    export()
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    code = "from marked_class import grade; grade({{{!r}: 5}}, into={!r})"
    with FileLock(".ledger.lock"):
        runs = [
            subprocess.Popen([sys.executable, "-c", code.format(name, name[:2])], env=env)
            for name in (ANN, BO)
        ]
        while not (Path("an").exists() and Path("bo").exists()):
            assert all(run.poll() is None for run in runs)
            time.sleep(0.05)
        time.sleep(1)
        assert not Path("m.csv").exists()
    assert [run.wait(timeout=100) for run in runs] == [0, 0]
    assert scores() == ["5", "5"] and uploaded() == ["20.00", "20.00", ""]


def test_finished_rows_and_pages_are_saved_while_the_run_goes_on(monkeypatch):
    def edit_the_first_row():
        deadline = time.monotonic() + 30
        while not Path("pages/ann_1_11_lab.html").exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        EDITS["score"]()

    monkeypatch.setattr(command, "BETWEEN_SAVES", 0)
    grade({ANN: 3, BO: 5}, grader=doing(edit_the_first_row, BO), regrade=True, pages="pages")
    assert scores() == ["3.5", "5"] and uploaded()[0] == "14.00"
    assert "3.5 of 5" in text_of("pages/ann_1_11_lab.html")


@pytest.mark.parametrize(
    ("copy", "given"), [("final.csv", "final.csv"), ("final.csv", "m.csv"), ("b/m.csv", "b/m.csv")]
)
def test_an_override_in_a_file_that_was_saved_under_another_name_is_kept(copy, given):
    grade({ANN: 3, BO: 1})
    Path("b").mkdir()
    shutil.copy("m.csv", copy)
    edit(copy, "ann", "main", "1")
    edit(copy, "ann", "score", "4")  # The row adds up, as a generated one would.
    for _ in range(2):
        grade({ANN: 3, BO: 5}, csv=given)
        assert scores(given) == ["4", "5"] and uploaded()[:2] == ["16.00", "20.00"]


def test_new_rows_are_in_order_whichever_is_finished_first(monkeypatch):
    def wait_for_the_other():
        deadline = time.monotonic() + 30
        while not Path("pages/bo_2_12_lab.html").exists() and time.monotonic() < deadline:
            time.sleep(0.01)

    monkeypatch.setattr(command, "BETWEEN_SAVES", 0)
    grade({ANN: 3, BO: 5}, grader=doing(wait_for_the_other, ANN), pages="pages", jobs=2)
    assert scores() == ["3", "5"]


def test_an_edit_in_a_copy_counts_once():
    grade({ANN: 3})
    shutil.copy("m.csv", "copy.csv")
    edit("copy.csv", "ann", "score", "1")
    grade({ANN: 3})
    edit("m.csv", "ann", "score", "2")
    grade({ANN: 3})
    grade({ANN: 3})
    assert scores() == ["2"]
    grade({ANN: 5})
    edit("copy.csv", "ann", "score", "0")
    assert "score 0 in copy.csv is not used, since the work has changed" in grade({ANN: 5})
    assert scores() == ["5"]


def test_a_newer_workbook_is_named():
    grade({ANN: 3})
    Path("m.xlsx").touch()
    os.utime("m.csv", (0, 0))
    assert "m.xlsx is newer than m.csv" in grade({ANN: 3})


@pytest.mark.parametrize("path", ["m.csv", "up/marks.csv", "up/notes.csv"])
def test_a_line_above_the_header_stays(path):
    grade({ANN: 3})
    write_lines(path, [["Week 1, checked"], [], *lines_of(path)])
    grade({ANN: 5})
    assert lines_of(path)[:2] == [["Week 1, checked"], []] and "20.00" in text_of("up/notes.csv")


def test_new_columns_come_after_the_exercises_and_a_deleted_row_stays_deleted():
    grade({ANN: 3, BO: 1}, upload=None)
    header, _, bo = lines_of("m.csv")
    write_lines("m.csv", [[*header, "Mine"], [*bo, "x"]])
    grade({"cy.py": 1}, upload=None)
    assert lines_of("m.csv")[0][-2:] == ["override", "row_id"] and column("m.csv", "Mine") == [
        "x",
        "",
    ]
    assert lines_of("m.csv")[0][:10] == header[:10]


@pytest.mark.parametrize(
    "names",
    [
        {"3-4": "04-Mar", "1E5": "1.00E+05", "100000": "100000"},
        {"12345678901234567": "1.23457E+16", "12345678901234568": "1.23457E+16"},
        {"12345678901234567": "12345678901234500", "12345678901234500": "12345678901234500"},
    ],
)
def test_a_name_that_a_spreadsheet_rewrites_keeps_its_row(names):
    files = {f"{name}.ipynb": 3 for name in names}
    grade(files, upload=None)
    first = next(iter(names))
    edit("m.csv", first, "score", "4")
    header, *lines = lines_of("m.csv")
    write_lines("m.csv", [header, *([names[line[0]], *line[1:]] for line in lines)])
    grade(files, upload=None)
    expected = [(name, "4" if name == first else "3") for name in sorted(names)]
    assert [(row["student"], row["score"]) for row in rows_of("m.csv")] == expected


@pytest.mark.parametrize("rounded", ["1.23457E+16", "12345678901234500"])
def test_a_long_id_that_a_spreadsheet_rounds_keeps_its_row_in_the_upload(rounded):
    students = {"12345678901234567": "Ann", "12345678901234500": "Bo"}
    export(students=students)
    files = {f"{name.lower()}_{id}_11_lab.ipynb": 3 for id, name in students.items()}
    grade(files)
    edit("up/marks.csv", "Ann", LAB, "7")
    for name in students.values():
        edit("up/marks.csv", name, "ID", rounded)
        edit("up/notes.csv", f",{name},", "id", rounded)
    grade(files)
    assert uploaded() == ["7", "12.00"] == column("up/notes.csv", "mark")
    assert column("up/marks.csv", "ID")[1:] == list(students)


@pytest.mark.parametrize(("first", "second"), [(ANN, "ann_1_20_lab.pdf"), ("ann.ipynb", "ann.pdf")])
@pytest.mark.parametrize("score", ["3", "4.5"])
def test_work_that_comes_again_as_a_pdf_keeps_its_row_and_its_marks(first, second, score):
    grade({first: 3})
    edit("m.csv", "ann", "score", score)
    marks = None
    for name in second, second, first:
        said = grade({name: 3})
        assert scores() == [score] and column("m.csv", "student") == [Path(name).stem]
        assert ("the marks of the earlier work stay" in said) == (name == second)
        assert uploaded() == (marks := marks or uploaded())


@pytest.mark.parametrize("path", [".m.ledger.json", "up/.link.json"])
@pytest.mark.parametrize("damage", [b"", b'{"version": 1', b"[]", b"\xff\xfe\0", b'{"id": 7}'])
def test_a_damaged_ledger_stops_the_run_and_the_files_can_stand_in(path, damage):
    grade({ANN: 3, BO: 1})
    edit("m.csv", "ann", "main", "1")
    grade({ANN: 3, BO: 1})
    edit("up/marks.csv", "Bo", LAB, "7")
    Path(path).write_bytes(damage)
    before = text_of("m.csv"), text_of("up/marks.csv")
    with pytest.raises(InputError, match=f"{Path(path).name}: it is damaged"):
        grade({ANN: 3, BO: 1})
    assert (text_of("m.csv"), text_of("up/marks.csv")) == before
    assert Path(path).read_bytes() == damage
    Path(path).unlink()
    grade({ANN: 3, BO: 1})
    assert scores() == ["4", "1.75"] and uploaded() == ["16.00", "7", ""]


@pytest.mark.parametrize("change", [{"version": 2}, {"entries": {}}, {"entries": {"w1": []}}])
def test_a_ledger_of_another_version_or_shape_is_refused(change):
    grade({ANN: 3})
    path = Path(".m.ledger.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change), encoding="utf-8")
    with pytest.raises(InputError, match="damaged, or from a later release"):
        grade({ANN: 3})


def test_a_damaged_zip_of_feedback_is_kept_and_replaced():
    grade({ANN: 3})
    Path("up/feedback.zip").write_bytes(b"PK broken")
    assert "is kept as feedback-damaged.zip" in grade({BO: 5})
    assert Path("up/feedback-damaged.zip").read_bytes() == b"PK broken"
    assert "5 of 5" in page_in_zip("bo") and uploaded() == ["12.00", "20.00", ""]


def test_the_views_stay_joined_in_runs_that_name_only_one():
    grade({ANN: 3, BO: 1})
    edit("m.csv", "ann", "score", "4")
    grade({CY: 2}, csv=None)
    assert uploaded() == ["16.00", "4.00", "8.00"]
    edit("up/marks.csv", "Bo", LAB, "10")
    grade({ANN: 3}, upload=None)
    assert scores() == ["4", "2.5", "2"]


def test_views_that_began_apart_are_joined_by_a_run_with_both():
    grade({ANN: 3, BO: 1}, upload=None)
    grade({ANN: 3, BO: 1}, csv=None)
    edit("m.csv", "ann", "score", "4")
    edit("up/marks.csv", "Bo", LAB, "10")
    Path("up").rename("renamed")
    grade({ANN: 3, BO: 1}, upload="renamed")
    assert scores() == ["4", "2.5"] and uploaded("renamed") == ["16.00", "10", ""]


def test_an_upload_keeps_its_overrides_when_it_is_given_another_table():
    grade({ANN: 3})
    edit("m.csv", "ann", "score", "4")
    grade({ANN: 3})
    grade({ANN: 3}, csv="new.csv")
    assert scores("new.csv") == ["4"] and uploaded()[0] == "16.00"


def test_the_grader_may_change_the_working_folder(tmp_path):
    Path("elsewhere").mkdir()
    grade({ANN: 3}, grader=doing(lambda: os.chdir("elsewhere"), ANN), **ALL_VIEWS)
    assert Path.cwd() == tmp_path and not list(Path("elsewhere").iterdir())
    assert scores() == ["3"] and "3 of 5" in text_of("pages/ann_1_11_lab.html")


def no_picture(sketch):
    raise ValueError("there is no such picture")


@pytest.mark.parametrize(
    "odd",
    [{"sketch": {"x": 1}, "_draw": no_picture}, {"listing": [7], "line": 1}, {"error": 7}],
    ids=["picture", "listing", "error"],
)
def test_odd_feedback_on_one_submission_stops_no_output(odd):
    class Odd(QuickGrader):
        def mark(self, each):
            super().mark(each)
            if each.file == ANN:
                each.marks["main"] = replace(each.marks["main"], **odd)
            return each

    said = grade({ANN: 4, BO: 5}, grader=Odd, **ALL_VIEWS)
    assert scores() == ["4", "5"] and uploaded() == ["16.00", "20.00", ""]
    assert "feedback on ann_1_11_lab could not be shown" in said
    for page in text_of("pages/ann_1_11_lab.html"), page_in_zip("ann"):
        assert "Lesson 1: 4 of 5" in page and "could not be shown" in page
    assert "Passed" in text_of("pages/bo_2_12_lab.html") and "1 × " in text_of("report.html")


def test_a_grader_error_on_one_submission_takes_no_mark_away_and_stops_no_other():
    class Failing(QuickGrader):
        def mark(self, each):
            return Grader.mark(self, each) if each.file == ANN else super().mark(each)

        def mark_notebook(self, each, lesson):
            raise KeyError("x")

    grade({ANN: 3})
    with pytest.raises(InputError, match="The grader failed on 1"):
        grade({ANN: 5, BO: 5}, grader=Failing, **ALL_VIEWS)
    assert scores() == ["3", "5"] and uploaded() == ["12.00", "20.00", ""]
    assert "because the grader failed" in text_of("report.html")


def test_names_and_overrides_stay_text_in_every_view():
    files = {"=1+1&lt.ipynb": 3, "王" * 83 + ".py": 1}
    grade(files, upload=None)
    edit("m.csv", "=1+1", "score", "<b>late</b>")
    grade(files, upload=None, **ALL_VIEWS)
    assert column("m.csv", "student")[0] == "'=1+1&lt" and len(list(Path("pages").iterdir())) == 2
    for path in "pages/=1+1&lt.html", "report.html":
        assert "&lt;b&gt;late" in text_of(path) and "=1+1&amp;lt" in text_of(path)


def test_a_note_for_the_instructor_is_on_no_page():
    other = b'{"cells": [{"cell_type": "code", "source": "lesson = Lesson(9, course=mine)"}]}'
    grade({ANN: 3, "ann_1_12_other.ipynb": other}, **ALL_VIEWS)
    assert "give --course" in text_of("m.csv") and "give --course" in text_of("up/notes.csv")
    for page in text_of("pages/ann_1_12_other.html"), page_in_zip("ann_1_11"):
        assert "not one of the lessons" in page and "--course" not in page
