"""What a command line means."""

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path

from ..distribution import Kit
from .teaching import run_check, run_grade, run_handout, run_lab, run_site

COURSE = "a worked notebook, a course.toml, or a folder with either"


class CommandLine:
    """One command, with its subcommands."""

    def __init__(self, kit: Kit, does: str) -> None:
        self.kit = kit
        self.parser = argparse.ArgumentParser(kit.command, description=does)
        self.subparsers = self.parser.add_subparsers(required=True, metavar="COMMAND")
        self.commands: dict[str, argparse.ArgumentParser] = self.subparsers.choices

    def command(self, name: str, run: object, does: str) -> argparse.ArgumentParser:
        parser = self.subparsers.add_parser(name, help=does, description=does, allow_abbrev=False)
        parser.set_defaults(run=run, refuse=parser.error, kit=self.kit, passed_on=[])
        return parser

    def parse(self, argv: list[str]) -> argparse.Namespace:
        """Options may stand between a subcommand's other arguments."""
        if not argv or argv[0] not in self.commands:
            return self.parser.parse_args(argv)  # prints the help, or what is wrong
        if "--" not in argv:
            return self.commands[argv[0]].parse_intermixed_args(argv[1:])
        cut = argv.index("--") if argv[0] in ("lab", "check") else len(argv)
        args = self.parser.parse_args(argv[:cut])
        args.passed_on = argv[cut + 1 :]
        return args


def lesson_numbers(text: str) -> list[int]:
    """The numbers in "2", "1,3" or "1-3"."""
    numbers = [*map(int, re.findall(r"[0-9]{1,4}", text))]
    if re.fullmatch(r"\d+-\d+", text):
        numbers = [*range(numbers[0], numbers[-1] + 1)]
    if not numbers or not re.fullmatch(r"\d+((,\d+)*|-\d+)", text):
        raise argparse.ArgumentTypeError(f"{text!r} must be lessons' numbers, as in 1,2 or 1-3")
    return numbers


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
    add("--course", type=Path, metavar="PATH", help=COURSE)


def add_teaching_commands(line: CommandLine) -> None:
    command = line.command

    add = command("lab", run_lab, "copy the lessons and open JupyterLab on them").add_argument
    kept = "what is there is kept. Or a my-work.zip from the site"
    add("folder", nargs="?", type=Path, help=kept)
    add("--course", type=Path, metavar="PATH", help=COURSE)
    add("--worked", action="store_true", help="the edition with the answers")
    add("--no-open", action="store_true", help="only copy; else JupyterLab gets what follows --")

    add = command("check", run_check, "check a whole program, in any language").add_argument
    add("program", nargs="?", type=Path, help="a .py or .java file; or give a command after --")
    add("--lesson", type=int, required=True, metavar="N", help="one that ends in a script")
    add("--course", type=Path, metavar="PATH", help=COURSE)
    add("--json", action="store_true", help="print one JSON object")
    add("--seed", type=int, default=0, metavar="N", help="for other random cases")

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
    add("--course", type=Path, metavar="PATH", help=COURSE)
    add("--unconfined", action="store_true", help="let submissions do all that you can")
    add("--regrade", action="store_true", help="replace overrides with new marks")
    add("--report", type=named_file(".html", ".htm"), metavar="FILE", help="what to teach again")
    add("--csv", type=named_file(".csv"), metavar="FILE", help="else to standard output")
    add("--feedback", type=Path, metavar="DIR", help="write a page for each student here")
    add("--seed", type=int, metavar="N", help="for the cases; a fresh one if left out")
    cores = min(os.cpu_count() or 1, 8)
    add("--jobs", type=positive, default=cores, metavar="N", help="submissions at once")
    add("--timeout", type=positive, default=10, metavar="SECONDS", help="for one statement: 10")
