"""Word search: grids, the two assignments' searches, and the files they come in."""

from .direction import Direction
from .errors import PuzzleError
from .files import parse_puzzle, read_puzzle, read_words
from .grid import Grid, Puzzle
from .making.generate import make_puzzle
from .scanning.dictionary import Dictionary, scan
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
