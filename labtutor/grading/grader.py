"""Mark one submission: observe it in other processes, judge it here, and only then explain it."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Event, Lock

from ..course.cells import read_code
from ..course.course import Course
from ..explaining.feedback import Feedback
from ..explaining.program import Explainer as ProgramExplainer
from ..explaining.program import none_run
from ..judging.program_verdict import BORROWED, judged
from ..notebook.result import Result
from ..running.host import MAX_MEMORY, Host
from ..running.java import Unbuilt
from ..submissions.contents import shipped_cells
from ..submissions.file_names import own_name
from ..submissions.record import Submission
from .notebook_feedback import UNDEFINED, Explainer
from .notebook_marks import AnswerKey, Marker, answer_key
from .session import Session

SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg", "PYTHONDONTWRITEBYTECODE": ""}
FEW_CHECKS = 0.25  # A program with no more than this share may have one fault that fails them all.
MAX_BESIDE = 20_000_000  # bytes, of a file that is copied for a submission to use


@dataclass(frozen=True)
class Grader:
    """The settings under which submissions are marked. Use it in the folder `course.home`."""

    course: Course
    seed: int
    seconds: int  # for one statement
    memory: int = MAX_MEMORY  # bytes, for one submission
    stopped: Event = field(default_factory=Event)
    keys: dict[int, dict[str, AnswerKey]] = field(default_factory=dict)  # by lesson
    making_keys: Lock = field(default_factory=Lock)

    def mark(self, each: Submission) -> Submission:
        """Fill in a submission's marks and notes. A grader error gives no mark at all."""
        if each.lesson is None or not each.points:
            return each
        try:
            mark = self.mark_program if each.is_program else self.mark_notebook
            found = mark(each, each.lesson)
        except CancelledError:
            raise
        except Exception as error:  # No one submission may stop the rest of the class.
            each.failed = True
            each.flag(f"not marked, because the grader failed: {error or repr(error)}")
            return each
        draw = self.course.subject.picture
        each.marks = {name: Result(**vars(said), _draw=draw) for name, said in found.items()}
        if any(mark.mistake == BORROWED for mark in each.marks.values()):
            each.flag(f"no marks: it {BORROWED}")
        reasons = {mark.error for mark in each.marks.values() if not mark.tried}
        is_in_ruins = each.is_program and each.score <= FEW_CHECKS * each.out_of
        if reasons - {"", UNDEFINED} or is_in_ruins:
            each.doubtful = True
        return each

    def mark_notebook(self, each: Submission, lesson: int) -> dict[str, Feedback]:
        unit = self.course.lessons[lesson]
        new_host = partial(self.host_for, each, lesson)
        with closing(Session(new_host, self.course.subject.views, each.note, each.flag)) as session:
            session.run_cells(read_code(each.path), shipped_cells(unit), self.seconds)
            marker = Marker(session, unit, self.keys_for(lesson))
            outcomes = {name: marker.best(name) for name in each.points}
            session.close()  # The marks are fixed. Feedback comes from a new worker.
            explainer = Explainer(session, self.course, lesson, each.path)
            return {name: explainer.feedback(name, outcome) for name, outcome in outcomes.items()}

    def keys_for(self, lesson: int) -> dict[str, AnswerKey]:
        """The answers' results are worked out once, for the whole class."""
        with self.making_keys:
            if lesson not in self.keys:
                exercises = self.course.lessons[lesson].exercises.items()
                self.keys[lesson] = {name: answer_key(own, self.seed) for name, own in exercises}
        return self.keys[lesson]

    def mark_program(self, each: Submission, lesson: int) -> dict[str, Feedback]:
        program = self.course.program(lesson, self.seed)
        with self.host_for(each, lesson) as host:
            try:
                with judged(program, host.folder / own_name(Path(each.file).name), host) as verdict:
                    checks = ProgramExplainer(program, verdict).on_each_check()
            except Unbuilt as error:
                checks = none_run(program, error)
        return {check.name: check for check in checks}

    @contextmanager
    def host_for(self, each: Submission, lesson: int) -> Iterator[Host]:
        """A fresh copy of all that a submission may use."""
        with tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True) as name:
            scratch = Path(name).resolve()
            self.furnish(scratch / "home", each, lesson)
            env = os.environ | SETTINGS | dict.fromkeys(("IPYTHONDIR", "TMPDIR"), str(scratch))
            yield Host(scratch / "home", env, scratch, self.memory, self.stopped)
            if not shutil.disk_usage(scratch).free:
                raise ChildProcessError("it could not write to the disk")

    def furnish(self, home: Path, each: Submission, lesson: int) -> None:
        home.mkdir()
        for folder in self.course.subject.folders:
            shutil.copytree(folder, home / folder.name, copy_function=shutil.copyfile)
        own = each.beside | {own_name(Path(each.file).name): each.path}
        files = self.course.handout_files([lesson])
        for name, path in own.items():
            if path.is_file() and (path == each.path or path.stat().st_size < MAX_BESIDE):
                files[name] = path.read_bytes()
        for name, data in files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(data)
