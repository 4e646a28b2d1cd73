"""Try an instructor's lessons before a class gets them: each answer passes, and no blank does."""

import re
import tempfile
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import cloudpickle

from ..course.answers import answers_in
from ..course.cells import read_code
from ..course.course import COURSE_FILE, Course
from ..course.course_file import read_course
from ..errors import InputError
from ..explaining.crashes.causes import explain
from ..explaining.program import check_program
from ..grading.grader import Grader
from ..judging.accidents import accident
from ..judging.exercise import Exercise
from ..judging.trial import attempt
from ..judging.verdict import verdict_on
from ..kinds.function import measured
from ..kinds.kind import Limits
from ..kinds.texts import call_text
from ..notebook.result import program_report
from ..observing.mentions import words_in
from ..results.notes import reason
from ..submissions.record import Submission
from .determinism import nondeterministic
from .editions import edition, write_files
from .mutants import source_of, weakness

SEED = 1  # of other cases than a student sees
SECONDS = 10  # for a statement, as in grading
LABEL = re.compile(r"<(\w+ object|(a huge|class|function|method) \S+)>")  # for what is not plain
NOT_PLAIN = (
    "its result must be plain data: numbers, strings, dates, lists, tuples, sets, dicts, arrays or "
    "tables. For anything else, give a case in quotes, with lines that use {}"
)
A_FUNCTION = 'it gives a function. Give each case in quotes, as a line that calls that: "{}(2)(3)"'
WRITES = (
    "it returns nothing and prints nothing. To compare the files that it writes, give each case as "
    """a line in quotes, such as '{}("out.txt")'"""
)
ACCIDENT = (
    "on {0}, the answer runs into a {1}, though it has no `raise` there. Must students' work "
    "raise that too? If so, give raises={1}. If not, mend the answer or take the case out"
)
CHANGES = (
    "it changes an argument and returns a value. Give its Exercise must_change=True if students "
    "must change it too, or may_change=True if they need not"
)
RANDOM = (
    "it gives another result each time. Give it its random values as arguments, or give a test of "
    "the result as accepts"
)
BY_CHANCE = (
    "its result differs from run to run. If it has the order of a set, sort it or give "
    "any_order=True. If it is random, give it a seed"
)
IDLE = "a function that does nothing passes. Add a case on which the answer does something"
GIVEN_AWAY = (
    "it would be handed out already answered. Put the answer between the lines "
    "# BEGIN SOLUTION and # END SOLUTION"
)
LEFT_BEHIND = "It works in your folder, but not in a handout. List what it reads under files"


def validate(course: Course, lessons: Collection[int], solutions: bool | None) -> list[str]:
    """Refuse a course in which these lessons, or all, would give a student an unfair result.

    Gives a warning for each exercise whose cases are weak.
    """
    numbers = [n for n in lessons or course.lessons if course.lessons[n].custom_exercises]
    if not course.file or not numbers:
        return []
    with chdir(course.home):
        faults = [fault for number in numbers for fault in in_the_modules(course, number)]
        faults = faults or [
            f"lessons.{n}: {name}: {BY_CHANCE}."
            for n in numbers
            for name in nondeterministic(course, n)
        ]
        faults = faults or in_the_notebooks(course, numbers, solutions)
        if faults:
            raise InputError("\n".join(["Nothing was handed out.", *faults]))
        own = [(n, name) for n in numbers for name in course.lessons[n].custom_exercises]
        found = ((n, weakness(course.lessons[n].exercises[name], SEED)) for n, name in own)
        return [f"Warning: lesson {number}, {said}" for number, said in found if said]


def in_the_modules(course: Course, number: int) -> Iterator[str]:
    unit = course.lessons[number]
    for name in unit.custom_exercises:
        exercise = unit.exercises[name]
        tests = (
            [] if exercise.by_hand else [against_itself, by_accident, against_a_blank, in_a_rule]
        )
        if fault := next(filter(None, (test(exercise) for test in tests)), ""):
            yield f"lessons.{number}: {name}: {fault}."
    if (
        "main" in unit.custom_exercises
        and unit.program
        and (fault := in_the_script(course, number))
    ):
        yield f"lessons.{number}: the answer fails as a script. Does its ending suit it?\n{fault}"


def in_the_script(course: Course, number: int) -> str:
    """The report on a script of the answer to `main` with the lesson's ending, if it fails."""
    unit = course.lessons[number]
    main = cloudpickle.dumps(unit.exercises["main"].answer)
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, Path(unit.script.file).name)
        start = f"import pickle, sys\nmain = pickle.loads({main!r})\n"
        script.write_text(start + unit.script.ending, encoding="utf-8")
        checks = check_program(course.program(number), script)
    return "" if all(checks) else program_report(checks)


