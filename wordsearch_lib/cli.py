"""The `wordsearch` command. Each subcommand imports what is slow to load only when it runs."""

import argparse
import errno
import io
import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from .direction import Direction
from .files import read_puzzle, read_words
from .files.stream import typed_values
from .grid import PuzzleError, count
from .scan import STRAIGHT, scan
from .search import Match, find, report

MAX_SIZE = 20  # the first assignment's limit


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    print(message, file=sys.stderr)


def run_find(args: argparse.Namespace) -> None:
    """The first assignment."""
    typed = typed_values(sys.stdin)
    name = args.puzzle or next(typed, None)
    if name is None:
        raise PuzzleError("no puzzle file was named, as an argument or on standard input")
    puzzle = read_puzzle(name)
    grid = puzzle.grid
    if max(grid.height, grid.width) > args.max_size:
        raise PuzzleError(
            f"{name}: the grid is {grid.height} by {grid.width}, but its size must be from 1 to "
            f"{args.max_size}. Lift the limit with --max-size {max(grid.height, grid.width)}."
        )
    if args.listed and not puzzle.words:
        raise PuzzleError(f"{name}: --listed needs a word list in the file, and there is none")
    words: Iterable[str] = [*(puzzle.words if args.listed else ()), *args.words] or typed
    if not args.json:
        print(grid, flush=True)
    results: list[tuple[str, list[Match]]] = []
    for word in words:
        matches = find(grid, word, ignore_accents=args.ignore_accents)
        if args.json or args.picture:
            results.append((word, matches))
        if not args.json:
            print("\n".join(report(word, matches)), flush=True)
    if args.json:
        listed = [{"word": word, "matches": list(map(place, found))} for word, found in results]
        print(json.dumps({"grid": grid.rows, "results": listed}, ensure_ascii=False))
    if args.picture:
        from .show.figure import draw

        draw(grid, (match for _, found in results for match in found)).savefig(
            args.picture, dpi=150
        )


def place(match: Match) -> dict[str, object]:
    """Where a match is, for JSON."""
    return {"row": match.row, "col": match.col, "direction": match.direction.name}


def run_scan(args: argparse.Namespace) -> None:
    """The second assignment."""
    words, grid = read_words(args.dictionary), read_puzzle(args.grid).grid
    directions = list(Direction) if args.diagonals else STRAIGHT
    matches = scan(grid, words, directions=directions, min_length=args.min_length)
    sys.stdout.writelines(f"{match if args.locations else match.word}\n" for match in matches)


def run_lab(args: argparse.Namespace) -> None:
    """Copy the lessons, and open JupyterLab on them."""
    from .course.editions import write_edition

    folder = args.folder or Path("my-lab-worked" if args.worked else "my-lab")
    added, kept = write_edition(folder, worked=args.worked)
    say(f"{folder.resolve()}: added {count(added, 'file')}, kept {kept} already there.")
    if not args.no_open:
        from .course.launch import open_lab

        open_lab(folder, args.passed_on)


def positive(text: str) -> int:
    """A whole number from 1 up."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def picture_file(text: str) -> Path:
    """The name of a picture to write."""
    if Path(text).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise argparse.ArgumentTypeError(f"{text!r} must end in .png, .svg or .pdf")
    return Path(text)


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
    add("--picture", type=picture_file, metavar="FILE", help="draw the finds: PNG, SVG or PDF")

    add = command("scan", run_scan, "find every dictionary word in a grid").add_argument
    add("dictionary", help="a file with one word a line")
    add("grid", help="a puzzle file")
    add("--diagonals", action="store_true", help="all eight directions")
    add("--min-length", type=positive, default=3, metavar="N", help="3 if left out")
    add("--locations", action="store_true", help="say where each word is")
    return parser, dict(commands.choices)


def parse(argv: list[str]) -> argparse.Namespace:
    """The meaning of a command line. Options may stand between a subcommand's other arguments."""
    parser, commands = parsers()
    if not argv or argv[0] not in commands:
        return parser.parse_args(argv)  # prints the help, or what is wrong
    if "--" not in argv:
        return commands[argv[0]].parse_intermixed_args(argv[1:], argparse.Namespace(passed_on=[]))
    cut = argv.index("--") if argv[0] == "lab" else len(argv)
    return parser.parse_args(argv[:cut], argparse.Namespace(passed_on=argv[cut + 1 :]))


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # The same bytes on every platform.
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    args = parse(list(sys.argv[1:] if argv is None else argv))
    try:
        args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except PuzzleError as error:
        say(str(error))
        return 1
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if not error.filename and error.errno in (errno.EPIPE, errno.EINVAL):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the last flush
            return 0
        say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    return 0
