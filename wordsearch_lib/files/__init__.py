"""Text and bytes in, puzzles and word lists out."""

from .puzzles import parse_puzzle, read_puzzle
from .words import read_words

__all__ = ["parse_puzzle", "read_puzzle", "read_words"]