def in_a_rule(exercise: Exercise) -> str:
    """A rule that compares with the answer's count can never fail if nothing is counted."""
    cases = exercise.all_cases(0)
    for rule in (rule for rule in exercise.rules if rule.times):
        if not any(measured(exercise.answer, case, {"": rule.measure})[""] for case in cases):
            return f"the measure of its rule {rule.name!r} counts nothing in the answer"
    return ""


def against_itself(exercise: Exercise) -> str:
    """Why the answer fails its own check, if it does."""
    for case in [*exercise.all_cases(0), *exercise.all_cases(SEED)]:
        trial = attempt(exercise, exercise.answer, case)
        if label := not trial.is_right and LABEL.search(repr(trial.got)):
            return (A_FUNCTION if "function" in label[0] else NOT_PLAIN).format(exercise.name)
        if trial.changed:
            return CHANGES
        if trial.broken:
            return f"the answer breaks its own rule, {trial.broken[0]!r}"
        if trial.fails:
            return (
                f"the answer fails its own check: {explain(trial.run)}" if trial.error else RANDOM
            )
    return ""


def by_accident(exercise: Exercise) -> str:
    for case in exercise.all_cases(0):
        if error := accident(exercise, case):
            call = " ".join(call_text(exercise.name, case).split())
            if isinstance(error, EOFError):
                return f"in the case {call}, {error}"
            return ACCIDENT.format(call, type(error).__name__)
    return ""


def against_a_blank(exercise: Exercise) -> str:
    def blank(*values: object, **named: object) -> None:
        pass

    cases = exercise.all_cases(0)
    if not verdict_on(exercise, blank, cases, Limits(), patience=0).passed:
        return ""
    return WRITES.format(exercise.name) if "open" in words_in(source_of(exercise)) else IDLE


def in_the_notebooks(course: Course, numbers: list[int], solutions: bool | None) -> list[str]:
    """Mark the worked edition and the blank one, with only the files that a student gets."""
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(2) as pool:
        worked = Path(name, "worked")
        blank = Path(name, "blank")
        write_files(worked, course, edition(course, numbers, True, keeps_marked_answers=True))
        write_files(blank, course, edition(course, numbers, solutions))
        try:
            read_course(course.kit, worked / COURSE_FILE, numbers)
            read_course(course.kit, blank / COURSE_FILE, numbers)
        except InputError as error:
            return [f"{str(error).partition('.toml: ')[2]}. {LEFT_BEHIND}."]
        faults = []
        # These notebooks are the instructor's own, so there is nothing to confine.
        with Grader(
            every_exercise_marked(course),
            SEED,
            SECONDS,
            is_confined=False,
            solutions=bool(solutions),
        ) as grader:
            for number in numbers:
                pair = [as_handed_in(folder, course, number) for folder in (worked, blank)]
                faults += list(in_one_notebook(*pool.map(grader.mark, pair)))
        return faults


def every_exercise_marked(course: Course) -> Course:
    """Those that are only for practice must work too."""
    units = course.lessons.items()
    lessons = {n: replace(unit, points=dict.fromkeys(unit.exercises, 1)) for n, unit in units}
    return replace(course, lessons=lessons)


def as_handed_in(folder: Path, course: Course, number: int) -> Submission:
    unit = course.lessons[number]
    notebook = Submission("", unit.notebook.name, folder / unit.notebook.name, number)
    beside = {name: folder / name for name in unit.files}
    points = {name: 1.0 for name in unit.custom_exercises if name not in unit.written}
    return replace(notebook, points=points, beside=beside)


def in_one_notebook(worked: Submission, blank: Submission) -> Iterator[str]:
    if worked.failed:
        yield f"{worked.file}: {'; '.join(worked.notes)}."
    for note in (note for note in blank.notes if "ModuleNotFoundError" in note):
        if note not in worked.notes:
            yield f"{blank.file}: {note}. {LEFT_BEHIND}."
    answered = [each.name for each in answers_in(read_code(worked.path))]
    for name, mark in worked.marks.items():
        if blank.marks.get(name):
            yield f"{worked.file}: {name}: {GIVEN_AWAY}."
        elif not mark and name in answered:
            yield f"{worked.file}: {name}: its answer there does not pass ({reason(mark)})."
            yield "\n".join(filter(None, [*worked.notes, mark.call and str(mark)]))
