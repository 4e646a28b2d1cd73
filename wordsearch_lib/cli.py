"""The `wordsearch` command. Each subcommand imports what is slow to load only when it runs."""

import argparse
import errno
import io
import json
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import cast

from .dictionary import STRAIGHT, Finds, scan
from .direction import Direction
from .files import read_puzzle, read_words
from .files.puzzles import reading
from .files.save import puzzle_text, replace_file
from .files.text import as_path, typed_values
from .generate import make_puzzle, new_seed, parse_size
from .grid import PuzzleError
from .search import Match, find, report

MAX_SIZE = 20  # the first assignment's limit


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    print(message, file=sys.stderr)


def emit(text: str) -> None:
    """Write a result. Windows reports a closed pipe as EINVAL, and OneDrive a failed read."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        raise BrokenPipeError if error.errno == errno.EINVAL else error from None


def run_find(args: argparse.Namespace) -> None:
    """The first assignment."""
    typed = typed_values(cast(io.BufferedReader, sys.stdin.buffer)) if sys.stdin else iter(())
    name = args.puzzle or next(typed, None)
    if name is None:
        raise PuzzleError("no puzzle file was named, as an argument or on standard input")
    puzzle, read = reading(as_path(name), name)
    grid = puzzle.grid
    if max(grid.height, grid.width) > args.max_size:
        raise PuzzleError(
            f"{name}: the grid is {grid.height} by {grid.width}, but its size must be from 1 to "
            f"{args.max_size}. Lift the limit with --max-size {max(grid.height, grid.width)}."
        )
    if args.listed and not puzzle.words:
        raise PuzzleError(f"{name}: --listed needs a word list in the file, and there is none")
    if args.listed:
        say(f"{name}: {read}")

    def show(text: str) -> None:
        with suppress(BrokenPipeError) if args.picture else nullcontext():  # That is still wanted.
            emit(text)

    words: Iterable[str] = [*(puzzle.words if args.listed else ()), *args.words] or typed
    if not args.json:
        show(f"{grid}\n")
    results: list[tuple[str, list[Match]]] = []
    for word in words:
        matches = find(grid, word, ignore_accents=args.ignore_accents)
        if args.json or args.picture:
            results.append((word, matches))
        if not args.json:
            show("".join(f"{line}\n" for line in report(word, matches)))
    if args.json:
        listed = [{"word": word, "matches": list(map(place, found))} for word, found in results]
        show(json.dumps({"grid": grid.rows, "results": listed}, ensure_ascii=False) + "\n")
    if args.picture:
        from .show.figure import draw, file_bytes

        figure = draw(grid, (match for _, found in results for match in found))
        replace_file(args.picture, file_bytes(figure, args.picture.suffix[1:].lower()))


def place(match: Match) -> dict[str, object]:
    """Where a match is, for JSON."""
    return {"row": match.row, "col": match.col, "direction": match.direction.name}


def run_scan(args: argparse.Namespace) -> None:
    """The second assignment."""
    words, grid = read_words(args.dictionary), read_puzzle(args.grid).grid
    directions = list(Direction) if args.diagonals else STRAIGHT
    finds = cast(Finds, scan(grid, words, directions=directions, min_length=args.min_length))
    for way, found, rows, cols, _ in finds._columns():
        if args.locations:
            found = list(map(f"{{}} at {{}},{{}} {way.name}".format, found, rows, cols))
        emit("\n".join(found) + "\n")


def run_lab(args: argparse.Namespace) -> None:
    """Copy the lessons, and open JupyterLab on them."""
    from .classroom.handout import write_lab
    from .course.material import shipped_course

    folder = args.folder or Path("my-lab-worked" if args.worked else "my-lab")
    course = shipped_course()
    say(write_lab(folder, course, args.worked))
    if not args.no_open:
        from .classroom.launch import open_lab
        from .course.progress import Progress

        open_lab(folder, Progress(course, folder).reached().name, args.passed_on)


def run_make(args: argparse.Namespace) -> None:
    """Print a new puzzle, and perhaps write its worksheet."""
    words = [*args.words, *(read_words(args.file) if args.file else ())]
    seed = new_seed() if args.seed is None else args.seed
    options = {key: vars(args)[key] for key in ("size", "directions", "upper", "message", "title")}
    puzzle = make_puzzle(words, seed=seed, spread=args.spread or args.seed is None, **options)
    if args.pdf:
        from .show.worksheet import worksheet_pdf

        replace_file(args.pdf, worksheet_pdf(puzzle, paper=args.paper, message=args.message))
    emit(puzzle_text(puzzle, args.listed))
    if args.seed is None:
        say(f"To make this puzzle again, add --seed {seed} --spread")


def run_handout(args: argparse.Namespace) -> None:
    """Write the edition for a class."""
    from .classroom.handout import write_handout
    from .course.course_file import read_course

    chosen, course = [n for numbers in args.lessons for n in numbers], read_course(args.course)
    say(write_handout(args.folder, course, chosen, not args.no_solutions, args.nbgrader))


def run_grade(args: argparse.Namespace) -> None:
    """Mark what a class has handed in."""
    from .classroom.grade import Grader, Outputs
    from .classroom.roster import read_roster
    from .course.course_file import read_course

    if not args.roster and (args.upload or args.column):
        parsers()[1]["grade"].error("--upload and --column need --roster")
    seed, course = new_seed() if args.seed is None else args.seed, read_course(args.course)
    roster = args.roster and read_roster(args.roster, args.column)
    to = Outputs(args.csv, args.feedback, args.report, args.upload)
    Grader(course, seed, args.timeout, args.lesson, roster).grade(args.folder, args.jobs, to)


def run_check(args: argparse.Namespace) -> int:
    """Check a whole program."""
    from .checker.program import check_program
    from .course.feedback import program_report
    from .course.material import shipped_course

    if bool(args.program) == bool(args.passed_on):
        parsers()[1]["check"].error("name one .py or .java file, or put a command after --")
    program = shipped_course().program(args.lesson, args.seed)
    checks = check_program(program, args.program or args.passed_on)
    record = {"passed": all(checks), "checks": list(map(vars, checks))}
    print(json.dumps(record) if args.json else program_report(checks))
    return 0 if all(checks) else 1


def lesson_numbers(text: str) -> list[int]:
    """The lessons in "2", "1,3" or "1-3"."""
    from .course.material import shipped_course

    known, numbers = shipped_course().lessons, [*map(int, re.findall(r"[0-9]{1,4}", text))]
    if re.fullmatch(r"\d+-\d+", text):
        numbers = [*range(numbers[0], numbers[-1] + 1)]
    if not numbers or not re.fullmatch(r"\d+((,\d+)*|-\d+)", text) or {*numbers} - {*known}:
        span = f"from {min(known)} to {max(known)}"
        raise argparse.ArgumentTypeError(f"{text!r} must be lessons {span}, as in 1,2 or 1-3")
    return numbers


def size(text: str) -> tuple[int, int]:
    """ROWSxCOLS."""
    try:
        return parse_size(text)
    except PuzzleError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def named_file(*suffixes: str) -> Callable[[str], Path]:
    """The type of a file to write. The suffix also keeps a slip from overwriting a notebook."""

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


def parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    """The parser of the whole command line, and that of each subcommand."""
    parser = argparse.ArgumentParser("wordsearch", description="A teaching kit for word search.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, does: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        subparser.set_defaults(run=run)
        return subparser

    add = command("lab", run_lab, "copy the lessons and open JupyterLab on them").add_argument
    add("folder", nargs="?", type=Path, help="my-lab if left out; what is there is kept")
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
    add("--spread", action="store_true", help="keep the words apart, as with no seed")
    add("--listed", action="store_true", help="list the words under the grid, for find --listed")
    add("--pdf", type=named_file(".pdf"), metavar="FILE", help="a worksheet and its answer key")
    add("--paper", type=str.lower, choices=["a4", "letter"], default="a4", help="a4 if left out")

    add = command("check", run_check, "check a whole program, in any language").add_argument
    add("program", nargs="?", type=Path, help="a .py or .java file; or give a command after --")
    add("--lesson", type=int, required=True, metavar="N", help="from 1 to 4")
    add("--json", action="store_true", help="print one JSON object")
    add("--seed", type=int, default=0, metavar="N", help="for other random grids")

    add = command("handout", run_handout, "write the edition for a class").add_argument
    add("folder", type=Path, help="what is there is kept")
    add("--lessons", type=lesson_numbers, nargs="+", default=[], metavar="N", help="such as 1-3")
    add("--no-solutions", action="store_true", help="leave lesson.solution out")
    add("--course", type=Path, metavar="FILE", help="a course.toml")
    add("--nbgrader", action="store_true", help="make the folder an nbgrader assignment's source")

    add = command("grade", run_grade, "mark notebooks and programs").add_argument
    add("folder", type=Path, metavar="DOWNLOAD", help="a zip, a folder or one file")
    add("--roster", type=Path, metavar="FILE", help="the marks as Canvas or Moodle exports them")
    add("--upload", type=Path, metavar="DIR", help="write the files that it takes back here")
    add("--column", metavar="NAME", help="the assignment, if the export has several")
    add("--lesson", type=lesson_numbers, default=[], metavar="N", help="what was set: 3, or 1-3")
    add("--course", type=Path, metavar="FILE", help="a course.toml")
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


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # The same bytes on every platform.
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    warnings.formatwarning = lambda message, *args, **options: f"{message}\n"
    args = parse(list(sys.argv[1:] if argv is None else argv))
    try:
        status: int = args.run(args) or 0
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except PuzzleError as error:
        say(str(error))
        return 1
    except MemoryError:
        say("There is not enough memory for this.")
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the last flush
        return 0
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    return status
