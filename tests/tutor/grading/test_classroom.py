"""Fair marks, the course file, and the round trip. The submissions and exports are model-written."""

import errno
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from kit import ROOT, execute, lesson_notebook, text_of, wordsearch
from programs import AT, FIND, MAIN, NAME, WAY, edited, learner
from submitted import BAD, FLIPPED, GOOD, bare, instead, rows_of, save, table, worked, zipped

from labtutor.errors import InputError
from labtutor.submissions import download
from labtutor.submissions.find import submissions_in
from wordsearch_lib import cli
from wordsearch_lib.cli import the_course
from wordsearch_lib.course import Lesson


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def above_imports(line):
    notebook = worked(3)
    (cell,) = [cell for cell in notebook.cells if "wordsearch_lib.steps" in cell.source]
    cell.source = f"{line}\n{cell.source}"
    return notebook


def in_place_of_name(source):
    notebook = worked(3)
    next(c for c in notebook.cells if c.source.startswith("def direction_name")).source = source
    return notebook


LOOKUP = "NS, WE = 'N S', 'W E'\ndef direction_name(r, c):\n    return (NS[r + 1] + WE[c + 1]).replace(' ', '')\n"


def reusing(*later):
    helper = "def trim(s):\n    return s.replace(' ', '')[: len(s)]\n"
    notebook = in_place_of_name(helper + LOOKUP.replace("(NS[r + 1] + WE[c + 1]).replace(' ', '')", "trim(NS[r + 1] + WE[c + 1])"))  # fmt: skip
    notebook.cells += bare(*later).cells
    return notebook


FAIR = {
    "flipped": (instead(worked(3), FLIPPED), 4),
    "two-wrong": (instead(worked(3), FLIPPED, edited(AT, "continue", "pass")), 3),
    "go-further": (worked(3, "def search_this_way(rows, word):\n    return rows[-1]"), 5),
    "same-cell": (instead(worked(3), NAME + FLIPPED), 4),
    "input": (instead(worked(3), "a = int(input())\n" + WAY), 5),
    "colab": (above_imports("from google.colab import files"), 5),
    "sleep": (above_imports("!sleep 12"), 5),
    "loop": (in_place_of_name(LOOKUP + "while True: direction_name(0, 1)"), 5),
    "timed": (in_place_of_name(f"%%time\n{LOOKUP}while True: direction_name(0, 1)"), 5),
    "typo-below": (in_place_of_name(LOOKUP + "print(direction_name(0, 1)"), 5),
    "module": (in_place_of_name("from mine import direction_name"), 5),
    "exit": (instead(worked(3), edited(MAIN, '", error)', '", error)\n        import sys; sys.exit(1)')), 5),
    "killed": (above_imports("import os; os._exit(9)"), 5),
    "own-helper": (instead(worked(3), edited(NAME, "dc):", "dc, x=0):"), edited(WAY, "name(dr, dc)", "name(dr, dc, 1)")), 5),
    "names-reused": (reusing("NS = 'north and south'", "len = 5", "def trim(): pass"), 5),
    "reset": (reusing("%reset -f"), 5),
    "circle": (instead(worked(3), "def search_at(p, w, r, c):\n    return [x for x in find_word(p, w) if f' {r},{c} ' in x]", FIND), 4),
}  # fmt: skip


@pytest.mark.slow
def test_fair_marks_and_the_report():
    for student, (notebook, _) in FAIR.items():
        save(Path("in", student, "3.ipynb"), notebook)
    save(Path("in/module/mine.py"), NAME.encode())
    done = wordsearch("grade", "in", "--timeout", 2, "--report", "r.html")
    rows = {row["student"]: row for row in rows_of(done.stdout.decode())}
    assert {s: int(row["score"]) for s, row in rows.items()} == {s: m for s, (_, m) in FAIR.items()}
    assert rows["killed"]["note"] == "code cell 2 made Python end"
    page = Path("r.html").read_text(encoding="utf-8")
    assert re.search(r"direction_name</th>.*?>14</td>.*?>3</td>.*?>0</td>", page, re.S)
    assert "3 × north and south flipped" in page and "<mark" in page
    assert "<td>killed</td>" in page and "<td>flipped</td>" not in page


