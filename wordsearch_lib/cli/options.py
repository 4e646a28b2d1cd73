"""What a command line means."""

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path

from ..errors import PuzzleError
from ..making.generate import parse_size
from .puzzles import run_find, run_make, run_scan
from .teaching import run_check, run_grade, run_handout, run_lab, run_site

MAX_SIZE = 20  # the first assignment's limit


def lesson_numbers(text: str) -> list[int]:
    """The numbers in "2", "1,3" or "1-3"."""
    numbers = [*map(int, re.findall(r"[0-9]{1,4}", text))]
    if re.fullmatch(r"\d+-\d+", text):
        numbers = [*range(numbers[0], numbers[-1] + 1)]
    if not numbers or not re.fullmatch(r"\d+((,\d+)*|-\d+)", text):
        raise argparse.ArgumentTypeError(f"{text!r} must be lessons' numbers, as in 1,2 or 1-3")
    return numbers


def size(text: str) -> tuple[int, int]:
    """ROWSxCOLS."""
    try:
        return parse_size(text)
    except PuzzleError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def named_file(*suffixes: str) -> Callable[[str], Path]:
    """The type of a file to write. Checking the suffix keeps a typo from overwriting a notebook."""

    def path(text: str) -> Path:
        if Path(text).suffix.lower() not in suffixes:
            raise argparse.ArgumentTypeError(f"{text!r} must end in {' or '.join(suffixes)}")
        return Path(text)

    return path


