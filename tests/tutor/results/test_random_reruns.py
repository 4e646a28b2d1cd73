"""In any order of runs, edits, sorts, saves and resubmissions, no override is lost or moved."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test
from marked_class import LAB, edit, export, grade, lines_of, reverse, rows_of, write_lines

from labtutor.results import marks_file

# Each model-written student has a notebook, whose score of 5 is a mark of 20. One has a script too.
ALONE = ["3", "12345678901234567"]
NOTEBOOKS = {id: f"{id}/lab.ipynb" for id in [*ALONE, "12345678901234568"]}
SCRIPT = "12345678901234568/reader.py"
FILES = [*NOTEBOOKS.values(), SCRIPT]
NAMES = dict(zip(NOTEBOOKS, ["Ann", "Bo", "Cy"], strict=True))
SCALE = 4
MARKS = st.integers(0, 5)
QUICK = settings(max_examples=20, stateful_step_count=20)


def owner(file):
    return file.split("/")[0]


def uploaded():
    marks = {row["Student"]: row[LAB] for row in rows_of("up/marks.csv")}
    return {id: marks[name] for id, name in NAMES.items()}


class Reruns(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.mkdtemp(dir=self.home)
        os.chdir(self.folder)
        self.handed_in = dict.fromkeys(FILES, 3)
        self.marked = dict(self.handed_in)
        self.overrides = {}
        self.edited = set()  # since the last run. Two edits of one mark would be a conflict.
        self.copies = 0
        export(students=NAMES)
        grade(self.handed_in)
        self.ids = {
            self.file_in(row): row["row_id"].rpartition("-")[0] + "-" for row in rows_of("m.csv")
        }

    def teardown(self):
        os.chdir(self.home)

    def file_in(self, row):
        return SCRIPT if "reader.py" in row["note"] else NOTEBOOKS[row["student"]]

    def score(self, file):
        return self.overrides.get(file, self.marked[file])

    def may_edit(self, file, score):
        if file in self.edited or score == self.score(file):
            return False
        self.edited.add(file)
        self.overrides[file] = score
        return True

    @rule(file=st.sampled_from(FILES), score=MARKS)
    def edit_the_table(self, file, score):
        if self.may_edit(file, score):
            edit("m.csv", self.ids[file], "score", str(score))

    @rule(file=st.sampled_from(FILES), score=MARKS)
    def edit_a_copy(self, file, score):
        if self.may_edit(file, score):
            self.copies += 1
            copy = shutil.copy("m.csv", f"copy{self.copies}.csv")
            edit(copy, self.ids[file], "score", str(score))

    @rule(id=st.sampled_from(ALONE), score=MARKS)
    def edit_the_upload(self, id, score):
        if self.may_edit(NOTEBOOKS[id], score):
            edit("up/marks.csv", NAMES[id], LAB, str(score * SCALE))

    @rule(id=st.sampled_from(ALONE), score=MARKS)
    def upload_and_edit_in_the_course_system(self, id, score):
        self.run(set(NAMES))
        system = uploaded()
        export(system, NAMES)
        self.run({id})
        if self.may_edit(NOTEBOOKS[id], score):
            export(system | {id: f"{score * SCALE}.00"}, NAMES)
            self.run({id})

    @rule(path=st.sampled_from(["m.csv", "up/marks.csv"]))
    def sort(self, path):
        reverse(path)

    @rule(path=st.sampled_from(["m.csv", "up/marks.csv"]))
    def save_in_a_spreadsheet(self, path):
        def as_saved(cell):
            is_long = cell.isdecimal() and len(cell) > 15
            return f"{int(cell):.5E}" if is_long else cell.removesuffix(".00")

        write_lines(path, [list(map(as_saved, line)) for line in lines_of(path)])

    @rule(id=st.sampled_from(ALONE), passes=MARKS)
    def hand_in_again(self, id, passes):
        self.handed_in[NOTEBOOKS[id]] = passes

    @rule(students=st.sets(st.sampled_from(list(NAMES)), min_size=1))
    def run(self, students):
        files = {file: n for file, n in self.handed_in.items() if owner(file) in students}
        said = grade(files)
        for file, passes in files.items():
            if passes != self.marked[file]:
                if self.score(file) != self.marked[file]:
                    assert f"{owner(file)}: the override {self.score(file)} is now {passes}" in said
                self.overrides.pop(file, None)
                self.marked[file] = passes
        self.edited.clear()
        self.check()

    def check(self):
        rows = rows_of("m.csv")
        found = sorted((self.file_in(row), float(row["score"])) for row in rows)
        assert found == sorted((file, self.score(file)) for file in FILES)
        out_of = {self.file_in(row): float(row["out_of"]) for row in rows}
        for id, mark in uploaded().items():
            best = max(self.score(file) / out_of[file] for file in FILES if owner(file) == id)
            assert float(mark) == pytest.approx(20 * best, abs=0.01)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Reruns, "home", Path.cwd(), raising=False)
    monkeypatch.setattr(os, "fsync", lambda file: None)  # It would take most of the time.


def test_no_override_is_lost_or_moved():
    run_state_machine_as_test(Reruns, settings=settings(QUICK, max_examples=8))


def test_the_random_runs_catch_rows_that_are_known_only_by_name(monkeypatch):
    monkeypatch.setattr(marks_file, "ROW_KEYS", [marks_file.by_name])
    with pytest.raises((AssertionError, KeyError)):
        run_state_machine_as_test(Reruns, settings=settings(QUICK, phases=[Phase.generate]))
