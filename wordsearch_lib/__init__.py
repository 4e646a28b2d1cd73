"""Word search: grids, the two assignments' searches, and the files they come in."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .direction import Direction
from .errors import PuzzleError
from .grid import Grid, Puzzle
from .making.generate import make_puzzle
from .scanning.dictionary import Dictionary, scan
from .search import Match, find

if TYPE_CHECKING:
    from .files.puzzles import parse_puzzle, read_puzzle
    from .files.words import read_words

# The readers take as long to load as all the rest, so each waits until it is asked for.
READERS = {"parse_puzzle": "puzzles", "read_puzzle": "puzzles", "read_words": "words"}

__all__ = [
    "Dictionary",
    "Direction",
    "Grid",
    "Match",
    "Puzzle",
    "PuzzleError",
    "find",
    "make_puzzle",
    "parse_puzzle",
    "read_puzzle",
    "read_words",
    "scan",
]


def __getattr__(name: str) -> Any:
    if name not in READERS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".files.{READERS[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*globals(), *READERS]
