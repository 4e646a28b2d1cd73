"""Grading observes, judges and explains, in that order. The submissions are model-written."""

import subprocess
import sys

import pytest
from programs import WRONG
from submitted import BAD, instead, save, worked

from labtutor.grading import notebook_feedback
from labtutor.grading.grader import Grader
from labtutor.submissions.record import Submission
from wordsearch_lib.cli import the_course

MAX_MODULES = 35


def marked(notebook, lesson, tmp_path):
    save(tmp_path / "a.ipynb", notebook)
    points = the_course().points(lesson)
    with Grader(the_course(), 5, 10) as grader:
        return grader.mark(Submission("a", "a.ipynb", tmp_path / "a.ipynb", lesson, points))


def test_a_worker_loads_no_judge_and_no_course():
    code = "import sys, labtutor.grading.worker; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = [name for name in loaded if name.startswith(("labtutor", "wordsearch"))]
    folders = {name.split(".")[1] for name in ours if "." in name}
    assert folders.isdisjoint({"judging", "explaining", "course"}) and len(ours) <= MAX_MODULES


@pytest.mark.parametrize(
    "reply",
    ["{'name': 'x', 'passed': True}", "{'name': 'x', 'passed': False, 'listing': 3}", "1 / 0"],
)
def test_feedback_cannot_change_a_mark(reply, tmp_path):
    notebook = worked(0)
    instead(notebook, "def count_letters(r, c):\n    return r + c")
    patch = f"import labtutor.grading.observer as o\no.Observer.explain = lambda *a: {reply}"
    notebook.cells += worked(0, patch).cells[-1:]
    found = marked(notebook, 0, tmp_path)
    mark = found.marks["count_letters"]
    assert found.score == 0 and (mark.call, mark.expected, mark.got) == (
        "count_letters(2, 3)",
        "6",
        "5",
    )


def test_a_fault_of_the_grader_is_no_mark_and_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(notebook_feedback.Explainer, "feedback", lambda *args: 1 / 0)
    found = marked(BAD, 0, tmp_path)
    assert found.failed and not found.marks and "grader failed" in found.notes[0]


@pytest.mark.parametrize(
    "mistake", ["in as a test", "no set made", "tries every piece", "set copied on every call"]
)
def test_a_rule_that_fails_the_check_costs_the_mark(mistake, tmp_path):
    lesson, source = WRONG[mistake][0]
    found = marked(instead(worked(lesson), source), lesson, tmp_path)
    assert found.score == 5 and [mark.mistake for mark in found.marks.values() if not mark] == [
        mistake
    ]
