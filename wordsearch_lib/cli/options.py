"""What a command line means."""

import argparse

from labtutor.commands.options import CommandLine, add_teaching_commands, named_file, positive
from labtutor.distribution import Kit

from ..errors import PuzzleError
from ..files.shipped import NOTEBOOKS, PACKAGE, PUZZLES
from ..making.generate import parse_size
from .puzzles import run_find, run_make, run_scan

MAX_SIZE = 20  # the first assignment's limit
KIT = Kit(
    command="wordsearch",
    course=NOTEBOOKS / "course.toml",
    picture_text="A word search, with a coloured arrow over each word that was found",
    folders={
        "wordsearch_lib": PACKAGE,
        "wordsearch_lib/notebooks": NOTEBOOKS,
        "wordsearch_lib/puzzles": PUZZLES,
    },
)


def size(text: str) -> tuple[int, int]:
    """ROWSxCOLS."""
    try:
        return parse_size(text)
    except PuzzleError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def command_line() -> CommandLine:
    """The tutor's commands, with the word search course filled in, and those on puzzles."""
    line = CommandLine(KIT, "A teaching kit for word search.")
    command = line.command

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

    add_teaching_commands(line)
    return line
