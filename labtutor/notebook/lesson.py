"""What a notebook asks of the course: checks, hints, solutions, questions and the stepper."""

import inspect
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ..course.answers import answers_in
from ..course.course import COURSE_FILE, Course, Unit
from ..course.course_file import read_course
from ..course.declared import declared
from ..course.exercises import completed, try_out
from ..errors import InputError
from ..explaining.crashes.causes import explain
from ..explaining.function import check
from ..judging.exercise import Exercise
from ..judging.subject import Arguments
from ..kinds.kind import Workspace
from ..kinds.recorded import Recorded
from ..observing.cases import Function
from ..observing.scenario import Use
from ..running.bindings import cells_run
from ..running.browser import IN_BROWSER
from ..running.browser.kernel import allow_each_cell, stopped_after
from ..running.cells import interrupted_after
from ..running.errors import NOT_TRIED, function_name, learner_frames, not_tried
from ..running.guard import Run
from ..running.host import Host
from ..running.output import cap_what_cells_show
from ..running.programs import PYTHON, ran
from ..running.source import gathered, globals_of, methods_of, name_of
from .calls import Call, chosen_call, failing_call
from .export import behind, export
from .kernel import watching
from .progress import Progress
from .result import Note, Refusal, Result, program_report

T = TypeVar("T")
STOPPED = (
    "\nStopped{}: this ran for {} s, or filled the memory. A loop that never finishes does that. "
    "Run your function's check, which can show the loop."
)
RUN_AGAIN = "Run this cell again for one more."
PRESS_AGAIN = "Press Hint again for one more."
REFUSED = "Not tried yet: there is no {} here, because the export above said:"
WHY = {
    "run it again": " (its latest version has not run)",
    "check again": " (changed since it passed)",
    "not made": " (run lesson.export(main))",
    "not checked": " (run lesson.check_program())",
    "export again": " (it differs from the notebook: run lesson.export(main))",
}
NO_HINTS = "This exercise has no hints."
NOT_MADE = "there is no `{}`. Run the cell that makes it, and check how its name is spelt."
NAME_TAKEN = "a variable has taken the name `{}`. Give it another, and run the cell again."
NO_COURSE = f"There are none at all. Is {COURSE_FILE} beside this notebook?"
UNNAMED = "lesson.ipynb"
NOT_EXPORTED = "Not tried yet: there is no {} here. Run lesson.export(main) first."


