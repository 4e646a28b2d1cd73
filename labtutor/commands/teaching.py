"""The commands on lessons. Each imports what is slow to load only when it runs."""

import argparse
import json
import secrets
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ..distribution import Kit
from ..errors import InputError

if TYPE_CHECKING:
    from ..course.course import Course

FIRST_LESSON = Path(__file__).with_name("first_lesson.ipynb")
SEEDS = 10**6
NO_COURSE = (
    "There is no course in this folder: no course.toml, and no notebook that has lesson.exercise. "
    "Name one with --course, or make one with: labtutor new FOLDER"
)
MADE = """Wrote {0}. To edit it, and then to hand it out:
labtutor lab {1}
labtutor handout HANDOUT --course {1}"""


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    print(message, file=sys.stderr)


def course_of(kit: Kit, path: Path | None) -> "Course":
    """The kit's course as an instructor's changes it. With neither, that in the working folder."""
    from ..course.course import COURSE_FILE
    from ..course.course_file import notebooks_for, read_course

    if path or kit.course:
        return read_course(kit.course, path)
    if not Path(COURSE_FILE).exists() and not notebooks_for(Path(COURSE_FILE)):
        raise InputError(NO_COURSE)
    return read_course(None, COURSE_FILE)


def run_new(args: argparse.Namespace) -> None:
    """Write a lesson to start from."""
    from ..files.save import add_file

    path = args.folder / "lesson-1.ipynb"
    if not add_file(path, FIRST_LESSON.read_bytes()):
        raise InputError(f"{path} is there already, and is left as it is. Name another folder.")
    say(MADE.format(path, args.folder))


def run_lab(args: argparse.Namespace) -> None:
    """Copy the lessons, and open JupyterLab on them."""
    from ..course.course_file import read_course
    from ..handout.editions import as_handed_out, write_lab
    from ..handout.restore import is_download, restore

    usual = Path("my-lab-worked" if args.worked else "my-lab")
    is_in_place = not (args.kit.course or args.course)  # There is nothing to copy.
    folder = args.folder or (Path() if is_in_place else usual)
    course = read_course(args.kit.course, args.course)
    if is_download(folder):
        say(restore(folder, usual, course))
        folder = usual
    shown = as_handed_out(folder, course)
    if shown.kit or args.course:  # An instructor's course may have none of the kit's lessons.
        say(write_lab(folder, course, args.worked))
    if not shown.lessons:
        raise InputError(f"{folder}: there are no lessons in this folder")
    if not args.no_open:
        from ..handout.launch import open_lab
        from ..notebook.progress import Progress

        open_lab(folder, Progress(shown, folder).reached().name, args.passed_on)


def run_handout(args: argparse.Namespace) -> None:
    """Write the edition for a class."""
    from ..handout.editions import edition, write_handout
    from ..handout.start_page import write_handout_page
    from ..handout.validate import validate
    from ..lms.nbgrader import nbgrader_source

    if args.unconfined and not args.gradescope:
        args.refuse("--unconfined is for the autograder, so it needs --gradescope")
    course = course_of(args.kit, args.course)
    chosen = lessons_among(course, args.lessons, args)
    warnings = validate(course, chosen, args.solutions)
    make_files = nbgrader_source if args.nbgrader else edition
    say(write_handout(args.folder, course, make_files(course, chosen, args.solutions)))
    if not args.nbgrader:  # nbgrader has its own way of handing out.
        write_handout_page(args.folder, course, args.kit)
    if args.gradescope:
        from ..lms.gradescope.build import write_autograder

        say(write_autograder(args.folder, course, args.kit, chosen, not args.unconfined))
    for warning in warnings:
        say(warning)


def run_site(args: argparse.Namespace) -> None:
    """Build the edition for a class as a static site."""
    from ..handout.editions import edition
    from ..handout.validate import validate
    from ..site.build import write_site

    if args.worked and args.solutions is False:
        args.refuse("--worked shows the answers, which --no-solutions would hide")
    course = course_of(args.kit, args.course)
    chosen = lessons_among(course, args.lessons, args)
    solutions = args.worked or args.solutions
    for warning in validate(course, chosen, solutions):
        say(warning)
    files = edition(course, chosen, solutions, keeps_marked_answers=args.worked)
    say(write_site(args.folder, course, args.kit, files, args.pyodide))


def run_grade(args: argparse.Namespace) -> None:
    """Mark what a class has handed in."""
    from ..grading.grader import Grader
    from ..submissions.roster import read_roster
    from .grade import GradingRun, Outputs

    if not args.roster and (args.upload or args.column):
        args.refuse("--upload and --column need --roster")
    seed = secrets.randbelow(SEEDS) if args.seed is None else args.seed
    course = course_of(args.kit, args.course)
    roster = args.roster and read_roster(args.roster, args.column)
    to = Outputs(args.csv, args.feedback, args.report, args.upload)
    lessons = lessons_among(course, [args.lesson], args)
    grader = Grader(course, seed, args.timeout, is_confined=not args.unconfined)
    GradingRun(grader, lessons, roster, args.regrade).grade(args.folder, args.jobs, to)


def run_check(args: argparse.Namespace) -> int:
    """Check a whole program."""
    from ..explaining.program import check_program
    from ..notebook.result import program_report

    if bool(args.program) == bool(args.passed_on):
        args.refuse("name one .py or .java file, or put a command after --")
    program = course_of(args.kit, args.course).program(args.lesson, args.seed)
    checks = check_program(program, args.program or args.passed_on)
    record = {"passed": all(checks), "checks": list(map(vars, checks))}
    print(json.dumps(record) if args.json else program_report(checks))
    return 0 if all(checks) else 1


def lessons_among(
    course: "Course", asked: Iterable[list[int]], args: argparse.Namespace
) -> list[int]:
    """The lessons that were asked for, which the course must have."""
    chosen = [number for numbers in asked for number in numbers]
    for number in (number for number in chosen if number not in course.lessons):
        known = ", ".join(map(str, course.lessons))
        args.refuse(f"there is no lesson {number}. The lessons are {known}")
    return chosen