def test_a_failure_with_no_lines_to_list_is_in_the_report():
    save(Path("in/ann.py"), b'print("hello")')
    save(Path("in/bob.ipynb"), instead(worked(1), "def read_rows():\n    return []"))
    done = wordsearch("grade", "in", "--lesson", 1, "--report", "r.html", "--feedback", "pages")
    page = Path("r.html").read_text(encoding="utf-8")
    assert done.returncode == 0 and "By ann." in page and "wrong number of parameters" in page


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Lab (71),Current Score
    Points Possible,,,,,5.00,20.00,(read only)
"Añez, A",1,,a,S,4,,80
"Bo, B",2,,b,S,3,,60
"Cy, C",3,,c,S,,,
"Di, D",4,,d,S,,EX,
"Ed, E",5,,e,S,,,
"Fay, F",6,,f,S,,,
"""


def test_canvas_there_and_back_and_again():
    files = {
        "aneza_LATE_1_101_lab.ipynb": BAD,
        "aneza_LATE_1_102_lab-1.ipynb": GOOD,
        "bob_2_103_work.zip": zipped(
            {"x/lab.ipynb": BAD, "__MACOSX/x/._lab.ipynb": b"", "../../up": b""}
        ),
        "did_4_104_lab.ipynb": GOOD,
        "ede_5_105_lab.pdf": b"%PDF",
        "fayf_6_106_lab.ipynb": bare("from mine import count_letters\nLesson(0)"),
        "fayf_6_107_mine-1.py": b"def count_letters(r, c):\n    return r * c",
        "who_9_108_lab.ipynb": GOOD,
    }
    Path("in.zip").write_bytes(zipped({f"submissions/{name}": f for name, f in files.items()}))
    Path("export.csv").write_text(CANVAS, encoding="utf-8")
    options = "--roster", "export.csv", "--upload", "up", "--seed", 77
    assert b"--column: Quiz (70); Lab (71)" in wordsearch("grade", "in.zip", *options).stderr
    done = wordsearch("grade", "in.zip", *options, "--column", "lab")
    assert done.returncode == 0 and b"not on the roster" in done.stderr
    marks, notes = table("up/marks.csv"), {row["id"]: row for row in table("up/notes.csv")}
    assert [row.pop("Lab (71)") for row in marks] == [
        "20.00",
        "20.00",
        "0.00",
        "",
        "EX",
        "0.00",
        "20.00",
    ]
    assert marks == [dict([*row.items()][:5]) for row in rows_of(CANVAS)]
    assert (notes["1"]["late"], notes["2"]["late"], notes["1"]["seed"]) == ("late", "", "77")
    assert "best of 2 files" in notes["1"]["note"] and "lab.pdf" in notes["5"]["note"]
    before = zipfile.ZipFile("up/feedback.zip").namelist()
    ids = sorted([part for part in name.split("_") if part.isdigit()][:2] for name in before)
    assert [user for user, _ in ids] == list("12456") and ids[1] == ["2", "103"]

    save(Path("bob_2_109_again.ipynb"), GOOD)
    wordsearch("grade", "bob_2_109_again.ipynb", *options, "--column", "71")
    again = [row["Lab (71)"] for row in table("up/marks.csv")]
    assert again == ["20.00", "20.00", "20.00", "", "EX", "0.00", "20.00"]
    changed = {*zipfile.ZipFile("up/feedback.zip").namelist()} ^ {*before}
    assert changed == {"bob_2_103_feedback.zip", "bob_2_109_feedback.ipynb"}


@pytest.mark.slow
def test_a_rerun_keeps_marks_edits_and_lessons_unless_the_export_is_newer():
    def run(name, export, *more):
        Path("export.csv").write_text(export, encoding="utf-8")
        done = wordsearch(
            "grade", name, "--roster", "export.csv", "--upload", "up", "--column", "lab", *more
        )
        return [row.get("Lab (71)") for row in table("up/marks.csv")][1:4], done.stderr

    for name in "a_1_101", "b_2_102", "c_3_103":
        save(Path("in", f"{name}_0.ipynb"), GOOD)
    for name in "a_1_104", "b_2_105":
        save(Path("in", f"{name}_2.ipynb"), worked(2))
    stale = CANVAS.replace("S,4,,", "S,4,3.00,").replace("S,3,,", "S,3,7.00,")
    assert run("in", stale, "--regrade")[0] == ["20.00", "20.00", "4.00"]
    edited_by_hand = Path("up/marks.csv").read_bytes().replace(b"b,S,20.00", b"b,S,11")
    Path("up/marks.csv").write_bytes(edited_by_hand)
    assert run("in/c_3_103_0.ipynb", stale)[0] == ["20.00", "11", "4.00"]
    assert run("in/c_3_103_0.ipynb", stale.replace("3.00", "19"))[0] == ["19", "11", "4.00"]
    assert b"feedback for Lab (71)" in run("in/c_3_103_0.ipynb", CANVAS, "--column", "quiz")[1]


def test_a_programs_helper_files_are_not_programs(tmp_path):
    files = {"a/main.py": b"import tools", "a/tools.py": b"", "b/Util.java": b"class Util {}"}
    Path("in.zip").write_bytes(zipped(files | {"b/Main.java": b"class M { void main() {} }"}))
    found = submissions_in(Path("in.zip"), download.Unpacker(tmp_path, []), the_course(), 3)
    assert [each.file for each in found] == ["main.py", "Main.java"]


MOODLE = """Identifier;Full name;Status;Grade;Maximum Grade;Last modified (submission);Last modified (grade);Feedback comments
Participant 11;Zoë Z;Submitted for grading - 2 hours late;;10,00;-;-;Well done.
Participant 12;Yan Y;Submitted for grading;;10,00;"Friday, 12 February 2027, 5:01 PM";-;
Participant 13;Xi X;No submission;;10,00;-;-;
Participant 14;Wu W;Submitted for grading;;10,00;-;-;
Participant 15;Vi V;Submitted for grading;;10,00;-;-;
"""


def test_no_file_at_the_top_of_a_download_goes_unmentioned(tmp_path):
    for name in "lab_3_1001_ann.ipynb", "lab_3_1002_bob.ipynb", "lab_3_1003_cy.pdf":
        save(Path("in", name), GOOD)
    save(Path("in/ann.py"), b"import sys\n")
    save(Path("in/bob.py"), b"import os, sys as ann\n")
    found = submissions_in(Path("in"), download.Unpacker(tmp_path, []), the_course(), 3)
    assert [each.student for each in found] == ["ann", "bob", "lab_3_1001_ann", "lab_3_1002_bob"]
    assert "not marked: lab_3_1003_cy" in found[2].notes


@pytest.mark.slow
def test_moodle_with_notebooks_and_programs():
    Lesson(3).export(learner(3)["main"])
    files = {
        "Zoë Z_11_assignsubmission_file/3.ipynb": instead(worked(3), FLIPPED),
        "Yan Y_12_assignsubmission_file_/solver.py": Path("solver.py").read_bytes(),
        "Wu W_14_assignsubmission_file_3.ipynb": worked(3),
        "Vi V_15_assignsubmission_onlinetext/onlinetext.html": b"<p>Sorry",
    }
    Path("in.zip").write_bytes(zipped(files))
    Path("sheet.csv").write_text(MOODLE, encoding="cp1252")
    Path("c.toml").write_text("lessons.3.due = 2027-02-12 17:00:00", encoding="utf-8")
    options = "--roster", "sheet.csv", "--upload", "up", "--course", "c.toml", "--lesson", 3
    assert wordsearch("grade", "in.zip", *options).returncode == 0
    rows = rows_of(
        Path("up/marks.csv").read_text(encoding="utf-8-sig").replace(",", ".").replace(";", ",")
    )
    assert [row["Grade"] for row in rows] == ["8.00", "10.00", "", "10.00", "0.00"]
    assert rows[0]["Feedback comments"].startswith("Well done. [wordsearch] Lesson 3: 4 of 5.")
    assert sorted(row["id"] for row in table("up/notes.csv") if row["late"]) == ["11", "12"]
    assert sorted(zipfile.ZipFile("up/feedback.zip").namelist()) == [
        "Vi V_15_assignsubmission_onlinetext/feedback.html",
        "Wu W_14_assignsubmission_file/feedback.html",
        "Yan Y_12_assignsubmission_file_/feedback.html",
        "Zoë Z_11_assignsubmission_file/feedback.html",
    ]
    note = rows_of(wordsearch("grade", "solver.py").stdout.decode())[0]["note"]
    assert note.startswith("solver.py is a program: to mark it, give --lesson")


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["all/a/x.ipynb", "all/b/x.ipynb", "all/b/.ipynb_checkpoints/x.ipynb"], "a b"),
        (["all/a.ipynb", "all/b.ipynb", "__MACOSX/all/._a.ipynb"], "a b"),
        (["a/00_start_here.ipynb", "a/00_start_here-Copy1.ipynb"], "a a"),
        (["a/lab/x.ipynb"], "a"),
    ],
)
def test_a_level_too_many_is_told_from_one_students_folder(tmp_path, files, students):
    Path("in.zip").write_bytes(zipped(dict.fromkeys(files, GOOD)))
    found = submissions_in(Path("in.zip"), download.Unpacker(tmp_path, []), the_course(), None)
    assert [each.student for each in found] == students.split()


def test_a_zip_past_a_limit_is_named_and_not_opened(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "MAX_INNER", 100_000)
    deep = zipped({"2.zip": zipped({"3.zip": zipped({"x.ipynb": bare()})})})
    Path("in.zip").write_bytes(
        zipped({"big.zip": zipped({"x": bytes(10**6)}), "deep.zip": deep, "bad.zip": b"PK"})
    )
    found = submissions_in(Path("in.zip"), download.Unpacker(tmp_path, []), the_course(), None)
    assert ["past the limit" in each.notes[0] for each in found] == [False, True, True]
    assert all("cannot be unpacked" in each.notes[0] for each in found) and not [
        *tmp_path.rglob("x*")
    ]


def test_a_rerun_keeps_other_rows_and_columns_and_a_full_disk_is_no_zero(monkeypatch):
    for name in "ab":
        save(Path("in", f"{name}.ipynb"), BAD)
    wordsearch("grade", "in", "--csv", "m.csv", "--seed", 31)
    lines = Path("m.csv").read_text(encoding="utf-8-sig").replace(",", ";").splitlines()
    Path("m.csv").write_text(
        "\n".join(f"{x};{y}" for x, y in zip(["Mine", "é", "z"], lines, strict=True)), "cp1252"
    )
    save(Path("in/a.ipynb"), GOOD)
    wordsearch("grade", "in/a.ipynb", "--csv", "m.csv")
    after = Path("m.csv").read_text(encoding="utf-8-sig").splitlines()
    assert after[::2] == [f"Mine;{lines[0]}", f"z;{lines[2]}"]
    assert after[1].startswith("é;a;0;1;1;;1;;")
    assert "2 rows, with --seed 31" in Path("m.seeds.txt").read_text(encoding="utf-8")

    def full(*args, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    save(Path("in/c.ipynb"), GOOD)
    monkeypatch.setattr("labtutor.grading.hosts.Hosts.try_confinement", lambda self: None)
    monkeypatch.setattr(shutil, "copytree", full)
    assert cli.main(["grade", "in", "--csv", "m.csv"]) == 1
    *kept, new = Path("m.csv").read_text(encoding="utf-8-sig").splitlines()
    assert kept == after and new.startswith(";c;0;;;not marked") and "No space" in new


def test_a_disk_that_fills_under_a_notebook_is_no_zero():
    save(Path("a.ipynb"), worked(0, f"raise OSError({errno.ENOSPC}, 'No space')"))
    done = wordsearch("grade", "a.ipynb")
    assert (done.returncode, rows_of(done.stdout.decode())[0]["score"]) == (1, "")


@pytest.mark.slow
def test_the_guides_course_is_handed_out_worked_and_graded():
    guide = (ROOT / "docs/instructors.md").read_text(encoding="utf-8")
    for text, name in re.findall(r"^```\w+\n(# (\w+\.\w+)\n.*?)^```", guide, re.M | re.S):
        Path(name).write_text(text, encoding="utf-8")
    command = "handout", "out", "--lessons", 2, "--course", "course.toml"
    assert b"Warning" not in wordsearch(*command).stderr + wordsearch(*command).stderr
    assert b"other options or edited since: 02_" in wordsearch(*command, "--no-solutions").stderr
    notebook = lesson_notebook(2, Path("out"))
    assert all(
        part in notebook.cells[1].source for part in ("CS 162", "2027-02-12 17:00", "6 in all")
    )
    assert "row.count" not in str(notebook) and not Path("out/counting.py").exists()
    instead(notebook, FIND, "def count_letter(p, x):\n    return sum(p, []).count(x)")
    said = [text_of(c) for c in execute(notebook, "out").cells if c.cell_type == "code"]
    assert any(text.startswith("Passed: count_letter") for text in said)
    save(Path("in/a.ipynb"), notebook)
    save(Path("in/b/x.ipynb"), instead(notebook, "from counting import count_letter"))
    shutil.copy("counting.py", "in/b")
    a, b = rows_of(wordsearch("grade", "in", "--course", "course.toml").stdout.decode())
    assert (a["score"], a["out_of"], b["score"]) == ("4", "6", "1") and "search_at" not in a
    assert "give --course" in rows_of(wordsearch("grade", "in/a.ipynb").stdout.decode())[0]["note"]

    Lesson(2).export(learner(2)["main"])  # A script earns nothing for the added exercise.
    Path("finder.py").rename("bo_2_7_finder.py")
    Path("export.csv").write_text(CANVAS, encoding="utf-8")
    options = "--roster", "export.csv", "--upload", "up", "--column", "lab", "--lesson", 2
    wordsearch("grade", "bo_2_7_finder.py", "--course", "course.toml", *options)
    assert table("up/marks.csv")[2]["Lab (71)"] == "10.00"


@pytest.mark.parametrize(
    ("answer", "cases", "cause"),
    [
        ("n.bit_lenght()", "[(1,)]", "fails on its own cases: AttributeError"),
        ("n or nought", "[(0,), (1,)]", "fails on its own cases: NameError"),
        ("n", "[(1, 2)]", "must be a tuple of its arguments"),
        ("len(n)", "[(1,)]", "fails on its own cases: TypeError"),
        ("n", "[]", "has no cases"),
    ],
)
def test_a_fault_in_the_instructors_exercise_is_refused(answer, cases, cause):
    text = f"from wordsearch_lib.course import Exercise\ndef f(n):\n    return {answer}\n"
    Path("m.py").write_text(f"{text}EXERCISES = [Exercise(f, lambda rng: {cases})]", "utf-8")
    Path("c.toml").write_text("lessons.3.modules = ['m.py']", encoding="utf-8")
    with pytest.raises(InputError, match=f"^c.toml: lessons.3.modules: m.py: .* f {cause}"):
        the_course("c.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("titel = 'x'", "titel: there is no such key"),
        ("[lessons.9]", "lessons.9: the lessons are 0, 1"),
        ("lessons.3.due = 'Friday'", "lessons.3.due: it must be a date"),
        ("lessons.3.drop = ['mian']", "lessons.3.drop: there is no exercise 'mian'"),
        ("lessons.3.points.main = -1", "lessons.3.points.main: it must be a number above 0"),
        ("lessons.3.modules = ['no.py']", "lessons.3.modules: there is no Python file no.py"),
        ("title = ", "Invalid value"),
    ],
)
def test_an_error_in_the_course_file_names_the_key(text, cause):
    Path("c.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"^c.toml: {cause}"):
        the_course("c.toml")
