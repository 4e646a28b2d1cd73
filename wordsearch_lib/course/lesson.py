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

from ..checker.check import check
from ..checker.exercise import Exercise, Function
from ..checker.program import check_program
from ..files import read_puzzle
from ..files.shipped import PUZZLES
from ..grid import Grid, Puzzle, PuzzleError, as_grid
from ..running.cells import cap_what_cells_print, interrupted_after
from ..running.errors import learners_frames, not_tried
from ..running.guard import Run
from ..running.programs import PYTHON, ran
from ..running.source import name_of, undecorated
from .course_file import read_course
from .export import behind, export
from .feedback import Note, Result, program_report
from .material import Course
from .progress import Progress

T = TypeVar("T")
STOPPED = (
    "\nStopped{}: this ran for {} s, or filled the memory. A loop that never finishes does that. "
    "Run your function's check, which can show the loop."
)
NOT_EXPORTED = "Not tried yet: there is no {} here. Run lesson.export(main) first."


class Lesson:
    """One lesson's exercises, with any `extra` ones, and the learner's progress through them."""

    def __init__(
        self,
        number: int,
        *,
        extra: Iterable[Exercise] = (),
        solutions: bool = True,
        course: Course | str | None = None,
    ):
        course = course if isinstance(course, Course) else read_course(course, number)
        self._course, self._unit = course, look_up(course.lessons, number, "lesson")
        self._number, self._solutions = number, solutions
        self._exercises = {**self._unit.exercises, **{each.name: each for each in extra}}
        self._dropped = self._unit.exercises.keys() - course.points(number)
        self._in_reach = course.in_reach(number) | self._exercises
        self._progress = Progress(course, Path.cwd())
        self._names = sys._getframe(1).f_globals  # the notebook's variables
        cap_what_cells_print()
        self._hints: Counter[str] = Counter()
        self._clues: dict[str, list[str]] = {}  # from each exercise's latest check
        self._last: Result | None = None

    def check(self, function: Function, name: str | None = None) -> Result:
        """Try `function` as the exercise of its own name, or as the exercise `name`."""
        require_function(function, "check")
        exercise = self._exercise(name or function)
        verdict, trial = check(self._in_reach, exercise.name, function, 0)
        if not self._solutions:
            verdict = replace(verdict, repair=None, clues=verdict.clues[:-1])
        replay = None
        if trial and "puzzle" in verdict.kinds:
            at, blamed = verdict.kinds.index("puzzle"), (verdict.where, verdict.line or 0)
            replay = partial(stepper, trial.function, trial.case.fresh(), at, blamed)
        self._last = Result(**vars(verdict), _replay=replay)
        if self._clues.get(hinted := verdict.helper or exercise.name, []) != verdict.clues:
            self._clues[hinted], self._hints[hinted] = verdict.clues, 0
        # A mended bug hunt is not the exercise itself, and running an unwritten one is no try.
        if verdict.name == exercise.name and verdict.tried:
            self._progress.note(self._number, exercise.name, function, verdict.passed)
            self._names = getattr(undecorated(function), "__globals__", self._names)
        return self._last

    def hint(self, name: str | Function) -> str:
        """The hints for an exercise so far, and one more. Those on its latest check come first."""
        exercise = self._in_reach[name] if name in list(self._clues) else self._exercise(name)
        self._hints[exercise.name] += 1
        clues = self._clues.get(exercise.name, [])
        hints = clues if clues and self._solutions else [*clues, *exercise.hints]
        asked = self._hints[exercise.name]
        lines = [f"Hint {i} of {len(hints)}: {hint}" for i, hint in enumerate(hints[:asked], 1)]
        if asked < len(hints):
            lines.append("Run this cell again for one more.")
        elif self._solutions:
            lines.append(f'There are no more. To see ours, run lesson.solution("{exercise.name}").')
        return Note("\n\n".join(lines) or "This exercise has no hints.")

    def solution(self, name: str | Function) -> str:
        """The worked notebook's answer to an exercise."""
        exercise = self._exercise(name)
        if not self._solutions:
            return Note(f'This edition has no solutions. Try lesson.hint("{exercise.name}").')
        return Note(inspect.getsource(exercise.answer).rstrip())

    def progress(self) -> str:
        """How each exercise did in its latest check. The first lesson adds the whole course."""
        (progress := self._progress).read()
        states = {name: progress.state(self._number, name, self._names) for name in self._exercises}
        passed = f"{[*states.values()].count('passed')} of {len(states)}"
        lines = [f"Lesson {self._number}: {passed} passed their latest check"]
        for name, state in states.items():
            why = " (changed since it passed)" if state == "check again" else ""
            lines.append(f"{state:15}{name}{' (not marked)' if name in self._dropped else why}")
        first, *later = self._course.lessons
        if self._number == first:
            lines.append("")
            for n in later:
                lines.append(f"Lesson {n}: {progress.passed(n)} of {len(self._course.points(n))}")
        return Note("\n".join(lines))

    def ask(self, name: str) -> Any:
        """A question to answer before running the next cell."""
        from ..show.question import Question

        return Question(**look_up(self._unit.questions, name, "question"))

    def watch(self, function: Function | None = None, *args: Any, **named: Any) -> Any:
        """Step through a call, on the assignment's puzzle unless one is given.

        With no function, step through the case on which the latest check failed.
        """
        if function is None:
            if self._last is None:
                raise PuzzleError("name a function to watch, or run a check first")
            return self._last.watch()
        require_function(function, "watch")
        known = self._exercises.get(name_of(function))
        if known and "puzzle" not in known._cases(0)[0].kinds:
            raise PuzzleError(f"the stepper follows reads of a puzzle, and {known.name} takes none")
        given = bool(args) and isinstance(args[0], list | Grid | Puzzle)
        puzzle = args[0] if given else named.pop("puzzle", None)
        grid = as_grid(puzzle or read_puzzle(PUZZLES / "thanksgiving.txt"))
        signature = inspect.signature(function)
        try:
            call = signature.bind(grid.bordered(), *args[given:], **named)
        except TypeError as error:
            raise PuzzleError(f"cannot watch {function.__name__}{signature}: {error}") from None
        call.apply_defaults()
        return stepper(function, list(call.args), 0)

    def export(self, main: Function) -> str:
        """Write `main`, and all that it uses, as a script beside the notebook."""
        require_function(main, "export")
        self._script()
        if (name := name_of(main)) != "main" and name in self._in_reach:
            raise PuzzleError(f"{name} is only a part of the program. Run lesson.export(main).")
        return Note(export(self._unit, main))

    def run(self, *arguments: str, typed: str = "") -> str:
        """What the script prints, given these arguments and with `typed` as its standard input."""
        if not (script := self._script()).exists():
            return Note(NOT_EXPORTED.format(script))
        if not isinstance(typed, str):
            raise PuzzleError('typed must be one string, such as "cat dog"')
        did = ran([*PYTHON, str(script), *map(str, arguments)], typed, seconds=30)
        stopped = f"\nIt {did.stopped}, so it was stopped." if did.stopped else ""
        return Note(behind(script, self._names) + (did.output + did.errors)[:20_000] + stopped)

    def check_program(self) -> str:
        """Check the script, as `wordsearch check` does."""
        if not (script := self._script()).exists():
            return Note(NOT_EXPORTED.format(script))
        verdicts = check_program(self._course.program(self._number), script)
        return Note(behind(script, self._names) + program_report(verdicts))

    def _script(self) -> Path:
        self._course.program(self._number)  # raises if the lesson has none
        return Path(self._unit.script["file"])

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Run some lines, and say "Not tried yet" if they need a function that is unwritten.

        An endless loop in them is stopped.
        """
        try:
            with interrupted_after(seconds := self._unit.seconds) as stopped:
                yield
        except KeyboardInterrupt as error:
            if not stopped.is_set():
                raise
            inside = [frame.f_code.co_name for frame, _ in learners_frames(error)][1:]
            print(STOPPED.format(f", in {inside[-1]}" if inside else "", seconds), file=sys.stderr)
        except NotImplementedError as error:
            print(not_tried(Run(error=error)))

    def _exercise(self, name: str | Function) -> Exercise:
        key = name if isinstance(name, str) else name_of(name)
        return look_up(self._exercises, key, f"exercise of lesson {self._number} named")


def stepper(*args: Any) -> Any:
    """The replay of a call. The widgets are slow to load, and grading needs none."""
    from ..show.replay import stepper

    return stepper(*args)


def look_up(table: Mapping[Any, T], key: object, what: str) -> T:
    """`table[key]`, or an error that lists what there is."""
    if key not in list(table):
        raise PuzzleError(f"there is no {what} {key!r}. Try one of: {', '.join(map(str, table))}")
    return table[key]


def require_function(function: object, method: str) -> None:
    """Catch `lesson.check(f(...))` and `lesson.check("f")`."""
    if not callable(function):
        raise PuzzleError(
            f"{method} needs the function itself: its name, with no quotes and no brackets after it"
        )
