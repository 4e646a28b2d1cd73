"""What Canvas and Moodle would do with an upload, by their source. All is model-written."""

import ast
import io
import zipfile
from pathlib import Path

import nbformat
import pytest
from marked_class import LAB, QuickGrader, edit, export, grade, rows_of, work, write_lines
from pypdf import PdfReader

from labtutor.notebook.result import Result

ODD = "a <b> &\rprint(1)\n</section> $x$"


class OddGrader(QuickGrader):
    def mark(self, each):
        super().mark(each)
        each.marks |= {name: Result(name, False, call=ODD) for name in list(each.points)[-1:]}
        return each


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def feedback():
    with zipfile.ZipFile("up/feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def from_notebook(data):
    notebook = nbformat.reads(data.decode(), 4)
    nbformat.validate(notebook)
    return notebook.cells[0].outputs[0].data["text/html"]


def from_python(data):
    assert not ast.parse(data).body
    return data.decode()


def from_java(data):
    assert all(line.startswith("//") for line in data.decode().splitlines())
    return data.decode()


def from_pdf(data):
    return PdfReader(io.BytesIO(data)).pages[0].extract_text()


@pytest.mark.parametrize(
    ("name", "read", "found"),
    [
        ("lab.ipynb", from_notebook, "a &lt;b&gt; &amp;"),
        ("lab.PY", from_python, "a <b> &"),
        ("Lab.java", from_java, "</section> $x$"),
        ("lab.ipynb.txt", bytes.decode, "a <b> &"),
        ("$a_^$日.pdf", from_pdf, "holds no notebook"),
    ],
)
def test_canvas_s_feedback_opens_under_the_name_of_the_upload(name, read, found):
    grade({f"ann_1_11_{name}": 3}, grader=OddGrader)
    ours = f"ann_1_11_feedback{Path(name).suffix.lower()}"
    assert list(feedback()) == [ours] and found in read(feedback()[ours])
    for mark in "19", "18":
        edit("up/marks.csv", "Ann", LAB, mark)
        grade({"bo_2_12_lab.ipynb": 5})
    text = read(feedback()[ours])
    assert found in text and "mark to 18" in text and "mark to 19" not in text


def test_a_zip_gets_a_zip():
    with zipfile.ZipFile("ann_1_11_my-work.zip", "w") as archive:
        archive.writestr("lab.ipynb", work("lab.ipynb", 3))
    grade({"ann_1_11_my-work.zip": Path("ann_1_11_my-work.zip").read_bytes()})
    edit("up/marks.csv", "Ann", LAB, "19")
    grade({"bo_2_12_lab.ipynb": 5})
    with zipfile.ZipFile(io.BytesIO(feedback()["ann_1_11_feedback.zip"])) as archive:
        assert b"mark to 19" in archive.read("feedback.html")


def test_an_upload_of_another_type_gets_no_file_and_loses_the_earlier_one():
    grade({"ann_1_11_lab.ipynb": 3})
    said = grade({"ann_1_12_lab.docx": 0})
    assert not feedback() and "no page for Ann: it would not open" in said


@pytest.mark.parametrize("names", [["Student"], ["LastName", "FirstName"]])
def test_split_names_have_no_byte_order_mark(names):
    cells = ["Añez", ""][: len(names)]
    rows = [["Points Possible", *cells[1:], "", "20"], [*cells, "1", ""]]
    write_lines("export.csv", [[*names, "ID", LAB], *rows])
    for _ in range(2):
        said = grade({"añez_1_11_lab.ipynb": 5})
    assert Path("up/marks.csv").read_bytes().startswith(b"LastName,") == (len(names) == 2)
    assert rows_of("up/marks.csv")[1][names[0]] == "Añez" and "Warning" not in said


def rows_by_id():
    return {row["ID"]: row[LAB] for row in rows_of("up/marks.csv")[1:]}


def test_no_other_member_s_row_undoes_a_canvas_group_s_mark():
    grade({"reds_1_11_lab.ipynb": 3, "blues_3_13_lab.ipynb": 1})
    assert rows_by_id() == {"1": "12.00", "3": "4.00"}
    export({"1": "12.00", "2": "12.00", "3": "4.00"})
    grade({"reds_1_12_lab.ipynb": 5})
    assert rows_by_id() == {"1": "20.00", "3": "4.00"}


def test_one_changed_name_makes_no_group_work():
    grade({"annie_1_11_lab.ipynb": 3})
    assert rows_by_id() == {"1": "12.00", "2": "", "3": ""}


@pytest.mark.parametrize(
    ("folder", "why"),
    [
        ("Reds_40", ""),
        ("Reds_1", ""),
        ("Reds_2", "would give their group's to participant 2"),
        ("Default group", "none for the default group"),
    ],
)
def test_moodle_gets_no_page_that_would_go_astray(folder, why):
    header = ["Identifier", "Full name", "Group", "Grade", "Maximum Grade"]
    rows = [["Participant 1", "Ann", "Reds"], ["Participant 2", "Bo", "Default group"]]
    write_lines("export.csv", [header, *([*row, "", "20"] for row in rows)])
    said = grade({f"{folder}_assignsubmission_file/lab.ipynb": 5})
    assert list(feedback()) == ([] if why else [f"{folder}_assignsubmission_file/feedback.html"])
    assert why in said and ("has no page" in said) == bool(why)
    assert "marks.csv first, and then" in said and "Allow updating records" in said
