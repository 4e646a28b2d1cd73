"""The puzzle on which a function is watched: the learner's, or else the assignment's."""

from collections.abc import Sequence
from inspect import Signature

from labtutor.judging.subject import Arguments
from labtutor.observing.cases import Function
from labtutor.running.source import signature_of

from ..errors import PuzzleError
from ..files.shipped import PUZZLES
from ..grid import Grid, Puzzle, as_grid

PLAIN_LISTS = ("rows", "lines", "words")  # the lessons' names for lists that are no puzzle


def with_puzzle(function: Function, kinds: Sequence[str] | None, given: Arguments) -> Arguments:
    """The arguments with a bordered puzzle first, if the function takes one."""
    if not takes_puzzle(signature_of(function), kinds, given):
        return given
    rest = list(given.plain)
    named = dict(given.named)
    comes_first = rest and isinstance(rest[0], list | Grid | Puzzle)
    puzzle = rest.pop(0) if comes_first else named.pop("puzzle", None)
    return Arguments([as_grid(puzzle or usual_puzzle()).bordered(), *rest], named)


def usual_puzzle() -> Puzzle:
    from ..files.puzzles import read_puzzle  # It is slow to load, and a check reads no puzzle.

    return read_puzzle(PUZZLES / "thanksgiving.txt")


def takes_puzzle(parameters: Signature, kinds: Sequence[str] | None, given: Arguments) -> bool:
    """Whether its exercise says so or, if it has none, one is given or there is room for one."""
    if kinds is not None:
        return "puzzle" in kinds[:1]
    name = next(iter(parameters.parameters), "")
    first = given.plain[0] if given.plain else None
    if name == "puzzle" or isinstance(first, Grid | Puzzle):
        return True
    try:
        if isinstance(first, list):
            return name not in PLAIN_LISTS and bool(as_grid(first))
        parameters.bind(None, *given.plain, **given.named)
    except (TypeError, PuzzleError):
        return False
    return True
