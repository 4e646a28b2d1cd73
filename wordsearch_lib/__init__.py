"""Word search: grids, the two assignments' searches, and the files they come in."""

from .dictionary import Dictionary, scan
from .direction import Direction
from .files import parse_puzzle, read_puzzle, read_words
from .generate import make_puzzle
from .grid import Grid, Puzzle, PuzzleError
from .search import Match, find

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
