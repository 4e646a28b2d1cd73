"""Read word lists and dictionaries."""

import warnings
from itertools import chain, islice, tee
from os import PathLike
from pathlib import Path

from ..errors import PuzzleError
from ..grid import Grid
from .clues import without_clues, words_under_heading
from .entries import FEW, words_in
from .left_out import SkippedText, left_out
from .lines import HEADING
from .literals import is_literal, literal_words
from .sections import MAX_WORDS, classified_lines
from .text import MAX_LETTERS, as_path, opened


def read_words(path: str | PathLike[str]) -> list[str]:
    """The words and phrases in a file, as they are written there."""
    words = parse_words(as_path(path), str(path))
    if not words:
        raise PuzzleError(f"{path}: the file holds no words.")
    return words


def parse_words(source: Path | str | bytes, name: str, grid: Grid | None = None) -> list[str]:
    """The words in a file, in a text, or in a file's bytes. A warning names all else in it."""
    with opened(source, name) as lines:
        literal, lines = is_literal(lines)
        if literal:
            return literal_words(lines)
        top = list(islice(lines, MAX_WORDS + 1))
        texts = [raw for _, raw in top]
        if is_plain_dictionary(texts):
            return texts
        read, whole = tee(chain(top, lines))
        found = classified_lines(without_clues(words_under_heading(read)), has_grid=False)
        words = words_in((line for line in found if line.section != "key"), grid)
        if words != texts and (said := left_out(whole, words)):
            warnings.warn(f"{name}: {said}", SkippedText, stacklevel=3)
        return words


def is_plain_dictionary(texts: list[str]) -> bool:
    """Whether these are many bare words, within the limits. Such a list needs none of the rules."""
    if not FEW < len(texts) <= MAX_WORDS or not texts[0].islower() or HEADING.fullmatch(texts[0]):
        return False
    return all(map(str.isalpha, texts)) and sum(map(len, texts)) <= MAX_LETTERS
