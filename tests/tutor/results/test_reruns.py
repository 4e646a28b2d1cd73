"""No mark goes to the wrong student, and no override is lost. All is model-written."""

import copy
import csv
import io
import zipfile
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell
from submitted import BAD, GOOD, save, table

from labtutor.grading.grader import Grader
from labtutor.notebook.result import Result
from wordsearch_lib import cli

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Lab (71),Current Score
    Points Possible,,,,,5.00,20.00,(read only)
"Añez, Ann",103,,a,S,4,,80
"Lab_103,",104,,b,S,3,,60
"van_der_Berg, Cy",105,,c,S,,,
"Di, 2",106,,d,S,,,
"""
MOODLE = """Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 3,Ann Lee,Team 21,,20.00,-,
Participant 4,Bo Ng,Team_Red,,20.00,-,
Participant 5,Cy O'Neil-Day,Team_Red,,20.00,-,
Participant 6,Di Ré,Team 12,,20.00,-,
Participant 7,Ed Fox,Default group,,20.00,-,
"""
ANN = "añezann_103_9001_lab.ipynb"
ANN_FOLDER = "Ann Lee_3_assignsubmission_file/lab.ipynb"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    """These tests are about the tables, so an answer is marked by its text, with no process."""

    def mark(self, each):
        is_right = each.points and b"r + c" not in each.path.read_bytes()
        each.marks = {name: Result(name, bool(is_right), call="f()") for name in each.points}
        return each

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Grader, "mark", mark)


@pytest.fixture
def grade(capsys, recwarn):
    def run(files, export, *options):
        """Grade a new download. Returns the marks in the upload, and what the command said."""
        folder = Path(f"in{len([*Path().glob('in*')])}")
        for name, notebook in files.items():
            save(folder / name, notebook)
        Path("export.csv").write_text(export, encoding="utf-8")
        common = ["--roster", "export.csv", "--upload", "up", "--column", "lab", "--csv", "m.csv"]
        assert cli.main(["grade", str(folder), *common, *options]) == 0
        rows = [row for row in table("up/marks.csv") if row.get("ID") or row.get("Identifier")]
        said = capsys.readouterr().err + "".join(str(each.message) for each in recwarn)
        recwarn.clear()
        return [row.get("Lab (71)", row.get("Grade")) for row in rows], said

    return run


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8-sig")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), encoding="utf-8")


def feedback():
    return sorted(zipfile.ZipFile("up/feedback.zip").namelist())


def without_groups(export):
    out = io.StringIO()
    csv.writer(out).writerows(row[:2] + row[3:] for row in csv.reader(export.splitlines()))
    return out.getvalue()


@pytest.mark.parametrize(
    ("folder", "marked"),
    [
        ("Team Red_3", "45"),
        ("Team 12_3", "6"),
        ("Default group", "7"),
        ("Team Red-Bo Ng_4", "4"),
        ("Team Blue_3", ""),
    ],
)
def test_a_moodle_group_s_mark_goes_to_each_member(grade, folder, marked):
    marks, said = grade({f"{folder}_assignsubmission_file/lab.ipynb": GOOD}, MOODLE)
    assert marks == ["20.00" if id in marked else "" for id in "34567"]
    has_a_page = folder == "Team Red-Bo Ng_4"  # The groups' ids are other participants' too.
    assert feedback() == [f"{folder}_assignsubmission_file/feedback.html"] * has_a_page
    assert ("participant 3 is Ann Lee" in said) == (not marked)


@pytest.mark.parametrize(
    ("folder", "marked"),
    [
        ("Team Red_3", ""),
        ("Bo Ng_3", ""),
        ("Lee, Ann_3", "3"),
        ("alee Ann Lee_3", "3"),
        ("Cy ONeil-Day_5", "5"),
        ("Di Re\u0301_6", "6"),
        ("Di R├⌐_6", "6"),
    ],
)
def test_a_participant_s_name_must_agree_with_the_id(grade, folder, marked):
    marks, _ = grade({f"{folder}_assignsubmission_file/lab.ipynb": GOOD}, without_groups(MOODLE))
    assert marks == ["20.00" if id in marked else "" for id in "34567"]


@pytest.mark.parametrize(
    ("name", "marked", "page"),
    [
        ("lab_103_104_9002_x.ipynb", 104, "lab103x_104_9002_"),
        ("lab_103_LATE_104_9002_x.ipynb", 104, "lab103x_LATE_104_9002_"),
        ("van_der_bergcy_105_9003_x.ipynb", 105, "van_der_bergcy_105_9003_"),
        ("añezann_103_9001_104_7_x.ipynb", 103, "añezann_103_9001_"),
        ("añezann_103_9001_00_start_here.ipynb", 103, "añezann_103_9001_"),
        ("team_7_105_9003_x.ipynb", 105, "team7x_105_9003_"),
        ("team_103_105_9003_x.ipynb", None, ""),
        ("team_103_999_9003_x.ipynb", None, ""),
        ("anon_103_9003_x.ipynb", None, ""),
    ],
)
def test_a_canvas_id_is_settled_by_the_roster(grade, name, marked, page):
    marks, said = grade({name: GOOD}, CANVAS)
    assert marks == ["20.00" if id == marked else "" for id in range(103, 107)]
    assert feedback() == [f"{page}feedback.ipynb"] * bool(page)
    assert marked or f"Look at {name[:-6]}: not " in said


def test_the_upload_has_only_who_and_this_assignment(grade):
    split = CANVAS.replace("Student,", "LastName,FirstName,").replace("Possible,", "Possible,,")
    split = split.replace('"Añez, Ann"', "Añez,Ann").replace('"', "").replace("Berg, ", "Berg,")
    marks, said = grade({ANN: GOOD}, split)
    assert marks == ["20.00", "", "", ""] and "Look at" not in said
    header = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Lab (71)"
    assert list(table("up/marks.csv")[0]) == header.split(",")
    assert table("up/notes.csv")[0]["student"] == "Añez, Ann"


def in_the_upload(mark):
    edit("up/marks.csv", "a,S,0.00", f"a,S,{mark}")
    return CANVAS


def in_a_fresh_export(mark):
    return CANVAS.replace("a,S,4,,", f"a,S,4,{mark},")


@pytest.mark.parametrize("by_hand", [in_the_upload, in_a_fresh_export])
def test_an_override_stays_until_the_work_changes(grade, by_hand):
    grade({ANN: BAD}, CANVAS)
    export = by_hand("7")
    for name in ANN, "añezann_103_9077_lab-1.ipynb":  # The same work, handed in again.
        marks, said = grade({name: BAD}, export)
        assert marks[0] == "7" and "Añez, Ann: kept the override 7; the kit gives 0.00" in said
    assert "kept" in table("up/notes.csv")[0]["conflict"]
    marks, said = grade({ANN: GOOD}, export)
    assert marks[0] == "20.00" and "the override 7 is now 20.00, since the work has changed" in said
    assert "Conflict" not in grade({ANN: GOOD}, export)[1]


def test_regrade_replaces_all_but_an_excuse(grade):
    export = in_a_fresh_export("7").replace("b,S,3,,", "b,S,3,EX,")
    files = {ANN: BAD, "lab_103_104_9002_x.ipynb": GOOD}
    assert grade(files, export)[0][:2] == ["7", "EX"]
    assert grade(files, export, "--regrade")[0][:2] == ["0.00", "EX"]


def test_online_text_that_was_marked_by_hand_keeps_its_mark(grade):
    export = in_a_fresh_export("19")
    for text in b"<p>Mine", b"<p>Mine, edited":
        assert grade({"añezann_103_text.html": text}, export)[0][0] == "19"


def test_generated_marks_in_an_export_are_no_overrides(grade):
    grade({ANN: BAD}, CANVAS)
    grade({ANN: GOOD}, CANVAS)
    marks, said = grade({ANN: GOOD}, in_a_fresh_export("0"))
    assert marks[0] == "20.00" and "Conflict" not in said
    assert "The export has an earlier mark" in said and "such as Añez, Ann" in said


def test_an_edit_that_is_not_uploaded_yet_outlives_an_export_of_the_last_upload(grade):
    grade({ANN: BAD}, CANVAS)
    in_the_upload("7")
    assert grade({ANN: BAD}, in_a_fresh_export("0"))[0][0] == "7"
    marks, said = grade({ANN: BAD}, in_a_fresh_export("9"))
    assert marks[0] == "9" and "the mark 9 in the export replaces the override '7'" in said


def test_a_mark_that_was_cleared_stays_so(grade):
    grade({ANN: GOOD}, CANVAS)
    grade({ANN: GOOD}, in_a_fresh_export("20.00"))
    marks, said = grade({ANN: GOOD}, CANVAS)
    assert marks[0] == "" and "kept the override blank" in said


@pytest.mark.parametrize(
    ("old", "new"),
    [("[wordsearch]", "See me. [wordsearch]"), ("wrong", "wrong See me."), ("0 of 1", "See me.")],
)
def test_added_words_stay_wherever_they_are_in_a_comment(grade, old, new):
    export = without_groups(MOODLE)
    grade({ANN_FOLDER: BAD}, export)
    edit("up/marks.csv", old, new)
    edited = table("up/marks.csv")[0]["Feedback comments"]
    grade({ANN_FOLDER: BAD}, export)
    assert table("up/marks.csv")[0]["Feedback comments"] == edited
    grade({ANN_FOLDER: GOOD}, export)
    comment = table("up/marks.csv")[0]["Feedback comments"]
    assert "See me." in comment and comment.count("Lesson 0: 1 of 1.") == 1


@pytest.mark.parametrize("has_ledger", [True, False])
def test_the_table_keeps_an_edited_score_and_note(grade, has_ledger):
    def row():
        (only,) = table("m.csv")
        return only["student"], only["score"], only["note"]

    grade({ANN: BAD}, CANVAS)
    edit("m.csv", ",0,1,count_letters: wrong", ",0.5,1,Close enough")
    if not has_ledger:
        Path(".m.ledger.json").unlink()
    assert "kept the override 0.5; the kit gives 0" in grade({ANN: BAD}, CANVAS)[1]
    assert row() == (ANN[:-6], "0.5", "Close enough")
    grade({"añezann_103_9050_new.ipynb": GOOD}, CANVAS)
    assert row() == ("añezann_103_9050_new", "1", "Close enough")
    grade({"añezann_103_9050_new.ipynb": GOOD}, CANVAS, "--regrade")
    assert row() == ("añezann_103_9050_new", "1", "")


@pytest.mark.parametrize(
    ("first", "second", "rows"),
    [
        ("ann_101_9001_lab", "ann_LATE_101_9050_other", 1),
        ("ann_101_9001_3_lab", "ann_101_9050_3_lab-1", 1),
        ("Ann_3_assignsubmission_file_a", "Ann_3_assignsubmission_file_b", 1),
        ("lab_103_104_9002_x", "lab_103_105_9003_x", 2),
    ],
)
def test_work_that_is_handed_in_again_takes_its_own_row(first, second, rows):
    for name in first, second:
        save(Path(f"{name}.ipynb"), GOOD)
        cli.main(["grade", f"{name}.ipynb", "--csv", "m.csv"])
    assert [row["student"] for row in table("m.csv")] == [first, second][-rows:]


def test_another_assignment_s_marks_in_the_folder_are_not_lost(grade):
    grade({ANN: GOOD}, CANVAS)
    said = grade({ANN: BAD}, CANVAS, "--column", "quiz")[1]
    assert "marks-earlier.csv" in said and "Lab (71)" not in table("up/marks.csv")[0]
    assert table("up/marks-earlier.csv")[1]["Lab (71)"] == "20.00"


def test_an_older_export_that_is_given_again_undoes_nothing(recwarn):
    save(Path("in", ANN), BAD)
    Path("old.csv").write_text(CANVAS, encoding="utf-8")
    Path("new.csv").write_text(in_a_fresh_export("EX"), encoding="utf-8")
    for export in "old.csv", "new.csv", "old.csv":
        cli.main(["grade", "in", "--roster", export, "--upload", "up", "--column", "lab"])
    assert table("up/marks.csv")[1]["Lab (71)"] == "EX" and "is older" in str(recwarn[-1].message)


CY = "van_der_bergcy_105_9003_x.ipynb"
DI = "di2_106_9004_x.ipynb"
WITH_CY = CANVAS.replace("c,S,,,", "c,S,,20,")


def test_a_mark_that_is_cleared_straight_after_the_upload_stays_so(grade):
    grade({ANN: GOOD, CY: GOOD}, CANVAS)
    for _ in range(2):
        marks, said = grade({ANN: GOOD, CY: GOOD}, WITH_CY)
        assert marks == ["", "", "20", ""] and "Ann: kept the override blank" in said
    grade({ANN: GOOD}, WITH_CY, "--regrade")
    assert grade({ANN: GOOD}, WITH_CY)[0][0] == "20.00"


def test_a_mark_that_came_after_the_upload_is_not_taken_for_cleared(grade):
    grade({CY: GOOD}, CANVAS)
    grade({ANN: GOOD, CY: GOOD}, CANVAS)
    marks, said = grade({DI: BAD}, WITH_CY)
    assert marks == ["20.00", "", "20", "0.00"] and "Conflict" not in said


def test_moodle_s_comment_shows_that_a_blank_mark_was_uploaded(grade):
    export = without_groups(MOODLE)
    grade({ANN_FOLDER: GOOD}, export)
    comment = table("up/marks.csv")[0]["Feedback comments"]
    marks, said = grade({ANN_FOLDER: GOOD}, export.replace("-,", f"-,{comment} Withheld.", 1))
    assert marks[0] == "" and "kept the override blank" in said


def as_excel_saves(name):
    text = Path(name).read_text(encoding="utf-8-sig").replace("\n00", "\n")
    Path(name).write_bytes(text.encode("cp1252", "replace"))


def test_a_name_that_a_spreadsheet_spoilt_is_taken_from_the_export(grade):
    export = MOODLE.replace("Team_Red", "Łódź")
    folder = "Łódź_9_assignsubmission_file/lab.ipynb"
    grade({folder: BAD}, export)
    as_excel_saves("up/marks.csv")
    assert grade({folder: GOOD}, export)[0] == ["", "20.00", "20.00", "", ""]


@pytest.mark.parametrize("name", ["00123", "Łukasz", "王芳_101_9001_lab"])
def test_a_row_is_found_again_after_a_spreadsheet_has_changed_its_name(name):
    save(Path("in", f"{name}.ipynb"), BAD)
    cli.main(["grade", "in", "--csv", "m.csv"])
    edit("m.csv", ",0,0,1,", ",0,0.5,1,")
    as_excel_saves("m.csv")
    cli.main(["grade", "in", "--csv", "m.csv"])
    assert [(row["student"], row["score"]) for row in table("m.csv")] == [(name, "0.5")]


def test_a_row_that_was_filled_in_by_hand_is_not_doubled(grade):
    files = {"añezann_103_text.html": b"<p>Mine"}
    grade(files, CANVAS)
    edit("m.csv", "text,,0,0", "text,1,9,10")
    for _ in range(2):
        grade(files, CANVAS)
        assert [(row["lesson"], row["score"]) for row in table("m.csv")] == [("1", "9")]


def test_a_comment_is_no_change_to_the_work(grade):
    grade({ANN: BAD}, CANVAS)
    thankful = copy.deepcopy(BAD)
    thankful.cells.append(new_code_cell("# thanks\n"))
    assert grade({ANN: thankful}, in_a_fresh_export("7"))[0][0] == "7"


def test_an_assignment_is_known_by_its_id(grade):
    grade({ANN: BAD, CY: BAD}, CANVAS)
    in_the_upload("7")
    renamed = CANVAS.replace("c,S,,,", "c,S,,0,").replace("Lab (71)", "Lab one (71)")
    said = grade({ANN: BAD, CY: GOOD}, renamed, "--column", "71")[1]
    assert [row["Lab one (71)"] for row in table("up/marks.csv")[1:]] == ["7", "", "20.00", ""]
    assert "another assignment" not in said


def test_a_student_who_has_left_a_group_does_not_keep_its_mark(grade):
    files = {"Team Red_9_assignsubmission_file/lab.ipynb": GOOD}
    grade(files, MOODLE)
    marks, said = grade(files, MOODLE.replace("Bo Ng,Team_Red", "Bo Ng,Team 12"))
    assert (
        marks == ["", "", "20.00", "", ""] and "Bo Ng: was marked with the group Team_Red" in said
    )
    assert table("up/marks.csv")[1]["Feedback comments"] == ""


def test_a_first_upload_has_the_overrides_in_the_csv_file_beside_it():
    save(Path("in", ANN), BAD)
    cli.main(["grade", "in", "--csv", "m.csv"])
    edit("m.csv", ",0,0,1,", ",0,0.5,1,")
    Path("export.csv").write_text(CANVAS, encoding="utf-8")
    cli.main(["grade", "in", "--roster", "export.csv", "--upload", "up", "--column", "lab"])
    assert table("up/marks.csv")[1]["Lab (71)"] == "10.00"