def positive(text: str) -> int:
    """A whole number from 1 up."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def add_edition_options(add: Callable[..., object]) -> None:
    """The options that `handout` and `site` share."""
    add("--lessons", type=lesson_numbers, nargs="+", default=[], metavar="N", help="such as 1-3")
    add("--solutions", action="store_true", default=None, help="give your own lessons' answers too")
    add(
        "--no-solutions",
        dest="solutions",
        action="store_false",
        default=None,
        help="leave lesson.solution out",
    )
    add("--course", type=Path, metavar="FILE", help="a course.toml")


def parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    """The parser of the whole command line, and that of each subcommand."""
    parser = argparse.ArgumentParser("wordsearch", description="A teaching kit for word search.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, does: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        subparser.set_defaults(run=run, refuse=subparser.error)
        return subparser

    add = command("lab", run_lab, "copy the lessons and open JupyterLab on them").add_argument
    kept = "my-lab if left out; what is there is kept. Or a my-work.zip from the site"
    add("folder", nargs="?", type=Path, help=kept)
    add("--worked", action="store_true", help="the edition with the answers")
    add("--no-open", action="store_true", help="only copy; else JupyterLab gets what follows --")

    add = command("find", run_find, "find given words in all eight directions").add_argument
    add("puzzle", nargs="?", help="a puzzle file; else the first value on standard input")
    add("words", nargs="*", default=[], metavar="word", help="else they come from standard input")
    add("--listed", action="store_true", help="search for the words that the file lists")
    add("--max-size", type=positive, default=MAX_SIZE, metavar="N", help="lift the limit of 20")
    add("--ignore-accents", action="store_true", help="let e match é")
    add("--json", action="store_true", help="print one JSON object")
    picture = named_file(".png", ".svg", ".pdf")
    add("--picture", type=picture, metavar="FILE", help="draw the finds: PNG, SVG or PDF")

    add = command("scan", run_scan, "find every dictionary word in a grid").add_argument
    add("dictionary", help="a file with one word a line")
    add("grid", help="a puzzle file")
    add("--diagonals", action="store_true", help="all eight directions")
    add("--min-length", type=positive, default=3, metavar="N", help="3 if left out")
    add("--locations", action="store_true", help="say where each word is")

    add = command("make", run_make, "make a puzzle, in the first assignment's format").add_argument
    add("words", nargs="*", default=[], metavar="word", help="a word, or a phrase in quotes")
    add("--file", metavar="FILE", help="a file of more words")
    add("--size", type=size, metavar="ROWSxCOLS", help="chosen for you if left out")
    add("--directions", default="medium", help="easy, medium, hard, or names such as E,S,NW")
    add("--upper", action="store_true", help="in capitals")
    add("--message", default="", help="hide this in the leftover letters")
    add("--title", default="", help="for the worksheet")
    add("--seed", type=int, metavar="N", help="the same seed gives the same puzzle")
    add("--listed", action="store_true", help="list the words under the grid, for find --listed")
    add("--pdf", type=named_file(".pdf"), metavar="FILE", help="a worksheet and its answer key")
    add("--paper", type=str.lower, choices=["a4", "letter"], default="a4", help="a4 if left out")

    add = command("check", run_check, "check a whole program, in any language").add_argument
    add("program", nargs="?", type=Path, help="a .py or .java file; or give a command after --")
    add("--lesson", type=int, required=True, metavar="N", help="in the kit's course, from 1 to 4")
    add("--course", type=Path, metavar="FILE", help="a course.toml")
    add("--json", action="store_true", help="print one JSON object")
    add("--seed", type=int, default=0, metavar="N", help="for other random grids")

    add = command("handout", run_handout, "write the edition for a class").add_argument
    add("folder", type=Path, help="what is there is kept")
    add_edition_options(add)
    add("--nbgrader", action="store_true", help="make the folder an nbgrader assignment's source")
    add("--gradescope", action="store_true", help="also write FOLDER-autograder.zip")
    add("--unconfined", action="store_true", help="let that run submissions with all its rights")

    add = command("site", run_site, "build the lab as a site that runs in a browser").add_argument
    add("folder", type=Path, help="a new folder, or a site to build again")
    add_edition_options(add)
    add("--worked", action="store_true", help="the edition with the answers")
    add(
        "--pyodide",
        type=Path,
        metavar="DIR",
        help="a Pyodide to copy, so that no other host is used",
    )

    add = command("grade", run_grade, "mark notebooks and programs").add_argument
    add("folder", type=Path, metavar="DOWNLOAD", help="a zip, a folder or one file")
    add("--roster", type=Path, metavar="FILE", help="the marks as Canvas or Moodle exports them")
    add("--upload", type=Path, metavar="DIR", help="write the files that it takes back here")
    add("--column", metavar="NAME", help="the assignment, if the export has several")
    add("--lesson", type=lesson_numbers, default=[], metavar="N", help="what was set: 3, or 1-3")
    add("--course", type=Path, metavar="FILE", help="a course.toml")
    add("--unconfined", action="store_true", help="let submissions do all that you can")
    add("--regrade", action="store_true", help="replace overrides with new marks")
    add("--report", type=named_file(".html", ".htm"), metavar="FILE", help="what to teach again")
    add("--csv", type=named_file(".csv"), metavar="FILE", help="else to standard output")
    add("--feedback", type=Path, metavar="DIR", help="write a page for each student here")
    add("--seed", type=int, metavar="N", help="for the cases; a fresh one if left out")
    cores = min(os.cpu_count() or 1, 8)
    add("--jobs", type=positive, default=cores, metavar="N", help="submissions at once")
    add("--timeout", type=positive, default=10, metavar="SECONDS", help="for one statement: 10")
    return parser, dict(commands.choices)


def parse(argv: list[str]) -> argparse.Namespace:
    """The meaning of a command line. Options may stand between a subcommand's other arguments."""
    parser, commands = parsers()
    if not argv or argv[0] not in commands:
        return parser.parse_args(argv)  # prints the help, or what is wrong
    if "--" not in argv:
        return commands[argv[0]].parse_intermixed_args(argv[1:], argparse.Namespace(passed_on=[]))
    cut = argv.index("--") if argv[0] in ("lab", "check") else len(argv)
    return parser.parse_args(argv[:cut], argparse.Namespace(passed_on=argv[cut + 1 :]))
