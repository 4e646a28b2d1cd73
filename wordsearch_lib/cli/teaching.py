"""The commands on lessons. Each imports what is slow to load only when it runs."""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import labtutor

from ..files.shipped import NOTEBOOKS, PACKAGE, PUZZLES
from ..making.generate import new_seed

if TYPE_CHECKING:
    from labtutor.course.course import Course
    from labtutor.handout.start_page import Kit

from .output import say


def the_course(file: Path | None = None) -> "Course":
    """The word search course, as an instructor's file changes it."""
    from labtutor.course.course_file import read_course

    return read_course(NOTEBOOKS / "course.toml", file)


def the_kit(course: "Course") -> "Kit":
    """What a start page says of the kit, and what a browser needs of it."""
    from labtutor.handout.start_page import Kit

    return Kit(
        title=the_course().title,
        summary=the_course().summary,
        picture_text="A word search, with a coloured arrow over each word that was found",
        project="wordsearch-lab",
        command="wordsearch",
        sources={
            "labtutor": Path(labtutor.__file__).parent,
            "wordsearch_lib": PACKAGE,
            "wordsearch_lib/notebooks": NOTEBOOKS,
            "wordsearch_lib/puzzles": PUZZLES,
        },
    ).teaching(course)


def run_lab(args: argparse.Namespace) -> None:
    """Copy the lessons, and open JupyterLab on them."""
    from labtutor.handout.editions import as_handed_out, write_lab
    from labtutor.handout.restore import is_download, restore

    usual = Path("my-lab-worked" if args.worked else "my-lab")
    folder = args.folder or usual
    course = the_course()
    if is_download(folder):
        say(restore(folder, usual, course))
        folder = usual
    shown = as_handed_out(folder, course)
    if shown.kit:  # An instructor's course may have none of the kit's lessons.
        say(write_lab(folder, course, args.worked))
    if not args.no_open:
        from labtutor.handout.launch import open_lab
        from labtutor.notebook.progress import Progress

        open_lab(folder, Progress(shown, folder).reached().name, args.passed_on)


def run_handout(args: argparse.Namespace) -> None:
    """Write the edition for a class."""
    from labtutor.handout.editions import edition, write_handout
    from labtutor.handout.start_page import write_handout_page
    from labtutor.handout.validate import validate
    from labtutor.lms.nbgrader import nbgrader_source

    if args.unconfined and not args.gradescope:
        args.refuse("--unconfined is for the autograder, so it needs --gradescope")
    course = the_course(args.course)
    chosen = lessons_among(course, args.lessons, args)
    validate(course, chosen, args.solutions)
    make_files = nbgrader_source if args.nbgrader else edition
    say(write_handout(args.folder, course, make_files(course, chosen, args.solutions)))
    if not args.nbgrader:  # nbgrader has its own way of handing out.
        write_handout_page(args.folder, course, the_kit(course))
    if args.gradescope:
        from labtutor.lms.gradescope.build import write_autograder

        say(write_autograder(args.folder, course, the_kit(course), chosen, not args.unconfined))


def run_site(args: argparse.Namespace) -> None:
    """Build the edition for a class as a static site."""
    from labtutor.handout.editions import edition
    from labtutor.handout.validate import validate
    from labtutor.site.build import write_site

    if args.worked and args.solutions is False:
        args.refuse("--worked shows the answers, which --no-solutions would hide")
    course = the_course(args.course)
    chosen = lessons_among(course, args.lessons, args)
    solutions = args.worked or args.solutions
    validate(course, chosen, solutions)
    files = edition(course, chosen, solutions, keeps_marked_answers=args.worked)
    say(write_site(args.folder, course, the_kit(course), files, args.pyodide))


def run_grade(args: argparse.Namespace) -> None:
    """Mark what a class has handed in."""
    from labtutor.commands.grade import GradingRun, Outputs
    from labtutor.grading.grader import Grader
    from labtutor.submissions.roster import read_roster

    if not args.roster and (args.upload or args.column):
        args.refuse("--upload and --column need --roster")
    seed = new_seed() if args.seed is None else args.seed
    course = the_course(args.course)
    roster = args.roster and read_roster(args.roster, args.column)
    to = Outputs(args.csv, args.feedback, args.report, args.upload)
    lessons = lessons_among(course, [args.lesson], args)
    grader = Grader(course, seed, args.timeout, is_confined=not args.unconfined)
    GradingRun(grader, lessons, roster, args.regrade).grade(args.folder, args.jobs, to)


def run_check(args: argparse.Namespace) -> int:
    """Check a whole program."""
    from labtutor.explaining.program import check_program
    from labtutor.notebook.result import program_report

    if bool(args.program) == bool(args.passed_on):
        args.refuse("name one .py or .java file, or put a command after --")
    program = the_course(args.course).program(args.lesson, args.seed)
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
