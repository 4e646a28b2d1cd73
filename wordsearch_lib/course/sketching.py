"""A failing case as a picture."""

from collections import Counter
from typing import Any

from ..direction import Direction
from ..grid import Grid
from ..scan import STRAIGHT, scan
from ..search import Match
from ..show.answers import cells_in, match_in
from ..show.figure import Picture, draw
from .diagnosis import items
from .exercise import Args, Trial
from .shrinking import grid_of


def picture_of(trial: Trial) -> Picture | None:
    """The expected arrows beside the learner's."""
    args = trial.args
    grid = Grid(["...", ".•.", "..."]) if list(args) == ["dr", "dc"] else grid_of(args)
    if not grid:
        return None
    sides = {"Expected": trial.expected, "Yours": trial.got}
    drawn = {title: sketch(grid, args, value) for title, value in sides.items()}
    if not any(any(each) for each in drawn.values()):
        if "puzzle" not in args:
            return None
        drawn = {"The puzzle": ([], [])}
    border = "puzzle" in args
    cell = min(0.38, 3.4 / (max(grid.height, grid.width) + 2))
    width, height = ((n + 2 * border) * cell for n in (grid.width, grid.height))
    half, tall = max(width, 1) + 0.6, height + 0.65
    figure = Picture(half * len(drawn), tall)
    for i, (title, (matches, marks)) in enumerate(drawn.items()):
        left, full = i * half + 0.4, half * len(drawn)
        ax = figure.add_axes((left / full, 0.1 / tall, width / full, height / tall))
        draw(grid, matches, marks=marks, border=border, ax=ax)
        if key := ax.get_legend():
            key.remove()  # The results are listed just above.
        ax.set_title(title, size=10, color="black", loc="left")
    said = (
        f"{title}: {', '.join(map(str, [*a, *b])) or 'no arrow'}" for title, (a, b) in drawn.items()
    )
    figure.set_label("; ".join(said)[:400])
    return figure


def sketch(grid: Grid, args: Args, value: Any) -> tuple[list[Match], list[tuple[int, int]]]:
    """The arrows and the marked cells that a result stands for."""
    lines = items(value)[:200]
    if list(args) == ["dr", "dc"]:
        return [Match("step", 2, 2, way, 2) for way in Direction if way.name == value], []
    if args.keys() & {"dictionary", "dictionary_file"}:  # These results name no places.
        words, matches = Counter(line for line in lines if isinstance(line, str)), []
        for match in scan(
            grid, words, directions=STRAIGHT[: 1 if "line" in args else 4], min_length=1
        ):
            words[match.word] -= 1
            if words[match.word] >= 0:
                matches.append(match)
        return matches, []
    return [match for match in map(match_in, lines) if match], cells_in(lines)