class Lesson:
    """One lesson's exercises, with any `extra` ones, and the learner's progress through them."""

    _kit: Path | None = None  # the course file of a kit's lessons. A subject's own Lesson sets it.

    def __init__(
        self,
        number: int,
        *,
        extra: Iterable[Exercise] = (),
        solutions: bool = True,
        course: Course | str | None = None,
    ):
        if not isinstance(course, Course):
            course = course_for(self._kit, course, number)
        self._course = course
        self._unit = look_up(course.lessons, number, "lesson")
        self._number = number
        self._solutions = solutions
        added = {each.name: completed(each, self._unit, course.subject) for each in extra}
        self._exercises = {**self._unit.exercises, **added}
        self._dropped = self._unit.exercises.keys() - course.points(number)
        self._in_reach = {**self._unit.in_reach, **self._exercises}
        self._progress = Progress(course, Path.cwd())
        self._names = sys._getframe(1).f_globals  # the notebook's variables
        cap_what_cells_show()
        self._watch = watching(Path(self._unit.notebook.name))
        if IN_BROWSER:
            allow_each_cell(self._unit.seconds)
        self._hints: Counter[str] = Counter()
        self._clues: dict[str, list[str]] = {}  # from each exercise's latest check
        self._last: Result | None = None
        self._refusal: Refusal | None = None  # of the latest export

    def exercise(self, name: str, *parts: Any, **options: Any) -> Result:
        """Make what the cells above have by this name an exercise, and check it.

        It takes what `Exercise` does. Students get a check in place of this cell.
        """
        workspace = self._workspace()
        unit = replace(self._unit, answers=answers_in(workspace.cells))
        try:
            exercise = completed(
                declared(name, *parts, **options), unit, self._course.subject, workspace
            )
            try_out(exercise)
        except (ValueError, TypeError) as error:
            raise InputError(str(error)) from None
        self._exercises[exercise.name] = self._in_reach[exercise.name] = exercise
        self._dropped -= {exercise.name}
        self._dropped |= set() if exercise.worth else {exercise.name}
        return self.check(exercise.name)

    def _workspace(self) -> Workspace:
        return Workspace(self._names, cells=cells_run())

    def check(self, work: Function | str, name: str | None = None) -> Result:
        """Try a function or a class as the exercise of its own name, or as the exercise `name`.

        Any exercise can be given by its name.
        """
        if not isinstance(work, str):
            require_function(work, "check")
        exercise = self._exercise(name or work)
        function = exercise.kind.find(work, self._workspace()) if isinstance(work, str) else work
        if function is None:
            why = NAME_TAKEN if work in self._names else NOT_MADE
            said = f"{NOT_TRIED} {why.format(work)}" if exercise.kind.is_called else ""
            self._last = Result(
                str(work), False, tried=False, advice=said or exercise.kind.to_write(str(work))
            )
            return self._last
        judged = self._watched_names(function)
        if why := self._why_outdated(judged):
            self._last = Result(name_of(function), False, tried=False, advice=f"Not checked: {why}")
            return self._last
        feedback, trial = check(self._in_reach, exercise.name, function)
        if self._watch and trial and trial.run.error and feedback.error:
            feedback = replace(feedback, error=explain(trial.run, self._watch.cells()))
        if not self._solutions:
            feedback = replace(feedback, repair=None, clues=feedback.clues[:-1])
        subject = self._course.subject
        self._last = Result(
            **vars(feedback),
            _replay=partial(stepper, failing_call(trial, feedback)) if trial else None,
            _hint=partial(self._hint, feedback.hinted, PRESS_AGAIN) if feedback.hinted else None,
            _draw=subject.picture,
            _judged=judged,
        )
        if self._clues.get(hinted := feedback.helper or exercise.name, []) != feedback.clues:
            self._clues[hinted] = feedback.clues
            self._hints[hinted] = 0
        # A mended bug hunt is not the exercise itself, and running an unwritten one is no try.
        if feedback.name == exercise.name and feedback.tried:
            self._progress.note(self._number, exercise.name, function, feedback.passed)
            self._names = globals_of(function) or self._names if callable(work) else self._names
        return self._last

    def _watched_names(self, work: Function) -> list[str]:
        return judged_names(work) if self._watch else []

    def _why_outdated(self, names: list[str]) -> str:
        return self._watch.why_outdated(names) if self._watch else ""

    def hint(self, name: str | Function) -> str:
        """The hints for an exercise so far, and one more. Those on its latest check come first."""
        exercise = self._in_reach[name] if name in list(self._clues) else self._exercise(name)
        return self._hint(exercise.name, RUN_AGAIN)

    def _hint(self, name: str, for_more: str) -> str:
        exercise = self._in_reach[name]
        self._hints[exercise.name] += 1
        clues = self._clues.get(exercise.name, [])
        hints = clues if clues and self._has_solution(exercise) else [*clues, *exercise.hints]
        asked = self._hints[exercise.name]
        lines = [f"Hint {i} of {len(hints)}: {hint}" for i, hint in enumerate(hints[:asked], 1)]
        if asked < len(hints):
            lines.append(for_more)
        elif self._has_solution(exercise):
            start = "There are no more." if hints else NO_HINTS
            lines.append(f'{start} To see our answer, run lesson.solution("{exercise.name}").')
        elif hints and for_more == PRESS_AGAIN:
            lines.append("There are no more.")
        return Note("\n\n".join(lines) or NO_HINTS)

    def solution(self, name: str | Function) -> str:
        """The worked notebook's answer to an exercise."""
        exercise = self._exercise(name)
        if not self._has_solution(exercise):
            return Note(f'This edition has no solutions. Try lesson.hint("{exercise.name}").')
        return Note(exercise.solution or inspect.getsource(exercise.answer).rstrip())

    def _has_solution(self, exercise: Exercise) -> bool:
        has_code = not isinstance(exercise.answer, Recorded) and exercise.kind.is_called
        return self._solutions and bool(exercise.solution or has_code)

    def progress(self) -> str:
        """How each exercise did in its latest check. The first lesson adds the whole course."""
        progress = self._progress
        progress.read()
        states = {name: progress.state(self._number, name, self._names) for name in self._exercises}
        workspace = self._workspace()
        for name in [name for name, state in states.items() if state == "passed"]:
            work = self._exercises[name].kind.find(name, workspace)
            if work is not None and self._why_outdated(self._watched_names(work)):
                states[name] = "run it again"
        if script := progress.script_of(self._number):
            states[script] = progress.script_state(self._number)
            if states[script] != "not made" and behind(self._unit, self._names):
                states[script] = "export again"
        unchecked = {name for name, each in self._exercises.items() if not each.is_checked}
        states |= dict.fromkeys(unchecked, "when graded")
        practice = {name for name, each in self._exercises.items() if not each.worth}
        counted = [state for name, state in states.items() if name not in unchecked | practice]
        passed = f"{counted.count('passed')} of {len(counted)}"
        lines = [f"Lesson {self._number}: {passed} passed their latest check"]
        for name, state in sorted(states.items(), key=lambda item: item[0] in practice):
            why = WHY.get(state, "")
            lines.append(f"{state:15}{name}{' (not marked)' if name in self._dropped else why}")
        first, *later = self._course.lessons
        if self._number == first and later:
            lines.append("")
            for n in later:
                lines.append(f"Lesson {n}: {progress.passed(n)} of {progress.out_of(n)}")
        return Note("\n".join(lines))

    def ask(self, name: str) -> Any:
        """A question to answer before running the next cell."""
        from ..show.question import Question

        return Question(**look_up(self._unit.questions, name, "question"))

    def watch(self, function: Function | str | None = None, *args: Any, **named: Any) -> Any:
        """Step through a call, to which the subject may add its usual first argument.

        With no function, step through the case on which the latest check failed.
        """
        if function is None:
            if self._last is None:
                raise InputError("name a function to watch, or run a check first")
            return self._last.watch()
        if isinstance(function, str):
            return stepper(self._first_case(function))
        require_function(function, "watch")
        known = self._in_reach.get(name_of(function))
        return stepper(chosen_call(function, Arguments(args, named), known, self._course.subject))

    def _first_case(self, name: str) -> Call:
        exercise = self._exercise(name)
        work = exercise.kind.find(name, self._workspace())
        if work is None or not exercise.is_checked or exercise.kind.use is Use.READ:
            raise InputError(f"{name} has no code and case to step through")
        return Call(work, exercise.cases_for(0)[0], exercise.subject)

    def export(self, main: Function, *, keep_copy: bool = False) -> str:
        """Write `main`, and all that it uses, as a script beside the notebook.

        An edited script is replaced only with `keep_copy`.
        """
        require_function(main, "export")
        self._script()
        if (name := name_of(main)) != "main" and name in self._in_reach:
            raise InputError(f"{name} is only a part of the program. Run lesson.export(main).")
        if why := self._why_outdated(self._watched_names(main)):
            return Refusal(f"Not exported: {why}")
        said = export(self._unit, main, keep_copy)
        self._refusal = said if isinstance(said, Refusal) else None
        return said

    def run(self, *arguments: str, typed: str = "") -> str:
        """What the script prints, given these arguments and with `typed` as its standard input."""
        if not (script := self._script()).exists():
            return self._not_exported(script)
        if not isinstance(typed, str):
            raise InputError('typed must be one string, such as "cat dog"')
        did = ran([*PYTHON, str(script), *map(str, arguments)], typed, Host(), seconds=30)
        stopped = f"\nIt {did.stopped}, so it was stopped." if did.stopped else ""
        return Note(behind(self._unit, self._names) + (did.output + did.errors)[:20_000] + stopped)

    def check_program(self) -> str:
        """Check the script, as the command line does."""
        if not (script := self._script()).exists():
            return self._not_exported(script)
        from ..explaining.program import check_program  # It is slow to load.

        checks = check_program(self._course.program(self._number), script)
        self._progress.note_script(self._number, all(checks))
        return Note(behind(self._unit, self._names) + program_report(checks))

    def _not_exported(self, script: Path) -> Note:
        if self._refusal:
            return Note(f"{REFUSED.format(script)}\n\n{self._refusal}")
        return Note(NOT_EXPORTED.format(script))

    def _script(self) -> Path:
        self._course.program(self._number)  # raises if the lesson has none
        return Path(self._unit.script.file)

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Run some lines, and say "Not tried yet" if they need a function that is unwritten.

        An endless loop in them is stopped.
        """
        limited = stopped_after if IN_BROWSER else interrupted_and_told
        try:
            with limited(self._unit.seconds):
                yield
        except NotImplementedError as error:
            print(not_tried(Run(error=error)))

    def _exercise(self, name: str | Function) -> Exercise:
        key = name if isinstance(name, str) else name_of(name)
        return look_up(self._exercises, key, f"exercise of lesson {self._number} named")


def course_for(kit: Path | None, file: str | None, number: int) -> Course:
    """With no kit and no course file, the notebook is a course by itself."""
    if not (kit or file or Path(COURSE_FILE).exists()):
        return Course(lessons={number: Unit(Path(UNNAMED), is_custom=True)})
    return read_course(kit, file or (None if kit else COURSE_FILE), [number], runs_notebooks=False)


def judged_names(work: Function) -> list[str]:
    """What a check has tried, by the names that its cells give it."""
    functions, others = gathered(work)
    methods = {each.__name__ for each in methods_of(work)} if isinstance(work, type) else ()
    used = [own.name for own in functions if own.name not in methods]
    return list(dict.fromkeys([name_of(work), *used, *others]))


@contextmanager
def interrupted_and_told(seconds: int) -> Iterator[None]:
    """Interrupt the block after so long, say in which function, and go on with the cell."""
    try:
        with interrupted_after(seconds) as stopped:
            yield
    except KeyboardInterrupt as error:
        if not stopped.is_set():
            raise
        inside = [function_name(frame.f_code) for frame, _ in learner_frames(error)][1:]
        print(STOPPED.format(f", in {inside[-1]}" if inside else "", seconds), file=sys.stderr)


def stepper(call: Call) -> Any:
    """The widget that replays a call. It is slow to load, so it waits until it is used."""
    from .stepper import Stepper

    return Stepper(call)


def look_up(table: Mapping[Any, T], key: object, what: str) -> T:
    """`table[key]`, or an error that lists what there is."""
    if key not in list(table):
        known = f"Try one of: {', '.join(map(str, table))}" if table else NO_COURSE
        raise InputError(f"there is no {what} {key!r}. {known}")
    return table[key]


def require_function(function: object, method: str) -> None:
    """Catch `lesson.check(f(...))`."""
    if not callable(function):
        in_quotes = ". For a variable, put its name in quotes" if method == "check" else ""
        raise InputError(
            f"{method} needs the function itself: its name, with no brackets after it{in_quotes}"
        )
