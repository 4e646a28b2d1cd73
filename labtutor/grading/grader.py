"""Mark one submission: observe it in other processes, judge it here, and only then explain it."""

from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, ExitStack, chdir, closing
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from threading import Event, Lock
from typing import Self

from ..course.cells import read_code
from ..course.course import Course
from ..course.student_files import student_files
from ..explaining.feedback import Feedback
from ..explaining.program import Explainer as ProgramExplainer
from ..explaining.program import none_run
from ..files.read import read_text
from ..judging.program_verdict import BORROWED, judged
from ..notebook.result import Result
from ..running.host import MAX_MEMORY, Host
from ..running.java import Unbuilt
from ..submissions.contents import shipped_cells
from ..submissions.file_names import own_name
from ..submissions.record import Submission
from . import holds
from .answer_key import AnswerKey, answer_keys
from .hosts import Hosts
from .lacks import NEWER_SYNTAX
from .notebook_feedback import UNDEFINED, Explainer
from .notebook_marks import Marker
from .session import Session

FEW_CHECKS = 0.25  # A program with no more than this share may have one fault that fails them all.
MAX_BESIDE = 20_000_000  # bytes, of a file that is copied for a submission to use
BY_HAND = "Not marked yet: your instructor marks {}."
SPOILT = "{} may be wrong only because it uses {}"
HIDDEN = "{} may be wrong only because the notebook has made a variable of {}"
ONLY_WHAT_IT_SAW = "{} is right on the cases that the lesson checks, but not on fresh ones"


@dataclass(frozen=True)
class Prepared:
    """What is worked out once for a lesson, and serves the whole class."""

    keys: dict[str, list[AnswerKey]]
    files: dict[str, bytes]  # the instructor's, as students have them


class Grader:
    """Marks submissions, from any thread. Its `with` block works in the course's folder."""

    def __init__(
        self,
        course: Course,
        seed: int,
        seconds: int,  # for one statement
        *,
        is_confined: bool = True,
        solutions: bool = False,  # whether a submission gets the files that hold the answers
        memory: int = MAX_MEMORY,
    ) -> None:
        self.course = course
        self.seed = seed
        self.seconds = seconds
        self.solutions = solutions
        self.stopped = Event()
        self.new_hosts = partial(Hosts, course, is_confined, memory, self.stopped)
        self.cleanup = ExitStack()
        self.lessons: dict[int, Prepared] = {}
        self.preparing = Lock()

    def __enter__(self) -> Self:
        self.hosts = self.cleanup.enter_context(closing(self.new_hosts()))
        self.cleanup.enter_context(chdir(self.course.home))
        return self

    def __exit__(self, *error: object) -> None:
        self.cleanup.close()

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
            why = str(error) or repr(error)
            each.flag(f"not marked, because the grader failed: {why}", tell=True)
            return each
        draw = self.course.subject.picture
        each.marks = {name: Result(**vars(said), _draw=draw) for name, said in found.items()}
        if any(mark.mistake == BORROWED for mark in each.marks.values()):
            each.flag(f"no marks: it {BORROWED}", tell=True)
        reasons = {mark.error for mark in each.marks.values() if not mark.tried}
        is_in_ruins = each.is_program and each.score <= FEW_CHECKS * each.out_of
        if reasons - {"", UNDEFINED} or is_in_ruins or each.held:
            each.doubtful = True
        return each

    def mark_notebook(self, each: Submission, lesson: int) -> dict[str, Feedback]:
        unit = self.course.lessons[lesson]
        new_host = partial(self.host_for, each, lesson)
        note = partial(each.note, tell=True)
        flag = partial(each.flag, tell=True)
        with closing(Session(new_host, self.course.subject.views, unit, note, flag)) as session:
            session.run_cells(read_code(each.notebook), shipped_cells(unit), self.seconds)
            marker = Marker(session, unit, self.prepared(lesson).keys)
            outcomes = {name: marker.best(name) for name in each.points if name not in each.written}
            for name, outcome in outcomes.items():
                if why := holds.on_function(name, outcome, marker.used.get(name, ()), session):
                    each.held[name] = why
                elif outcome and outcome.passed_what_it_saw and not outcome.passed:
                    if not unit.exercises[name].has_hidden_cases:  # To fail those is no surprise.
                        each.flag(ONLY_WHAT_IT_SAW.format(name), tell=True)
                elif outcome and outcome.tried and not outcome.passed:
                    if wrong := marker.spoilt_by(name):
                        each.flag(SPOILT.format(name, " and ".join(wrong)), tell=True)
                    if hidden := marker.hidden_from(name, outcome):
                        each.flag(HIDDEN.format(name, " and ".join(hidden)), tell=True)
            session.close()  # The marks are fixed. Feedback comes from a new worker.
            explainer = Explainer(session, self.course, lesson, each.notebook, marker.failed)
            found = {
                name: held(name, each) if name in each.held else explainer.feedback(name, outcome)
                for name, outcome in outcomes.items()
            }
        for name, cells in each.written.items():
            said = BY_HAND.format(name) if cells else unit.exercises[name].kind.to_write(name)
            found[name] = Feedback(name, False, tried=False, advice=said)
        return {name: found[name] for name in each.points}

    def mark_program(self, each: Submission, lesson: int) -> dict[str, Feedback]:
        program = self.course.program(lesson, self.seed)
        with self.host_for(each, lesson) as host:
            try:
                with judged(program, host.folder / own_name(Path(each.file).name), host) as verdict:
                    why = holds.on_program([*chain(*verdict.runs.printed.values())])
                    checks = ProgramExplainer(program, verdict).on_each_check()
            except Unbuilt as error:
                is_python = each.path.suffix.lower() == ".py"
                is_newer = is_python and holds.is_for_a_newer_python(read_text(each.path), host)
                why = NEWER_SYNTAX if is_newer else ""
                checks = none_run(program, error, each.path)
        each.held = {check.name: why for check in checks if why and not check}
        return {
            check.name: held(check.name, each) if check.name in each.held else check
            for check in checks
        }

    def prepared(self, lesson: int) -> Prepared:
        with self.preparing:
            if lesson not in self.lessons:
                exercises = self.course.lessons[lesson].exercises.items()
                marked = self.course.points(lesson)
                keys = {
                    name: answer_keys(own, self.seed) for name, own in exercises if name in marked
                }
                files = student_files(self.course, [lesson], self.solutions)
                self.lessons[lesson] = Prepared(keys, files)
        return self.lessons[lesson]

    def host_for(self, each: Submission, lesson: int) -> AbstractContextManager[Host]:
        """A fresh copy of all that a submission may use. A link to another's file is left out."""
        course = self.prepared(lesson).files
        files = dict(course)
        for name, path in each.beside.items():
            is_own = path.resolve().is_relative_to(each.path.parent.resolve())
            if is_own and path.is_file() and path.stat().st_size < MAX_BESIDE:
                files[name] = path.read_bytes()
        files[own_name(Path(each.file).name)] = each.path.read_bytes()
        return self.hosts.host(files, course)


def held(name: str, each: Submission) -> Feedback:
    why = each.held[name]
    return Feedback(name, False, tried=False, advice=f"Not marked yet: {name}: {why}.", error=why)
