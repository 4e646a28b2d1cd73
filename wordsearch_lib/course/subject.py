"""What the tutor is told about word search. What draws is slow to load, so it waits until used."""

from typing import Any

from labtutor.judging.subject import Scene, Subject
from labtutor.judging.trial import items
from labtutor.observing.cases import Case

from ..files.shipped import PACKAGE, PUZZLES
from .arguments import with_puzzle
from .kinds import KINDS, grid_of, is_trivial
from .mistakes import SQUARE, content, finds_nothing

MAX_DRAWN = 200  # lines of a result
MAX_LINE = 300  # characters


def sketch(case: Case, expected: Any, got: Any) -> dict[str, Any]:
    """A failing case as JSON: its kinds, its grid, and the lines of both results."""
    grid = grid_of(case)
    return {
        "kinds": list(case.kinds),
        "grid": list(grid.rows) if grid else [],
        "results": {"Expected": drawable(expected), "Yours": drawable(got)},
    }


def drawable(result: Any) -> list[Any]:
    """The cells in a result, or else its lines."""
    parts = items(result)[:MAX_DRAWN]
    pairs = [list(part) for part in parts if isinstance(part, list | tuple)]
    cells: list[Any] = [pair for pair in pairs if [*map(type, pair)] == [int, int]]
    return cells or [part[:MAX_LINE] for part in parts if isinstance(part, str)]


def picture(sketch: dict[str, Any]) -> Any:
    from .sketch import picture_of

    return picture_of(**sketch)


def scene(case: Case) -> Scene | None:
    from .stepper import scene_of

    return scene_of(case)


SUBJECT = Subject(
    kinds=KINDS,
    is_trivial=is_trivial,
    mistakes=[SQUARE],
    masking=finds_nothing,
    content=content,
    sketch=sketch,
    picture=picture,
    scene=scene,
    completed=with_puzzle,
    module=__package__,
    folders=[PUZZLES],
    code=[PACKAGE],
    answers=[PACKAGE / "steps.py"],
    solvers=[PACKAGE / "search.py", PACKAGE / "scanning" / "dictionary.py"],
    views=["wordsearch_lib.show"],
)
