"""The stepper: replay a learner's function, one read of the puzzle at a time."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import ipywidgets
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from ..grid import Grid, as_grid
from ..running.errors import BRIEF, explain
from ..running.reads import MAX_STEPS, Step, record
from ..running.source import cell_of, definition
from .arrows import MARK, mark
from .panel import Panel, player

TRAIL, ALARM = "#cfe6f5", "#F4A582"
RECENT = 12  # reads that are joined by a line


def stepper(
    function: Callable[..., Any], args: Sequence[Any], at: int, blamed: tuple[str, int] = ("", 0)
) -> ipywidgets.Box:
    """The replay of `function(*args)`, whose argument `at` is the puzzle, open at a blamed line."""
    grid = as_grid(args[at])
    result, steps, first = record(function, args, at, blamed)
    cut, steps = len(steps) > MAX_STEPS, steps[:MAX_STEPS]
    ending = [f"The replay is cut at {MAX_STEPS:,} steps."] if cut else []
    ending += [explain(result) if result.error else f"It returned {BRIEF.repr(result.value)}."]
    if not steps:
        panel = Panel()
        panel._draw(grid, [], border=True)
        unwritten = isinstance(result.error, NotImplementedError)
        panel._say(ending if unwritten else ["It read no cell of the puzzle.", *ending])
        return panel
    *buttons, position = player(len(steps))
    position.value, panel = first + 1, Panel([*buttons, position])
    source = cache(lambda code: (definition(code), *cell_of(code)))

    def update() -> None:
        number, step = position.value, steps[position.value - 1]
        panel._draw(grid, trail(grid, steps[:number]), border=True)
        lines = [f"Step {number} of {len(steps):,}: {told(grid, step)}"]
        lines += [", ".join(f"{name} = {value}" for name, value in step.variables.items())]
        for i, (code, line) in enumerate(step.places[:6]):
            own, cell, shift = source(code)
            text = "".join(cell[line - 1 : line]).strip()
            lines += [f"{'Called from' if i else 'In'} {code.co_name}, line {line + shift}: {text}"]
        lines += ending if number == len(steps) else ending[:-1]
        code, line = step.places[-1]  # the function that was checked
        own, _, shift = source(code)
        listing = enumerate(own.text.splitlines(), own.first) if own else ()
        panel._say(
            lines, (), [each for each in listing if abs(each[0] - line - shift) <= 8], line + shift
        )

    return panel._follow(update, position)


def told(grid: Grid, step: Step) -> str:
    """What one read came to."""
    if not step.asked:
        return "it reaches the line that the check points to."
    read = "puzzle" + "".join(f"[{index}]" for index in step.asked)
    if step.cell is None:
        return f"{read} is off the grid!"
    row, col = step.cell
    said = f"{read} is {grid.bordered()[row][col]!r}."
    if min(step.asked) < 0:
        return f"{said} A negative index wraps round! This is row {row}, column {col}."
    return said if step.cell in grid else f"{said} That is the border."


def trail(grid: Grid, steps: Sequence[Step]) -> list[Patch]:
    """The cells read so far, a line through the latest, and the present one lit up."""
    cells, last = [step.cell for step in steps if step.cell], steps[-1]
    patches = [mark(cell, TRAIL, "none") for cell in dict.fromkeys(cells)]
    if cells:
        points = [(col, row) for row, col in cells[-RECENT:]]
        patches.append(PathPatch(Path(points), fill=False, ec="#56B4E9", lw=2))
    if last.cell:
        usual = last.cell in grid and min(last.asked) >= 0
        patches.append(mark(last.cell, MARK if usual else ALARM))
    return patches
