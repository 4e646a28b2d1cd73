"""Work that is held for review has no mark, which is not 0. All is model-written."""

from pathlib import Path

import pytest
from marked_class import (
    LAB,
    QuickGrader,
    column,
    course,
    edit,
    export,
    grade,
    rows_of,
    uploaded,
    write_lines,
)

from labtutor.notebook.result import Result

ANN = "ann_1_11_lab.ipynb"
BO = "bo_2_12_lab.ipynb"
WHY = "it needs <pandas>"
FIRST, *OTHERS = course().points(1)


class Holder(QuickGrader):
    """Holds the first exercise of work that passes four."""

    def mark(self, each):
        super().mark(each)
        if each.score == 4:
            name = next(iter(each.points))
            each.held[name] = WHY
            each.marks[name] = Result(name, False, tried=False, error=WHY, advice="Not marked yet")
            each.doubtful = True
        return each


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(files):
    return grade(files, grader=Holder, pages="pages", report="report.html")


def text_of(name):
    return Path(name).read_text("utf-8")


def test_every_view_has_no_mark():
    said = run({ANN: 4, BO: 2})
    row = rows_of("m.csv")[0]
    assert [row[name] for name in ["score", "out_of", FIRST, *OTHERS]] == ["", "5", "", *"1110"]
    assert row["note"].startswith(f"{FIRST}: held for review ({WHY}); ")
    assert uploaded() == ["", "8.00", ""] and row["note"] in column("up/notes.csv", "note")[0]
    assert "1 submission, on average 2.0 of 5" in said and "blank cells: 1" in said
    assert "Look at ann" in said and "Not marked, for" not in said
    page = text_of("pages/ann_1_11_lab.html")
    assert "no mark yet" in page and "it needs &lt;pandas&gt;" in page and " of 5" not in page
    assert 'class="held" style="flex:1"' in text_of("report.html")
    assert "Conflict" not in run({ANN: 4, BO: 2}) and rows_of("m.csv")[0] == row


@pytest.mark.parametrize("again", [{ANN: 4}, {BO: 2}])
@pytest.mark.parametrize(
    ("file", "heading", "value", "score", "mark"),
    [
        ("m.csv", FIRST, "1", "4", "16.00"),
        ("m.csv", FIRST, "0", "3", "12.00"),
        ("m.csv", FIRST, "?", "", ""),
        ("m.csv", OTHERS[-1], "1", "", ""),
        ("m.csv", "score", "0", "0", "0.00"),
        ("up/marks.csv", LAB, "10", "2.5", "10"),
    ],
)
def test_the_score_and_the_upload_follow_a_review(again, file, heading, value, score, mark):
    run({ANN: 4})
    edit(file, "ann", heading, value)
    run(again)
    assert column("m.csv", "score")[0] == score and uploaded()[0] == mark
    page = text_of("pages/ann_1_11_lab.html")
    assert (f"{score} of 5" if score else "no mark yet") in page and "checks gave" not in page


@pytest.mark.parametrize(("other", "mark"), [(5, "20.00"), (3, "")])
def test_another_file_counts_if_no_review_could_beat_it(other, mark):
    run({ANN: 4, "ann_1_13_more.ipynb": other})
    assert uploaded()[0] == mark


def test_a_program_s_held_check_is_not_counted_as_failed():
    run({"ann_1_11_lab.py": 4})
    page = text_of("pages/ann_1_11_lab.html")
    assert uploaded()[0] == "" and "no mark yet" in page and "had to be stopped" not in page


def test_a_file_that_cannot_be_marked_leaves_the_work_held():
    run({ANN: 4})
    run({"ann_1_14_lab.pdf": 0})
    assert column("m.csv", "score") == [""] and uploaded()[0] == ""


@pytest.mark.parametrize("after", ["8.00", ""])
def test_the_mark_of_earlier_work_does_not_come_back(after):
    run({ANN: 2})
    export({"1": "8.00"})
    run({ANN: 4, BO: 5})
    assert uploaded()[:2] == ["", "20.00"]
    export({"1": after, "2": "20.00"})
    run({ANN: 4})
    assert uploaded()[0] == "" and column("m.csv", "override") == ["", ""]
    export({"1": "17.00", "2": "20.00"})
    run({ANN: 4})
    assert uploaded()[0] == "17.00"


def test_a_moodle_comment_on_earlier_work_is_replaced():
    header = ["Identifier", "Full name", "Grade", "Maximum Grade", "Feedback comments"]
    write_lines("export.csv", [header, ["Participant 1", "Ann", "", "20", ""]])
    for passes in 2, 4:
        run({"Ann_1_assignsubmission_file/lab.ipynb": passes})
    (row,) = rows_of("up/marks.csv")
    assert row["Grade"] == ""
    assert row["Feedback comments"].startswith(f"[wordsearch] Lesson 1: no mark. {FIRST}: held")


@pytest.mark.parametrize(
    ("heading", "value", "words"),
    [(FIRST, "5", f"has 5 of 1 for {FIRST}"), ("score", "EX", "Excused: 1")],
)
def test_the_summary_names_a_mark_that_is_out_of_the_ordinary(heading, value, words):
    run({ANN: 4})
    edit("m.csv", "ann", heading, value)
    said = run({ANN: 4})
    assert words in said and "Not marked, for" not in said
