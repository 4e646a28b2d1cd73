"""A model-written class whose work says how many exercises it passes, and an instructor's edits."""

import csv
import io
import json
import shutil
import warnings
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path

from labtutor.commands.grade import GradingRun, Outputs
from labtutor.grading.grader import Grader
from labtutor.notebook.result import Result
from labtutor.submissions.roster import read_roster
from wordsearch_lib.cli import the_course

LAB = "Lab (71)"  # It is out of 20, and lesson 1 has five exercises.
STUDENTS = {"1": "Ann", "2": "Bo", "3": "Cy"}
course = cache(the_course)


class QuickGrader(Grader):
    """Marks with no process."""

    def mark(self, each):
        passes = each.points and int(each.path.read_text("utf-8").split("passes = ")[1][0])
        names = enumerate(each.points)
        each.marks = {name: Result(name, at < passes, call="f()") for at, name in names}
        return each


def work(name, passes):
    source = f"passes = {passes}\n"
    if ".ipynb" in name:
        cells = [{"cell_type": "code", "source": text} for text in ("Lesson(1)", source)]
        return json.dumps({"cells": cells})
    return source


def lines_of(path):
    return list(csv.reader(io.StringIO(Path(path).read_text("utf-8-sig"), newline="")))


def write_lines(path, lines):
    with Path(path).open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(lines)


def rows_of(path):
    header, *lines = lines_of(path)
    return [dict(zip(header, line, strict=True)) for line in lines]


def column(path, heading):
    return [row[heading] for row in rows_of(path)]


def edit(path, having, heading, value):
    """Change one cell, in the one row that has this text."""
    header, *lines = lines_of(path)
    (line,) = [line for line in lines if having in ",".join(line)]
    line[header.index(heading)] = value
    write_lines(path, [header, *lines])


def reverse(path):
    header, *lines = lines_of(path)
    write_lines(path, [header, *reversed(lines)])


def export(marks=None, students=STUDENTS):
    """Write a fresh export from Canvas."""
    rows = [[name, id, name.lower(), (marks or {}).get(id, "")] for id, name in students.items()]
    top = [["Student", "ID", "SIS Login ID", LAB], ["Points Possible", "", "", "20.00"]]
    write_lines("export.csv", top + rows)


def uploaded(folder="up"):
    return column(Path(folder, "marks.csv"), LAB)[1:]


def page_in_zip(start):
    with zipfile.ZipFile("up/feedback.zip") as archive:
        (name,) = [name for name in archive.namelist() if name.startswith(start)]
        data = archive.read(name).decode()
    if name.endswith(".ipynb"):
        return json.loads(data)["cells"][0]["outputs"][0]["data"]["text/html"]
    return data


def grade(files, csv="m.csv", upload="up", grader=QuickGrader, regrade=False, into="in", **more):
    """Grade a download of these files, and give all that the run said."""
    shutil.rmtree(into, ignore_errors=True)
    for name, passes in files.items():
        Path(into, name).parent.mkdir(parents=True, exist_ok=True)
        data = passes if isinstance(passes, bytes) else work(name, passes).encode()
        Path(into, name).write_bytes(data)
    if upload and not Path("export.csv").exists():
        export()
    roster = read_roster(Path("export.csv"), None) if upload else None
    jobs = more.pop("jobs", 1)
    paths = {"csv": csv, "upload": upload, **more}
    to = Outputs(**{name: Path(path) for name, path in paths.items() if path})
    said = io.StringIO()
    with redirect_stderr(said), redirect_stdout(said), warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("always")
        GradingRun(grader(course(), 1, 10), [1], roster, regrade).grade(Path(into), jobs, to)
    return said.getvalue() + "\n".join(str(each.message) for each in seen)
